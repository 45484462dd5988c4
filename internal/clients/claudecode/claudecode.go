// Package claudecode is all that Tare knows of Claude Code.
package claudecode

import (
	"strconv"

	"tare/internal/base/schema"
	"tare/internal/client"
	"tare/internal/intake/catalog"
	"tare/internal/model"
)

const id, name = "claude-code", "Claude Code"

// Client is Claude Code.
var Client = client.Client{
	ID: id, Name: name,
	Changes:    "Claude Code puts the server's name before each tool's, and cuts very long descriptions.",
	UsualModel: "claude-opus-5-6", UsualFor: model.Anthropic,
	Names: client.Names{Tool: toolName, Limit: longestName, Twins: client.FirstTwin},
	Shape: client.Shape{
		Tool:              shape,
		DiffersOnDemand:   func(t *catalog.Tool) bool { return len(t.Description.Str()) > upfrontCut },
		HidesAppUI:        true,
		Instructions:      func(text string) string { return cut(text, upfrontCut) },
		KeepsInstructions: true,
	},
	Loads:   client.Loads{With: loading, Search: search, Always: isAlwaysLoaded},
	Rejects: client.Rejects{Server: rejectsServer, Tool: rejectsTool},
	OwnCosts: []client.OwnCost{
		{Model: "claude-opus-5-6", Text: 4040, Tools: 7126},
		{Model: "claude-opus-5-5", Text: 3861, Tools: 7084},
		{Model: "claude-sonnet-5-5", Text: 3804, Tools: 7084},
		{Model: "claude-opus-5", Text: 4462, Tools: 7084},
		{Model: "claude-sonnet-4-6", Text: 8338, Tools: 10627},
		{Model: "claude-haiku-4-5", Text: 8338, Tools: 10627},
	},
	ResourceTools: 467,
	Config:        dialect,
	Results:       results,
	Logs:          logs,
	Start:         startRules,
}

var search = &client.Search{
	Name: "Claude Code's tool search", About: "The model picks from names.",
	Source: "Requests observed from Claude Code 2.1.358, and its documentation", Date: "2026-08-22",
	Unknowns: "Its search tool is there even without your servers, so they are not charged for it. " +
		"The model may load just one tool by name, which costs less than shown.",
	LoadAll: `To load everything, set "alwaysLoad": true on each server. ` +
		"ENABLE_TOOL_SEARCH=false does it too, but also loads more of Claude Code's own tools.",
	Hits: 5, Finder: client.ByModel,
	OwnDeferred: 7009, ResourceLines: 19,
	Lists:    "tool names",
	ToolLine: func(sentName string, _ *catalog.Tool) string { return sentName + "\n" },
}

const longestName = 128

func toolName(server, tool string) string {
	if !client.HasPrefix(tool, "__") {
		tool = prefix + server + "__" + tool
	}
	return client.CleanUnits(tool, "-")
}

func loading(m model.Model) client.Loading {
	if m.Vendor == model.Anthropic || m.Vendor == model.Tokenizer {
		return client.Deferred
	}
	return client.InDoubt
}

func isAlwaysLoaded(t *catalog.Tool) bool {
	return t.JSON.Get("_meta").Get("anthropic/alwaysLoad").True()
}

func rejectsServer(t *catalog.Tool) client.Objection {
	const basis = "users report it of Claude Code's older runtime; yours may take the list"
	return client.Objection{Fault: schema.NotMCP(t.Schema), Basis: basis, Doubtful: true}
}

type faultKey struct{}

func rejectsTool(server string, t *catalog.Tool) client.Objection {
	fault := catalog.Memo(t, faultKey{}, func() *schema.Fault { return schemaFault(t.Schema) })
	if len(toolName(server, t.Name)) > longestName {
		fault = client.LongName("a name of more than " + strconv.Itoa(longestName) + " characters, prefix included")
	}
	return client.Objection{Fault: fault, Basis: client.Documented}
}
