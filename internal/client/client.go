// Package client says what an MCP client is to Tare: how it names, reshapes,
// omits and loads tools, what it sends itself, and where its config and logs are.
// It names no client. Each has a package of its own under clients.
package client

import (
	"cmp"

	"tare/internal/client/transcript"
	"tare/internal/config"
	"tare/internal/model"
	"tare/internal/start"
)

// Client is all that is known of one client. The zero Client is a direct API call.
type Client struct {
	ID, Name string
	// Changes tells the user what the count applies, and what is not known.
	Changes string
	// UsualModel is the id of the model to count for until the user names one, or empty.
	UsualModel string
	// UsualFor is the vendor whose models' users most likely run this client, or empty.
	UsualFor model.Vendor

	// NoShell is set for a chat app, in which the model cannot run commands.
	NoShell bool

	Names   Names
	Shape   Shape
	Loads   Loads
	Rejects Rejects
	Results Results
	// OwnCosts has what it was measured to send by itself. For another model, the first
	// row of its series stands in, or else the first of all.
	OwnCosts []OwnCost
	// ServerTools is the o200k tokens of the tools that it adds once it has any server.
	ServerTools int
	// ResourceTools is those that it adds once a server offers resources.
	ResourceTools int

	Config *config.Dialect
	Logs   *transcript.Source
	// Start is how it finds memory files, skills and subagents.
	Start *start.Rules

	// Unknown lists the parts that are left empty because nobody has seen them.
	Unknown []Part

	// ToolSearch is the user's setting, for a client that CanLoadAll.
	ToolSearch config.ToolSearch
	// Configured is the id of the model that its settings name, or empty.
	Configured string

	onDemand bool
}

// Part is something that every client either has or says is Unknown.
type Part string

// The parts.
const (
	NamesPart   Part = "names"
	ShapePart   Part = "shape"
	LoadsPart   Part = "loading"
	RejectsPart Part = "rejections"
	OwnCostPart Part = "own cost"
	ConfigPart  Part = "config"
	LogsPart    Part = "logs"
	StartPart   Part = "memory files and skills"
)

// Parts is every part.
var Parts = []Part{NamesPart, ShapePart, LoadsPart, RejectsPart, OwnCostPart, ConfigPart, LogsPart, StartPart}

// Has reports whether a part is filled in.
func (c Client) Has(part Part) bool {
	switch part {
	case NamesPart:
		return c.Names.Tool != nil
	case ShapePart:
		return c.Shape.Tool != nil
	case LoadsPart:
		return c.Loads.With != nil
	case RejectsPart:
		return c.Rejects.Server != nil || c.Rejects.Tool != nil || c.Rejects.Request != nil
	case OwnCostPart:
		return c.OwnCosts != nil
	case ConfigPart:
		return c.Config != nil
	case LogsPart:
		return c.Logs != nil
	case StartPart:
		return c.Start != nil
	}
	return false
}

// StandIn returns the model by which the client acts. For a plain tokenizer that is the
// configured one or, if there is none, the tokenizer itself.
func (c Client) StandIn(m model.Model) model.Model {
	if m.Vendor != model.Tokenizer || c.Configured == "" {
		return m
	}
	if configured, isKnown := model.Nearest(c.Configured); isKnown {
		return configured
	}
	return m
}

// Judge is StandIn for where a window counts, so a tokenizer stands for the usual model.
func (c Client) Judge(m model.Model) model.Model {
	c.Configured = cmp.Or(c.Configured, c.UsualModel)
	return c.StandIn(m)
}
