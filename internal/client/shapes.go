package client

import (
	"slices"

	"tare/internal/jsontree"
	"tare/internal/model"
	"tare/internal/schema"
)

// The clients that change little, and the edits that several clients share.

func geminiShape(tool jsontree.Value, _ Variant) jsontree.Value {
	return editSchema(tool, func(root jsontree.Value) jsontree.Value {
		return everywhere(inSDKOrder(root), nullAsFlag)
	})
}

// nullAsFlag turns the type [T, "null"] into T and "nullable": true.
func nullAsFlag(s jsontree.Value) jsontree.Value {
	kinds := s.Get("type")
	if !kinds.Is(jsontree.Array) || kinds.Len() != 2 {
		return s
	}
	others := kinds.Without(func(kind *jsontree.Value) bool { return kind.Str() == "null" })
	if others.Len() != 1 {
		return s
	}
	return s.With(others.Items[0].As("type")).With(jsontree.NewBool(true).As("nullable"))
}

// openCodeKeywords are those that OpenCode keeps for OpenAI, in the order in which it writes them.
var openCodeKeywords = []string{
	"$ref", "description", "enum", "properties", "required", "items", "additionalProperties",
	"anyOf", "oneOf", "allOf", "$defs", "definitions", "type",
}

func openCodeShape(tool jsontree.Value, v Variant) jsontree.Value {
	return editSchema(tool, func(root jsontree.Value) jsontree.Value {
		root = withProperties(inSDKOrder(root)).With(jsontree.NewBool(false).As("additionalProperties"))
		if v.vendor != model.OpenAI {
			return root
		}
		return everywhere(root, func(s jsontree.Value) jsontree.Value { return only(normalise(s), openCodeKeywords) })
	})
}

func anythingShape(tool jsontree.Value, _ Variant) jsontree.Value {
	return editSchema(tool, func(root jsontree.Value) jsontree.Value {
		if root.Get("$schema") != nil {
			return root
		}
		return root.With(jsontree.NewString("http://json-schema.org/draft-07/schema#").As("$schema"))
	})
}

// editSchema returns a tool with its schema edited, if it has one.
func editSchema(tool jsontree.Value, edit func(root jsontree.Value) jsontree.Value) jsontree.Value {
	if root := tool.Get("inputSchema"); root != nil {
		return tool.With(edit(*root).As("inputSchema"))
	}
	return tool
}

// everywhere applies edit to root and all its sub-schemas.
func everywhere(root jsontree.Value, edit func(jsontree.Value) jsontree.Value) jsontree.Value {
	return schema.Rewrite(root, func(s jsontree.Value, _ schema.Place) jsontree.Value { return edit(s) })
}

// only returns the listed keywords of a schema, in the list's order.
func only(s jsontree.Value, keywords []string) jsontree.Value {
	kept := make([]jsontree.Value, 0, len(s.Items))
	for _, keyword := range keywords {
		if member := s.First(keyword); member != nil {
			kept = append(kept, *member)
		}
	}
	return jsontree.NewObject(kept...)
}

// inSDKOrder orders a root's keywords as the MCP TypeScript SDK does on reading a list.
func inSDKOrder(root jsontree.Value) jsontree.Value {
	first := []string{"type", "properties", "required"}
	return jsontree.NewObject(slices.Concat(only(root, first).Items, root.Drop(first...).Items)...)
}

func typeMember(name string) jsontree.Value { return jsontree.NewString(name).As("type") }

// withProperties adds empty properties to a schema that has none.
func withProperties(s jsontree.Value) jsontree.Value {
	if s.First("properties") != nil {
		return s
	}
	return s.With(jsontree.NewObject().As("properties"))
}

// firstCharacters returns at most the first n characters of text.
func firstCharacters(text string, n int) string {
	for i := range text {
		if n == 0 {
			return text[:i]
		}
		n--
	}
	return text
}
