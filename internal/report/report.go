// Package report writes an answer as text, Markdown or CSV. Keys are masked,
// hidden characters are spelled out, and a user's text stays text.
package report

import (
	"tare/internal/advice/routing"
	"tare/internal/answer"
	"tare/internal/base/phrase"
	"tare/internal/base/version"
	"tare/internal/measure"
)

// figures returns the sentences that give the cost, in the order of every report.
func figures(c *answer.Cost) []string {
	if c.Start.Known && c.Sheet.All.Tools == 0 {
		return phrase.Present(c.Start.Sentence(), c.Start.Breakdown(), "That is on "+c.Sheet.Subject()+", with no MCP tool.",
			c.Planned(), c.WindowSentence(), c.Dollars.Sentence())
	}
	return phrase.Present(c.Start.Sentence(), c.Start.Breakdown(), c.Sentence(),
		c.AllLoaded(), c.Switched(), c.Planned(), c.WindowSentence(), c.Dollars.Sentence())
}

// madeBy ends a report that may be read long after.
func madeBy() string { return "Counted by Tare " + version.String() + "." }

// routingSummary returns the sentences that say whether a router would pay.
func routingSummary(r *routing.Comparison) []string {
	return append(phrase.Present(r.Verdict), r.Qualifiers()...)
}

// withSaving returns an action's text and what it saves.
func withSaving(action answer.Action) string {
	if action.Saves == 0 {
		return action.Text
	}
	return action.Text + " (saves " + phrase.Count(action.Saves, "token") + ")"
}

func yesOrNo(on bool) string {
	if on {
		return "yes"
	}
	return "no"
}

// toolColumns are the columns of a row for a tool.
var toolColumns = []string{"server", "tool", "on", "tokens", "name", "description", "schema", "framing"}

func toolCells(sheet *measure.Sheet, row measure.Row, text func(string) string, number func(int) string) []string {
	cells := []string{text(sheet.ServerOf(row)), text(row.Tool.Name), yesOrNo(row.On), number(row.Tokens)}
	for _, tokens := range row.Parts {
		cells = append(cells, number(tokens))
	}
	return cells
}

// accuracy says how far to trust the figures.
func accuracy(c *answer.Cost) []string {
	switch {
	case !c.Start.Known:
		return []string{c.Accuracy()}
	case c.Sheet.All.Tools == 0:
		return []string{c.StartAccuracy()}
	}
	return []string{c.StartAccuracy(), "For tools: " + c.Accuracy()}
}
