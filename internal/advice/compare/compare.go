// Package compare says what changed between two versions of some servers: in tokens, in
// words, and for those who call their tools. Every text here is fit to show.
package compare

import (
	"cmp"
	"slices"

	"tare/internal/advice/check"
	"tare/internal/base/display"
	"tare/internal/base/stdx"
	"tare/internal/measure"
)

// Change is a tool, or a server's instructions, that differs between two versions.
type Change struct {
	// Server and Tool are as loaded. Tool is empty for instructions.
	Server, Tool  string
	Kind          Kind
	Before, After int
	Details       []Detail
}

// Kind says how a tool differs. The values are released.
type Kind string

// The kinds. A tool is Reworded when its text or its hints differ, and its count does not.
const (
	Added    Kind = "added"
	Removed  Kind = "removed"
	Grown    Kind = "grown"
	Shrunk   Kind = "shrunk"
	Reworded Kind = "reworded"
)

// Name returns what changed, as "server/tool" or "server's instructions".
func (c Change) Name() string {
	if c.Tool == "" {
		return display.Name(c.Server) + "'s instructions"
	}
	return display.Name(c.Server) + "/" + display.Name(c.Tool)
}

// Breaks reports whether a call that worked may now fail.
func (c Change) Breaks() bool {
	return c.Kind == Removed && c.Tool != "" || slices.ContainsFunc(c.Details, func(d Detail) bool { return d.Breaks })
}

// Versions is all that differs.
type Versions struct {
	// Changes has those with a new safety finding first, then those that break callers, and then the largest.
	Changes []Change
	// NewFindings are those of the new version that the old one did not have, without routine notes.
	NewFindings []check.Finding
}

// Of compares the tools that are on in two sheets. They pair up by server and name, in order
// where a name repeats. It calls step, if not nil, often.
func Of(before, after *measure.Sheet, step func()) Versions {
	changes := slices.Concat(instructions(before, after), tools(before, after))
	found, isUnsafe := newFindings(check.Tools(before, step), check.Tools(after, step)), map[[2]string]bool{}
	for _, f := range stdx.Filter(found, check.Finding.Safety) {
		isUnsafe[[2]string{f.Server, f.Tool}] = true
	}
	rank := func(c Change) int {
		switch {
		case isUnsafe[[2]string{c.Server, c.Tool}]:
			return 0
		case c.Breaks():
			return 1
		}
		return 2
	}
	size := func(c Change) int { return max(c.After-c.Before, c.Before-c.After) }
	slices.SortStableFunc(changes, func(a, b Change) int { return cmp.Or(rank(a)-rank(b), size(b)-size(a)) })
	return Versions{Changes: changes, NewFindings: found}
}

func kindOf(before, after int) Kind {
	switch {
	case after > before:
		return Grown
	case after < before:
		return Shrunk
	}
	return Reworded
}

func instructions(before, after *measure.Sheet) []Change {
	old := map[string]int{}
	for at, s := range before.Servers {
		old[s.Name] = at
	}
	var changes []Change
	for at, s := range after.Servers {
		change, was := Change{Server: s.Name, After: after.Instructions[at]}, ""
		if place, existed := old[s.Name]; existed {
			change.Before, was = before.Instructions[place], before.Servers[place].Instructions
		}
		if was != s.Instructions {
			change.Kind, change.Details = kindOf(change.Before, change.After), reworded("text", was, s.Instructions)
			changes = append(changes, change)
		}
	}
	return changes
}

func tools(before, after *measure.Sheet) []Change {
	type key struct{ server, tool string }
	oldRows, old := before.OnRows(), map[key][]measure.Row{}
	for _, row := range oldRows {
		k := key{before.ServerOf(row), row.Tool.Name}
		old[k] = append(old[k], row)
	}
	var changes []Change
	for _, row := range after.OnRows() {
		k := key{after.ServerOf(row), row.Tool.Name}
		change := Change{Server: k.server, Tool: k.tool, Kind: Added, After: row.Tokens}
		if len(old[k]) > 0 {
			was := old[k][0]
			old[k], change.Before = old[k][1:], was.Tokens
			change.Kind, change.Details = kindOf(was.Tokens, row.Tokens), details(was.Tool, row.Tool)
		}
		if change.Kind != Reworded || change.Details != nil {
			changes = append(changes, change)
		}
	}
	for _, row := range oldRows {
		k := key{before.ServerOf(row), row.Tool.Name}
		if left := old[k]; len(left) > 0 && row.Index >= left[0].Index {
			changes = append(changes, Change{Server: k.server, Tool: k.tool, Kind: Removed, Before: row.Tokens})
		}
	}
	return changes
}

func newFindings(before, after []check.Finding) []check.Finding {
	had := map[check.Finding]bool{}
	for _, f := range before {
		f.Row = 0
		had[f] = true
	}
	return check.BySeverity(slices.DeleteFunc(after, func(f check.Finding) bool {
		f.Row = 0
		return f.Note || had[f]
	}))
}
