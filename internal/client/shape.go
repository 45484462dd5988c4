package client

import (
	"tare/internal/base/jsontree"
	"tare/internal/intake/catalog"
	"tare/internal/model"
)

// Shape is what a client makes of the text that a server gives it.
type Shape struct {
	// Tool returns a definition, which has its new name, as it is sent.
	Tool func(tool jsontree.Value, v Variant) jsontree.Value
	// ByModel is set if that depends on the Variant's Vendor or Series.
	ByModel bool
	// DiffersOnDemand, if set, reports whether it depends on the Variant's OnDemand.
	DiffersOnDemand func(*catalog.Tool) bool
	// Shortens is set if the client strips large schemas by itself.
	Shortens bool
	// HidesAppUI is set if it leaves out the tools for an app's own interface.
	HidesAppUI bool
	Extra      Extra

	// Instructions, if set, returns what it passes on of a server's instructions.
	Instructions func(string) string
	// KeepsInstructions is set if it sends those of a server whose tools are all off.
	KeepsInstructions bool
}

// Extra is an argument that a client adds to every tool. The zero Extra is none.
type Extra struct {
	Name string
	// Tokens is its size in o200k, and Measured that in some models' own tokens.
	Tokens   int
	Measured map[model.Series]int
}

// Variant holds all that Apply's result depends on besides the tool and its name.
type Variant struct {
	client   string
	Vendor   model.Vendor
	Series   model.Series
	OnDemand bool
}

// Variant returns how the client reshapes tools for a model.
func (c Client) Variant(m model.Model) Variant {
	v := Variant{client: c.ID, OnDemand: c.onDemand}
	if c.Shape.ByModel {
		v.Vendor, v.Series = m.Vendor, m.Series
	}
	return v
}

// OnDemand returns the client as it sends a tool that the model has asked for.
func (c Client) OnDemand(t *catalog.Tool) Client {
	c.onDemand = c.Shape.DiffersOnDemand != nil && c.Shape.DiffersOnDemand(t) // so that other tools share one count
	return c
}

// Apply returns a tool as the client sends it to a model under a name, which
// is that of its Fate.
func (c Client) Apply(name string, t *catalog.Tool, m model.Model) *catalog.Tool {
	if c.Shape.Tool == nil {
		return t
	}
	renamed := t.Sent().With(jsontree.NewString(name).As("name"))
	return t.Edited(c.Shape.Tool(renamed, c.Variant(m)))
}

// AddsArgument reports whether the client adds its Extra argument to a tool. One
// from a captured request has it already.
func (c Client) AddsArgument(t *catalog.Tool) bool {
	return c.Shape.Extra.Name != "" && t.Schema.Get("properties").Get(c.Shape.Extra.Name) == nil
}

// Instructions returns what the client passes on of a server's instructions.
func (c Client) Instructions(text string) string {
	if c.Shape.Instructions == nil {
		return text
	}
	return c.Shape.Instructions(text)
}
