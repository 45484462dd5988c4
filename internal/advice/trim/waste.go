package trim

import (
	"hash/maphash"
	"slices"
	"strings"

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
	// Tokens is what all copies add to the total, for the sheet's model and client.
	Tokens, Copies int
	// Rows are its tools, each once.
	Rows []measure.Row

	subject  subject
	size     int // in bytes, of one copy
	repeated bool
	shape    shape
	// tools has those of Rows, without their unused definitions.
	tools []*catalog.Tool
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
	seed       maphash.Seed
	shapes     map[*jsontree.Value]shape
	lastRow    map[shape]int // the latest tool that has it, from 1
	shared     map[shape]bool
	found      map[shape]*Waste
	order      []*Waste
	paragraphs paragraphs
	// row and tool are those at hand.
	row  measure.Row
	tool *catalog.Tool
}

// FindWaste lists the unused definitions of the tools that are on, then the descriptions,
// paragraphs and sub-schemas that repeat across them, and the longest enums and descriptions,
// most tokens first. A repeat inside a larger one is not listed again. It calls step, if not
// nil, often.
func FindWaste(sheet *measure.Sheet, step func()) []Waste {
	f := wasteFinder{
		seed:       maphash.MakeSeed(),
		shapes:     map[*jsontree.Value]shape{},
		lastRow:    map[shape]int{},
		shared:     map[shape]bool{},
		found:      map[shape]*Waste{},
		paragraphs: paragraphs{},
	}
	routers := catalog.Routers(sheet.Servers) // a router's long description is its list of tools
	rows := stdx.Filter(sheet.Sent(), func(row measure.Row) bool { return routers[row.Server] == "" })
	for _, pass := range []func(int){f.survey, f.collect} {
		for i, row := range rows {
			f.row, f.tool = row, unusedDefinitions.remembered(row.Tool)
			pass(i + 1)
			if step != nil {
				step()
			}
		}
	}
	// Bytes pick the candidates, so that only those need counting.
	candidates := slices.DeleteFunc(f.order, func(w *Waste) bool { return len(w.Rows) == 1 && w.repeated })
	slices.SortStableFunc(candidates, func(a, b *Waste) int { return b.size*b.Copies - a.size*a.Copies })
	list := unusedWaste(sheet, rows, step)
	for _, w := range candidates[:min(len(candidates), 2*mostWaste)] {
		if w.Tokens = f.weigh(sheet, w, step); w.Tokens > 0 {
			list = append(list, *w)
		}
	}
	slices.SortStableFunc(list, func(a, b Waste) int { return b.Tokens - a.Tokens })
	return list[:min(len(list), mostWaste)]
}

// unusedWaste has the size that the trim of unused definitions saves.
func unusedWaste(sheet *measure.Sheet, rows []measure.Row, step func()) []Waste {
	rows = stdx.Filter(rows, func(row measure.Row) bool { return unusedDefinitions.remembered(row.Tool) != row.Tool })
	if len(rows) == 0 {
		return nil
	}
	w := Waste{Kind: "Unused definitions", Value: rows[0].Tool.Schema.First("$defs", "definitions"), Copies: len(rows), Rows: rows, subject: unused}
	if w.Tokens = unusedDefinitions.Saving(sheet, step).Tokens; w.Tokens <= 0 {
		return nil
	}
	return []Waste{w}
}

// weigh counts a waste's tools with and without it. Of many large tools it counts the first
// few, and scales.
func (f *wasteFinder) weigh(sheet *measure.Sheet, w *Waste, step func()) int {
	const mostBytes = 24 << 10
	saved, copies, bytes := 0, 0, 0
	for i := 0; i < len(w.tools) && bytes < mostBytes; i++ {
		tokens := func(t *catalog.Tool) int {
			return sheet.Measure([]catalog.Server{{Name: sheet.ServerOf(w.Rows[i]), Tools: []*catalog.Tool{t}}}, step).On.Tokens
		}
		saved += tokens(w.tools[i]) - tokens(w.tools[i].Edited(f.without(w, &w.tools[i].JSON, &copies)))
		bytes += w.tools[i].Bytes()
	}
	return saved * w.Copies / max(copies, 1)
}

// without returns a value less a waste, whose copies it counts.
func (f *wasteFinder) without(w *Waste, v *jsontree.Value, copies *int) jsontree.Value {
	lighter := *v
	lighter.Items = nil
	for item := range v.All() {
		switch {
		case w.subject == aParagraph && item.Key == "description" && strings.Contains(item.Str(), w.Value.Text):
			*copies++
			lighter.Items = append(lighter.Items, jsontree.NewString(strings.Replace(item.Text, w.Value.Text, "", 1)).As(item.Key))
		case w.subject == aParagraph || f.shapes[item] != w.shape:
			lighter.Items = append(lighter.Items, f.without(w, item, copies))
		case w.subject == aSubSchema:
			*copies++
			lighter.Items = append(lighter.Items, jsontree.NewObject().As(item.Key))
		default:
			*copies++
			if shared := strings.Join(f.paragraphs.sharedIn(item.Str()), " "); !w.repeated && shared != "" { // listed by themselves
				lighter.Items = append(lighter.Items, jsontree.NewString(shared).As(item.Key))
			}
		}
	}
	return lighter
}

func (f *wasteFinder) survey(id int) {
	var visit func(v *jsontree.Value) shape
	visit = func(v *jsontree.Value) shape {
		s := shape{hash: maphash.String(f.seed, v.Text) + uint64(v.Kind), size: len(v.Text) + 2}
		for item := range v.All() {
			inner := visit(item)
			s.hash = maphash.Comparable(f.seed, [3]uint64{s.hash, maphash.String(f.seed, item.Key), inner.hash})
			s.size += len(item.Key) + inner.size + 3
		}
		if s.size >= smallestRepeat {
			if v.Key == "description" && f.lastRow[s] == 0 { // a whole copy is listed as that
				f.paragraphs.add(v.Str(), id)
			}
			if last := f.lastRow[s]; last != 0 && last != id {
				f.shared[s] = true
			}
			f.shapes[v], f.lastRow[s] = s, id
		}
		return s
	}
	for _, v := range [...]*jsontree.Value{f.tool.Description, f.tool.Schema} {
		if v != nil {
			visit(v)
		}
	}
}

func (f *wasteFinder) collect(int) {
	root := f.tool.Schema
	f.noteDescription(f.tool.Description, "")
	listed := map[string]bool{}
	for _, what := range [...]subject{defs, oldDefinitions} {
		listed[string(what)] = f.note(root.Get(string(what)), what, "")
	}
	schema.Walk(root, func(s *jsontree.Value, at schema.Place) bool {
		if at.Depth == 1 && listed[at.Keyword] || at.Depth > 0 && f.note(s, aSubSchema, at.Name) {
			return false
		}
		f.noteDescription(s.Get("description"), at.Name)
		f.note(s.Get("enum"), anEnum, at.Name)
		return true
	})
}

// noteDescription records a description's shared paragraphs, and the rest if that is still long.
func (f *wasteFinder) noteDescription(v *jsontree.Value, name string) {
	s := f.shapes[v]
	if f.shared[s] {
		f.note(v, aDescription, name)
		return
	}
	rest := s.size
	for _, text := range f.paragraphs.sharedIn(v.Str()) {
		rest -= len(text)
		paragraph := shape{hash: maphash.String(f.seed, text), size: len(text)}
		f.record(&Waste{Value: new(jsontree.NewString(text)), subject: aParagraph, size: len(text), repeated: true, shape: paragraph})
	}
	if rest >= smallestLong {
		f.record(&Waste{Name: name, Value: v, subject: aDescription, size: rest, shape: s})
	}
}

// note records a copy of v if it is shared or a long enum, and reports whether it did.
func (f *wasteFinder) note(v *jsontree.Value, what subject, name string) bool {
	s := f.shapes[v]
	isWaste := f.shared[s] || s.size >= smallestLong && what == anEnum
	if isWaste {
		f.record(&Waste{Name: name, Value: v, subject: what, size: s.size, repeated: f.shared[s], shape: s})
	}
	return isWaste
}

// record adds a copy of a waste in the tool at hand.
func (f *wasteFinder) record(first *Waste) {
	w := f.found[first.shape]
	if w == nil {
		w, first.Kind = first, "Long "+string(first.subject)
		if w.repeated {
			w.Kind = "Repeated " + string(w.subject)
		}
		f.found[w.shape], f.order = w, append(f.order, w)
	}
	w.Copies++
	if w.Rows == nil || w.Rows[len(w.Rows)-1].Tool != f.row.Tool {
		w.Rows, w.tools = append(w.Rows, f.row), append(w.tools, f.tool)
	}
}

// NewFix returns the fix for an entry of a waste list, or "" if it is that of the entry above.
func NewFix(list []Waste, at int) string {
	if at > 0 && list[at-1].Fix() == list[at].Fix() {
		return ""
	}
	return list[at].Fix()
}
