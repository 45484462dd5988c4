package app

import (
	"tare/app/view"
	"tare/internal/report"
)

func (a *App) resetRoute(act Action) {
	w := a.history.Present()
	if act.Arg == "" {
		w.Settings = w.Settings.WithoutRouteEdits(a.cost().Sheet.Model.ID)
	} else {
		w.Settings = w.Settings.WithoutRouterEdits(act.Arg)
	}
	a.change("resetting the assumptions", w)
	a.forgetWorkspaceDrafts()
	a.say("The edits are reset.")
}

func routeReport(p view.Page, _ string) download {
	routing := p.RoutingNow()
	if routing.Verdict == "" {
		return download{}
	}
	return download{name: "tare-routing.md", content: report.RoutingMarkdown(p.Cost, routing)}
}
