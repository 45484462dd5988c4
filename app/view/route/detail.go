package route

import (
	"math"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/app/action"
	"tare/app/ui"
	"tare/app/view"
	"tare/internal/advice/routers"
	"tare/internal/advice/routing"
	"tare/internal/base/phrase"
	"tare/internal/workspace"
)

// detail is an opened row: its misses, its four parts, its edits and its calls.
func detail(p view.Page, r *routing.Comparison, row routing.Row) g.Node {
	return g.Group{
		ui.Para("", strings.TrimSpace(row.MissBasis+" "+row.Stops)),
		parts(row),
		ui.Note(strings.TrimSpace(row.Unknowns + " " + row.Origin())),
		g.If(row.IsRouter(), edits(p, row)),
		g.If(row.Figured && r.Conversation.Logs == nil, calls(p, r, row)),
	}
}

func parts(row routing.Row) g.Node {
	var items g.Group
	for part, name := range routers.PartNames {
		items = append(items, h.Li(
			h.Span(ui.Swatch(ui.Shade(part)), g.Text(name+" "), ui.Span("note", routers.PartMeanings[part])),
			ui.Span("n", row.Part(part))))
	}
	if row.Once > 0 {
		items = append(items, h.Li(
			h.Span(ui.Swatch("idle"), g.Text("Once "), ui.Span("note", routers.OnceMeaning)),
			ui.Span("n", phrase.Number(row.Once))))
	}
	segments := append(ui.Parts(row.Parts), ui.Segment{Class: "idle", Size: row.Once})
	return g.Group{ui.Bar("", row.Total(), segments...), h.Ul(h.Class("way-parts"), items)}
}

func edits(p view.Page, row routing.Row) g.Node {
	keys := workspace.KeysOfRouter(row.ID)
	return g.Group{
		ui.Div("fields",
			g.If(row.Misses.Source != routers.CannotMiss, missField(p, row)),
			g.If(row.ID != routers.Docker, p.WholeSetting(keys.K, "Tools a search returns", row.K)),
			p.WholeSetting(keys.Calls, "Extra calls a search", row.Calls),
			partField(p, keys.Roster, row, routers.Roster),
			partField(p, keys.Dispatcher, row, routers.Dispatcher),
			partField(p, keys.Discovery, row, routers.Discovery),
			g.If(row.Once > 0 || row.Effort == routers.ANewHabit || row.ID == routers.Own, p.WholeSetting(keys.Once, "Once a conversation", row.Once))),
		g.If(row.Reranks || row.ID == routers.Own || p.Workspace.Settings.Routers[row.ID].Reranks.Set,
			ui.Tick(view.Setting(keys.Reranks), "It swaps the tools every turn, which loses the cache", row.Reranks)),
		ui.Row(
			ui.Button("small", "Open in the calculator", action.FillRouter, row.ID),
			ui.Button("small", "Reset this router", action.ResetRoute, row.ID, ui.Unusable(!row.Edited))),
	}
}

// partField is empty while the part is unknown.
func partField(p view.Page, key workspace.Key, row routing.Row, part int) g.Node {
	label := routers.PartNames[part] + ", in all"
	if row.Unknown[part] {
		return p.Field(ui.Input{Control: view.Setting(key), Label: label, Placeholder: row.Part(part)})
	}
	return p.WholeSetting(key, label, row.Parts[part])
}

func missField(p view.Page, row routing.Row) g.Node {
	field := ui.Input{
		Control:     view.Setting(workspace.KeysOfRouter(row.ID).Miss),
		Label:       "Miss rate, %",
		Placeholder: "unknown",
		Mode:        "decimal",
	}
	if row.Misses.Source != routers.Unmeasured {
		field.Value = strconv.FormatFloat(math.Round(1000*row.Misses.Rate)/10, 'f', -1, 64)
		field.Placeholder = field.Value
	}
	return p.Field(field)
}

func calls(p view.Page, r *routing.Comparison, row routing.Row) g.Node {
	id := "calls-" + row.ID
	summary := "Call by call: the window peaks at " + phrase.Count(row.Peak, "token") + " (" +
		phrase.Percent(row.Peak, r.Conversation.Window) + ")"
	return p.Disclosure(id, g.Text(summary), func() g.Node {
		shown, pager := ui.Paged(p.Form, id, row.Log)
		return g.Group{
			g.If(row.Misses.Rate > 0, ui.Note("A call marked × follows a miss, so only that share of its price counts.")),
			h.Table(h.Class("calls"),
				ui.Head(ui.Column("", "Turn, call"), ui.Column("n", "Input"), ui.Column("n", "Cache read"),
					ui.Column("n", "Cache write"), ui.Column("n", "Output"), ui.Column("n", "Cost")),
				h.TBody(g.Map(shown, func(c routers.Call) g.Node { return callRow(r, c) }))),
			pager,
		}
	})
}

func callRow(r *routing.Comparison, c routers.Call) g.Node {
	name := strconv.Itoa(c.Turn) + " " + c.Step
	if share := strconv.FormatFloat(c.Share, 'f', 2, 64); share != "1.00" {
		name += " × " + share
	}
	return h.Tr(ui.RowName(g.Text(name)), ui.Count("", c.Input), ui.Count("", c.Read),
		ui.Count("", c.Write), ui.Count("", c.Output), ui.Cell("n", r.Amount(c.Cost)))
}
