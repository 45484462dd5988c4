package app

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/internal/model"
	"tare/internal/phrase"
	"tare/internal/route"
)

// conversation returns the assumptions, and their fields.
func (a *App) conversation() (route.Conversation, []setting) {
	var fields []setting
	read := func(key, label string, fallback, least, most int) int {
		fields = append(fields, a.whole("talk:"+key, label, fallback, least, most))
		return fields[len(fields)-1].int()
	}
	const most = 1_000_000
	c := route.Conversation{
		Turns: read("turns", "Turns", 10, 1, 200), NewToolEvery: read("every", "Turns between new tools", 3, 1, 200),
		System: read("system", "System prompt, tokens", 500, 0, most), Message: read("message", "Message, tokens", 100, 0, most),
		Call: read("call", "Tool call, tokens", 50, 0, most), Result: read("result", "Tool result, tokens", 400, 0, most), Answer: read("answer", "Answer, tokens", 150, 0, most),
		Caching: a.flag("caching", true), Priced: a.sheet.Model.Priced(), Window: a.window().int(),
	}
	fields = append(fields, a.window())
	if c.Priced {
		var prices []setting
		c.Prices, prices = a.prices()
		fields = append(fields, prices...)
	}
	return c, fields
}

// amount writes a cost without its unit, and cost with it.
func amount(c route.Conversation, cost float64) string {
	if c.Priced {
		return phrase.Dollars(cost / 1e6)
	}
	return phrase.Number(int(cost))
}

func cost(c route.Conversation, cost float64) string {
	if c.Priced {
		return amount(c, cost)
	}
	return amount(c, cost) + " tokens to process"
}

// verdict is the sentence on top, and what qualifies it.
func (a *App) verdict(c route.Conversation, runs []route.Run) g.Node {
	eager, best := runs[0], route.Cheapest(runs, -1)
	sentence := "Under these assumptions no choice that is fully known fits the window."
	var caveats g.Group
	if best >= 0 {
		winner, other := runs[best], route.Cheapest(runs, best)
		name := winner.Name
		if best == 0 {
			name = "loading everything"
		}
		// The saving is against what the user has today, where that is ranked.
		today := max(0, slices.IndexFunc(runs, func(r route.Run) bool { return r.ID == a.sheet.Client.ID && r.Ranked() }))
		if today != best && runs[today].Ranked() {
			other = today
		}
		sentence = fmt.Sprintf("Under these assumptions, %s is cheapest: %s for %s", name, cost(c, winner.Cost), phrase.Count(c.Turns, "turn"))
		if other >= 0 {
			rival, gap := runs[other].Name, runs[other].Cost-winner.Cost
			if other == 0 {
				rival = "loading everything"
			}
			if gap == 0 {
				sentence += ", the same as " + rival
			} else {
				sentence += fmt.Sprintf(", %s (%s) less than %s", amount(c, gap), phrase.Percent(gap, runs[other].Cost), rival)
			}
		}
		sentence += "."
		if best > 0 {
			caveats = append(caveats, note("That assumes the model always finds the right tool. "+winner.Unknowns))
		}
		var dearer []string
		for _, r := range runs[1:] {
			if eager.Ranked() && r.Lacks == "" && r.Cost > eager.Cost && (r.ID != route.Own || r.Edited) {
				dearer = append(dearer, r.Name+" costs more than it saves ("+atLeast(r.Choice, amount(c, r.Cost-eager.Cost))+" more)")
			}
			if r.AtLeast() && r.Lacks == "" && !r.Overflows && r.Cost < winner.Cost && (r.ID != route.Own || r.Edited) {
				caveats = append(caveats, note(r.Name+" may be cheaper, at least "+cost(c, r.Cost)+", but a part of it is unknown, so it is not ranked."))
			}
		}
		caveats = append(caveats, g.If(dearer != nil, para("loss", "Over this conversation, "+strings.Join(dearer[:min(len(dearer), 2)], "; ")+".")))
	}
	return g.Group{
		para("verdict", sentence+" ", basis(false)), g.If(a.overflow(eager, c.Window) != "", warning(a.overflow(eager, c.Window))), caveats,
		note(a.scope() + " The error of this model of a conversation is not measured."),
	}
}

// overflow says if loading everything overflows the window, or that of one of
// the vendor's smaller models.
func (a *App) overflow(eager route.Run, window int) string {
	says := func(window int) string {
		return "Eager loading overflows a " + phrase.Number(window) + "-token window: it reaches " + phrase.Count(eager.Peak, "token") + "."
	}
	if eager.Overflows {
		return says(window)
	}
	for _, m := range model.All {
		if m.Vendor == a.sheet.Model.Vendor && m.Priced() && eager.Peak > m.Window {
			return says(m.Window) + " That rules out " + m.Name + ", though it fits the " + phrase.Number(window) + " set here."
		}
	}
	return ""
}

func (a *App) runs(c route.Conversation, all []route.Run) g.Node {
	eager := all[0]
	chart := plot{label: "Running cost by turn. The table gives the figures.", across: "turn", tick: func(y float64) string { return amount(c, y) }}
	var rows g.Group
	order := make([]int, len(all))
	for i := range order {
		order[i] = i
	}
	rank := func(r route.Run) int { return slices.Index([]bool{r.Ranked(), r.Lacks == "", true}, true) }
	slices.SortStableFunc(order, func(i, j int) int {
		if x, y := rank(all[i]), rank(all[j]); x != y {
			return x - y
		}
		return int(all[i].Cost - all[j].Cost)
	})
	styles := map[int]string{0: "base"} // of the lines that are drawn
	for i, r := range all {
		if i > 0 && r.Lacks == "" {
			styles[i] = colour(len(styles)) + " d" + strconv.Itoa(len(styles)%4)
		}
	}
	for _, i := range order {
		r := all[i]
		if r.ID == route.Own && !r.Edited {
			continue
		}
		style, drawn := styles[i]
		remark := r.Lacks
		if drawn {
			points := []point{{}}
			for turn, sum := range r.Running {
				points = append(points, point{float64(turn + 1), sum})
			}
			chart.lines = append(chart.lines, line{style, points})
			for _, turn := range r.Crossings(eager) {
				before, after := r.Running[turn-2]-eager.Running[turn-2], r.Running[turn-1]-eager.Running[turn-1]
				share := before / (before - after)
				chart.rings = append(chart.rings, point{float64(turn-1) + share, r.Running[turn-2] + share*(r.Running[turn-1]-r.Running[turn-2])})
				remark = map[bool]string{true: "dearer", false: "cheaper"}[after > 0] + " than loading everything from turn " + strconv.Itoa(turn)
			}
		}
		rows = append(rows, a.runRow(c, r, g.If(drawn, lineSample(style)), remark))
	}
	unit := "To process"
	if c.Priced {
		unit = "Cost"
	}
	return g.Group{
		chart.draw(),
		h.P(h.Class("note"), g.Text("The running cost of the choices that exist here"), g.If(c.Priced, g.Text(", at "+a.priceDate())), g.If(!c.Priced, g.Text(", in tokens that are not read from the cache")),
			g.Text(". A ring marks where a line crosses that of loading everything. Open a row for its calls. "), basis(false)),
		h.Table(h.Class("runs"), columns("Choice", "{n wide}Calls", "{n wide}Input tokens", "{n}Peak of window", "{n}"+unit), h.TBody(rows)),
	}
}

func (a *App) runRow(c route.Conversation, r route.Run, sample g.Node, remark string) g.Node {
	open, toggle, input := a.fields["run"] == r.ID, r.ID, 0
	if open {
		toggle = ""
	}
	for _, call := range r.Log {
		input += call.Input
	}
	return g.Group{
		h.Tr(h.ID("run-"+r.ID), g.If(r.Lacks != "", h.Class("aside")),
			rowName(sample, button("link", r.Name, "set", "run", h.Value(toggle), h.Aria("expanded", strconv.FormatBool(open))),
				g.If(remark != "", span("note", " "+remark)), g.If(r.Overflows, span("tag alarm", "! overflows"))),
			count("wide", len(r.Log)), count("wide", input), cell("n", phrase.Percent(r.Peak, c.Window)), cell("n", atLeast(r.Choice, amount(c, r.Cost)))),
		g.Iff(open, func() g.Node {
			calls, pager := paged(a, "calls-page", r.Log)
			return h.Tr(h.ID("calls-"+r.ID), h.Class("detail"), h.Td(h.ColSpan("5"), h.Table(h.Class("calls"),
				columns("Turn, call", "{n}Input", "{n}Cache read", "{n}Cache write", "{n}Output", "{n}Cost"),
				h.TBody(g.Map(calls, func(k route.Call) g.Node {
					return h.Tr(rowName(g.Text(strconv.Itoa(k.Turn)+" "+k.Step)), count("", k.Input), count("", k.Read), count("", k.Write), count("", k.Output), cell("n", amount(c, k.Cost)))
				}))), pager))
		}),
	}
}
