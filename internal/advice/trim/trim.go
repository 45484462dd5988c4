// Package trim shows what leaner definitions would save, where a catalog
// repeats itself, and what a tool result is made of. It never changes a tool.
package trim

import (
	"tare/internal/base/jsontree"
	"tare/internal/intake/catalog"
)

// Change is one way to trim a definition.
type Change struct {
	ID, Name string
	// Keeps is set when the tool accepts and means the same afterwards.
	Keeps bool
	// Note says what goes, and what that costs.
	Note string

	edit func(tool jsontree.Value) jsontree.Value
}

// Changes are applied in this order; dropping definitions comes first because
// it can free $schema.
var Changes = []Change{
	{
		ID: "defs", Name: "Drop unused definitions", Keeps: true,
		Note: "These are types under $defs that none of the tool's parameters refers to.",
		edit: onSchema(dropUnusedDefinitions),
	},
	{
		ID: "dialect", Name: "Drop the $schema line", Keeps: true,
		Note: "It only names a version of JSON Schema. It stays where the version matters.",
		edit: onSchema(dropDialect),
	},
	{
		ID: "titles", Name: "Drop titles that only repeat a name", Keeps: true,
		Note: `A title such as "User Id" on user_id tells the model nothing new.`,
		edit: dropTitles,
	},
	{
		ID: "repair", Name: "Repair what providers and clients reject", Keeps: true,
		Note: `It adds a missing "items", root type or "properties", and writes true as {}. The tool takes the same arguments.`,
		edit: onSchema(repair),
	},
	{
		ID: "sentence", Name: "Cut descriptions to one sentence",
		Note: "The model loses usage notes and warnings.",
		edit: cutDescriptions,
	},
	{
		ID: "parameters", Name: "Drop parameter descriptions",
		Note: "The model has only names and types to go by.",
		edit: onSchema(dropParameterDescriptions),
	},
	{
		ID: "examples", Name: "Drop examples",
		Note: "The model loses the schema's sample values. Examples inside a description stay.",
		edit: onSchema(dropExamples),
	},
}

// Set is some of Changes: bit i stands for Changes[i].
type Set uint8

// Has reports whether Changes[i] is in the set.
func (set Set) Has(i int) bool { return set&(1<<i) != 0 }

// With returns the set with or without Changes[i].
func (set Set) With(i int, in bool) Set {
	if in {
		return set | 1<<i
	}
	return set &^ (1 << i)
}

// unusedDefinitions is the set of the one change that drops unused definitions.
const unusedDefinitions Set = 1 << 0

// Repairs is the set of the one change that makes a schema acceptable, and no smaller.
const Repairs Set = 1 << 3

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
		if set.Has(i) {
			v = c.edit(v)
		}
	}
	if jsontree.Same(&v, &t.JSON) {
		return t
	}
	return t.Edited(v)
}

// Tools returns tools with the changes made. Each is worked out only once.
func (set Set) Tools(tools []*catalog.Tool) []*catalog.Tool {
	trimmed := make([]*catalog.Tool, len(tools))
	for i, t := range tools {
		trimmed[i] = set.remembered(t)
	}
	return trimmed
}

// remembered is Apply, worked out once for a tool. It goes one change at a
// time, so sets that leave a tool the same share it, and so its token counts.
func (set Set) remembered(t *catalog.Tool) *catalog.Tool {
	for i := range Changes {
		one, before := Set(1<<i), t
		if set&one != 0 {
			t = catalog.Memo(before, one, func() *catalog.Tool { return one.Apply(before) })
		}
	}
	return t
}

// onSchema makes an edit of a tool from an edit of its input schema.
func onSchema(edit func(jsontree.Value) jsontree.Value) func(jsontree.Value) jsontree.Value {
	return func(tool jsontree.Value) jsontree.Value {
		s := tool.Get("inputSchema")
		if s == nil {
			return tool
		}
		edited := edit(*s)
		if jsontree.Same(&edited, s) {
			return tool
		}
		return tool.With(edited)
	}
}
