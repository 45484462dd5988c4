package route

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/app/action"
	"tare/app/ui"
	"tare/app/view"
	"tare/internal/answer"
	"tare/internal/phrase"
	"tare/internal/route"
	"tare/internal/workspace"
)

// runs is the table and chart of every way of loading, the cheapest first.
func runs(p view.Page, r answer.Routing) g.Node {
	chart := ui.Plot{Label: "Running cost by turn. The table gives the figures.", Across: "turn", Tick: r.Amount}
	styles := map[string]string{route.Eager: "base"}
	for _, run := range r.Runs {
		if run.ID != route.Eager && (run.Lacks != "" || run.ID == route.Own && !run.Edited) {
			continue
		}
		styles[run.ID] = cmp.Or(styles[run.ID], ui.Colour(len(styles))+" d"+strconv.Itoa(len(styles)%4))
		line := ui.Line{Class: styles[run.ID], Points: []ui.Point{{}}}
		for turn, sum := range run.Running {
			line.Points = append(line.Points, ui.Point{X: float64(turn + 1), Y: sum})
		}
		chart.Lines = append(chart.Lines, line)
	}
	sorted := slices.Clone(r.Runs)
	slices.SortStableFunc(sorted, func(a, b route.Run) int {
		return cmp.Or(min(len(a.Lacks), 1)-min(len(b.Lacks), 1), cmp.Compare(a.Cost, b.Cost))
	})
	return g.Group{
		chart.Draw(),
		h.Table(h.Class("runs"),
			ui.Head(ui.Column("", "Choice"), ui.Column("n wide", "One call"), ui.Column("n", "Peak of window"), ui.Column("n", "Cost")),
			h.TBody(g.Map(sorted, func(run route.Run) g.Node { return runRow(p, r, run, styles[run.ID]) }))),
	}
}

func runRow(p view.Page, r answer.Routing, run route.Run, style string) g.Node {
	id := "run-" + run.ID
	return g.Group{
		h.Tr(h.ID(id), g.If(run.Lacks != "", h.Class("aside")),
			ui.RowName(g.If(style != "", ui.LineSample(style)), p.Toggle("link", run.Name, id), ui.Span("note", " "+run.Lacks),
				g.If(run.Overflows, ui.Span("tag alarm", "overflows"))),
			ui.Cell("n wide", answer.AtLeast(run.Choice, phrase.Number(run.Total()))),
			ui.Cell("n", phrase.Percent(run.Peak, r.Conversation.Window)),
			ui.Cell("n", answer.AtLeast(run.Choice, r.Amount(run.Cost)))),
		g.Iff(p.IsOpen(id, false), func() g.Node {
			return h.Tr(h.ID(id+"-detail"), h.Class("detail"), h.Td(h.ColSpan("4"),
				ui.Note(run.Unknowns), g.If(run.ID != route.Eager, edits(p, run.Choice)), calls(p, r, run)))
		}),
	}
}

func edits(p view.Page, c route.Choice) g.Node {
	keys := workspace.KeysOfRouter(c.ID)
	return g.Group{
		ui.Note(strings.TrimSuffix("Source: "+c.Source+"; "+c.Date, "; ") + "."),
		ui.Div("fields",
			p.WholeSetting(keys.Roster, "Roster, in all", c.Parts[route.Roster]),
			p.WholeSetting(keys.Dispatcher, "Dispatcher, in all", c.Parts[route.Dispatcher]),
			p.WholeSetting(keys.Discovery, "Discovery, in all", c.Parts[route.Discovery]),
			p.WholeSetting(keys.K, "Tools a search returns", c.K),
			p.WholeSetting(keys.Calls, "Extra calls a search", c.Calls)),
		ui.Tick(view.Setting(keys.Reranks), "It swaps the tools every turn, which loses the cache", c.Reranks),
		ui.Row(ui.Button("small", "Open in the calculator", action.FillRouter, c.ID)),
	}
}

func calls(p view.Page, r answer.Routing, run route.Run) g.Node {
	shown, pager := ui.Paged(p.Form, "calls-"+run.ID, run.Log)
	return g.Group{
		h.Table(h.Class("calls"),
			ui.Head(ui.Column("", "Turn, call"), ui.Column("n", "Input"), ui.Column("n", "Cache read"),
				ui.Column("n", "Cache write"), ui.Column("n", "Output"), ui.Column("n", "Cost")),
			h.TBody(g.Map(shown, func(c route.Call) g.Node {
				return h.Tr(ui.RowName(g.Text(strconv.Itoa(c.Turn)+" "+c.Step)), ui.Count("", c.Input), ui.Count("", c.Read),
					ui.Count("", c.Write), ui.Count("", c.Output), ui.Cell("n", r.Amount(c.Cost)))
			}))),
		pager,
	}
}
