package client

import (
	"slices"
	"strings"

	"tare/internal/jsontree"
	"tare/internal/schema"
)

// codexKeywords are those that Codex keeps, in the order in which it writes them.
var codexKeywords = []string{
	"$ref", "type", "description", "enum", "items", "minItems", "properties", "required", "additionalProperties",
	"anyOf", "oneOf", "allOf", "$defs", "definitions",
}

// codexBytes is the size above which Codex strips a schema.
const codexBytes = 5000

func codexShape(tool jsontree.Value, _ Variant) jsontree.Value {
	return editSchema(tool, func(root jsontree.Value) jsontree.Value {
		root = everywhere(withProperties(root), normalise)
		root = everywhere(pruneDefinitions(root), func(s jsontree.Value) jsontree.Value {
			return sortNames(only(s, codexKeywords))
		})
		for _, strip := range []func(jsontree.Value, schema.Place) jsontree.Value{
			stripDescription, stripDefinitions, stripDepth, stripComposition,
		} {
			if len(root.JSON()) <= codexBytes {
				break
			}
			root = schema.Rewrite(root, strip)
		}
		return root
	})
}

// normalise gives one schema a type, and the keywords that its type needs.
func normalise(s jsontree.Value) jsontree.Value {
	s = withoutBooleanSchemas(s)
	if value := s.Get("const"); value != nil {
		s = s.Drop("const").With(jsontree.NewArray(value.As("")).As("enum"))
	}
	kind := s.Get("type")
	if !schema.IsTypeName(kind) && kind.Len() == 0 {
		s = s.Drop("type")
		if s.First("$ref", "anyOf", "oneOf", "allOf") != nil {
			return s
		}
		implied := impliedType(&s)
		if implied == "" {
			return jsontree.NewObject()
		}
		s = s.With(typeMember(implied))
	}
	if schema.HasType(&s, "object") {
		s = withProperties(s)
	}
	if schema.HasType(&s, "array") && s.Get("items") == nil {
		s = s.With(stringSchema("items"))
	}
	return s
}

func impliedType(s *jsontree.Value) string {
	switch {
	case s.First("properties", "required", "additionalProperties") != nil:
		return "object"
	case s.First("items", "prefixItems") != nil:
		return "array"
	case s.First("enum", "format") != nil:
		return "string"
	case s.First("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf") != nil:
		return "number"
	}
	return ""
}

func stringSchema(key string) jsontree.Value { return jsontree.NewObject(typeMember("string")).As(key) }

// withoutBooleanSchemas turns the children that are true or false into string
// schemas, except under additionalProperties.
func withoutBooleanSchemas(s jsontree.Value) jsontree.Value {
	if s.Get("items").Is(jsontree.Bool) {
		s = s.With(stringSchema("items"))
	}
	isBoolean := func(v jsontree.Value) bool { return v.Kind == jsontree.Bool }
	for _, keyword := range []string{"properties", "anyOf", "oneOf", "allOf", "$defs", "definitions"} {
		holder := s.Get(keyword)
		if holder == nil || !slices.ContainsFunc(holder.Items, isBoolean) {
			continue
		}
		changed := *holder
		changed.Items = slices.Clone(holder.Items)
		for i, child := range changed.Items {
			if isBoolean(child) {
				changed.Items[i] = stringSchema(child.Key)
			}
		}
		s = s.With(changed)
	}
	return s
}

// pruneDefinitions keeps the root's definitions that a reference reaches.
func pruneDefinitions(root jsontree.Value) jsontree.Value {
	pruned := root.Drop(schema.DefinitionTables...)
	for _, table := range schema.DefinitionsOf(&root).Reached(&pruned, map[*jsontree.Value]bool{}) {
		pruned = pruned.With(table)
	}
	return pruned
}

// sortNames sorts a schema's properties and definitions.
func sortNames(s jsontree.Value) jsontree.Value {
	for _, keyword := range []string{"properties", "$defs", "definitions"} {
		if names := s.Get(keyword); names.Len() > 1 {
			sorted := *names
			sorted.Items = slices.Clone(names.Items)
			slices.SortStableFunc(sorted.Items, func(a, b jsontree.Value) int { return strings.Compare(a.Key, b.Key) })
			s = s.With(sorted)
		}
	}
	return s
}

func stripDescription(s jsontree.Value, _ schema.Place) jsontree.Value { return s.Drop("description") }

func stripDefinitions(s jsontree.Value, _ schema.Place) jsontree.Value {
	keys, _ := schema.Pointer(s.Get("$ref").Str())
	if len(keys) > 1 && slices.Contains(schema.DefinitionTables, keys[0]) {
		return jsontree.NewObject()
	}
	return s.Drop(schema.DefinitionTables...)
}

func stripDepth(s jsontree.Value, at schema.Place) jsontree.Value {
	const firstStripped = 3
	nests := s.First("properties", "additionalProperties", "items", "$ref", "anyOf", "oneOf", "allOf") != nil
	if at.Depth >= firstStripped && nests {
		return jsontree.NewObject()
	}
	return s
}

func stripComposition(s jsontree.Value, _ schema.Place) jsontree.Value {
	if s.First(schema.Compositions...) != nil {
		return jsontree.NewObject()
	}
	return s
}
