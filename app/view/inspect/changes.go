package inspect

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/app/action"
	"tare/app/task"
	"tare/app/ui"
	"tare/app/view"
	"tare/internal/answer"
	"tare/internal/display"
	"tare/internal/measure"
	"tare/internal/phrase"
)

var changesFigure = task.Define((*answer.Cost).SinceReplaced)

// changes compares the servers that were last replaced with their new versions.
func changes(p view.Page) g.Node {
	if len(p.Workspace.Previous) == 0 || !p.IsOpen(view.ChangesID, false) {
		return nil
	}
	return ui.Div("notice", h.ID(view.ChangesID), h.TabIndex("-1"),
		h.H2(g.Text("The new version, with every tool on")),
		ui.Awaited(changesFigure.Get(p.Tasks, p.Cost), func(growth answer.Growth) g.Node {
			shown, pager := ui.Paged(p.Form, view.ChangesID, growth.Tools)
			return g.Group{
				ui.Para("", growth.Sentence()),
				g.If(len(shown) == 0, ui.Para("", "No tool changed.")),
				g.If(len(shown) > 0, changeTable(shown)),
				pager,
			}
		}),
		ui.Row(ui.Button("small", "Close", action.CloseChanges, "")))
}

func changeTable(changes []measure.Change) g.Node {
	return ui.Div("scrolling", h.TabIndex("0"), h.Role("group"), h.Aria("label", "Changed tools"), h.Table(
		ui.Head(ui.Column("", "Tool"), ui.Column("", "Change"), ui.Column("n wide", "Before"), ui.Column("n wide", "After"),
			ui.Column("n", "Tokens")),
		h.TBody(g.Map(changes, func(c measure.Change) g.Node {
			return h.Tr(
				ui.RowName(g.Text(display.Name(c.Server)+"/"+display.Name(c.Tool))),
				ui.Cell("", c.Kind),
				ui.Count("wide", c.Before),
				ui.Count("wide", c.After),
				ui.Cell("n", phrase.Change(c.After-c.Before)))
		}))))
}
