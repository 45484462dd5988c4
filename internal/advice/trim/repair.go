package trim

import (
	"slices"

	"tare/internal/base/jsontree"
	"tare/internal/base/schema"
)

// repair spells out what a schema leaves unsaid, where some provider or client insists on it.
// Arguments are always an object, and the same ones are valid afterwards.
func repair(root jsontree.Value) jsontree.Value {
	if root.Kind != jsontree.Object {
		return root
	}
	if has(&root, needsRepair) {
		tracksItems := has(&root, func(s *jsontree.Value) bool { return s.Get("unevaluatedItems") != nil })
		root = schema.Rewrite(root, func(s jsontree.Value, _ schema.Place) jsontree.Value {
			if !tracksItems && schema.ArrayWithoutItems(&s) != nil { // "items" would count as evaluating them
				s = s.With(jsontree.NewObject().As("items"))
			}
			return withObjectsAsProperties(s)
		})
	}
	// Where the root is referred to, it also describes inner values, which need be no objects.
	if mayBeObject := root.Get("type") == nil || schema.HasType(&root, "object"); mayBeObject && schema.RootNotObject(&root) != nil && !has(&root, mayReferToRoot) {
		root = root.With(jsontree.NewString("object").As("type"))
	}
	if schema.RootWithoutProperties(&root) != nil {
		root = root.With(jsontree.NewObject().As("properties"))
	}
	return root
}

// has reports whether a schema or one inside it passes a test. It is far cheaper than a rewrite.
func has(root *jsontree.Value, test func(*jsontree.Value) bool) (found bool) {
	schema.Walk(root, func(s *jsontree.Value, _ schema.Place) bool {
		found = found || test(s)
		return !found
	})
	return found
}

func mayReferToRoot(s *jsontree.Value) bool {
	keys, isLocal := schema.Pointer(s.Get("$ref").Str())
	return s.Get("$ref") != nil && (!isLocal || len(keys) == 0) || s.First("$dynamicRef", "$recursiveRef") != nil
}

func needsRepair(s *jsontree.Value) bool {
	return schema.ArrayWithoutItems(s) != nil || hasOddProperties(s)
}

// hasOddProperties finds a property's true, and the [] that PHP makes of no properties.
func hasOddProperties(s *jsontree.Value) bool {
	properties := s.Get("properties")
	for p := range properties.All() {
		if p.True() && properties.Is(jsontree.Object) {
			return true
		}
	}
	return properties.Is(jsontree.Array) && properties.Len() == 0
}

// withObjectsAsProperties writes {} for each of those.
func withObjectsAsProperties(s jsontree.Value) jsontree.Value {
	if !hasOddProperties(&s) {
		return s
	}
	written := jsontree.NewObject(slices.Clone(s.Get("properties").Items)...).As("properties")
	for i, p := range written.Items {
		if p.True() {
			written.Items[i] = jsontree.NewObject().As(p.Key)
		}
	}
	return s.With(written)
}
