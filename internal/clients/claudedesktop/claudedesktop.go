// Package claudedesktop is all that Tare knows of Claude Desktop.
package claudedesktop

import "tare/internal/client"

const id, name = "claude-desktop", "Claude Desktop"

// Client is Claude Desktop.
var Client = client.Client{
	ID: id, Name: name,
	NoShell:    true,
	Changes:    "What Claude Desktop does to tools is unknown, so they are counted unchanged.",
	UsualModel: "claude-sonnet-5-5",
	Config:     dialect,
	Unknown: []client.Part{
		client.NamesPart, client.ShapePart, client.LoadsPart, client.RejectsPart,
		client.OwnCostPart, client.LogsPart, client.StartPart,
	},
}
