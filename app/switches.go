package app

import (
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/internal/catalog"
	"tare/internal/measure"
	"tare/internal/phrase"
)

// switchOne sets a tool, given by its ref, or a whole server, given by its id.
func (a *App) switchOne(ref string, on bool) {
	id, index, single := strings.Cut(ref, "-")
	server := a.find(id)
	var rows []measure.Row
	for _, row := range a.sheet.Rows {
		if row.Server == server && row.On != on && (!single || strconv.Itoa(row.Index) == index) {
			rows = append(rows, row)
		}
	}
	a.switchRows(rows, on)
}

func (a *App) switchRows(rows []measure.Row, on bool) {
	if len(rows) == 0 {
		return
	}
	byServer := map[int][]int{}
	for _, row := range rows {
		byServer[row.Server] = append(byServer[row.Server], row.Index)
	}
	servers := slices.Clone(a.servers)
	for i, tools := range byServer {
		servers[i].Server = servers[i].Switched(on, tools...)
	}
	way := " off"
	if on {
		way = " on"
	}
	a.change("switching "+phrase.Count(len(rows), "tool")+way, servers)
}

func (a *App) budget() (setting, *int) { return a.optional("budget", "Token budget", 0, mostTokens) }

// bulkRows returns the tools that a bulk switch would change, and to what. The
// button that offers it counts the same rows.
func (a *App) bulkRows(kind string) (rows []measure.Row, on bool) {
	withEffect := func(effects ...catalog.Effect) []measure.Row {
		return a.sheet.Select(func(r measure.Row) bool { return slices.Contains(effects, r.Tool.Effect) })
	}
	switch kind {
	case "on":
		matches := a.matches()
		return slices.DeleteFunc(slices.Clone(a.sheet.Rows), func(r measure.Row) bool { return r.On || !matches(r) }), true
	case "off":
		rows = a.sheet.Select(a.matches())
	case "writing":
		rows = withEffect(catalog.Undeclared, catalog.Writes, catalog.MayDestroy, catalog.Destructive)
	case "declared-writing":
		rows = withEffect(catalog.Writes, catalog.MayDestroy, catalog.Destructive)
	case "destructive":
		rows = withEffect(catalog.Destructive)
	case "unhinted":
		rows = withEffect(catalog.Undeclared)
	case "maybe-destructive":
		rows = withEffect(catalog.Undeclared, catalog.MayDestroy)
	case "fit":
		rows = a.sheet.OverBudget(a.room())
	case "budget":
		if _, budget := a.budget(); budget != nil {
			rows = a.sheet.OverBudget(*budget)
		}
	}
	return rows, false
}

func (a *App) switchMany(kind string) {
	rows, on := a.bulkRows(kind)
	if a.switchRows(rows, on); len(rows) > 0 {
		a.reply.Say = "Done " + a.undo.label + "."
	}
}

// running repeats the headline beside the table.
func (a *App) running(l lead) g.Node {
	unit := " tokens, "
	if l.defers {
		unit = " up front, "
	}
	return div("running", h.P(h.Strong(g.Text(phrase.Number(l.sent))), g.Text(unit+onOf(a.sheet.On.Tools, a.sheet.All.Tools)+" tools on "), basis(l.exact)),
		g.If(strings.HasPrefix(a.undo.label, "switching"), button("quiet small", "Undo", "undo", "", h.ID("undo-switch"))))
}

func (a *App) bulk() g.Node {
	offer := func(kind, label string) g.Node {
		rows, _ := a.bulkRows(kind)
		// aria-disabled, unlike disabled, leaves the focus where it is.
		return button("offer", label, "bulk", kind, h.ID("bulk-"+kind), g.If(len(rows) == 0, h.Aria("disabled", "true")), span("note", " "+phrase.Count(len(rows), "tool")))
	}
	apart := func(kind, what string, alternative g.Node) g.Node {
		rows, _ := a.bulkRows(kind)
		return g.If(len(rows) > 0, a.disclosure(kind, false, span("note", phrase.Number(len(rows))+what), func() g.Node {
			shown, pager := paged(a, kind+"-page", rows)
			return g.Group{alternative, h.Ul(h.Class("plain"), g.Map(shown, func(r measure.Row) g.Node { return h.Li(a.toolLink(r)) })), pager}
		}))
	}
	off, on := "Switch all off", "Switch all on"
	if strings.TrimSpace(a.fields["filter"]) != "" {
		off, on = "Switch matches off", "Switch matches on"
	}
	budget, _ := a.budget()
	return g.Group{
		div("", textField("filter", "Filter by tool or server", a.fields["filter"], "", "", "search"), offer("off", off), offer("on", on)),
		div("", budget.input(), offer("budget", "Switch off heaviest first")),
		div("", para("note field", "By the servers' own hints, switch off"),
			offer("writing", "All but the read-only"), apart("unhinted", " of those declare no hint", offer("declared-writing", "Only those that do")),
			offer("destructive", "The destructive"), apart("maybe-destructive", " more do not say, and stay on", offer("maybe-destructive", "These too"))),
	}
}
