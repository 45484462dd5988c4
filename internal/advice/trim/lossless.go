package trim

import (
	"slices"
	"strings"
	"unicode"

	"tare/internal/base/jsontree"
	"tare/internal/base/schema"
)

func isDefinitions(key string) bool { return key == "$defs" || key == "definitions" }

// usedDefinitions returns the root's definitions that the rest of it can reach.
// It reports false where references cannot be followed by their text alone.
func usedDefinitions(root *jsontree.Value) (used map[*jsontree.Value]bool, sure bool) {
	tables := map[string]map[string]*jsontree.Value{
		"$defs":       schema.Index(root.Get("$defs")),
		"definitions": schema.Index(root.Get("definitions")),
	}
	used, sure = map[*jsontree.Value]bool{}, true
	body := root.Drop("$defs", "definitions")
	queue := []*jsontree.Value{&body}
	follow := func(ref string) {
		switch keys, local := schema.Pointer(ref); {
		case !local || !schema.Reaches(keys):
			sure = false
		case len(keys) > 1 && isDefinitions(keys[0]):
			if def := tables[keys[0]][keys[1]]; def != nil && !used[def] {
				used[def], queue = true, append(queue, def)
			}
		}
	}
	for i := 0; i < len(queue); i++ {
		schema.Walk(queue[i], func(s *jsontree.Value, _ schema.Place) bool {
			if ref := s.Get("$ref"); ref != nil {
				follow(ref.Str())
			}
			for target := range s.Get("discriminator").Get("mapping").All() {
				follow(target.Str())
			}
			sure = sure && s.First("$dynamicRef", "$recursiveRef") == nil && (s == &body || s.Get("$id") == nil)
			return true
		})
	}
	return used, sure
}

func dropUnusedDefinitions(root jsontree.Value) jsontree.Value {
	if root.First("$defs", "definitions") == nil {
		return root
	}
	used, sure := usedDefinitions(&root)
	if !sure {
		return root
	}
	trimmed := root
	for _, key := range [...]string{"$defs", "definitions"} {
		table := root.Get(key)
		if !table.Is(jsontree.Object) {
			continue
		}
		if kept := table.Without(func(def *jsontree.Value) bool { return !used[def] }); kept.Len() == 0 {
			trimmed = trimmed.Drop(key)
		} else if kept.Len() < table.Len() {
			trimmed = trimmed.With(kept)
		}
	}
	return trimmed
}

// dialectKeywords may mean something else in drafts 6, 7 and 2019-09 than in
// 2020-12, which MCP assumes without $schema. Validators of older drafts may assert
// format and the content keywords.
var dialectKeywords = []string{
	"format", "contentEncoding", "contentMediaType", "additionalItems", "prefixItems", "dependencies",
	"dependentRequired", "dependentSchemas", "unevaluatedItems", "unevaluatedProperties", "minContains", "maxContains",
	"$id", "$anchor", "$recursiveRef", "$dynamicRef", "if",
}

// annotations may stand beside a $ref, which older drafts let override its
// siblings.
var annotations = []string{
	"$ref", "$schema", "$defs", "definitions", "$comment", "title", "description", "default", "examples", "deprecated",
}

func dependsOnDialect(s *jsontree.Value) bool {
	if s.First(dialectKeywords...) != nil || s.Get("items").Is(jsontree.Array) {
		return true
	}
	if s.Get("$ref") == nil {
		return false
	}
	keys, _ := schema.Pointer(s.Get("$ref").Str())
	isRule := func(m jsontree.Value) bool { return !slices.Contains(annotations, m.Key) }
	return !schema.Reaches(keys) || slices.ContainsFunc(s.Items, isRule)
}

func dropDialect(root jsontree.Value) jsontree.Value {
	_, draft, _ := strings.Cut(root.Get("$schema").Str(), "://json-schema.org/")
	same := true
	switch strings.TrimSuffix(draft, "#") {
	case "draft/2020-12/schema":
	case "draft/2019-09/schema", "draft-07/schema", "draft-06/schema":
		same = !has(&root, dependsOnDialect)
	default:
		same = false
	}
	if same {
		return root.Drop("$schema")
	}
	return root
}

// letters returns the letters and digits of s, in lower case.
func letters(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsNumber(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, s)
}

func dropTitles(tool jsontree.Value) jsontree.Value {
	if !has(tool.Get("inputSchema"), func(s *jsontree.Value) bool { return s.Get("title") != nil }) {
		return tool
	}
	toolName := letters(tool.Get("name").Str())
	return onSchema(func(root jsontree.Value) jsontree.Value {
		return schema.Rewrite(root, func(s jsontree.Value, at schema.Place) jsontree.Value {
			title := letters(s.Get("title").Str())
			// The Python SDK titles the root NAMEArguments.
			namesTool := at.Depth == 0 && (title == toolName || title == toolName+"arguments")
			if title != "" && (title == letters(at.Name) || namesTool) {
				return s.Drop("title")
			}
			return s
		})
	})(tool)
}
