package config

import (
	"slices"
	"strings"

	"tare/internal/client"
	"tare/internal/jsontree"
)

// entrySwitches are keys in a server's own entry that take tools' raw names.
type entrySwitches struct {
	// deny is the path of the list of tools that are off.
	deny []string
	// keep is the key of a list that, if present, has the only tools that are on.
	keep string
	// runs is the path of the flag that stops the server when it is false.
	runs []string
}

func (k entrySwitches) stopped(reading) func(server) bool {
	return func(s server) bool { return s.get(k.runs...).False() }
}

// kept returns the keep-list, or nil if there is none.
func (k entrySwitches) kept(r reading, s server) []string {
	names := s.get(k.keep).Strings()
	if k.keep == "" || r.id == MCPProxy && len(names) == 0 {
		return nil
	}
	return names
}

func (k entrySwitches) hides(r reading) func(server) toolTest {
	return func(s server) toolTest { return k.hidesOf(r, s) }
}

func (k entrySwitches) hidesOf(r reading, s server) toolTest {
	denied := setOf(s.get(k.deny...).Strings())
	keepList := k.kept(r, s)
	kept := map[string]bool{}
	for _, name := range keepList {
		kept[name] = true
		if r.id == client.GeminiCLI { // it also takes "tool(arguments)"
			tool, _, _ := strings.Cut(name, "(")
			kept[tool] = true
		}
	}
	return func(tool string) bool { return denied[tool] || keepList != nil && !kept[tool] }
}

func (entrySwitches) standAlone() bool { return false }

func (k entrySwitches) stop(e *editor, wishes []wish) { k.setRuns(e, wishes, false) }

func (k entrySwitches) start(e *editor, wishes []wish) { k.setRuns(e, wishes, true) }

func (k entrySwitches) setRuns(e *editor, wishes []wish, runs bool) {
	for _, w := range wishes {
		if len(w.slots) > 0 {
			entry := w.holder(k.runs...)
			e.set(entry.file, entry.at(k.runs...), jsontree.NewBool(runs))
		}
	}
}

// list returns the place of the list under a key that takes effect.
func (s server) list(keys ...string) list {
	entry := s.holder(keys...)
	return list{file: entry.file, path: entry.at(keys...)}
}

func (k entrySwitches) hide(e *editor, wishes []wish) {
	var possible []wish
	for _, w := range wishes {
		w.off = slices.DeleteFunc(w.off, e.expands)
		if kept := k.kept(e.reading, w.server); kept != nil {
			// To MCPProxy an empty list means all tools, and it takes no second list.
			dropped := setOf(w.off)
			if e.id == MCPProxy && !slices.ContainsFunc(kept, func(tool string) bool { return !dropped[tool] }) {
				continue
			}
			e.remove(w.list(k.keep), w.off...)
		}
		possible = append(possible, w)
	}
	e.commit()
	for _, w := range possible {
		e.add(w.list(k.deny...), slices.DeleteFunc(w.off, k.hidesOf(e.reading, w.server))...)
	}
}

func (k entrySwitches) show(e *editor, wishes []wish) {
	for _, w := range wishes {
		e.remove(w.list(k.deny...), w.on...)
	}
	e.commit()
	for _, w := range wishes {
		if k.kept(e.reading, w.server) != nil {
			e.add(w.list(k.keep), filter(w.on, k.hidesOf(e.reading, w.server))...)
		}
	}
}
