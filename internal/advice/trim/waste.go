package trim

import (
	"hash/maphash"
	"slices"

	"tare/internal/base/jsontree"
	"tare/internal/base/schema"
	"tare/internal/base/stdx"
	"tare/internal/intake/catalog"
	"tare/internal/measure"
)

// Waste is an item on a server author's to-do list.
type Waste struct {
	// Kind is what it is, such as "Repeated $defs" or "Long enum". Title says it for people.
	Kind string
	// Name is the parameter or definition that holds its first copy, if any.
	Name  string
	Value *jsontree.Value
	// Tokens is that of all copies, as minified JSON.
	Tokens, Copies int
	// Rows are its tools, each once.
	Rows []measure.Row
	// Unused is how many copies of a definition no reference reaches, out of
	// Definitions.
	Unused, Definitions int

	subject  subject
	size     int // in bytes, of one copy
	repeated bool
}

const (
	mostWaste = 25
	// Anything smaller is ordinary, however often it stands.
	smallestRepeat, smallestLong = 60, 300
)

// shape identifies a value by its content.
type shape struct {
	hash uint64
	size int
}

type wasteFinder struct {
	seed    maphash.Seed
	shapes  map[*jsontree.Value]shape
	lastRow map[shape]int // the latest tool that has it, from 1
	shared  map[shape]bool
	found   map[shape]*Waste
	order   []*Waste
}

// FindWaste lists the descriptions and sub-schemas that repeat across the
// tools that are on, and the longest enums and descriptions, most tokens
// first. A repeat inside a larger one is not listed again. It calls step, if
// not nil, after each tool.
func FindWaste(sheet *measure.Sheet, step func()) []Waste {
	f := wasteFinder{
		seed:    maphash.MakeSeed(),
		shapes:  map[*jsontree.Value]shape{},
		lastRow: map[shape]int{},
		shared:  map[shape]bool{},
		found:   map[shape]*Waste{},
	}
	routers := catalog.Routers(sheet.Servers) // a router's long description is its list of tools
	rows := stdx.Filter(sheet.Sent(), func(row measure.Row) bool { return routers[row.Server] == "" })
	for _, pass := range []func(int, measure.Row){f.survey, f.collect} {
		for i, row := range rows {
			pass(i+1, row)
			if step != nil {
				step()
			}
		}
	}
	// Bytes pick the candidates, so that only those need counting.
	candidates := slices.DeleteFunc(f.order, func(w *Waste) bool { return len(w.Rows) == 1 && w.repeated })
	slices.SortStableFunc(candidates, func(a, b *Waste) int { return b.size*b.Copies - a.size*a.Copies })
	_, encoding := sheet.Plain()
	var list []Waste
	for _, w := range candidates[:min(len(candidates), 4*mostWaste)] {
		w.Tokens = encoding.Count(w.Value.JSON()) * w.Copies
		list = append(list, *w)
	}
	slices.SortStableFunc(list, func(a, b Waste) int { return b.Tokens - a.Tokens })
	return list[:min(len(list), mostWaste)]
}

func (f *wasteFinder) survey(id int, row measure.Row) {
	var visit func(v *jsontree.Value) shape
	visit = func(v *jsontree.Value) shape {
		s := shape{hash: maphash.String(f.seed, v.Text) + uint64(v.Kind), size: len(v.Text) + 2}
		for item := range v.All() {
			inner := visit(item)
			s.hash = maphash.Comparable(f.seed, [3]uint64{s.hash, maphash.String(f.seed, item.Key), inner.hash})
			s.size += len(item.Key) + inner.size + 3
		}
		if s.size >= smallestRepeat {
			if last := f.lastRow[s]; last != 0 && last != id {
				f.shared[s] = true
			}
			f.shapes[v], f.lastRow[s] = s, id
		}
		return s
	}
	for _, v := range [...]*jsontree.Value{row.Tool.Description, row.Tool.Schema} {
		if v != nil {
			visit(v)
		}
	}
}

func (f *wasteFinder) collect(_ int, row measure.Row) {
	root := row.Tool.Schema
	f.note(row, row.Tool.Description, aDescription, "")
	listed := map[string]bool{}
	for _, what := range [...]subject{defs, oldDefinitions} {
		key := string(what)
		table := root.Get(key)
		w := f.note(row, table, what, "")
		if w == nil {
			continue
		}
		listed[key] = true
		w.Definitions += table.Len()
		w.Unused += table.Len() - unusedDefinitions.remembered(row.Tool).Schema.Get(key).Len()
	}
	schema.Walk(root, func(s *jsontree.Value, at schema.Place) bool {
		if at.Depth == 1 && listed[at.Keyword] || at.Depth > 0 && f.note(row, s, aSubSchema, at.Name) != nil {
			return false
		}
		f.note(row, s.Get("description"), aDescription, at.Name)
		f.note(row, s.Get("enum"), anEnum, at.Name)
		return true
	})
}

// note records a copy of v if it is shared, or a long description or enum.
func (f *wasteFinder) note(row measure.Row, v *jsontree.Value, what subject, name string) *Waste {
	s := f.shapes[v]
	long := s.size >= smallestLong && (what == aDescription || what == anEnum)
	if !f.shared[s] && !long {
		return nil
	}
	w := f.found[s]
	if w == nil {
		w = &Waste{Kind: "Long " + string(what), Name: name, Value: v, subject: what, size: s.size, repeated: f.shared[s]}
		if w.repeated {
			w.Kind = "Repeated " + string(what)
		}
		f.found[s], f.order = w, append(f.order, w)
	}
	w.Copies++
	if w.Rows == nil || w.Rows[len(w.Rows)-1].Tool != row.Tool {
		w.Rows = append(w.Rows, row)
	}
	return w
}

// NewFix returns the fix for an entry of a waste list, or "" if it is that of the entry above.
func NewFix(list []Waste, at int) string {
	if at > 0 && list[at-1].Fix() == list[at].Fix() {
		return ""
	}
	return list[at].Fix()
}
