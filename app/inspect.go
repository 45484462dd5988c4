package app

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/internal/catalog"
	"tare/internal/measure"
	"tare/internal/phrase"
)

func (a *App) inspect(shown bool) g.Node {
	l := leadOf(a.sheet)
	top := div("top",
		a.region("intake",
			pasteBox(toolsBox, "Tool list", "Paste a tools/list response, or drop files here", "Count",
				filePicker("", toolsBox, "", true, g.Text("Choose files")), g.If(shown, button("", "Load fictional catalog", "fictional", ""))),
			g.If(shown, g.Group{a.problemsOf(toolsBox), a.choice()}), a.help()),
		a.region("answer", a.answer(l, shown)),
	)
	if !shown || len(a.servers) == 0 {
		return top
	}
	findings := a.findings()
	return g.Group{
		top, a.changes(),
		div("overview", a.region("servers-region", a.serverTable()), a.region("families-region", a.families())),
		a.unhurried("treemap-region", a.sheetKey, a.treemap),
		a.region("findings-region", a.findingList(findings)),
		div("bench", h.Div(h.ID("side"), a.running(l), a.keyed(h.Div, "export-region", a.sheetKey+a.fields["target"], a.export), a.keep()), a.toolTable(findings.value)),
	}
}

// pasteBox takes text without showing it: the shim loads a paste into the
// empty box at once, and puts it there only if it fails.
func pasteBox(id, label, placeholder, submit string, more ...g.Node) g.Node {
	return div("box", h.ID(id+"-box"), h.Label(h.For(id), g.Text(label)),
		h.Textarea(h.ID(id), h.Data("box", id), h.Rows("6"), h.Placeholder(placeholder), noTyping),
		div("row", h.Button(h.Type("button"), h.Class("primary"), h.Data("submit", id), g.Text(submit)), g.Group(more)))
}

func (a *App) problemsOf(box string) g.Node {
	var nodes g.Group
	for i, p := range a.problems[box] {
		cause, commands := p.err.Error(), []string(nil)
		if refusal, ok := errors.AsType[*catalog.Refusal](p.err); ok {
			cause, commands = refusal.Cause, refusal.Commands
		}
		lead := "Not loaded. "
		if p.file != "" {
			lead = shortName(p.file) + " was not loaded. "
		}
		nodes = append(nodes, alert(h.P(h.Strong(text(lead)), text(phrase.Sentence(cause))),
			g.If(commands != nil, snippet("commands-"+strconv.Itoa(i), "commands", strings.Join(commands, "\n"))),
			g.If(p.result != 0, button("", "Weigh it in Trim", "weigh", "", h.Data("empties", toolsBox)))))
	}
	return nodes
}

// choice asks what to do with servers that resemble loaded ones.
func (a *App) choice() g.Node {
	if len(a.waiting) == 0 {
		return nil
	}
	var names []string
	pages, twins := true, false
	for _, s := range a.waiting {
		old := a.servers[a.place(s.id)]
		names, pages, twins = append(names, shortName(old.Name)), pages && old.Partial, twins || catalog.Twins([]catalog.Server{old.Server})(s.Server) == 0
	}
	question := "This looks like " + phrase.List(slices.Compact(names), 4) + ", already loaded."
	if pages {
		question = "Is this the next page of " + phrase.List(slices.Compact(names), 4) + "?"
	}
	return div("notice", h.ID("waiting"), h.TabIndex("-1"), h.Role("alert"), para("", question+" It is not counted until you choose."),
		div("row", g.If(pages, button("primary", "Add as the next page", "settle", "join")), g.If(twins, button("", "Replace", "settle", "replace")),
			button("", "Keep both", "settle", "both"), button("quiet", "Discard", "settle", "discard")))
}

// changes compares replaced servers with their new versions.
func (a *App) changes() g.Node {
	if len(a.replaced) == 0 {
		return nil
	}
	return a.keyed(h.Div, "changes", a.costsKey+" "+a.fields["changes-page"], a.changeList)
}

func (a *App) changeList() g.Node {
	var before, after []catalog.Server
	for _, old := range a.replaced {
		now := a.servers[a.place(old.id)].Server
		old.Name, old.Off, now.Off = now.Name, nil, nil
		before, after = append(before, old.Server), append(after, now)
	}
	was, is := a.sheet.Measure(before, nil), a.sheet.Measure(after, nil)
	rows, pager := paged(a, "changes-page", measure.Diff(was, is))
	return g.Group{h.Class("notice"), h.TabIndex("-1"),
		h.H2(text("The new version: "+phrase.Change(is.On.Tokens-was.On.Tokens)+" tokens "), basis(is.Exact())),
		para("", "From "+phrase.Number(was.On.Tokens)+" to "+phrase.Number(is.On.Tokens)+" for the tools alone, all switched on."),
		g.If(len(rows) == 0, para("", "No tool changed.")),
		g.If(len(rows) > 0, h.Table(columns("Tool", "Change", "{n wide}Before", "{n wide}After", "{n}Tokens"), h.TBody(g.Map(rows, func(c measure.Change) g.Node {
			return h.Tr(rowName(g.Text(shortName(c.Server+"/"+c.Tool))), cell("", c.Kind), count("wide", c.Before), count("wide", c.After), cell("n", phrase.Change(c.After-c.Before)))
		})))),
		pager, div("row", button("small", "Close", "dismiss", ""))}
}
