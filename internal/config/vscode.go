package config

import (
	"slices"
	"strings"
	"unicode/utf16"

	"tare/internal/config/document"
)

// agentSwitches are VS Code's: a list of what to keep in an agent's file.
type agentSwitches struct{}

// agentFile returns the last agent's file, or nil.
func agentFile(r reading) *File {
	for _, f := range slices.Backward(r.Files) {
		if f.doc.Syntax == document.FrontMatter {
			return f
		}
	}
	return nil
}

// agentPrefix returns how the names of a server's tools start in an agent's list.
func agentPrefix(server string) string {
	return strings.Join(strings.Fields(strings.ToLower(server)), "-") + "/"
}

// agentName returns the name of a tool in an agent's list.
func agentName(server, tool string) string {
	name := []byte(agentPrefix(server))
	for _, unit := range utf16.Encode([]rune(tool)) {
		if !isWordCharacter(rune(unit)) && unit != '-' {
			unit = '_'
		}
		name = append(name, byte(unit))
	}
	return string(name)
}

func (agentSwitches) stopped(reading) func(server) bool { return func(server) bool { return false } }

func (agentSwitches) hides(r reading) func(server) toolTest {
	f := agentFile(r)
	if f == nil || f.get("tools").Strings() == nil {
		return func(server) toolTest { return noTool }
	}
	kept := setOf(f.get("tools").Strings())
	return func(s server) toolTest {
		return func(tool string) bool { return !kept[agentPrefix(s.name)+"*"] && !kept[agentName(s.name, tool)] }
	}
}

func (agentSwitches) standAlone() bool { return true }

// VS Code has no key that stops a server.
func (agentSwitches) stop(*editor, []wish) {}

func (agentSwitches) start(*editor, []wish) {}

// builtInToolSets returns VS Code's own tools, which a list must name to keep.
func builtInToolSets() []string {
	return []string{"vscode", "execute", "read", "edit", "search", "web", "agent", "todo"}
}

// agentList returns the agent's list. An agent without one has every tool, so a
// new list starts with all that is known.
func agentList(e *editor, wishes []wish) (list, bool) {
	f := agentFile(e.reading)
	if f == nil {
		for _, w := range wishes {
			e.need(w, ".github/agents/NAME.agent.md")
		}
		return list{}, false
	}
	l := list{file: f, path: []string{"tools"}}
	if l.names() == nil {
		everything := builtInToolSets()
		for _, name := range e.serverNames() {
			everything = append(everything, agentPrefix(name)+"*")
		}
		e.add(l, everything...)
		e.commit()
		e.note("The agent gets only the tools in its new list. Add those of any extensions that you use.")
	}
	e.note("VS Code applies these switches only while this agent is chosen in the chat.")
	return l, true
}

func (agentSwitches) hide(e *editor, wishes []wish) {
	l, ok := agentList(e, wishes)
	if !ok {
		return
	}
	// staying has the tools to name in the place of each wildcard.
	staying := map[string][]string{}
	for _, w := range e.wishes {
		wildcard := agentPrefix(w.name) + "*"
		staying[wildcard] = append(staying[wildcard], spelled(agentName, w.name, w.on)...)
	}
	kept := setOf(l.names())
	for _, w := range wishes {
		wildcard := agentPrefix(w.name) + "*"
		if kept[wildcard] {
			e.add(l, staying[wildcard]...)
			delete(staying, wildcard)
			if w.partial {
				e.note("%s", keepListNote(w))
			}
		}
		e.remove(l, append(spelled(agentName, w.name, w.off), wildcard)...)
	}
}

func keepListNote(w wish) string {
	return shown(w.name) + " has more tools than Tare has loaded, and a list of what to keep switches those off too."
}

func (agentSwitches) show(e *editor, wishes []wish) {
	l, ok := agentList(e, wishes)
	if !ok {
		return
	}
	for _, w := range wishes {
		e.add(l, spelled(agentName, w.name, w.on)...)
	}
}
