package app

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/internal/check"
	"tare/internal/measure"
	"tare/internal/model"
	"tare/internal/phrase"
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

func (a *App) toolDetail(row measure.Row, findings []check.Finding) g.Node {
	sheet, server := a.sheet, a.sheet.ServerOf(row)
	if sheet.Client.Hides(row.Tool) {
		return para("", "This tool is meant for an app's own interface, so "+sheet.Client.Name+" does not send it.")
	}
	var split, heaviest []string
	for i, n := range row.Parts {
		split = append(split, phrase.Number(n)+" "+strings.ToLower(partNames[i]))
	}
	for _, p := range sheet.Parameters(server, row.Tool) {
		heaviest = append(heaviest, shortName(p.Name)+" ("+phrase.Number(p.Tokens)+")")
	}
	family, rendered := sheet.Model.Family, sheet.Render(server, row.Tool)
	caption := "The exact text counted; each shade is one token."
	if family.StandIn {
		caption = "The exact text counted. The shades are tokens of " + string(family.Vocabulary) + ", a stand-in for the model's own tokenizer, from which the row is estimated."
	}
	if rendered.Merged != "" {
		caption += " The first // joins the token before it and costs nothing."
	}
	if sheet.Client.Extra > 0 {
		caption += " The " + phrase.Count(sheet.ScaleTool(sheet.Client.Extra), "token") + " of the client's extra argument are in the schema's figure, but not in this text."
	}
	fact := func(term, value string) g.Node {
		return g.If(value != "", g.Group{h.Dt(g.Text(term)), h.Dd(text(value))})
	}
	return g.Group{
		h.Dl(fact("Server", shortName(server)), fact("Tokens", strings.Join(split, " + ")+" = "+phrase.Number(row.Tokens)),
			fact("Heaviest parameters", phrase.List(heaviest, 6)), fact("Never sent, so free", phrase.Clip(phrase.List(row.Tool.Unsent(), 12), 400))),
		g.Map(findings, func(f check.Finding) g.Node { return h.P(badge(f), g.Text(" "+f.Evidence)) }),
		g.If(row.Guess != "", warning(phrase.Sentence(row.Guess))), note(caption), a.shaded(rendered),
	}
}

// shaded shows a text token by token, as far as a browser lays that out at ease.
func (a *App) shaded(t model.Text) g.Node {
	const mostShaded, mostShown = 24 << 10, 512 << 10
	masked := phrase.Prefix(check.Mask(t.Body), mostShown)
	nodes, from := g.Group{h.Class("tokens"), g.Text(t.Merged)}, 0
	head := phrase.Prefix(t.Body, mostShaded)
	starts := a.tokens.Get(a.sheet.Model.Family.Vocabulary).Starts(head)
	if len(head) == len(t.Body) {
		starts = append(starts, len(head))
	} else {
		starts = starts[:max(0, len(starts)-16)] // the cut may have changed the last ones
	}
	for _, start := range starts {
		// A character cannot be shaded in part, and hidden tags read best as a run.
		if r, _ := utf8.DecodeRuneInString(masked[start:]); start > from && (start == len(masked) || utf8.RuneStart(masked[start]) && r>>7 != 0xE0000>>7) {
			nodes, from = append(nodes, h.Span(text(masked[from:start]))), start
		}
	}
	return g.Group{
		listing(append(nodes, text(masked[from:]))...),
		g.If(from < len(t.Body), note("Only the start of a long text is shaded, and at most 512 kB is shown. All of it is counted.")),
	}
}
