// Package geminicli is all that Tare knows of Gemini CLI.
package geminicli

import (
	"strings"

	"tare/internal/base/jsontree"
	"tare/internal/client"
	"tare/internal/model"
)

const id, name = "gemini-cli", "Gemini CLI"

// Client is Gemini CLI.
var Client = client.Client{
	ID: id, Name: name,
	Changes:    "Gemini CLI puts the server's name before each tool's, and adds an argument of its own to every tool.",
	UsualModel: "gemini-3.8-flash", UsualFor: model.Google,
	Names: client.Names{Tool: toolName},
	Shape: client.Shape{
		Tool: shape,
		Extra: client.Extra{
			Name: "wait_for_previous", Tokens: 55,
			Measured: map[model.Series]int{model.Gemini25: 65, model.Gemini3: 61},
		},
		KeepsInstructions: true,
	},
	Loads:         client.Loads{With: client.Always(client.Eager)},
	Rejects:       client.Rejects{Server: client.SDKRejects},
	OwnCosts:      []client.OwnCost{{Model: client.DefaultModel, Text: 5281, Tools: 4895}},
	ResourceTools: 219,
	Config:        dialect,
	Results:       results,
	Logs:          logs,
	Start:         startRules,
}

func toolName(server, tool string) string {
	if !client.HasPrefix(tool, "_") {
		tool = "mcp_" + strings.TrimPrefix(server+"_"+tool, "mcp_")
	}
	name := client.CleanUnits(tool, ".:-")
	if len(name) > 63 {
		return name[:30] + "..." + name[len(name)-30:]
	}
	return name
}

func shape(tool jsontree.Value, _ client.Variant) jsontree.Value {
	return client.EditSchema(tool, func(root jsontree.Value) jsontree.Value {
		return client.Everywhere(client.InSDKOrder(root), nullAsFlag)
	})
}

// nullAsFlag turns the type [T, "null"] into T and "nullable": true.
func nullAsFlag(s jsontree.Value) jsontree.Value {
	kinds := s.Get("type")
	if !kinds.Is(jsontree.Array) || kinds.Len() != 2 {
		return s
	}
	others := kinds.Without(func(kind *jsontree.Value) bool { return kind.Str() == "null" })
	if others.Len() != 1 {
		return s
	}
	return s.With(others.Items[0].As("type")).With(jsontree.NewBool(true).As("nullable"))
}
