package app

import (
	"maps"

	"tare/app/view"
	"tare/internal/report"
	"tare/internal/workspace"
)

func (a *App) resetRoute(act Action) {
	w := a.history.Present()
	if act.Arg == "" {
		w.Settings.Talk, w.Settings.Routers = workspace.Talk{}, nil
	} else {
		w.Settings.Routers = maps.Clone(w.Settings.Routers)
		delete(w.Settings.Routers, act.Arg)
	}
	a.change("resetting the assumptions", w)
	a.forgetWorkspaceDrafts()
}

func routeReport(p view.Page, _ string) download {
	return download{name: "tare-routing.md", content: report.RoutingMarkdown(p.RoutingNow())}
}
