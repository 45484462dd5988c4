package model

import (
	"slices"
	"strconv"
	"strings"

	"tare/internal/base/jsontree"
	"tare/internal/base/schema"
)

// Both generations of Gemini are sent a schema that is first reduced to the
// keywords of Google's Schema type. Google documents neither that nor the text, so
// both are inferred from counts that the Gemini API reported.

const guessedGeminiReference = "a schema has $ref or $defs, and how Gemini renders those is largely a guess: " +
	"a definition is counted in full at every use and an unused one not at all, so the real count may be far off"

// deepestReference is how many references Gemini follows inside one another.
const deepestReference = 5

// reducer reduces the schema of one tool.
type reducer struct {
	root    *jsontree.Value
	members map[*jsontree.Value]map[string]*jsontree.Value // of the objects that pointers pass through
	budget  int
	guess   string
}

// reduceForGemini returns what Gemini keeps of a schema, and what about that is a guess.
func reduceForGemini(root *jsontree.Value) (reduced jsontree.Value, guess string) {
	r := reducer{root: root, members: map[*jsontree.Value]map[string]*jsontree.Value{}, budget: sizeBudget(root)}
	if root.First("$defs", "definitions").Len() > 0 {
		r.guess = guessedGeminiReference
	}
	reduced = r.reduce(root, 0, 0)
	if r.budget < 0 {
		return reduced, guessedBudget
	}
	return reduced, r.guess
}

// reduce reduces a schema that stands inside that many schemas and references.
func (r *reducer) reduce(s *jsontree.Value, depth, references int) jsontree.Value {
	if depth > deepestType {
		r.budget = -1
	}
	if !s.Is(jsontree.Object) || r.budget < 0 {
		return jsontree.NewObject()
	}
	s, references = r.resolve(s, references)
	r.budget -= 4 + s.Len()

	out := jsontree.NewObject()
	for keyword := range s.All() {
		if isKeptAsWritten(keyword) {
			r.budget -= size(keyword)
			out = out.With(*keyword)
		}
	}
	if constant := s.Get("const"); constant != nil {
		r.budget -= size(constant)
		out = out.With(jsontree.NewArray(constant.As("")).As("enum"))
	}
	r.budget -= size(s.Get("type"))
	out = withTypes(out, s.Get("type"))

	inner := func(sub *jsontree.Value) jsontree.Value {
		r.budget -= 4 + len(sub.Key)
		return r.reduce(sub, depth+1, references).As(sub.Key)
	}
	if properties := s.Get("properties"); properties.Is(jsontree.Object) && properties.Len() > 0 {
		out = out.With(jsontree.NewObject(mapItems(properties, inner)...).As("properties"))
	}
	if items := s.Get("items"); items.Is(jsontree.Object) {
		out = out.With(inner(items))
	}
	if variants := s.First("anyOf", "oneOf", "allOf"); variants.Is(jsontree.Array) && variants.Len() > 0 {
		out = out.With(jsontree.NewArray(mapItems(variants, inner)...).As("anyOf"))
	}
	return out
}

func mapItems(v *jsontree.Value, f func(*jsontree.Value) jsontree.Value) []jsontree.Value {
	items := make([]jsontree.Value, 0, v.Len())
	for item := range v.All() {
		items = append(items, f(item))
	}
	return items
}

// isKeptAsWritten reports whether a member of a schema reaches Gemini unchanged.
func isKeptAsWritten(keyword *jsontree.Value) bool {
	switch keyword.Key {
	case "default":
		return true
	case "nullable":
		return keyword.True()
	case "description", "title", "format", "pattern":
		return keyword.Str() != ""
	case "enum", "required":
		return keyword.Is(jsontree.Array) && keyword.Len() > 0
	case "minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties":
		return keyword.Is(jsontree.Number)
	}
	return false
}

// withTypes adds a type, or a list of them, to a reduced schema.
func withTypes(out jsontree.Value, kind *jsontree.Value) jsontree.Value {
	typed := func(name string) jsontree.Value { return jsontree.NewString(strings.ToUpper(name)).As("type") }
	if kind.Str() != "" {
		return out.With(typed(kind.Text))
	}
	var variants []jsontree.Value
	for name := range kind.All() {
		if name.Str() == "null" {
			out = out.With(jsontree.NewBool(true).As("nullable"))
		} else {
			variants = append(variants, jsontree.NewObject(typed(name.Str())))
		}
	}
	switch len(variants) {
	case 0:
		return out
	case 1:
		return out.With(*variants[0].Get("type"))
	}
	return out.With(jsontree.NewArray(variants...).As("anyOf"))
}

// resolve replaces a reference by its target, with the keywords beside it on
// top, and returns how many references the result stands inside.
func (r *reducer) resolve(s *jsontree.Value, references int) (*jsontree.Value, int) {
	for s.Get("$ref").Is(jsontree.String) {
		r.guess = guessedGeminiReference
		ref := s.Get("$ref").Text
		r.budget -= len(ref)
		target := r.target(ref)
		if references >= deepestReference || !target.Is(jsontree.Object) {
			break
		}
		// Get takes the last of a key, so the keywords beside the $ref win.
		merged := jsontree.NewObject(slices.Concat(target.Items, s.Drop("$ref").Items)...)
		s = &merged
		references++
	}
	return s, references
}

// target returns what a local reference points to, or nil.
func (r *reducer) target(ref string) *jsontree.Value {
	keys, ok := schema.Pointer(ref)
	if !ok {
		return nil
	}
	at := r.root
	for _, key := range keys {
		if at.Is(jsontree.Array) {
			i, err := strconv.Atoi(key)
			if err != nil || i < 0 || i >= at.Len() {
				return nil
			}
			at = &at.Items[i]
			continue
		}
		if r.members[at] == nil {
			r.members[at] = schema.Index(at)
		}
		at = r.members[at][key]
	}
	return at
}
