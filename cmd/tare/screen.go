package main

import (
	"cmp"
	"os"
	"runtime"
	"strings"

	"github.com/spf13/pflag"
	"golang.org/x/term"

	"tare/internal/answer"
	"tare/internal/base/display"
	"tare/internal/base/stdx"
	"tare/internal/config"
	"tare/internal/report"
	"tare/internal/workspace"
)

// screen describes standard output. It is plain and of a usual size unless that is a terminal.
func (t *terminal) screen() report.Screen {
	s := report.Screen{Columns: 80, Rows: 24}
	file, _ := t.stdout.(*os.File)
	if !isTerminal(t.stdout) {
		return s
	}
	columns, rows, _ := term.GetSize(int(file.Fd())) // some terminals do not say
	s.Columns, s.Rows = cmp.Or(columns, s.Columns), cmp.Or(rows, s.Rows)
	isOldConsole := runtime.GOOS == "windows" && os.Getenv("WT_SESSION") == "" && os.Getenv("TERM_PROGRAM") == ""
	s.Colour = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && !isOldConsole
	return s
}

// notes returns those that were gathered. In a terminal they break between words.
func (t *terminal) notes() string {
	if !isTerminal(t.stdout) || !isTerminal(t.stderr) {
		return t.note.String()
	}
	return t.screen().Paragraphs(t.note.String())
}

func (t *terminal) declareAllTools(flags *pflag.FlagSet) {
	flags.BoolVar(&t.listsAll, "all-tools", false, "in a terminal, list everything, as redirected output does")
}

// fitsScreen reports whether an answer is to be cut down to one screen.
func (t *terminal) fitsScreen() bool { return isTerminal(t.stdout) && !t.listsAll }

// rowsFor returns how many of some rows to list, beside so many other lines.
func (t *terminal) rowsFor(rows, otherLines int) int {
	const least = 5
	if !t.fitsScreen() {
		return rows
	}
	return min(rows, max(least, t.screen().Rows-otherLines))
}

// given is what a command was given, to be repeated in the commands that its answer offers.
// The zero value offers none.
type given struct {
	flags *pflag.FlagSet
	// files hold what was counted. Without any, arguments say what to scan again.
	files, arguments []string
}

// commandFor returns the command that takes an action, or "".
func (g given) commandFor(action answer.Action, w workspace.Workspace) string {
	if g.flags == nil {
		return ""
	}
	if g.files == nil {
		return g.command("open", g.arguments)
	}
	isScanned := func(at int) bool { return w.Servers[at].Standing.Launch == config.ByCommand }
	if action.Servers != nil { // a repair too is made by wrapping
		action.Kind = answer.Trim
	}
	switch action.Kind {
	case answer.Choose:
		return g.command(`fit --for "what you do" -o lean.json`, g.files)
	case answer.SwitchOffUnused:
		return g.command("fit -o lean.json", g.files)
	case answer.FixRejected, answer.Review:
		return g.command("count --all-tools", g.files)
	case answer.SwitchOffUnusedItems, answer.Shorten: // only a scan has the texts
		return "tare open"
	case answer.Route:
		return g.command("route", g.files)
	case answer.Apply:
		return "tare apply" + shellWords(g.files...)
	case answer.Trim:
		if len(g.files) > 1 || len(stdx.Filter(action.Servers, isScanned)) < len(action.Servers) {
			return g.command("open", g.files)
		}
		command := "tare apply"
		for _, at := range action.Servers {
			command += shellWords("--wrap", w.Servers[at].Name)
		}
		return command + shellWords(g.files...)
	}
	return ""
}

// command returns one that counts as this one did.
func (g given) command(start string, arguments []string) string {
	command := "tare " + start
	for _, name := range []string{"model", "runtime", "api", "client", "window"} {
		if g.flags.Changed(name) {
			command += shellWords("--"+name, g.flags.Lookup(name).Value.String())
		}
	}
	paths, _ := g.flags.GetStringArray("model-file") // every command that counts has it
	for _, path := range paths {
		command += shellWords("--model-file", path)
	}
	return command + shellWords(arguments...)
}

// shellWords puts a space before each word.
func shellWords(words ...string) string {
	var b strings.Builder
	for _, word := range words {
		b.WriteString(" " + stdx.ShellWord(display.Line(word)))
	}
	return b.String()
}
