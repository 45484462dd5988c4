package app

import (
	"fmt"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/internal/display"
	"tare/internal/jsontree"
	"tare/internal/measure"
	"tare/internal/phrase"
	"tare/internal/trim"
)

// ticked returns the chosen changes; at first, those that keep the meaning.
func (a *App) ticked() trim.Set {
	var set trim.Set
	for i, c := range trim.Changes {
		if a.flag("trim:"+c.ID, c.Keeps) {
			set |= 1 << i
		}
	}
	return set
}

func (a *App) trim(shown bool) g.Node {
	var catalog g.Node
	if shown && a.sheet.Total == 0 {
		catalog = a.needsTools("Trim shows what leaner definitions would save, and what they would lose.")
	} else if shown {
		catalog = g.Group{a.region("trims-region", a.trims()), a.region("waste-region", a.waste()), a.region("formats-region", a.catalogFormats())}
	}
	return g.Group{catalog, a.region("result-region", a.toolResult(shown))}
}

func (a *App) saving(name string, set trim.Set) figure[trim.Saving] {
	sheet := a.sheet
	return later(a, "trim-"+name, a.sheetKey+" "+strconv.Itoa(int(set)), func(pause func()) trim.Saving { return set.Saving(sheet, pause) })
}

func (a *App) saves(tokens int) string {
	if tokens < 0 {
		return "cost " + phrase.Count(-tokens, "token") + " more"
	}
	return "save " + phrase.Count(tokens, "token") + " (" + phrase.Percent(tokens, a.sheet.Total) + ")"
}

func (a *App) trims() g.Node {
	set := a.ticked()
	all, kept := a.saving("ticked", set), a.saving("kept", set&trim.Lossless())
	all.known, all.fresh = all.known && kept.known, all.fresh && kept.fresh
	var items, downloads g.Group
	for i, c := range trim.Changes {
		meaning := span("tag exact", "keeps the meaning")
		if !c.Keeps {
			meaning = span("tag alarm", "! loses meaning")
		}
		items = append(items, h.Li(h.ID("change-"+c.ID), div("row", tick("trim:"+c.ID, c.Name, set&(1<<i) != 0), meaning), note(c.Note),
			awaited(a.saving(c.ID, 1<<i), func(s trim.Saving) g.Node {
				if s.Tools == 0 {
					return note("No tool has anything to drop.")
				}
				summary := "Alone it would " + a.saves(s.Tokens) + " in " + phrase.Count(s.Tools, "tool") + ". Before and after"
				return a.disclosure("trim-"+c.ID, false, g.Text(summary), func() g.Node { return a.beforeAndAfter(s.Example, 1<<i) })
			})))
	}
	for i, s := range a.servers {
		if a.sheet.Tallies[i].On.Tools > 0 && len(downloads) < pageRows {
			downloads = append(downloads, button("small", "Download "+shortName(s.Name)+".json", "download", "trimmed:"+strconv.Itoa(s.id)))
		}
	}
	return g.Group{
		awaited(all, func(s trim.Saving) g.Node {
			lossy := "None of them changes what a tool means."
			if set&^trim.Lossless() != 0 {
				lossy = "Of that, " + phrase.Count(kept.value.Tokens, "token") + " come without loss, and " + phrase.Number(s.Tokens-kept.value.Tokens) + " by losing meaning."
			}
			return g.Group{
				para("verdict", fmt.Sprintf("The ticked changes %s: from %s to %s. ", a.saves(s.Tokens), phrase.Number(a.sheet.Total), phrase.Number(a.sheet.Total-s.Tokens)), h.Role("status"), basis(a.sheet.Exact())),
				para("", lossy),
			}
		}),
		note(a.scope() + " " + a.sheet.Accuracy()),
		section("trims", "Trim the definitions", h.Ul(h.Class("trims"), items),
			note("Savings overlap, so they do not add up. This is a preview: what is loaded stays as it is. Each download is a tools/list result of the tools that are on."), div("row", downloads)),
	}
}

// beforeAndAfter shows a tool's text around the first place where it changes.
func (a *App) beforeAndAfter(row measure.Row, set trim.Set) g.Node {
	was, is := row.Tool.Sent(), set.Apply(row.Tool).Sent()
	before, after := strings.Split(jsontree.Indented.Format(&was), "\n"), strings.Split(jsontree.Indented.Format(&is), "\n")
	first := 0
	for first < min(len(before), len(after)) && before[first] == after[first] {
		first++
	}
	const above, most = 3, 24
	pane := func(title string, lines []string) g.Node {
		from := max(0, first-above)
		part := strings.Join(lines[from:min(len(lines), from+most)], "\n")
		if from > 0 {
			part = "…\n" + part
		}
		if from+most < len(lines) {
			part += "\n…"
		}
		return div("", note(title), listing(text(display.Clip(part, 6000))))
	}
	return g.Group{h.P(g.Text("It saves most in "), a.toolLink(row), g.Text(".")), div("pair", pane("Before", before), pane("After", after))}
}

func (a *App) waste() g.Node {
	sheet := a.sheet
	name, _ := sheet.Plain()
	return section("waste", "Find the waste", awaited(later(a, "waste", a.sheetKey, func(pause func()) []trim.Waste { return trim.FindWaste(sheet, pause) }), func(list []trim.Waste) g.Node {
		if len(list) == 0 {
			return para("", "Nothing sizeable repeats, and no description or enum is long.")
		}
		var items g.Group
		for i, w := range list {
			what := w.Kind
			if w.Name != "" {
				what += " of “" + shortName(w.Name) + "”"
			}
			if what += ", in " + phrase.Count(len(w.Rows), "tool"); len(w.Rows) == 1 {
				what = strings.TrimSuffix(what, "1 tool") + shortName(w.Rows[0].Tool.Name)
			}
			if w.Definitions > 0 {
				what += "; " + phrase.Number(w.Unused) + " of the " + phrase.Count(w.Definitions, "definition") + " unused"
			}
			id := "waste-" + strconv.Itoa(i)
			items = append(items, h.Li(a.disclosure(id, false, g.Group{h.Strong(h.Class("n"), g.Text(phrase.Number(w.Tokens))), g.Text(" " + what + " "), span("note wide", display.Clip(display.Line(phrase.Prefix(w.Value.JSON(), 600)), 56))}, func() g.Node {
				rows, pager := paged(a, id+"-page", w.Rows)
				return g.Group{listing(text(display.Clip(w.Value.JSON(), 2000))), div("row", g.Map(rows, a.toolLink)), pager}
			})))
		}
		const few = 8
		return g.Group{
			h.P(h.Class("note"), g.Text("A to-do list for a server's author, in "+string(name)+" tokens of all copies as minified JSON. "), basis(true)),
			h.Ul(h.Class("waste"), items[:min(few, len(items))]),
			g.If(len(items) > few, a.disclosure("more-waste", false, g.Text(phrase.Number(len(items)-few)+" more"), func() g.Node { return h.Ul(h.Class("waste"), items[few:]) })),
		}
	}))
}
