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

func (geminiSwitches) stopped(r reading) func(server) bool {
	excluded, allowed, sets := r.lists("mcp", "excluded"), allowLists(r), listed{}
	return func(s server) bool {
		notAllowed := func(l list) bool { return !sets.has(l, s.name) }
		disables := func(f *File) bool { return f.get(enablementOf(s)...).False() }
		return sets.anyHas(excluded, s.name) ||
			slices.ContainsFunc(allowed, notAllowed) ||
			slices.ContainsFunc(r.Files, disables)
	}
}

// allowLists returns the lists of the only servers that may start. An empty one allows all.
func allowLists(r reading) []list {
	return filter(r.lists("mcp", "allowed"), func(l list) bool { return len(l.node().Items) > 0 })
}

// enablementOf returns the path of a server's flag in the enablementFile.
func enablementOf(s server) []string { return []string{strings.ToLower(s.name), "enabled"} }

func (geminiSwitches) stop(e *editor, wishes []wish) {
	for _, w := range wishes {
		if !e.expands(w.name) {
			e.add(list{file: w.home().file, path: []string{"mcp", "excluded"}}, w.name)
		}
	}
}

func (geminiSwitches) start(e *editor, wishes []wish) {
	for _, w := range wishes {
		for _, l := range e.lists("mcp", "excluded") {
			e.remove(l, w.name)
		}
		for _, l := range allowLists(e.reading) {
			e.add(l, w.name)
		}
		for _, f := range e.Files {
			if f.get(enablementOf(w.server)...).False() {
				e.set(f, enablementOf(w.server), jsontree.NewBool(true))
			}
		}
	}
}
