// Package anythingllm is all that Tare knows of AnythingLLM.
package anythingllm

import (
	"tare/internal/base/jsontree"
	"tare/internal/client"
)

const id, name = "anythingllm", "AnythingLLM"

// Client is AnythingLLM.
var Client = client.Client{
	ID: id, Name: name,
	NoShell:    true,
	Changes:    "AnythingLLM puts the server's name before each tool's, and adds $schema to a schema that lacks it.",
	UsualModel: "qwen3",
	Names:      client.Names{Tool: toolName},
	Shape:      client.Shape{Tool: shape, Instructions: func(string) string { return "" }},
	Loads:      client.Loads{With: client.Always(client.PicksBest), Cap: mostSent, Search: reranker},
	Config:     dialect,
	Unknown:    []client.Part{client.RejectsPart, client.OwnCostPart, client.LogsPart, client.StartPart},
}

// mostSent is how many tools it sends with a message.
const mostSent = 15

var reranker = &client.Search{
	Name: "AnythingLLM's reranker", About: "A small model picks tools for each message.",
	Source: "Its source code, Mintplex-Labs/anything-llm 72aabbd15", Date: "2026-08-21",
	Unknowns: "It chooses by meaning, so it will pick other tools than a keyword search, " +
		"and its built-in skills take some of the places. " +
		"When it must choose, the costs assume a new choice every turn, which loses the cached prompt.",
	LoadAll: "To load everything, raise AGENT_SKILL_RERANKER_TOP_N to your number of tools.",
	Hits:    mostSent, Finder: client.ByReranker,
}

func toolName(server, tool string) string { return server + "-" + tool }

func shape(tool jsontree.Value, _ client.Variant) jsontree.Value {
	return client.EditSchema(tool, func(root jsontree.Value) jsontree.Value {
		if root.Get("$schema") != nil {
			return root
		}
		return root.With(jsontree.NewString("http://json-schema.org/draft-07/schema#").As("$schema"))
	})
}
