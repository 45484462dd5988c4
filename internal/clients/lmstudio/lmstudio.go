// Package lmstudio is all that Tare knows of LM Studio.
package lmstudio

import (
	"tare/internal/base/jsontree"
	"tare/internal/base/schema"
	"tare/internal/client"
)

const id, name = "lm-studio", "LM Studio"

// Client is LM Studio.
var Client = client.Client{
	ID: id, Name: name,
	NoShell:    true,
	Changes:    "What LM Studio does to tools is not documented, so they are counted unchanged.",
	UsualModel: "qwen3",
	Rejects:    client.Rejects{Request: rejectsRequest},
	Config:     dialect,
	Unknown: []client.Part{
		client.NamesPart, client.ShapePart, client.LoadsPart, client.OwnCostPart,
		client.LogsPart, client.StartPart,
	},
}

func rejectsRequest(root *jsontree.Value) []client.Objection {
	const basis = client.OneReport + ", of its API"
	bare := client.Objection{Fault: schema.RootWithoutProperties(root), Basis: basis, Doubtful: true}
	return append(client.GrammarRejects(root), bare)
}
