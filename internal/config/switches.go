package config

import (
	"slices"
	"strings"
)

// switches is a client's own way to switch servers and tools off.
type switches interface {
	// stopped reports whether the client does not start the server.
	stopped(r reading, s server) bool
	// hides returns the test for whether a tool of a running server is off.
	hides(r reading, s server) func(tool string) bool
	// standAlone reports whether tools can be switched without the server's entry.
	standAlone() bool

	// Each edit does what it can; the editor reads the result back.
	stop(e *editor, w wish)
	start(e *editor, w wish)
	hide(e *editor, w wish, tools []string)
	show(e *editor, w wish, tools []string)
}

func (r reading) stopped(s server) bool { return r.switches != nil && r.switches.stopped(r, s) }

// hides joins the client's switches and those of tare wrap.
func (r reading) hides(s server) func(tool string) bool {
	own := func(string) bool { return false }
	if r.switches != nil {
		own = r.switches.hides(r, s)
	}
	wrap, _ := unwrapped(s.commandLine())
	if wrap == nil {
		return own
	}
	wrapped := setOf(wrap.Off)
	return func(tool string) bool { return wrapped[tool] || own(tool) }
}

func setOf(names []string) map[string]bool {
	set := make(map[string]bool, len(names))
	for _, name := range names {
		set[name] = true
	}
	return set
}

// list is the place of an array of names.
type list struct {
	file *File
	path []string
}

func (l list) names() []string { return l.file.get(l.path...).Strings() }

// lists returns the arrays that stand under a path in any of the files.
func (r reading) lists(path ...string) []list {
	var lists []list
	for _, f := range r.Files {
		if f.get(path...).Strings() != nil {
			lists = append(lists, list{file: f, path: path})
		}
	}
	return lists
}

func anyHas(lists []list, name string) bool {
	return slices.ContainsFunc(lists, func(l list) bool { return slices.Contains(l.names(), name) })
}

// matches reports whether a name fits a pattern in which * is any text.
func matches(pattern, name string) bool {
	parts := strings.Split(pattern, "*")
	rest, found := strings.CutPrefix(name, parts[0])
	if !found || len(parts) == 1 {
		return found && rest == ""
	}
	for _, part := range parts[1 : len(parts)-1] {
		_, rest, found = strings.Cut(rest, part)
		if !found {
			return false
		}
	}
	return strings.HasSuffix(rest, parts[len(parts)-1])
}
