package model

import (
	"cmp"
	"fmt"
	"slices"

	"tare/internal/base/display"
	"tare/internal/base/jsontree"
	"tare/internal/intake/catalog"
)

// Runtime is the program that runs a local model. The values are released.
type Runtime string

// The runtimes. The zero Runtime is counted as Jinja.
const (
	// Jinja gives the chat template each schema whole, as llama.cpp and LM Studio do.
	Jinja Runtime = "jinja"
	// Ollama reads each schema into types of its own, and passes on only those.
	Ollama Runtime = "ollama"
)

// On returns the model as a runtime runs it. Only a local model has one.
func (m Model) On(runtime Runtime) (Model, error) {
	if runtime != "" && runtime != Jinja && runtime != Ollama {
		return m, fmt.Errorf(`there is no runtime "%s"; choose ollama, or jinja for llama.cpp and LM Studio`,
			display.Name(string(runtime)))
	}
	if m.Vendor == Local {
		m.Runtime = runtime
	}
	return m, nil
}

// MayBeOnOllama reports whether no runtime is chosen for a file from Ollama's store.
func (m Model) MayBeOnOllama() bool { return m.Runtime == "" && m.HasFile() && m.Family.own.FromOllama }

// The keywords that Ollama keeps, in the order in which it writes them (api/types.go at fb3076099).
var (
	ollamaRoot     = []string{"type", "$defs", "items", "required", "properties"}
	ollamaProperty = []string{"anyOf", "type", "items", "description", "enum", "properties", "required"}
)

// Passed is what a runtime makes of a tool.
type Passed struct {
	// Tool is what the template gets.
	Tool *catalog.Tool
	// Dropped has the keywords that it does not pass on, sorted.
	Dropped []string
	// Blurred has the parameters that one of those gave their shape.
	Blurred []Blurred
}

// Blurred is a parameter whose shape the model is not told.
type Blurred struct{ Name, Keyword string }

// Pass returns what the runtime makes of a tool.
func (r Runtime) Pass(t *catalog.Tool) Passed {
	p := Passed{Tool: t}
	if r == Ollama && t.Schema != nil {
		p.Tool = catalog.NewTool(t.JSON.With(p.reduce(*t.Schema, ollamaRoot, "")))
		slices.Sort(p.Dropped)
		p.Dropped, p.Blurred = slices.Compact(p.Dropped), slices.Compact(p.Blurred)
	}
	return p
}

// reduce keeps some keywords of the schema of a parameter, or of the root.
func (p *Passed) reduce(s jsontree.Value, keywords []string, parameter string) jsontree.Value {
	if s.Kind != jsontree.Object {
		return s
	}
	for member := range s.All() {
		if slices.Contains(keywords, member.Key) || member.Key == "$schema" || member.Key == "title" {
			continue
		}
		p.Dropped = append(p.Dropped, member.Key)
		if slices.Contains([]string{"$ref", "oneOf", "allOf", "const"}, member.Key) {
			p.Blurred = append(p.Blurred, Blurred{Name: cmp.Or(parameter, "the arguments as a whole"), Keyword: member.Key})
		}
	}
	reduced := jsontree.NewObject().As(s.Key)
	for _, keyword := range keywords {
		member := s.Get(keyword)
		if member == nil || keyword == "required" && member.Len() == 0 {
			continue
		}
		kept := *member
		if keyword == "properties" || keyword == "anyOf" {
			kept.Items = make([]jsontree.Value, len(member.Items))
			for i, inner := range member.Items {
				kept.Items[i] = p.reduce(inner, ollamaProperty, cmp.Or(inner.Key, parameter))
			}
		}
		reduced.Items = append(reduced.Items, kept)
	}
	return reduced
}
