package app

import (
	"fmt"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/internal/answer"
	"tare/internal/display"
	"tare/internal/phrase"
)

func (a *App) serverTable() g.Node {
	sheet, most := a.sheet, 0
	places := make([]int, len(a.servers))
	for i, t := range sheet.Tallies {
		places[i], most = i, max(most, t.All.Tokens)
	}
	places, pager := paged(a, "servers-page", places)
	footer := func(kind, label string, n int) g.Node {
		return h.Tr(h.Class(kind), h.Td(), rowName(h.ColSpan("2"), g.Text(label)), count("", n), h.Td(h.Class("wide")), h.Td())
	}
	var instructions g.Group
	rows := g.Map(places, func(i int) g.Node {
		s, t := a.servers[i], sheet.Tallies[i]
		id, name := strconv.Itoa(s.id), shortName(s.Name)
		if n := sheet.Instructions[i]; n > 0 {
			instructions = append(instructions, footer("aside", "Instructions of "+name+", outside the total", n))
		}
		return a.keyed(h.Tr, "server-"+id, fmt.Sprint(a.costsKey, t, s.MadeUp, a.faults["name:"+id]), func() g.Node {
			return g.Group{
				h.Td(checkbox(t.On.Tools > 0, act("switch", id), h.Aria("label", "All tools of "+name), g.If(t.On.Tools > 0 && t.On != t.All, g.Attr("data-mixed")))),
				h.Td(div("named", swatch(colour(s.id)), a.nameField("name-", s), g.If(s.Fictional, span("tag", "fictional"))), a.nameFault(s)),
				cell("n", onOf(t.On.Tools, t.All.Tools)), count("", t.On.Tokens),
				h.Td(h.Class("wide"), bar("", most, segment{colour(s.id), t.On.Tokens}, segment{"idle", t.All.Tokens - t.On.Tokens})),
				h.Td(h.Class("actions"), filePicker("quiet small", toolsBox, id, false, g.Text("New version"), unseen(" of "+name)),
					button("quiet small", "Remove", "remove", id, unseen(" "+name))),
			}
		})
	})
	return section("servers", "Servers",
		h.Table(h.Class("servers"), columns("On", "Server", "{n}Tools", "{n}Tokens", "{wide}Share", "{actions}Change"), h.TBody(rows,
			g.If(sheet.Overhead > 0, footer("aside", "One-off tool prompt", sheet.Overhead)), footer("sum", "Total, "+answer.Basis(sheet.Exact()), sheet.Total), instructions)),
		pager)
}

func onOf(on, all int) string {
	if on == all {
		return phrase.Number(all)
	}
	return phrase.Number(on) + " of " + phrase.Number(all)
}

func (a *App) nameField(prefix string, s server) g.Node {
	id := strconv.Itoa(s.id)
	return h.Input(h.ID(prefix+id), h.Type("text"), h.Value(display.Line(s.Name)), act("rename", id), noTyping, h.Aria("label", "Name of "+shortName(s.Name)))
}

func (a *App) nameFault(s server) g.Node {
	fault := a.faults["name:"+strconv.Itoa(s.id)]
	return g.If(fault != "", para("fault", fault, h.Role("alert")))
}
