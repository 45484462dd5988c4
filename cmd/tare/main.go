// Command tare counts what MCP tools cost in tokens, for scripts and CI. It
// runs the same engine as the page.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"tare/internal/base/display"
	build "tare/internal/base/version"

	"github.com/go-json-experiment/json"
	"github.com/spf13/pflag"
)

var version = build.String()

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

func commands() []command {
	return []command{
		{
			name:      "open",
			arguments: "[flags] [FILE... | URL | -- COMMAND...]",
			summary:   "Scan your client's servers, choose in the page, and apply the plan",
			declare:   openCommand,
		},
		{
			name:      "scan",
			arguments: "[flags] [CONFIG... | URL | -- COMMAND...]",
			summary:   "Ask the servers in your client's config for their tools, and count them",
			declare:   scanCommand,
		},
		{
			name:      "count",
			arguments: "[flags] [FILE...]",
			summary:   "Count the tokens of tool lists, and say what to do about them",
			declare:   countCommand,
		},
		{
			name:      "check",
			arguments: "[--against OLD] [--budget N] [--max-growth N|N%] [--json | --markdown] [flags] FILE...",
			summary:   "Check a server for every provider and client, and show what changed",
			declare:   checkCommand,
		},
		{
			name:      "usage",
			arguments: "[--tools FILE]... [--json] LOG|FOLDER...",
			summary:   "Show which tools your client's logs called, and what their results cost",
			declare:   usageCommand,
		},
		{
			name:      "fit",
			arguments: "[--budget N] [--for TEXT]... [--server NAME]... [--keep TOOL]... [--usage LOG]... [--trim] [-o WORKSPACE] [flags] FILE...",
			summary:   "Write a workspace with only the tools that you need, within a budget",
			declare:   fitCommand,
		},
		{
			name:      "apply",
			arguments: "[flags] WORKSPACE [CONFIG]",
			summary:   "Put a workspace's plan into your client's config",
			declare:   applyCommand,
		},
		{
			name:      "undo",
			arguments: "[--write]",
			summary:   "Take back the last apply",
			declare:   undoCommand,
		},
		{
			name:      "trim",
			arguments: "[flags] [FILE]",
			summary:   "Write a tool list with the trims and repairs that keep its meaning",
			declare:   trimCommand,
		},
		{
			name:      "wrap",
			arguments: "[--off TOOL]... [--only TOOL]... [--no-trim] -- COMMAND...",
			summary:   "Run a stdio server with its tool list trimmed and some tools hidden",
			declare:   wrapCommand,
		},
		{
			name:      "route",
			arguments: "[--developers N] [--json | --markdown] [flags] [FILE...]",
			summary:   "Recommend a way to load the tools: a router, trimming, or no change",
			declare:   routeCommand,
		},
		{
			name:      "search",
			arguments: "(--query TEXT | --queries FILE) [flags] [FILE...]",
			summary:   "Rank tools for a request, or score a list of requests",
			declare:   searchCommand,
		},
		{
			name:      "compare",
			arguments: "flags",
			summary:   "Compare eager with routed loading, from seven counts",
			declare:   compareCommand,
		},
		{
			name:      "completion",
			arguments: "bash|zsh|fish|powershell",
			summary:   "Write the script with which your shell completes tare's commands",
			declare:   completionCommand,
		},
	}
}

// terminal gathers output, so that a command that fails prints no part of it.
type terminal struct {
	in        io.Reader
	out, note strings.Builder
	// stdout and stderr are for what cannot wait: questions, progress and the
	// messages that wrap passes on.
	stdout, stderr io.Writer
	// listsAll is set if an answer need not fit the screen.
	listsAll bool
}

// flush prints what has been gathered, for a command that goes on.
func (t *terminal) flush() {
	fmt.Fprint(t.stdout, t.out.String())
	fmt.Fprint(t.stderr, t.notes())
	t.out.Reset()
	t.note.Reset()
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
	_, _ = io.WriteString(stderr, t.notes()) // there is nowhere left to report to
	return status
}

func (t *terminal) dispatch(args []string) error {
	if len(args) == 0 {
		return errors.New("choose a command\n\n" + help())
	}
	if isCompleting(args[0]) {
		return t.complete(args)
	}
	if args[0] == "help" && len(args) > 1 {
		args = []string{args[1], "--help"}
	}
	switch args[0] {
	case "help", "-h", "--help":
		fmt.Fprintln(&t.out, help())
		return nil
	case "version", "-V", "--version":
		fmt.Fprintln(&t.out, "tare", version)
		return nil
	}
	for _, c := range commands() {
		if c.name != args[0] {
			continue
		}
		flags := pflag.NewFlagSet(c.name, pflag.ContinueOnError)
		flags.SortFlags = false
		flags.SetOutput(io.Discard)
		execute := c.declare(t, flags)
		if err := flags.Parse(args[1:]); errors.Is(err, pflag.ErrHelp) {
			fmt.Fprintf(&t.out, "%s.\n\nUsage: tare %s %s\n\n%s", c.summary, c.name, c.arguments, flagHelp(flags))
			return nil
		} else if err != nil {
			return fmt.Errorf("%w; see tare %s --help", err, c.name)
		}
		return execute(flags.Args())
	}
	return fmt.Errorf("unknown command %q; see tare --help", args[0])
}

func help() string {
	text := "Tare counts what MCP tools cost in tokens.\n\nUsage: tare COMMAND [flags] [FILE...]\n\n"
	for _, c := range commands() {
		text += fmt.Sprintf("  %-12s%s\n", c.name, c.summary)
	}
	return text + `
A FILE is a tools/list response or a workspace; - or none reads standard input.
Only open, scan and wrap reach a server. Only open, once you confirm, and apply and undo,
with --write, change a config.
Exit status: 0 done; 1 a budget or check failed, or a server did not answer; 2 bad input or usage.
See tare COMMAND --help for its flags, and tare --version.`
}

// flagHelp lists flags. One that is only set or not needs no word on its value.
func flagHelp(flags *pflag.FlagSet) string {
	const optionalValue = "[=true|false]"
	return strings.ReplaceAll(flags.FlagUsagesWrapped(110), optionalValue, strings.Repeat(" ", len(optionalValue)))
}

func (t *terminal) printJSON(v any) error {
	text, err := json.Marshal(v)
	fmt.Fprintln(&t.out, display.JSON(string(text)))
	return err
}
