package config

import (
	"slices"
	"strings"

	"tare/internal/jsontree"
)

// enablementFile is what the command `gemini mcp disable` writes.
const enablementFile = "mcp-server-enablement.json"

// geminiSwitches has tools in the entry, and whole servers in lists beside it.
type geminiSwitches struct{ entrySwitches }

func (geminiSwitches) stopped(r reading, s server) bool {
	notAllowed := func(l list) bool { return len(l.names()) > 0 && !slices.Contains(l.names(), s.name) }
	disables := func(f *File) bool { return f.get(enablementOf(s)...).False() }
	return anyHas(r.lists("mcp", "excluded"), s.name) ||
		slices.ContainsFunc(r.lists("mcp", "allowed"), notAllowed) ||
		slices.ContainsFunc(r.Files, disables)
}

// enablementOf returns the path of a server's flag in the enablementFile.
func enablementOf(s server) []string { return []string{strings.ToLower(s.name), "enabled"} }

func (geminiSwitches) stop(e *editor, w wish) {
	if !e.expands(w.name) {
		e.add(list{file: w.home().file, path: []string{"mcp", "excluded"}}, w.name)
	}
}

func (geminiSwitches) start(e *editor, w wish) {
	for _, l := range e.lists("mcp", "excluded") {
		e.remove(l, w.name)
	}
	for _, l := range e.lists("mcp", "allowed") {
		if len(l.names()) > 0 {
			e.add(l, w.name)
		}
	}
	for _, f := range e.Files {
		if f.get(enablementOf(w.server)...).False() {
			e.set(f, enablementOf(w.server), jsontree.NewBool(true))
		}
	}
}
