package app

import (
	"slices"

	"tare/app/ui"
	"tare/app/view"
	"tare/internal/advice/toolfilter"
	"tare/internal/answer"
	"tare/internal/base/display"
	"tare/internal/base/phrase"
	"tare/internal/config"
	"tare/internal/measure"
	"tare/internal/workspace"
)

// The actions on the table of tools.

// switchTool is the one switch that lifts a block of the user's own.
func (a *App) switchTool(act Action) {
	ref, w := view.ParseRef(act.Arg), a.history.Present()
	at := w.Place(ref.Server)
	isIt := func(row measure.Row) bool { return row.Server == at && row.Index == ref.Index }
	place := slices.IndexFunc(a.cost().Sheet.Rows, isIt)
	if place < 0 || !act.on() || w.Servers[at].Standing.Block(ref.Index) != config.ByUser {
		a.switchWhere(act.on(), isIt)
		return
	}
	name := display.Name(a.cost().Sheet.Rows[place].Tool.Name)
	a.change("lifting your block on "+name, w.Allow([]workspace.Tool{{Server: at, Index: ref.Index}}))
	a.say("Your plan now lifts your block on " + name + ".")
}

func (a *App) switchServer(act Action) {
	at := a.history.Present().Place(act.id())
	a.switchWhere(act.on(), func(row measure.Row) bool { return row.Server == at })
}

func (a *App) switchWhere(on bool, chosen func(measure.Row) bool) {
	var rows []measure.Row
	for _, row := range a.cost().Sheet.Rows {
		if row.On != on && !row.Blocked && chosen(row) {
			rows = append(rows, row)
		}
	}
	a.switchRows(on, rows)
}

func (a *App) switchGroup(act Action) {
	p, group := a.page(), toolfilter.Group(act.Arg)
	a.switchRows(group.SwitchesOn(), group.Among(p.Sheet, p.Matching()))
}

func (a *App) switchOffUnused(Action) {
	a.switchRows(false, a.page().UsageReport().Unused)
	a.reply.Focus = view.AnswerID
	if a.state.Tab == view.Usage {
		a.reply.Focus = view.UsageID
	}
}

func (a *App) switchRows(on bool, rows []measure.Row) {
	if len(rows) == 0 {
		return
	}
	what := phrase.Count(len(rows), "tool") + " off"
	if on {
		what = phrase.Count(len(rows), "tool") + " on"
	}
	a.change("switching "+what, a.history.Present().Switch(on, answer.PlacesOf(rows)))
	if len(rows) > 1 {
		a.say("Switched " + what + ".")
	}
}

func (a *App) sort(act Action) {
	order, by := &a.state.Order, view.Column(act.Arg)
	if order.By == by {
		order.Descending = !order.Descending
	} else {
		*order = view.Order{By: by, Descending: by == view.ByTokens || by == view.ByCalls}
	}
	delete(a.state.Pages, view.ToolsID)
}

func (a *App) openTool(act Action) {
	ref := view.ParseRef(act.Arg)
	if a.state.OpenTool == ref {
		ref = view.Ref{}
	}
	a.state.OpenTool = ref
	delete(a.state.Pages, view.ToolTextID)
}

func (a *App) showTool(act Action) {
	ref := view.ParseRef(act.Arg)
	a.state.Filter, a.state.OpenTool = "", ref
	delete(a.state.Pages, view.ToolTextID)
	p := a.page()
	place := slices.IndexFunc(p.Sorted(p.Matching(), p.Calls()), func(i int) bool { return p.RefOf(p.Sheet.Rows[i]) == ref })
	a.state.Pages[view.ToolsID] = max(place, 0) / ui.PageRows
	a.show(view.Inspect, "open-"+ref.String())
}

func (a *App) zoom(act Action) {
	a.state.Zoom, a.reply.Focus = act.Arg, view.CellsID
}
