package answer

import (
	"cmp"
	"slices"

	"tare/internal/client"
	"tare/internal/config"
	"tare/internal/measure"
	"tare/internal/model"
	"tare/internal/phrase"
)

// usualClient is one that runs a vendor's models.
var usualClient = map[model.Vendor]string{
	model.OpenAI: client.Codex,
	model.Google: client.GeminiCLI,
	model.Local:  client.OpenCode,
}

// TargetFor returns the client to write a fragment for: the one picked for that,
// else the sheet's, else one that runs the sheet's model.
func TargetFor(sheet *measure.Sheet, picked string) config.Target {
	id := cmp.Or(picked, sheet.Client.ID, usualClient[sheet.Model.Vendor])
	at := slices.IndexFunc(config.Targets, func(t config.Target) bool { return t.ID == id })
	return config.Targets[max(at, 0)]
}

// Shortfall says what the tools come to if an edit of a config leaves some of them
// on. It is empty if that costs nothing, or the edit only lacks a file.
func Shortfall(sheet *measure.Sheet, edit config.Result) string {
	type tool struct{ server, name string }
	isLeft := map[tool]bool{}
	for server, names := range edit.LeftOn {
		for _, name := range names {
			isLeft[tool{server: server, name: name}] = true
		}
	}
	if len(isLeft) == 0 || edit.Needs != "" {
		return ""
	}
	total := sheet.TotalWith(func(at int) bool {
		row := sheet.Rows[at]
		return row.On || isLeft[tool{server: sheet.ServerOf(row), name: row.Tool.Name}]
	})
	if total == sheet.Total {
		return ""
	}
	figure := phrase.Count(total, "token")
	if sheet.Loading() != client.Eager {
		figure += " when all are loaded"
	}
	return "This config cannot switch off " + phrase.Count(len(isLeft), "tool") + ", so the total is " +
		figure + ", not " + phrase.Number(sheet.Total) + ". To make up for that, choose again, and keep what stays on."
}
