package client

import (
	"slices"
	"strings"

	"tare/internal/jsontree"
	"tare/internal/phrase"
	"tare/internal/schema"
)

// What each client does to a tool's description and schema.

var compositions = []string{"anyOf", "oneOf", "allOf"}

func editSchema(t jsontree.Value, edit func(jsontree.Value) jsontree.Value) jsontree.Value {
	if s := t.Get("inputSchema"); s != nil {
		return t.With(edit(*s).As("inputSchema"))
	}
	return t
}

func cutDescription(v jsontree.Value, size int) jsontree.Value {
	if text := v.Get("description").Str(); len(text) > size {
		return v.With(jsontree.NewString(phrase.Prefix(text, size)).As("description"))
	}
	return v
}

// Instructions returns what the client passes on of a server's instructions.
func (c Client) Instructions(text string) string {
	switch c.ID {
	case ClaudeCode:
		return phrase.Prefix(text, 2048)
	case AnythingLLM:
		return ""
	}
	return text
}

func claudeCodeShape(t jsontree.Value, _ string) jsontree.Value {
	return editSchema(cutDescription(t, 2048), func(s jsontree.Value) jsontree.Value {
		if s.First(compositions...) == nil {
			return s
		}
		merged, seen := jsontree.NewObject(), map[string]bool{}
		gather := func(from *jsontree.Value) {
			for p := range from.Get("properties").All() {
				if !seen[p.Key] {
					seen[p.Key], merged.Items = true, append(merged.Items, *p)
				}
			}
		}
		gather(&s)
		for _, keyword := range compositions {
			for variant := range s.Get(keyword).All() {
				gather(variant)
			}
		}
		return s.Drop(compositions...).With(jsontree.NewString("object").As("type")).With(merged.As("properties"))
	})
}

func isGPT4(modelID string) bool { return strings.HasPrefix(modelID, "gpt-4") }

func vsCodeShape(t jsontree.Value, modelID string) jsontree.Value {
	if !isGPT4(modelID) {
		return t
	}
	return editSchema(t, func(s jsontree.Value) jsontree.Value {
		return schema.Rewrite(s, func(s jsontree.Value, _ schema.Place) jsontree.Value { return cutDescription(s, 1024) })
	})
}

func openCodeShape(t jsontree.Value, _ string) jsontree.Value {
	return editSchema(t, func(s jsontree.Value) jsontree.Value {
		return s.With(jsontree.NewBool(false).As("additionalProperties"))
	})
}

func anythingShape(t jsontree.Value, _ string) jsontree.Value {
	return editSchema(t, func(s jsontree.Value) jsontree.Value {
		if s.Get("$schema") != nil {
			return s
		}
		return s.With(jsontree.NewString("http://json-schema.org/draft-07/schema#").As("$schema"))
	})
}

var codexKeywords = []string{
	"type", "description", "enum", "items", "minItems", "properties", "required", "additionalProperties",
	"anyOf", "oneOf", "allOf", "$ref", "$defs", "definitions",
}

const codexBytes = 5000

// codexSteps are applied in order, while the schema is over codexBytes.
var codexSteps = []func(jsontree.Value, schema.Place) jsontree.Value{
	func(s jsontree.Value, _ schema.Place) jsontree.Value { return s.Drop("description") },
	func(s jsontree.Value, _ schema.Place) jsontree.Value {
		keys, _ := schema.Pointer(s.Get("$ref").Str())
		return emptyIf(len(keys) > 1 && (keys[0] == "$defs" || keys[0] == "definitions"), s.Drop("$defs", "definitions"))
	},
	func(s jsontree.Value, at schema.Place) jsontree.Value {
		return emptyIf(at.Depth >= 3 && s.First("properties", "additionalProperties", "items", "$ref", "anyOf", "oneOf", "allOf") != nil, s)
	},
	func(s jsontree.Value, _ schema.Place) jsontree.Value {
		return emptyIf(s.First(compositions...) != nil, s)
	},
}

func emptyIf(empty bool, s jsontree.Value) jsontree.Value {
	if empty {
		return jsontree.NewObject()
	}
	return s
}

func codexShape(t jsontree.Value, _ string) jsontree.Value {
	return editSchema(t, func(s jsontree.Value) jsontree.Value {
		s = schema.Rewrite(s, func(s jsontree.Value, _ schema.Place) jsontree.Value {
			return s.Without(func(m *jsontree.Value) bool { return !slices.Contains(codexKeywords, m.Key) })
		})
		for _, step := range codexSteps {
			if len(s.JSON()) <= codexBytes {
				break
			}
			s = schema.Rewrite(s, step)
		}
		return s
	})
}
