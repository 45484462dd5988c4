package inspect

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/app/action"
	"tare/app/task"
	"tare/app/ui"
	"tare/app/view"
	"tare/internal/advice/check"
	"tare/internal/advice/compare"
	"tare/internal/answer"
	"tare/internal/base/display"
	"tare/internal/base/phrase"
)

var changesFigure = task.Define((*answer.Cost).SinceReplaced)

var rescanFigure = task.Define((*answer.Cost).SinceScan)

// changes compares the last scan, or the servers that were last replaced, with what
// was there before.
func changes(p view.Page) g.Node {
	var title string
	var content g.Node
	switch {
	case !p.IsOpen(view.ChangesID, false):
		return nil
	case p.Workspace.Rescanned != nil:
		title = "The new scan"
		content = ui.Awaited(rescanFigure.Get(p.Tasks, p.Cost), func(r answer.Rescan) g.Node {
			return g.Group{ui.Para("", r.Kept(), h.ID("promised")), ui.Para("", r.Changed()), changedTools(p, r.Versions)}
		})
	case len(p.Workspace.Previous) > 0:
		title = "The new version, with every tool on"
		content = ui.Awaited(changesFigure.Get(p.Tasks, p.Cost), func(growth answer.Growth) g.Node {
			return g.Group{
				ui.Para("", growth.Sentence()),
				g.If(len(growth.Changes) == 0, ui.Para("", "No tool changed.")),
				changedTools(p, growth.Versions),
			}
		})
	default:
		return nil
	}
	return ui.Div("notice", h.ID(view.ChangesID), h.TabIndex("-1"), h.H2(g.Text(title)), content,
		ui.Row(ui.Button("small", "Close", action.CloseChanges, "")))
}

func changedTools(p view.Page, v compare.Versions) g.Node {
	shown, pager := ui.Paged(p.Form, view.ChangesID, v.Changes)
	if len(shown) == 0 {
		return nil
	}
	newFindings := map[[2]string][]check.Finding{}
	for _, f := range v.NewFindings {
		key := [2]string{f.Server, f.Tool}
		newFindings[key] = append(newFindings[key], f)
	}
	return g.Group{
		ui.Div("scrolling", h.TabIndex("0"), h.Role("group"), h.Aria("label", "Changed tools"), h.Table(
			ui.Head(ui.Column("", "Tool"), ui.Column("", "Change"), ui.Column("n wide", "Before"), ui.Column("n wide", "After"),
				ui.Column("n", "Tokens")),
			h.TBody(g.Map(shown, func(c compare.Change) g.Node { return changeRow(c, newFindings[[2]string{c.Server, c.Tool}]) })))),
		pager,
	}
}

func changeRow(c compare.Change, newFindings []check.Finding) g.Node {
	const mostDetails = 30
	breaks := ui.Span("tag alarm", "breaks callers")
	var items g.Group
	for _, f := range newFindings[:min(len(newFindings), mostDetails)] {
		items = append(items, h.Li(ui.Span("tag alarm", "New: "+f.Label()), ui.Text(" "+display.Clip(f.Evidence, 300))))
	}
	for _, d := range c.Details[:min(len(c.Details), mostDetails)] {
		items = append(items, h.Li(g.Text(d.Text), g.Map(d.Words, changedWords), g.If(d.Breaks, g.Group{g.Text(" "), breaks})))
	}
	if more := len(c.Details) - mostDetails; more > 0 {
		items = append(items, h.Li(g.Text("and "+phrase.Number(more)+" more")))
	}
	return h.Tr(
		ui.RowName(g.Text(c.Name()), g.If(c.Breaks() && c.Details == nil, g.Group{g.Text(" "), breaks}), g.If(items != nil, h.Ul(h.Class("details"), items))),
		ui.Cell("", string(c.Kind)),
		ui.Count("wide", c.Before),
		ui.Count("wide", c.After),
		ui.Cell("n", phrase.Change(c.After-c.Before)))
}

func changedWords(span compare.Span) g.Node {
	words := g.Text(span.Text)
	switch span.Mark {
	case compare.Went:
		words = h.Del(words)
	case compare.Came:
		words = h.Ins(words)
	case compare.Same:
	}
	return g.Group{g.Text(" "), words}
}
