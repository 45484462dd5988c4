package app

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/internal/check"
	"tare/internal/measure"
)

var partNames = [4]string{"Name", "Description", "Schema", "Framing"}

// ref names a tool in an action and in ids.
func (a *App) ref(row measure.Row) string {
	return strconv.Itoa(a.servers[row.Server].id) + "-" + strconv.Itoa(row.Index)
}

// matches reports whether a row has every word of the filter in its own or
// its server's name.
func (a *App) matches() func(measure.Row) bool {
	words := strings.Fields(strings.ToLower(a.fields["filter"]))
	return func(row measure.Row) bool {
		if len(words) == 0 {
			return true
		}
		name := strings.ToLower(a.sheet.ServerOf(row) + "/" + row.Tool.Name)
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(name, word) })
	}
}

// order returns the column to sort by; a leading minus means descending.
func (a *App) order() string { return cmp.Or(a.fields["sort"], "-Tokens") }

// listed returns the places of the rows that the filter matches, in order.
func (a *App) listed() []int {
	rows, matches := a.sheet.Rows, a.matches()
	var places []int
	for i, row := range rows {
		if matches(row) {
			places = append(places, i)
		}
	}
	column, descending := strings.CutPrefix(a.order(), "-")
	part := slices.Index(partNames[:], column)
	words := make([]string, len(rows))
	for _, i := range places {
		switch column {
		case "Tool":
			words[i] = strings.ToLower(rows[i].Tool.Name)
		case "Server":
			words[i] = strings.ToLower(a.sheet.ServerOf(rows[i]))
		}
	}
	slices.SortFunc(places, func(i, j int) int {
		x, y := &rows[i], &rows[j]
		order := strings.Compare(words[i], words[j])
		if part >= 0 {
			order = x.Parts[part] - y.Parts[part]
		} else if column == "Tokens" {
			order = x.Tokens - y.Tokens
		}
		if descending {
			order = -order
		}
		return cmp.Or(order, y.Tokens-x.Tokens, i-j)
	})
	return places
}

// showTool opens a tool in the table, from anywhere.
func (a *App) showTool(ref string) {
	a.fields["view"], a.fields["filter"], a.fields["tool"] = inspectView, "", ref
	place := slices.IndexFunc(a.listed(), func(i int) bool { return a.ref(a.sheet.Rows[i]) == ref })
	a.fields["page"], a.reply.Focus = strconv.Itoa(place/pageRows), "open-"+ref
}

// toolLink leads to a tool's row.
func (a *App) toolLink(row measure.Row) g.Node {
	return button("link", shortName(a.sheet.ServerOf(row)+"/"+row.Tool.Name), "show", a.ref(row))
}

func (a *App) sortHead(column, kind string) g.Node {
	next, direction := column, g.Node(nil)
	switch a.order() {
	case column:
		next, direction = "-"+column, h.Aria("sort", "ascending")
	case "-" + column:
		direction = h.Aria("sort", "descending")
	default:
		if strings.HasPrefix(kind, "n") {
			next = "-" + column
		}
	}
	return h.Th(h.Scope("col"), h.Class(kind), direction, button("sort", column, "set", "sort", h.ID("sort-"+column), h.Value(next)))
}

// listingKey names, among the regions, which rows the table lists.
const listingKey = "(listing)"

// ration returns the rows to show now, and a stand-in for the height of the
// rest. Laying out a whole page takes a slow machine over 100 ms, so a long
// table shows a screenful first, and gains more with each step.
func (a *App) ration(places []int) ([]int, g.Node) {
	const first, further, rowHeight = 20, 36, 31
	a.next[listingKey] = strings.Join([]string{strconv.Itoa(a.loads), a.fields["filter"], a.order(), a.fields["page"]}, "\n")
	switch {
	case len(a.sheet.Rows) <= pageRows || strings.HasPrefix(a.reply.Focus, "open-"):
		a.listedRows = 0
	case a.next[listingKey] != a.sent[listingKey]:
		a.listedRows = first
	case a.listedRows > 0:
		a.listedRows += further
	}
	if a.listedRows == 0 || a.listedRows >= len(places) {
		a.listedRows = 0
		return places, nil
	}
	a.behind = true
	return places[:a.listedRows], h.Tr(h.Aria("hidden", "true"), h.Td(h.SVG(h.Width("1"), h.Height(strconv.Itoa(rowHeight*(len(places)-a.listedRows))))))
}

func (a *App) toolTable(findings []check.Finding) g.Node {
	all := a.listed()
	places, pager := paged(a, "page", all)
	places, rest := a.ration(places)
	byRow, most := map[int][]check.Finding{}, 0
	for _, f := range findings {
		byRow[f.Row] = append(byRow[f.Row], f)
	}
	for _, row := range a.sheet.Rows {
		most = max(most, row.Tokens)
	}
	var overhead g.Node
	if n := a.sheet.Overhead; n > 0 && a.fields["filter"] == "" {
		overhead = h.Tr(h.ID("overhead"), h.Class("aside"), h.Td(), rowName(g.Text("One-off tool prompt")), cell("server wide", "once a request"), count("", n), h.Td(h.Class("wide"), h.ColSpan("5")))
	}
	return section("tools-list", "Tools",
		a.region("bulk", a.bulk()),
		div("row between", h.P(h.Class("note"), h.Role("status"), g.Text(onOf(len(all), len(a.sheet.Rows))+" listed "), basis(a.sheet.Exact())), div("wide", legend(partNames))),
		h.Table(h.Class("tools"),
			h.THead(h.Tr(h.Th(h.Scope("col"), h.Class("on"), g.Text("On")), a.sortHead("Tool", "tool"), a.sortHead("Server", "server wide"), a.sortHead("Tokens", "n"),
				h.Th(h.Scope("col"), h.Class("split wide"), g.Text("Split")), g.Map(partNames[:], func(name string) g.Node { return a.sortHead(name, "n part "+strings.ToLower(name)) }))),
			h.TBody(overhead, g.Map(places, func(i int) g.Node { return a.toolRow(a.sheet.Rows[i], most, byRow[i]) }), rest)),
		g.If(len(all) == 0, para("", "No tool matches.")), pager)
}

func (a *App) toolRow(row measure.Row, most int, findings []check.Finding) g.Node {
	ref := a.ref(row)
	open, toggle := a.fields["tool"] == ref, ref
	if open {
		toggle = ""
	}
	key := a.costsKey + strconv.FormatBool(row.On) + toggle
	for _, f := range findings {
		key += f.Kind
	}
	return g.Group{
		a.keyed(h.Tr, "tool-"+ref, key, func() g.Node {
			name, s := shortName(row.Tool.Name), a.servers[row.Server]
			return g.Group{g.If(!row.On, h.Class("off")),
				h.Td(checkbox(row.On, act("switch", ref), h.Aria("label", name))),
				rowName(h.Data("server", shortName(s.Name)), button("link", name, "set", "tool", h.ID("open-"+ref), h.Value(toggle), h.Aria("expanded", strconv.FormatBool(open))), g.Map(findings, badge)),
				h.Td(h.Class("server wide"), swatch(colour(s.id)), g.Text(shortName(s.Name))),
				count("", row.Tokens), h.Td(h.Class("wide"), bar("", most, parts(row.Parts)...)),
				g.Map(row.Parts[:], func(n int) g.Node { return count("part", n) }),
			}
		}),
		g.Iff(open, func() g.Node {
			return a.keyed(h.Tr, "detail-"+ref, key, func() g.Node { return g.Group{h.Class("detail"), h.Td(h.ColSpan("9"), a.toolDetail(row, findings))} })
		}),
	}
}
