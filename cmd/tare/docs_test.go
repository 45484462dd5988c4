package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"

	"tare/internal/model"
)

var updateExamples = flag.Bool("update", false, "rewrite the output of the manual's examples")

const (
	repository = "../.."
	// skipped is a line that stands for any number of lines of output.
	skipped = "…"
	// showStatus must follow a command that does not end with status 0.
	showStatus = "echo $?"
)

// manualPages returns README.md and the pages under docs, from the repository's root.
func manualPages(t *testing.T) []string {
	t.Helper()
	pages := []string{"README.md"}
	for _, pattern := range []string{"docs/*.md", "docs/*/*.md"} {
		found, err := fs.Glob(os.DirFS(repository), pattern)
		if err != nil || found == nil && pattern == "docs/*.md" {
			t.Fatal("found no page under docs:", err)
		}
		pages = append(pages, found...)
	}
	return pages
}

var consoleBlock = regexp.MustCompile("(?ms)^```console\n(.*?)^```$")

// TestManualExamples runs the console blocks of each page, in order, in one copy
// of testdata/examples. With -update it writes what they print into the page.
func TestManualExamples(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the examples need a POSIX system")
	}
	for _, page := range manualPages(t) {
		path := absolute(t, page)
		text := textAt(t, path)
		if !consoleBlock.MatchString(text) {
			continue
		}
		t.Run(page, func(t *testing.T) {
			shell := startExampleShell(t)
			updated := consoleBlock.ReplaceAllStringFunc(text, func(block string) string {
				examples := examplesOf(t, consoleBlock.FindStringSubmatch(block)[1])
				return "```console\n" + shell.check(t, examples) + "```"
			})
			if *updateExamples && updated != text {
				putText(t, path, updated)
			}
		})
	}
}

func absolute(t *testing.T, inRepository string) string {
	t.Helper()
	path, err := filepath.Abs(filepath.Join(repository, inRepository))
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// example is a command of a console block, and the lines shown below it.
type example struct {
	command string
	shown   []string
}

func examplesOf(t *testing.T, block string) []example {
	t.Helper()
	var examples []example
	for _, line := range linesOf(block) {
		command, isCommand := strings.CutPrefix(line, "$ ")
		last := len(examples) - 1
		switch {
		case isCommand:
			examples = append(examples, example{command: command})
		case last < 0:
			t.Fatalf("a console block starts with %q, and not with $ and a command", line)
		case strings.HasSuffix(examples[last].command, `\`):
			examples[last].command += "\n" + line
		default:
			examples[last].shown = append(examples[last].shown, line)
		}
	}
	return examples
}

// linesOf leaves out the spaces at the ends of lines, which no reader sees.
func linesOf(text string) []string {
	var lines []string
	for line := range strings.Lines(text) {
		lines = append(lines, strings.TrimRight(line, " \r\n"))
	}
	return lines
}

// exampleShell is a shell whose tare is this package's, and its screen.
type exampleShell struct {
	runner *interp.Runner
	// homes are the spellings of the home folder, which a page shows as ~.
	homes *strings.Replacer

	mu     sync.Mutex
	screen strings.Builder
}

func startExampleShell(t *testing.T) *exampleShell {
	t.Helper()
	examples := os.DirFS(absolute(t, "testdata/examples"))
	moveToNewHome(t)
	if err := os.CopyFS(".", examples); err != nil {
		t.Fatal(err)
	}
	home := os.Getenv("HOME")
	realHome, err := filepath.EvalSymlinks(home)
	if err != nil {
		t.Fatal(err)
	}
	shell := &exampleShell{homes: strings.NewReplacer(realHome, "~", home, "~")}
	shell.runner, err = interp.New(interp.StdIO(nil, shell, shell), interp.ExecHandlers(tareInProcess))
	if err != nil {
		t.Fatal(err)
	}
	return shell
}

func tareInProcess(next interp.ExecHandlerFunc) interp.ExecHandlerFunc {
	return func(ctx context.Context, words []string) error {
		if words[0] != "tare" {
			return next(ctx, words)
		}
		streams := interp.HandlerCtx(ctx)
		var stdin io.Reader = strings.NewReader("")
		if streams.Stdin != nil {
			stdin = streams.Stdin
		}
		status := run(words[1:], stdin, streams.Stdout, streams.Stderr)
		if status == done {
			return nil
		}
		return interp.ExitStatus(status)
	}
}

func (s *exampleShell) Write(text []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.screen.Write(text)
}

// run returns the lines that a command prints, and an error unless its status is 0.
func (s *exampleShell) run(t *testing.T, command string) ([]string, error) {
	t.Helper()
	parsed, err := syntax.NewParser().Parse(strings.NewReader(command), "")
	if err != nil || len(parsed.Stmts) != 1 {
		t.Fatalf("$ %s\nis not one command: %v", command, err)
	}
	s.screen.Reset()
	err = s.runner.Run(t.Context(), parsed.Stmts[0])
	return linesOf(s.homes.Replace(s.screen.String())), err
}

// check runs the examples of a block, and returns the block as it should read.
func (s *exampleShell) check(t *testing.T, examples []example) string {
	t.Helper()
	var block strings.Builder
	for i, e := range examples {
		printed, err := s.run(t, e.command)
		statusIsShown := i+1 < len(examples) && examples[i+1].command == showStatus
		if err != nil && !statusIsShown {
			t.Errorf("$ %s\nends with %v; if that is meant, follow it with $ %s", e.command, err, showStatus)
		}
		checkTimeless(t, e.command, printed)
		if !shows(e.shown, printed) {
			e.shown = renewed(e.shown, printed)
			if !*updateExamples {
				t.Errorf("$ %s\nprints something else; see it with go test ./cmd/tare -run Manual -update:\n%s",
					e.command, strings.Join(printed, "\n"))
			}
		}
		fmt.Fprintln(&block, strings.Join(slices.Concat([]string{"$ " + e.command}, e.shown), "\n"))
	}
	return block.String()
}

// checkTimeless refuses a model whose price, and so its output, changes on a set day.
func checkTimeless(t *testing.T, command string, printed []string) {
	t.Helper()
	output := strings.Join(printed, "\n")
	for _, m := range model.All {
		if m.PriceNote(time.Time{}) != "" && strings.Contains(output, m.Name) && strings.Contains(output, "$") {
			t.Errorf("$ %s\ndepends on the date, as the price of %s changes; choose another model", command, m.Name)
		}
	}
}

// shows reports whether the lines of a page are those printed, but for what they skip.
func shows(shown, printed []string) bool {
	pattern := ""
	for _, line := range shown {
		if line == skipped {
			pattern += `(?:.*\n)*`
		} else {
			pattern += regexp.QuoteMeta(line) + `\n`
		}
	}
	text := ""
	for _, line := range printed {
		text += line + "\n"
	}
	return regexp.MustCompile(`\A` + pattern + `\z`).MatchString(text)
}

var figures = regexp.MustCompile(`[ \d,.]+`)

// renewed keeps what a page skips if only figures have changed. Otherwise it
// returns all that was printed, for the writer to cut again.
func renewed(shown, printed []string) []string {
	lines, rest := slices.Clone(shown), printed
	for i, line := range shown {
		words := figures.ReplaceAllString(line, " ")
		at := slices.IndexFunc(rest, func(other string) bool { return figures.ReplaceAllString(other, " ") == words })
		if at >= 0 {
			lines[i], rest = rest[at], rest[at+1:]
		}
	}
	if shows(lines, printed) {
		return lines
	}
	return printed
}

func TestShownOutput(t *testing.T) {
	printed := []string{"12 tokens", "", "  5 read", "  7 write"}
	for _, c := range []struct {
		name, shown string
		holds       bool
		renewed     string
	}{
		{name: "all of it", shown: "12 tokens\n\n  5 read\n  7 write", holds: true},
		{name: "the middle skipped", shown: "12 tokens\n…\n  7 write", holds: true},
		{name: "an old figure", shown: "9 tokens\n…", renewed: "12 tokens\n…"},
		{name: "the end left out unmarked", shown: "12 tokens", renewed: strings.Join(printed, "\n")},
		{name: "lines out of order", shown: "…\n  7 write\n  5 read", renewed: strings.Join(printed, "\n")},
	} {
		t.Run(c.name, func(t *testing.T) {
			shown := linesOf(c.shown)
			if shows(shown, printed) != c.holds {
				t.Errorf("holds: %t", !c.holds)
			}
			got := strings.Join(renewed(shown, printed), "\n")
			if !c.holds && got != c.renewed {
				t.Errorf("renewed as\n%s", got)
			}
		})
	}
}
