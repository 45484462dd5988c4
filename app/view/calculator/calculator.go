// Package calculator draws the Calculator tab.
package calculator

import (
	"errors"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/app/action"
	"tare/app/ui"
	"tare/app/view"
	"tare/calc"
	"tare/internal/advice/routers"
	"tare/internal/advice/routing"
	"tare/internal/base/phrase"
)

var hints = [...]string{
	calc.Servers:        "How many MCP servers are connected.",
	calc.ToolsPerServer: "How many tools a server has, on average.",
	calc.Average:        "One tool's name, description and schema, as the model is sent them.",
	calc.Roster:         "The router's always-present summary of one server.",
	calc.Dispatcher:     "The router's own search and call tools, without the roster.",
	calc.Discovery:      "The search call and the wrapping of its result, without the definitions.",
	calc.Selected:       "How many full definitions the router loads for this call.",
}

const formula = "eager  = servers × tools per server × average\n" +
	"routed = servers × roster + dispatcher + discovery + selected × average"

// Draw returns the tab.
func Draw(p view.Page) g.Node {
	c := p.Calculator
	in, result, err := c.Result()
	compared := c.Compared && err == nil
	var tooLarge g.Node
	if c.Compared && err != nil && !errors.As(err, new(calc.FieldErrors)) {
		tooLarge = ui.Alert(g.Map(strings.Split(err.Error(), "\n"), func(cause string) g.Node {
			return ui.Para("", phrase.Sentence(cause))
		}))
	}
	return ui.Div("pair",
		ui.Div("", form(p), searchBox(p)),
		ui.Div("",
			ui.Para("notice", origin(c), h.ID("origin"), h.TabIndex("-1")),
			tooLarge,
			h.Div(h.ID("comparison"), g.Iff(compared, func() g.Node { return comparison(in, result) })),
			g.If(!compared, ui.Para("lead", "Compare one model call with every definition loaded (eager) against a router "+
				"that loads a few on demand (routed). Enter counts that you have measured.")),
			ui.Listing(h.Class("formula"), g.Text(formula)),
			ui.Note("This leaves out messages, tool results, output, extra calls, caching and prices; Route models those. "+
				"Measure both sides on the same model and client, and count no text in two parts.")))
}

func form(p view.Page) g.Node {
	c := p.Calculator
	faults, scanned := c.Faults(), routers.Scan(p.Sheet)
	var fields g.Group
	for field, hint := range hints {
		in := ui.Input{
			Control: ui.Control{Name: action.Enter, Arg: strconv.Itoa(field)},
			Label:   calc.Field(field).String(),
			Value:   c.Texts[field],
			Hint:    hint,
			Mode:    "numeric",
		}
		if c.Flagged[field] {
			in.Fault = faults[field]
		}
		fields = append(fields, p.Field(in, h.Data("empties", "comparison")))
	}
	return h.Form(h.ID("calculator-form"), ui.Act(action.Compare, ""), h.AutoComplete("off"), g.Attr("novalidate"),
		ui.Div("stack", fields),
		ui.Row(
			h.Button(h.Type("submit"), h.Class("primary"), g.Text("Compare")),
			ui.Button("", "Load fictional example", action.FillExample, ""),
			ui.Button("", "Clear all", action.ClearAll, ""),
			g.If(p.Sheet.Total > 0 && !scanned.IsAll, ui.Button("", "Fill from loaded tools", action.FillMeasured, "")),
			g.If(scanned.Names != nil, view.ScannedButton(scanned))))
}

// searchBox takes what a router returned for one search.
func searchBox(p view.Page) g.Node {
	const id = "search-result"
	return ui.Div("box",
		h.Label(h.For(id), g.Text("Result of a search")),
		ui.PasteBox(id, string(view.SearchPlace), "Paste what your router returned, to fill in the last two fields"),
		ui.Row(ui.Submit(id, "Measure")),
		p.ProblemsAt(view.SearchPlace))
}

// origin says which numbers the user did not type.
func origin(c view.Calculator) string {
	var fictional []string
	for field, origin := range c.Origins {
		if origin == view.Fictional {
			fictional = append(fictional, calc.Field(field).String())
		}
	}
	switch len(fictional) {
	case 0:
		return c.Note
	case len(c.Origins):
		return "These numbers are a fictional example, not a measurement."
	}
	return strings.TrimSpace(c.Note + " Still fictional, not measured: " + strings.Join(fictional, ", ") + ".")
}

func comparison(in calc.Input, r calc.Result) g.Node {
	most := int(max(r.Eager, r.Routed))
	sizes := [4]int{
		routers.Roster: int(r.Roster), routers.Dispatcher: int(r.Dispatcher),
		routers.Discovery: int(r.Discovery), routers.Selected: int(r.Selected),
	}
	var parts g.Group
	for i, name := range routers.PartNames {
		parts = append(parts, h.Tr(h.Class("aside"), ui.RowName(ui.Swatch(ui.Shade(i)), g.Text(name)), ui.Count("", sizes[i]), h.Td()))
	}
	eagerBar := ui.Bar("", most, ui.Segment{Class: "idle", Size: int(r.Eager)})
	share := routing.Percent(r)
	if r.Eager > 0 {
		share += " of eager"
	}
	return g.Group{
		ui.Para("verdict", routing.Outcome(r)),
		ui.Para("", routing.BreakEven(r)),
		h.Table(h.Class("totals"), h.TBody(
			h.Tr(ui.RowName(g.Text("Eager")), ui.Count("", r.Eager), h.Td(eagerBar)),
			h.Tr(ui.RowName(g.Text("Routed")), ui.Count("", r.Routed), h.Td(ui.Bar("", most, ui.Parts(sizes)...))),
			parts,
			h.Tr(h.Class("sum"), ui.RowName(g.Text("Eager − routed")), ui.Count("", r.Difference),
				ui.Cell("", share)))),
		g.If(r.Eager > 0, breakEven(in, r)),
		ui.Note("The arithmetic is exact; the result is as good as your counts."),
	}
}

func breakEven(in calc.Input, r calc.Result) g.Node {
	tools := float64(in[calc.Servers] * in[calc.ToolsPerServer])
	fixed, eager := float64(r.Routed-r.Selected), float64(r.Eager)
	plot := ui.Plot{
		Label:  "Tokens against the number of tools loaded. " + routing.BreakEven(r),
		Across: "tools selected",
		Tick:   func(y float64) string { return phrase.Number(int64(y)) },
		Lines: []ui.Line{
			{Class: "base", Points: []ui.Point{{Y: eager}, {X: tools, Y: eager}}},
			{Class: "accent", Points: []ui.Point{{Y: fixed}, {X: tools, Y: fixed + eager}}},
		},
		Rings: []ui.Point{{X: float64(in[calc.Selected]), Y: float64(r.Routed)}},
	}
	return g.Group{
		plot.Draw(),
		h.P(h.Class("legend note"),
			h.Span(ui.LineSample("base"), g.Text("Eager")),
			h.Span(ui.LineSample("accent"), g.Text("Routed")),
			h.Span(g.Text("○ your call"))),
	}
}
