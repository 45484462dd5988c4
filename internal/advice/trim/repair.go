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
	refersToRoot, tracksItems := false, false
	schema.Walk(&root, func(s *jsontree.Value, _ schema.Place) bool {
		keys, isLocal := schema.Pointer(s.Get("$ref").Str())
		refersToRoot = refersToRoot || s.Get("$ref") != nil && (!isLocal || len(keys) == 0) || s.First("$dynamicRef", "$recursiveRef") != nil
		tracksItems = tracksItems || s.Get("unevaluatedItems") != nil
		return true
	})
	root = schema.Rewrite(root, func(s jsontree.Value, _ schema.Place) jsontree.Value {
		if !tracksItems && schema.ArrayWithoutItems(&s) != nil { // "items" would count as evaluating them
			s = s.With(jsontree.NewObject().As("items"))
		}
		return withObjectsAsProperties(s)
	})
	// Where the root is referred to, it also describes inner values, which need be no objects.
	if mayBeObject := root.Get("type") == nil || schema.HasType(&root, "object"); mayBeObject && !refersToRoot && schema.RootNotObject(&root) != nil {
		root = root.With(jsontree.NewString("object").As("type"))
	}
	if schema.RootWithoutProperties(&root) != nil {
		root = root.With(jsontree.NewObject().As("properties"))
	}
	return root
}

// withObjectsAsProperties writes {} for a property's true, and for the [] that PHP makes of no properties.
func withObjectsAsProperties(s jsontree.Value) jsontree.Value {
	properties := s.Get("properties")
	switch {
	case properties.Is(jsontree.Array) && properties.Len() == 0:
		return s.With(jsontree.NewObject().As("properties"))
	case !properties.Is(jsontree.Object) || !slices.ContainsFunc(properties.Items, func(p jsontree.Value) bool { return p.True() }):
		return s
	}
	written := *properties
	written.Items = slices.Clone(properties.Items)
	for i, p := range written.Items {
		if p.True() {
			written.Items[i] = jsontree.NewObject().As(p.Key)
		}
	}
	return s.With(written)
}
