package app

import (
	"tare/internal/jsontree"
)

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
