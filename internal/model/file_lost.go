package model

import (
	"tare/internal/base/jsontree"
	"tare/internal/base/schema"
	"tare/internal/base/stdx"
	"tare/internal/model/modelfile/chat"
)

// Lost is a parameter that never reaches the model.
type Lost struct {
	Name     string
	Required bool
}

// lost returns the parameters that the template passes over because of their names, as
// Gemma 4's does with those that are called like a keyword. Each name is tried once on a
// small tool, and a suspect is confirmed by writing the real tool without it.
func (o *ownFile) lost(tool *chat.Tool) []Lost {
	const mostSuspects = 16
	var suspects []string
	required := map[string]bool{}
	schema.Walk(tool.Schema, func(s *jsontree.Value, at schema.Place) bool {
		if at.Keyword == "properties" && o.skipsName(at.Name) {
			suspects = append(suspects, at.Name)
		}
		for name := range s.Get("required").All() {
			required[name.Str()] = true
		}
		return at.Keyword != "$defs" && at.Keyword != "definitions"
	})
	var lost []Lost
	suspects = stdx.Distinct(suspects)
	for _, name := range suspects[:min(len(suspects), mostSuspects)] {
		// It gets another schema, since taking it away could leave none, which is written otherwise.
		changed := schema.Rewrite(*tool.Schema, func(s jsontree.Value, at schema.Place) jsontree.Value {
			if at.Keyword == "properties" && at.Name == name {
				return probeSchema("boolean", "A probe.")
			}
			return s
		})
		if o.writesAlike(*tool.Schema, changed) {
			lost = append(lost, Lost{Name: name, Required: required[name]})
		}
	}
	return lost
}

// skipsName reports whether the template writes nothing for a parameter of a name.
func (o *ownFile) skipsName(name string) bool {
	skips, known := o.skips[name]
	if !known {
		with := func(parameters ...jsontree.Value) jsontree.Value {
			return jsontree.NewObject(jsontree.NewString("object").As("type"), jsontree.NewObject(parameters...).As("properties"))
		}
		parameter := probeSchema("string", "A parameter.")
		other := parameter.As(name + "_other")
		skips = o.writesAlike(with(other), with(other, parameter.As(name)))
		o.skips[name] = skips
	}
	return skips
}

func probeSchema(kind, description string) jsontree.Value {
	return jsontree.NewObject(jsontree.NewString(kind).As("type"), jsontree.NewString(description).As("description"))
}

func (o *ownFile) writesAlike(a, b jsontree.Value) bool {
	first, firstErr := o.Template.Render([]*chat.Tool{{Name: "probe", Schema: &a}})
	second, secondErr := o.Template.Render([]*chat.Tool{{Name: "probe", Schema: &b}})
	return firstErr == nil && secondErr == nil && first.Text == second.Text
}
