package route

import (
	"cmp"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/app/ui"
	"tare/app/view"
	"tare/internal/advice/routers"
	"tare/internal/advice/routing"
	"tare/internal/base/phrase"
	"tare/internal/workspace"
)

func table(p view.Page, r *routing.Comparison, rows []routing.Row) g.Node {
	columns := r.Columns()
	return h.Table(h.Class("ways of"+strconv.Itoa(len(columns))),
		ui.Head(
			ui.Column("", routing.NameHeading),
			g.Map(columns, func(c routing.Column) g.Node { return ui.Column("n", c.Heading) }),
			ui.Column("unseen", "What it is, and where to find it")),
		h.TBody(g.Map(rows, func(row routing.Row) g.Node { return tableRow(p, r, row) })))
}

func tableRow(p view.Page, r *routing.Comparison, row routing.Row) g.Node {
	id := "run-" + row.ID
	if row.Level != "" {
		id = "run-compressor" // the row stays open, and keeps the focus, through a change of level
	}
	var figures g.Group
	columns := r.Columns()
	for i, column := range columns {
		kind := "n"
		if i == len(columns)-1 {
			kind += " " + changeClass(row)
		}
		// The label stands above the figure on a narrow screen, which has no head.
		figures = append(figures, h.Td(h.Class(kind), h.Data("label", column.Heading), g.Text(column.Cell(row))))
	}
	return g.Group{
		h.Tr(h.ID(id), rowName(p, row, id), figures, about(r, row)),
		g.Iff(p.IsOpen(id, false) && !row.Unpriced, func() g.Node {
			return h.Tr(h.ID(id+"-detail"), h.Class("detail"), h.Td(detail(p, r, row)))
		}),
	}
}

func changeClass(row routing.Row) string {
	if row.Loses {
		return "change loss"
	}
	return "change"
}

func rowName(p view.Page, row routing.Row, id string) g.Node {
	name := row.Name
	if row.Level != "" {
		name = routers.Compressor
	}
	return ui.RowName(ui.Div("way",
		p.Toggle("link", name, id),
		g.If(isDrawn(row), ui.LineSample(lineStyle(row))),
		g.If(row.Level != "", levelPicker(p))))
}

func about(r *routing.Comparison, row routing.Row) g.Node {
	where := row.Where
	if row.Lacks != "" {
		where = phrase.Sentence(row.Lacks)
	}
	return h.Td(h.Class("about note"),
		g.Text(row.About+" "+where+" "),
		g.If(r.Recommended != nil && r.Recommended.ID == row.ID, ui.Span("tag exact", "recommended")),
		g.If(row.ID == routing.Trim, view.GoButton("link", "See the trims", view.Trim, "verdict")),
		g.If(row.Edited, ui.Span("tag edited", "edited")))
}

func levelPicker(p view.Page) g.Node {
	chosen := cmp.Or(p.Workspace.Settings.CompressorLevel, routers.DefaultLevel)
	return ui.Picker(view.Setting(workspace.CompressorLevelKey), "Level",
		g.Map(routers.Levels, func(level string) g.Node { return ui.Option(level, level, chosen) }))
}

func unavailable(p view.Page, r *routing.Comparison) g.Node {
	if len(r.Unavailable) == 0 {
		return nil
	}
	summary := g.Text(phrase.Number(len(r.Unavailable)) + " not available with this model and client")
	return p.Disclosure(view.UnavailableID, summary, func() g.Node {
		return g.Group{
			ui.Note("What they would cost on these tools. The verdict leaves them out."),
			table(p, r, r.Unavailable),
		}
	})
}
