// Package trim shows what leaner definitions would save, where a catalog
// repeats itself, and what a tool result is made of. It never changes a tool.
package trim

import (
	"tare/internal/catalog"
	"tare/internal/jsontree"
	"tare/internal/measure"
)

// Change is one way to trim a definition.
type Change struct {
	ID, Name string
	// Keeps is set when the tool accepts and means the same afterwards.
	Keeps bool
	Note  string

	edit func(tool jsontree.Value) jsontree.Value
}

// Changes are applied in this order; dropping definitions comes first because
// it can free $schema.
var Changes = []Change{
	{"defs", "Drop $defs that a tool never uses", true, "", onSchema(dropUnusedDefinitions)},
	{"dialect", "Drop $schema", true, "It stays where an older draft reads a keyword differently, such as format or a list of items.", onSchema(dropDialect)},
	{"titles", "Drop titles that only repeat a name", true, "", dropTitles},
	{"sentence", "Cut descriptions to one sentence", false, "Loses usage notes and warnings.", cutDescriptions},
	{"parameters", "Drop parameter descriptions", false, "The model has only names and types to go by.", onSchema(dropParameterDescriptions)},
	{"examples", "Drop examples", false, "Loses the examples keyword, not examples inside a description.", onSchema(dropExamples)},
}

// Set is some of Changes, a bit for each.
type Set uint8

// Lossless is the set of changes that keep the meaning.
func Lossless() Set {
	var set Set
	for i, c := range Changes {
		if c.Keeps {
			set |= 1 << i
		}
	}
	return set
}

// Apply returns a tool with the changes made; it is t itself if none applies.
func (set Set) Apply(t *catalog.Tool) *catalog.Tool {
	v := t.JSON
	for i, c := range Changes {
		if set&(1<<i) != 0 {
			v = c.edit(v)
		}
	}
	if jsontree.Same(&v, &t.JSON) {
		return t
	}
	return catalog.NewTool(v)
}

// List returns the trimmed tools of a server that are on, as a tools/list
// result.
func (set Set) List(s catalog.Server) jsontree.Value {
	var tools []*catalog.Tool
	for i, t := range s.Tools {
		if s.On(i) {
			tools = append(tools, set.Apply(t))
		}
	}
	return catalog.List(tools)
}

// Saving is what a set of changes does to the tools that are on.
type Saving struct {
	Tokens, Tools int
	// Example is the changed tool that saves most, if Tools is not 0.
	Example measure.Row
}

type (
	trimmedKey struct {
		measure.Key
		set Set
	}
	trimmed struct {
		tokens  int
		changed bool
	}
)

// Saving measures the changes. It calls step, if not nil, after each tool.
func (set Set) Saving(sheet *measure.Sheet, step func()) Saving {
	var saving Saving
	best := 0
	for _, row := range sheet.Sent() {
		server := sheet.ServerOf(row)
		after := catalog.Memo(row.Tool, trimmedKey{sheet.Key(server), set}, func() trimmed {
			t := set.Apply(row.Tool)
			return trimmed{sheet.Tool(server, t).Tokens, t != row.Tool}
		})
		if saved := row.Tokens - after.tokens; after.changed {
			if saving.Tools == 0 || saved > best {
				saving.Example, best = row, saved
			}
			saving.Tokens, saving.Tools = saving.Tokens+saved, saving.Tools+1
		}
		if step != nil {
			step()
		}
	}
	return saving
}

// onSchema makes an edit of a tool from an edit of its input schema.
func onSchema(edit func(jsontree.Value) jsontree.Value) func(jsontree.Value) jsontree.Value {
	return func(tool jsontree.Value) jsontree.Value {
		if s := tool.Get("inputSchema"); s != nil {
			if edited := edit(*s); !jsontree.Same(&edited, s) {
				return tool.With(edited)
			}
		}
		return tool
	}
}
