// Package opencode is all that Tare knows of OpenCode.
package opencode

import (
	"tare/internal/base/jsontree"
	"tare/internal/client"
	"tare/internal/model"
)

const id, name = "opencode", "OpenCode"

// Client is OpenCode.
var Client = client.Client{
	ID: id, Name: name,
	Changes:  "OpenCode puts the server's name before each tool's. For OpenAI's models it also simplifies schemas.",
	UsualFor: model.Local,
	Names:    client.Names{Tool: toolName, Twins: client.LastTwin},
	Shape:    client.Shape{Tool: shape, ByModel: true},
	Loads:    client.Loads{With: client.Always(client.Eager)},
	Rejects:  client.Rejects{Server: client.SDKRejects},
	OwnCosts: []client.OwnCost{
		{Model: client.DefaultModel, Text: 1999, Tools: 4664},
		{Model: "claude-opus-5", Text: 1874, Tools: 4664},
		{Model: "gpt-5.5", Text: 1596, Tools: 4664},
	},
	ResourceTools: 261,
	Config:        dialect,
	Results:       results,
	Logs:          logs,
	Start:         startRules,
}

func toolName(server, tool string) string { return client.CleanUnits(server+"_"+tool, "-") }

// keywordsForOpenAI are those that OpenCode keeps for OpenAI, in the order in which it writes them.
var keywordsForOpenAI = []string{
	"$ref", "description", "enum", "properties", "required", "items", "additionalProperties",
	"anyOf", "oneOf", "allOf", "$defs", "definitions", "type",
}

func shape(tool jsontree.Value, v client.Variant) jsontree.Value {
	return client.EditSchema(tool, func(root jsontree.Value) jsontree.Value {
		root = client.WithProperties(client.InSDKOrder(root)).With(jsontree.NewBool(false).As("additionalProperties"))
		if v.Vendor != model.OpenAI {
			return root
		}
		return client.Everywhere(root, func(s jsontree.Value) jsontree.Value { return client.Only(client.Normalise(s), keywordsForOpenAI) })
	})
}
