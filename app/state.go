package app

import (
	"maps"
	"slices"
	"strconv"

	"tare/internal/catalog"
)

// state is all that a snapshot restores. Its lists are replaced, never
// changed in place, so that undo and running tasks can share them.
type state struct {
	servers []server
	// waiting holds new servers that resemble loaded ones, until the user
	// chooses; each has the id of the one that it resembles.
	waiting []server
	// replaced holds the old versions of the servers that were last replaced.
	replaced []server
	undo     undo
	// fields holds what was typed or chosen, by key. A missing key is a default.
	fields map[string]string
	// result is the input that Trim weighs, or 0.
	result int
	lastID int
}

// server is a loaded server and where it came from.
type server struct {
	catalog.Server
	id      int
	sources []source // more than one if pages were joined
}

// source is the index-th server of an input.
type source struct{ input, index int }

// undo is the servers before the last change; its label is empty if there was
// none.
type undo struct {
	label   string
	servers []server
}

func plain(servers []server) []catalog.Server {
	all := make([]catalog.Server, len(servers))
	for i, s := range servers {
		all[i] = s.Server
	}
	return all
}

func (s *state) toolCount() int { return catalog.CountTools(plain(s.servers)) }

// find returns the place of the server whose id is written in arg, or -1.
func (s *state) find(arg string) int {
	id, _ := strconv.Atoi(arg)
	return s.place(id)
}

func (s *state) place(id int) int {
	return slices.IndexFunc(s.servers, func(s server) bool { return s.id == id })
}

// change replaces the servers as one step that can be undone.
func (a *App) change(label string, servers []server) {
	a.undo = undo{label, a.servers}
	a.setServers(servers)
}

func (a *App) setServers(servers []server) {
	sameTools := slices.EqualFunc(a.servers, servers, func(x, y server) bool {
		return x.id == y.id && x.Name == y.Name && slices.Equal(x.Tools, y.Tools)
	})
	if !sameTools {
		a.loads++
		a.dropTasks()
	}
	a.edits++
	a.servers = servers
	gone := func(s server) bool { return a.place(s.id) < 0 }
	a.waiting, a.replaced = slices.DeleteFunc(slices.Clone(a.waiting), gone), slices.DeleteFunc(slices.Clone(a.replaced), gone)
}

func (a *App) undoLast() {
	if last := a.undo; last.label != "" {
		a.undo, a.replaced = undo{}, nil
		a.setServers(last.servers)
		a.reply.Say = "Undone: " + last.label + "."
	}
}

// forgetInputs frees the inputs that nothing refers to any more.
func (a *App) forgetInputs() {
	used := map[int]bool{a.result: true}
	for _, s := range slices.Concat(a.servers, a.waiting, a.replaced, a.undo.servers) {
		for _, from := range s.sources {
			used[from.input] = true
		}
	}
	for _, p := range a.problems[toolsBox] {
		used[p.result] = true
	}
	maps.DeleteFunc(a.inputs, func(id int, _ *input) bool { return !used[id] })
	a.reply.Keep = slices.Sorted(maps.Keys(a.inputs))
}
