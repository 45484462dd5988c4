package usage

import (
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/app/action"
	"tare/app/ui"
	"tare/app/view"
	"tare/internal/answer"
	"tare/internal/base/display"
	"tare/internal/base/phrase"
	"tare/internal/usage"
)

func shade(group usage.Group) string { return "u" + strconv.Itoa(int(group)) }

// filters offers only the choices that the logs have.
func filters(p view.Page, all *usage.Report) g.Node {
	chosen, projects := p.LogFilter(), p.Workspace.Usage.Projects()
	period := func(days int) g.Node {
		return g.If(all.Last.Sub(all.First).Hours() > float64(24*days),
			ui.Option(strconv.Itoa(days), "Their last "+phrase.Count(days, "day"), strconv.Itoa(chosen.Days)))
	}
	return ui.Div("pickers",
		g.If(all.Last.Sub(all.First).Hours() > 24, ui.Picker(view.PeriodField.Control(), "Period",
			ui.Option("0", "All of the logs", strconv.Itoa(chosen.Days)), period(1), period(7), period(30))),
		g.If(len(projects) > 1, ui.Picker(view.ProjectField.Control(), "Project", ui.Option("", "All", chosen.Project),
			g.Map(projects, func(name string) g.Node { return ui.Option(name, display.Name(name), chosen.Project) }))),
		g.If(len(all.Clients) > 1, ui.Picker(view.LoggedByField.Control(), "Logs of", ui.Option("", "All clients", chosen.Client),
			g.Map(all.Clients, func(c usage.ClientTotals) g.Node { return ui.Option(c.ID, c.Name, chosen.Client) }))))
}

func causes(p view.Page, report *usage.Report) g.Node {
	var segments []ui.Segment
	var rows g.Group
	for i, a := range report.Causes.Groups {
		if group := usage.Group(i); a.Tokens > 0 {
			segments = append(segments, ui.Segment{Class: shade(group), Size: a.Tokens})
			rows = append(rows, h.Tr(ui.RowName(ui.Swatch(shade(group)), g.Text(group.String())),
				ui.Count("n", a.Tokens), ui.Cell("n", phrase.Percent(a.Tokens, report.Input)), ui.Cell("n", usage.Dollars(a.Dollars))))
		}
	}
	c := report.Causes
	events := phrase.Count(c.Compactions, "compaction") + ". Cache misses: " + phrase.Number(c.Misses.Count)
	if c.Misses.Dollars > 0 {
		events += ", which are " + usage.Dollars(c.Misses.Dollars) + " of the dollars above"
	}
	return h.Div(h.ID("causes"),
		ui.Bar("track", report.Input, segments...),
		h.Table(ui.Head(ui.Column("", "Cause"), ui.Column("n", "Input"), ui.Column("n", "Share"), ui.Column("n", "Dollars")), h.TBody(rows)),
		ui.Note(report.Reported+" "+report.Priced),
		ui.Note(events+"."),
		p.Basis("usage", false, "", func() g.Node {
			return g.Group{
				ui.Para("", "The reported totals are exact. Their split is an estimate from the size of each message, "+
					"scaled to the growth that each call reported. Its error on your logs is not measured."),
				ui.Para("", "Other is reminders, definitions loaded on demand, summaries, and the "+phrase.Percent(c.Unlogged, c.Booked)+
					" of the input that nothing in the logs explains."),
			}
		}))
}

func remedies(p view.Page, report *usage.Report) g.Node {
	all := p.Remedies(report)
	return g.If(len(all) > 0, h.Ol(h.ID("actions"), g.Map(all, func(a answer.Action) g.Node {
		saves := ""
		if a.Saves > 0 {
			saves = "−" + phrase.Number(a.Saves) + " a call"
		}
		return h.Li(ui.Span("what", a.Text), ui.Span("n", saves),
			g.If(a.Kind == answer.SwitchOffUnusedItems, ui.Button("small", "Switch off", action.SwitchOffUnusedItems, "")))
	})))
}

func costliestTools(p view.Page, report *usage.Report) g.Node {
	const few, all = 7, "all-results"
	tools := report.Causes.Tools
	var more, pager g.Node
	switch {
	case len(tools) == 0:
		return nil
	case p.IsOpen(all, false):
		more = p.Toggle("small quiet", "Show fewer", all)
		tools, pager = ui.Paged(p.Form, all, tools)
	case len(tools) > few:
		more, tools = p.Toggle("small quiet", "Show all "+phrase.Count(len(tools), "tool"), all), tools[:few]
	}
	return h.Div(h.ID("results"),
		h.Table(
			ui.Head(ui.Column("", "Results of"), ui.Column("n", "Share"), ui.Column("n wide", "Dollars"),
				ui.Column("n", "Typical"), ui.Column("n", "Large")),
			h.TBody(g.Map(tools, func(t usage.ToolCost) g.Node {
				group := usage.BuiltInGroup
				if t.IsMCP {
					group = usage.MCPGroup
				}
				return h.Tr(ui.RowName(ui.Swatch(shade(group)), ui.Breakable(t.Name)), ui.Cell("n", phrase.Percent(t.Tokens, report.Input)),
					ui.Cell("n wide", usage.Dollars(t.Dollars)), ui.Count("n", t.Typical), ui.Count("n", t.Large))
			}))),
		pager, ui.Note("A typical result is the median, and a large one the 95th percentile, in tokens of the reported input. ", more))
}
