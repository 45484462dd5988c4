package app

import (
	"maps"
	"slices"
	"strconv"

	"tare/internal/catalog"
	"tare/internal/jsontree"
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

func (s *state) snapshot() string {
	text, number := jsontree.NewString, jsontree.NewInt
	list := func(servers []server) jsontree.Value {
		return jsontree.ArrayOf(servers, func(s server) jsontree.Value {
			return jsontree.NewObject(number(s.id).As("id"), text(s.Name).As("name"), jsontree.NewBool(s.MadeUp).As("madeUp"),
				jsontree.ArrayOf(s.OffTools(), number).As("off"),
				jsontree.ArrayOf(s.sources, func(from source) jsontree.Value { return jsontree.NewArray(number(from.input), number(from.index)) }).As("sources"))
		})
	}
	fields := jsontree.NewObject()
	for key, value := range s.fields {
		fields.Items = append(fields.Items, text(value).As(key))
	}
	return jsontree.NewObject(list(s.servers).As("servers"), list(s.waiting).As("waiting"), list(s.replaced).As("replaced"),
		list(s.undo.servers).As("undo"), text(s.undo.label).As("undoLabel"), fields.As("fields"), number(s.result).As("result"), number(s.lastID).As("lastID")).JSON()
}

// restore rebuilds the state from a snapshot and reads the
// inputs again. They were read before, so they cannot fail.
func (a *App) restore(snapshot string, inputs []Input) {
	for _, in := range inputs {
		a.inputs[in.ID], _ = decode(in)
	}
	v, _ := jsontree.Parse(snapshot, 9)
	list := func(key string) (servers []server) {
		for saved := range v.Get(key).All() {
			s := server{id: saved.Get("id").Int()}
			for pair := range saved.Get("sources").All() {
				from := source{pair.Items[0].Int(), pair.Items[1].Int()}
				read, _ := a.input(from.input).open()
				if page := read.Servers[from.index]; s.sources == nil {
					s.Server = page
				} else {
					s.Server = s.Joined(page)
				}
				s.sources = append(s.sources, from)
			}
			var off []int
			for i := range saved.Get("off").All() {
				off = append(off, i.Int())
			}
			s.Name, s.MadeUp, s.Off = saved.Get("name").Str(), saved.Get("madeUp").True(), nil
			s.Server = s.Switched(false, off...)
			servers = append(servers, s)
		}
		return servers
	}
	a.setServers(list("servers"))
	a.waiting, a.replaced, a.undo = list("waiting"), list("replaced"), undo{v.Get("undoLabel").Str(), list("undo")}
	a.result, a.lastID = v.Get("result").Int(), v.Get("lastID").Int()
	for m := range v.Get("fields").All() {
		a.fields[m.Key] = m.Str()
	}
}
