package need

import (
	"cmp"
	"slices"
	"strings"

	"tare/internal/base/phrase"
	"tare/internal/base/stdx"
)

// Suppliers returns the rows without which a tool is of little use: those that list
// the ids that it asks for, and those that its text says to call first.
func (ix *Index) Suppliers(row int) []int {
	const mostParameters = 8
	t := ix.rows[row]
	var rows []int
	for i := range min(len(t.required), mostParameters) {
		if supplier := t.supplierOf(i); supplier != nil {
			rows = append(rows, supplier.row)
		}
	}
	return append(rows, t.namedAsFirst()...)
}

// thingOf returns what a required parameter identifies, such as "project" for project_id.
func (t *tool) thingOf(parameter int) []string {
	terms := t.asksFor[parameter]
	switch last := len(terms) - 1; {
	case last == 0 && terms[0] == "id":
		return t.nouns[:min(1, len(t.nouns))]
	case last > 0 && slices.Contains([]string{"id", "iid", "key", "number", "slug", "name"}, terms[last]):
		return terms[:last]
	}
	return nil
}

func (t *tool) supplierOf(parameter int) *tool {
	thing := t.thingOf(parameter)
	if len(thing) == 0 {
		return nil
	}
	var listers []*tool
	var search *tool
	for _, other := range t.server.tools {
		switch {
		case other == t || other.deprecated || !other.lists() || slices.Contains(other.required, t.required[parameter]):
		case slices.Contains(other.nouns, thing[len(thing)-1]):
			listers = append(listers, other)
		case other.verb == "search" && len(other.nouns) == 0:
			search = cmp.Or(search, other)
		}
	}
	if listers == nil {
		return search
	}
	otherNouns := func(lister *tool) int {
		return len(stdx.Except(lister.nouns, func(noun string) bool { return slices.Contains(thing, noun) }))
	}
	return slices.MinFunc(listers, func(a, b *tool) int {
		return cmp.Or(otherNouns(a)-otherNouns(b), len(a.required)-len(b.required))
	})
}

// lists reports whether a tool returns several things.
func (t *tool) lists() bool {
	name := strings.ToLower(t.Name)
	isPlural := strings.HasSuffix(name, "s") && !stdx.HasAnySuffix(name, "ss", "us", "details", "contents")
	return t.class == finds || t.verb == "get" && (isPlural || strings.HasSuffix(name, "list"))
}

// namedAsFirst returns the tools that a tool's own text says must come before it.
func (t *tool) namedAsFirst() []int {
	text := t.Description.Str()
	for _, parameter := range t.required[:min(len(t.required), 8)] {
		text += "\n" + t.Schema.Get("properties").Get(parameter).Get("description").Str()
	}
	text = strings.ReplaceAll(phrase.Prefix(text, 4000), ". ", "\n")
	var rows []int
	for sentence := range strings.Lines(text) {
		if !stdx.ContainsAny(strings.ToLower(sentence), "must", "first", "before", "obtain", "returned", "from") {
			continue
		}
		named := stdx.Set(strings.FieldsFunc(sentence, func(r rune) bool {
			return !stdx.IsLower(r) && !stdx.IsUpper(r) && !stdx.IsDigit(r) && r != '_' && r != '-'
		}))
		for _, other := range t.server.tools {
			writes := other.class == makes || other.class == edits || other.class == harms
			if named[other.Name] && other != t && len(other.name) > 1 && !other.deprecated && !writes {
				rows = append(rows, other.row)
			}
		}
	}
	return rows
}
