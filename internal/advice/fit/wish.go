package fit

import (
	"fmt"
	"slices"
	"strings"

	"tare/internal/base/display"
	"tare/internal/base/phrase"
	"tare/internal/base/stdx"
	"tare/internal/measure"
)

// Level is how much of a server the user wants. The values are released.
type Level string

// The levels.
const (
	// AsLinesSay leaves the server to the lines about the user's work.
	AsLinesSay Level = ""
	None       Level = "none"
	// Some is ReadOnly if the lines change nothing, and Everyday otherwise.
	Some     Level = "some"
	ReadOnly Level = "read-only"
	Everyday Level = "everyday"
	All      Level = "all"
)

// Choices are the levels that a chosen server can have.
var Choices = []Level{ReadOnly, Everyday, All}

// Marks is what the user has said of some servers or tools, by name, so that it outlasts
// a new scan. It is text, with NAME=MARK on each line, which makes it easy to compare and save.
type Marks[M ~string] string

// With returns the marks with one changed. An empty mark is none.
func (m Marks[M]) With(name string, mark M) Marks[M] {
	lines := stdx.Except(strings.Split(string(m), "\n"), func(line string) bool {
		marked, _ := cutMark(line)
		return line == "" || marked == display.Line(name)
	})
	if mark != "" {
		lines = append(lines, markLine(name, mark))
	}
	return Marks[M](strings.Join(lines, "\n"))
}

// lookup returns a function that gives the mark of a name.
func (m Marks[M]) lookup() func(name string) M {
	marks := map[string]M{}
	for line := range strings.SplitSeq(string(m), "\n") {
		name, mark := cutMark(line)
		marks[name] = M(mark)
	}
	return func(name string) M {
		if m == "" {
			return ""
		}
		return marks[display.Line(name)]
	}
}

func markLine[M ~string](name string, mark M) string { return display.Line(name) + "=" + string(mark) }

func cutMark(line string) (name, mark string) {
	at := strings.LastIndex(line, "=")
	if at < 0 {
		return line, ""
	}
	return line[:at], line[at+1:]
}

// Tick is what the user did to a row of the preview.
type Tick string

// The ticks.
const (
	TickedOn  Tick = "on"
	StruckOut Tick = "off"
)

// NameOf returns the name under which a row is marked.
func NameOf(sheet *measure.Sheet, row measure.Row) string {
	return sheet.ServerOf(row) + "/" + row.Tool.Name
}

// OnlyServers reads NAME or NAME=LEVEL for each of the servers to choose from.
func OnlyServers(sheet *measure.Sheet, named []string) (Marks[Level], error) {
	if named == nil {
		return "", nil
	}
	var names []string
	levels := map[string]Level{}
	for _, s := range sheet.Servers {
		names = append(names, s.Name)
		levels[s.Name] = None
	}
	for _, name := range named {
		level := Some
		if levels[name] == "" && strings.Contains(name, "=") {
			var typed string
			name, typed = cutMark(name)
			level = Level(typed)
			if !slices.Contains(Choices, level) {
				return "", fmt.Errorf(`"%s" is no level; write read-only, everyday or all`, display.Name(typed))
			}
		}
		if levels[name] == "" {
			return "", fmt.Errorf(`no server is named "%s"; there is %s`, display.Name(name), display.Line(phrase.List(names, 12)))
		}
		levels[name] = level
	}
	lines := make([]string, len(names))
	for i, name := range names {
		lines[i] = markLine(name, levels[name])
	}
	return Marks[Level](strings.Join(lines, "\n")), nil
}

// The keys under which a workspace's notes keep what was asked of a fit.
const (
	// WorkNote has a task on each line, and KeepNote the names of tools.
	WorkNote          = "fit:work"
	KeepNote          = "fit:keep"
	BudgetNote        = "fit:budget"
	ServersNote       = "fit:servers"
	TicksNote         = "fit:ticks"
	NoDestructiveNote = "fit:no-destructive"
	IncludeOffNote    = "fit:include-off"
	TrimNote          = "fit:trim"
)
