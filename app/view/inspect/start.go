package inspect

import (
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/app/action"
	"tare/app/ui"
	"tare/app/view"
	"tare/internal/answer"
	"tare/internal/base/phrase"
	"tare/internal/config"
)

// wholeWindow draws the parts of the start, and says what share of the window they take.
func wholeWindow(p view.Page, size ui.Input) g.Node {
	var segments []ui.Segment
	var legend g.Group
	for _, group := range p.Start.Groups {
		segments = append(segments, ui.Segment{Class: view.Shade(group.Kind), Size: group.Tokens})
		legend = append(legend, h.Li(ui.Swatch(view.Shade(group.Kind)), g.Text(group.Label+" "), h.Strong(g.Text(phrase.Number(group.Tokens)))))
	}
	return ui.Div("share",
		ui.Bar("track", p.Start.Total, segments...),
		h.Ul(h.ID("parts"), h.Aria("label", "Parts of the start"), legend),
		ui.Div("window",
			h.Span(h.Strong(g.Text(phrase.Percent(p.Start.Total, p.Window.Size))), g.Text(" of a")),
			p.Field(size, h.Title("Tokens, such as 32768 or 32k")),
			h.Span(g.Text("window")),
			trained(p)))
}

func startBasis(p view.Page) g.Node {
	return g.Group{
		ui.Para("", p.StartAccuracy()),
		ui.Note("A scan cannot see " + p.Sheet.Client.Config.Unseen + "."),
		h.H3(g.Text("The MCP tools")),
	}
}

// startCells returns the treemap's cells for a group of the start that is not the tools.
func startCells(cost *answer.Cost, group answer.Group) []cell {
	var cells []cell
	rest := group.Tokens
	for _, row := range cost.Start.Rows {
		if row.Kind == group.Kind && row.Sent && row.Tokens > 0 {
			rest -= row.Tokens
			cells = append(cells, cell{name: row.Name, tokens: row.Tokens, action: action.ShowItem, arg: strconv.Itoa(row.Index)})
		}
	}
	switch {
	case rest <= 0:
		return cells
	case group.Kind == config.BuiltIn:
		return append(cells, cell{name: "prompt and basic tools", tokens: rest})
	}
	return append(cells, cell{name: "of servers", tokens: rest})
}
