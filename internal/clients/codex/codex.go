// Package codex is all that Tare knows of Codex.
package codex

import (
	"strings"

	"tare/internal/base/jsontree"
	"tare/internal/base/schema"
	"tare/internal/client"
	"tare/internal/intake/catalog"
	"tare/internal/model"
)

const id, name = "codex", "Codex"

// Client is Codex.
var Client = client.Client{
	ID: id, Name: name,
	Changes: "Codex simplifies every schema and strips large ones, so tools count less than their JSON. " +
		"It also adds three tools of its own once you have any server.",
	UsualModel: "gpt-6.3-astra", UsualFor: model.OpenAI,
	Names:   client.Names{Tool: toolName, Together: hashAllTwins, Twins: client.NoTwins},
	Shape:   client.Shape{Tool: shape, Shortens: true, HidesAppUI: true},
	Loads:   client.Loads{With: loading, Search: search},
	Rejects: client.Rejects{ServerName: rejectsName, Request: rejectsRequest},
	// Where a server was present, the resource tools are taken off, since servers pay for those.
	OwnCosts: []client.OwnCost{
		{Model: "gpt-4.1", Text: 4595, Tools: 3640 - resourceTools},
		{Model: "gpt-5.4-mini", Text: 4595, Tools: 3640 - resourceTools},
		{Model: "gpt-5.5", Text: 6063, Tools: 1006},
		{Model: "gpt-6.3-astra", Text: 5093, Tools: 4675},
		{Model: "gpt-6-astra", Text: 5767, Tools: 4511 - resourceTools},
		{Model: "gpt-6.1-sol", Text: 5831, Tools: 4511 - resourceTools},
		{Model: "gpt-6-luna", Text: 5140, Tools: 4511 - resourceTools},
		{Model: client.DefaultModel, Text: 5093, Tools: 4675},
	},
	ServerTools: resourceTools,
	Config:      dialect,
	Results:     results,
	Logs:        logs,
	Start:       startRules,
}

// resourceTools is the three tools that Codex adds once it has any server.
const resourceTools = 348

var search = &client.Search{
	Name: "Codex's tool search", About: "A keyword search.",
	Source: "Requests observed from Codex 0.177.3 on gpt-5.5, and openai/codex 339e981b",
	Date:   "undated; see the version",
	Unknowns: "Each search result repeats the server's instructions, which are counted only if you loaded them. " +
		"GPT-6 models find tools by writing a script instead, and what that costs was not measured.",
	Hits: 8, Finder: client.ByKeywords,
	Lists: "servers", ServerLine: serverLine, Heading: 10, PerHit: 13, PerServer: 17,
	Scripts: func(m model.Model) bool { return m.Series == model.GPT6 },
}

func loading(m model.Model) client.Loading {
	switch {
	case m.Series != model.GPT55 && m.Series != model.GPT6 && m.Vendor != model.Tokenizer:
		return client.Eager
	case m.Chat, m.Relative != "": // to a model that it does not know either, it sends everything
		return client.InDoubt
	}
	return client.Deferred
}

// serverLine returns the line on which Codex lists a server.
func serverLine(server catalog.Server) string {
	const longest, ellipsis = 250, "..."
	line := "- " + namespace(server.Name)
	summary, _, _ := strings.Cut(strings.TrimSpace(server.Instructions), "\n")
	if summary == "" {
		return line + "\n"
	}
	if characters := []rune(summary); len(characters) > longest {
		summary = string(characters[:longest-len(ellipsis)]) + ellipsis
	}
	return line + ": " + summary + "\n"
}

// rejectsName is doubtful because a server's name here may come from a file or from
// the server, and not from the config.
func rejectsName(server string) client.Objection {
	if !strings.ContainsFunc(server, func(r rune) bool { return !client.IsPlain(r, ":@/.-") }) {
		return client.Objection{}
	}
	return client.Objection{
		Fault: &schema.Fault{
			Problem: "this server's name",
			Fix:     "name it in your config with only letters, digits and _ : @ / . -",
		},
		Basis:    "it was seen to do so, but your config may use another name than the one here",
		Doubtful: true,
	}
}

func rejectsRequest(root *jsontree.Value) []client.Objection {
	const basis = client.OneReport + ", and a later one saw parameters get lost instead"
	return []client.Objection{{Fault: schema.RootHas(root, schema.Compositions...), Basis: basis, Doubtful: true}}
}
