// Command tare counts what MCP tools cost in tokens, for scripts and CI. It
// runs the same engine as the page and never connects to a server.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"tare/internal/display"

	"github.com/go-json-experiment/json"
	"github.com/spf13/pflag"
)

const version = "0.1.0"

// The exit statuses.
const (
	done = iota
	failed
	badInput
)

// A command declares its flags and returns what to run once they are parsed.
type command struct {
	name, arguments, summary string
	declare                  func(*terminal, *pflag.FlagSet) func(files []string) error
}

var commands = []command{
	{"count", "[flags] [FILE...]", "Count the tokens of tool lists", countCommand},
	{"compare", "flags", "Compare eager with routed loading, from seven counts", compareCommand},
	{"search", "(--query TEXT | --queries FILE) [flags] [FILE...]", "Rank tools for a request, or score a list of requests", searchCommand},
	{"trim", "[flags] [FILE]", "Write a tool list with the trims that keep its meaning", trimCommand},
}

// terminal gathers output, so that a command that fails prints no part of it.
type terminal struct {
	in        io.Reader
	out, note strings.Builder
	// stdout and stderr are for what cannot wait: questions, progress and the
	// messages that wrap passes on.
	stdout, stderr io.Writer
}

// outcome is an error after which the output still stands, such as a budget
// that is exceeded or a server that did not answer.
type outcome struct {
	status int
	// cause may be empty, if the command has said all there is to say.
	cause string
}

func (o outcome) Error() string { return o.cause }

func main() { os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	t := &terminal{in: stdin, stdout: stdout, stderr: stderr}
	status := done
	err := t.dispatch(args)
	if o, ok := errors.AsType[outcome](err); ok {
		status = o.status
	} else if err != nil {
		status = badInput
		t.out.Reset()
	}
	if err != nil && err.Error() != "" {
		fmt.Fprintln(&t.note, "tare:", display.Text(err.Error()))
	}
	if _, err := io.WriteString(stdout, t.out.String()); err != nil {
		status = badInput
		fmt.Fprintln(&t.note, "tare:", err)
	}
	_, _ = io.WriteString(stderr, t.note.String()) // there is nowhere left to report to
	return status
}

func (t *terminal) dispatch(args []string) error {
	if len(args) == 0 {
		return errors.New("choose a command\n\n" + usage())
	}
	if args[0] == "help" && len(args) > 1 {
		args = []string{args[1], "--help"}
	}
	switch args[0] {
	case "help", "-h", "--help":
		fmt.Fprintln(&t.out, usage())
		return nil
	case "version", "-V", "--version":
		fmt.Fprintln(&t.out, "tare", version)
		return nil
	}
	for _, c := range commands {
		if c.name != args[0] {
			continue
		}
		flags := pflag.NewFlagSet(c.name, pflag.ContinueOnError)
		flags.SortFlags = false
		flags.SetOutput(io.Discard)
		execute := c.declare(t, flags)
		if err := flags.Parse(args[1:]); errors.Is(err, pflag.ErrHelp) {
			fmt.Fprintf(&t.out, "%s.\n\nUsage: tare %s %s\n\n%s", c.summary, c.name, c.arguments, flags.FlagUsagesWrapped(100))
			return nil
		} else if err != nil {
			return fmt.Errorf("%w; see tare %s --help", err, c.name)
		}
		return execute(flags.Args())
	}
	return fmt.Errorf("unknown command %q; see tare --help", args[0])
}

func usage() string {
	text := "Tare counts what MCP tools cost in tokens. It never connects to a server.\n\nUsage: tare COMMAND [flags] [FILE...]\n\n"
	for _, c := range commands {
		text += fmt.Sprintf("  %-9s%s\n", c.name, c.summary)
	}
	return text + "\nA FILE is a tools/list response; - or none reads standard input.\n" +
		"Exit status: 0 done, 1 over budget, 2 bad input or usage.\nSee tare COMMAND --help for its flags, and tare --version."
}

func (t *terminal) printJSON(v any) error {
	text, err := json.Marshal(v)
	fmt.Fprintln(&t.out, display.JSON(string(text)))
	return err
}
