package config

import (
	"slices"

	"tare/internal/catalog"
	"tare/internal/stringsx"
)

// wish is what the switches ask of one server.
type wish struct {
	server
	// on and off have raw names of tools, each once.
	on, off []string
	// partial is set when the server may have more tools than these.
	partial bool
	// stop is set when every tool that it has is off.
	stop bool
}

func wishOf(s catalog.Server) wish {
	w := wish{server: server{name: s.Name}, partial: s.Partial}
	for i, tool := range s.Tools {
		if s.On(i) {
			w.on = append(w.on, tool.Name)
		} else {
			w.off = append(w.off, tool.Name)
		}
	}
	return w
}

// wishesOf pairs the loaded servers with the config's entries, and notes those
// that have none. A server that is only to be wrapped or unwrapped gets an empty
// wish.
func (e *editor) wishesOf(servers []catalog.Server) []wish {
	var wishes []wish
	places := map[string]int{}
	join := func(w wish) {
		i, known := places[w.name]
		if !known {
			places[w.name] = len(wishes)
			wishes = append(wishes, w)
			return
		}
		wishes[i].on = append(wishes[i].on, w.on...)
		wishes[i].off = append(wishes[i].off, w.off...)
	}
	owners := map[string]server{}
	for _, entry := range slices.Backward(e.known) { // of two with one prefix, the first has it
		owners[e.prefix(entry.name)] = entry
	}
	prefixes := indexPrefixes(owners)
	var absent []string
	for _, s := range servers {
		placed := e.place(s, prefixes)
		if placed == nil && len(s.Tools) > 0 {
			absent = append(absent, s.Name)
		}
		for _, w := range placed {
			join(w)
		}
	}
	if absent != nil {
		e.note("Not in this config, and so left alone: %s. A server's name in Tare must be its name in the config.",
			shown(absent...))
	}
	for _, name := range slices.Concat(e.options.Wrap, e.options.Unwrap) {
		s, _ := e.find(name)
		join(wish{server: s})
	}
	settle(wishes, e.ruleName, func(w wish, tools []string) { e.note("%s", sameNameNote(w, tools)) })
	return wishes
}

func (e *editor) find(name string) (server, bool) {
	s, found := e.byName[name]
	s.name = name
	return s, found
}

// place returns the wishes for a loaded server, or nil if it is not in the config.
func (e *editor) place(s catalog.Server, prefixes prefixIndex[server]) []wish {
	w := wishOf(s)
	entry, found := e.find(s.Name)
	w.server = entry
	if found {
		return []wish{w}
	}
	if len(e.known) > 0 || e.switches == nil || !e.switches.standAlone() {
		return byPrefix(s, prefixes)
	}
	// Only a file of switches is at hand, so the name is taken on trust.
	if e.isCaptured(w) {
		w.partial = true
	} else if s.MadeUp {
		return nil
	}
	return []wish{w}
}

// isCaptured reports whether tools are named as the client sends them, as in a
// captured request, whose one list may hold the tools of many servers.
func (d dialect) isCaptured(w wish) bool {
	return slices.ContainsFunc(slices.Concat(w.on, w.off), func(tool string) bool {
		return d.ruleName(w.name, tool) == tool
	})
}

// byPrefix sorts the tools of a captured request to the entries whose prefix
// they carry.
func byPrefix(s catalog.Server, prefixes prefixIndex[server]) []wish {
	var wishes []wish
	for i, tool := range s.Tools {
		w, prefix := wish{partial: true}, ""
		for longer, owner := range prefixes.of(tool.Name) {
			w.server, prefix = owner, longer
		}
		if prefix == "" {
			continue
		}
		if s.On(i) {
			w.on = []string{tool.Name[len(prefix):]}
		} else {
			w.off = []string{tool.Name[len(prefix):]}
		}
		wishes = append(wishes, w)
	}
	return wishes
}

// spelling gives the name by which a config knows a tool. Two tools with the
// same one can only be switched together.
type spelling func(server, tool string) string

// rawName is the spelling of lists that stand in a server's own entry.
func rawName(server, tool string) string { return server + "\x00" + tool }

// settle makes wishes fit to grant. A tool that is off stays on, and is refused,
// if it is spelled like one that is on.
func settle(wishes []wish, spell spelling, refuse func(w wish, tools []string)) {
	on := map[string]bool{}
	for _, w := range wishes {
		for _, tool := range w.on {
			on[spell(w.name, tool)] = true
		}
	}
	for i, w := range wishes {
		isContested := func(tool string) bool { return on[spell(w.name, tool)] }
		contested := filter(w.off, isContested)
		if len(contested) > 0 {
			refuse(w, stringsx.Distinct(contested))
		}
		w.on = stringsx.Distinct(slices.Concat(w.on, contested))
		w.off = stringsx.Distinct(slices.DeleteFunc(w.off, isContested))
		w.stop = len(w.on) == 0 && len(w.off) > 0 && !w.partial
		wishes[i] = w
	}
}

func sameNameNote(w wish, tools []string) string {
	return "Left on in " + shown(w.name) + ": " + shown(tools...) +
		". The client gives the same name to a tool that is on."
}

// spelled returns the tools' names as a spelling has them.
func spelled(spell spelling, server string, tools []string) []string {
	names := make([]string, len(tools))
	for i, tool := range tools {
		names[i] = spell(server, tool)
	}
	return stringsx.Distinct(names)
}

// serverNames returns the name of every server that is loaded or has an entry.
func (e *editor) serverNames() []string {
	var names []string
	for _, s := range e.known {
		names = append(names, s.name)
	}
	for _, w := range e.wishes {
		names = append(names, w.name)
	}
	return stringsx.Distinct(names)
}
