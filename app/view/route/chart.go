package route

import (
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/app/task"
	"tare/app/ui"
	"tare/app/view"
	"tare/internal/advice/routers"
	"tare/internal/advice/routing"
	"tare/internal/base/stdx"
)

// isDrawn reports whether a row has a line in the chart.
func isDrawn(row routing.Row) bool { return row.Figured && row.Lacks == "" }

// lineStyle gives a way a steady colour and dashes. A client has one search of
// its own at most, so those share a style.
func lineStyle(row routing.Row) string {
	switch {
	case row.IsToday:
		return "base"
	case row.ID == routing.Trim:
		return "accent d2"
	case row.ID == routers.Eager, row.IsCurrent:
		return "idle"
	case row.ID == routers.Mcptoon:
		return "c5 d1"
	case row.ID == routers.Mcporter:
		return "c6 d3"
	case row.ID == routers.MCPProxy:
		return "c0"
	case row.Level != "":
		return "c1 d1"
	case row.ID == routers.Docker:
		return "c3 d3"
	case row.ID == routers.Own:
		return "c4 d2"
	}
	return "c2"
}

// chart draws each way's cost against its miss rate, with a ring at the rate
// that the table uses.
func chart(p view.Page, r *routing.Comparison) g.Node {
	if r.Scanned.IsAll {
		return nil
	}
	return ui.Awaited(curvesFigure.Get(p.Tasks, r), plotOf)
}

// curves has the cost of each drawn row at every few percent of misses.
type curves struct {
	*routing.Comparison
	rows   []routing.Row
	points [][]ui.Point
}

var curvesFigure = task.Define(func(r *routing.Comparison, pause func()) curves {
	const stride = 5
	c := curves{Comparison: r, rows: stdx.Filter(r.Rows, isDrawn)}
	for _, row := range c.rows {
		var points []ui.Point
		for percent := 0; percent <= routers.MostMissPercent; percent += stride {
			cost := row.Cost
			if row.Misses.Source != routers.CannotMiss {
				cost = row.Pausing(pause).At(float64(percent) / 100).Cost
			}
			points = append(points, ui.Point{X: float64(percent), Y: cost})
		}
		c.points = append(c.points, points)
	}
	return c
})

func plotOf(r curves) g.Node {
	rows := r.rows
	title, scale, tick := "Tokens to process, by miss rate", 1.0, r.Amount
	if r.Conversation.Priced {
		// The axis has no step below 1, so it is in millionths of a dollar.
		title, scale = "Dollars a month, by miss rate", r.Monthly(1e6)
		tick = func(millionths float64) string {
			return strings.TrimSuffix(routing.WholeDollars(millionths/1e6), ".00")
		}
	}
	plot := ui.Plot{Label: title + ". The table gives the figures.", Across: "misses, %", Tick: tick}
	top := ceiling(rows) * scale
	note := "A miss is a try that does not find the right tool. Rings mark the rates that are known."
	for i, row := range rows {
		points := below(top, scaled(r.points[i], scale))
		if points == nil {
			note += " " + row.Name + " is off the chart."
		}
		plot.Lines = append(plot.Lines, ui.Line{Class: lineStyle(row), Points: points})
		known := row.Misses.Source != routers.CannotMiss && row.Misses.Source != routers.Unmeasured
		if known && row.Cost*scale <= top {
			plot.Rings = append(plot.Rings, ui.Point{X: 100 * row.Misses.Rate, Y: row.Cost * scale})
		}
	}
	if top == 0 {
		return nil
	}
	return h.Figure(h.Class("route-chart"),
		h.FigCaption(g.Text(title)),
		plot.Draw(),
		ui.Note(note))
}

// ceiling is the highest cost that is drawn. It leaves room above the present
// way, its cheapest rival and loading everything; a far dearer router would
// flatten their lines.
func ceiling(rows []routing.Row) float64 {
	top := 0.0
	for i, row := range rows {
		if i < 2 || row.ID == routers.Eager {
			top = max(top, 1.75*row.Cost)
		}
	}
	return top
}

func scaled(points []ui.Point, scale float64) []ui.Point {
	points = slices.Clone(points)
	for i := range points {
		points[i].Y *= scale
	}
	return points
}

// below ends a line where it first reaches top.
func below(top float64, points []ui.Point) []ui.Point {
	over := slices.IndexFunc(points, func(p ui.Point) bool { return p.Y > top })
	if over < 0 {
		return points
	}
	if over == 0 {
		return nil
	}
	from, to := points[over-1], points[over]
	return append(points[:over], ui.Point{X: from.X + (to.X-from.X)*(top-from.Y)/(to.Y-from.Y), Y: top})
}
