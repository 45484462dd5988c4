package app

import (
	"slices"
	"strings"

	"tare/app/view"
	"tare/internal/advice/fit"
	"tare/internal/advice/toolfilter"
	"tare/internal/base/phrase"
)

// The actions of Fit's panel.

// applyFit and keepHits are told the tools that were shown. Which those are can
// depend on how far a ranker had come, and must not when the journal is replayed.
func (a *App) applyFit(act Action) {
	p := a.page()
	if p.Drafts[view.BudgetField.Control()].Fault != "" {
		return
	}
	a.change("keeping "+phrase.Count(act.id(), "tool"), p.FittingNow().Keep(p.PlacesIn(act.Value)))
	a.state.Open[view.FitID] = false
	a.reply.Focus = view.AnswerID
}

func (a *App) keepHits(act Action) {
	p := a.page()
	names := toolfilter.Names(p.Fit.Keep)
	for _, place := range p.PlacesIn(act.Value) {
		name := fit.NameOf(p.Sheet, p.Sheet.Rows[place])
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	a.state.Fit.Keep = strings.Join(names, ", ")
	a.state.Open[view.FitID] = true
	a.show(view.Inspect, view.FitID+"-title")
}

func (a *App) tickServer(act Action) {
	level := fit.None
	if act.on() {
		level = fit.Some
	}
	a.markServer(act.id(), level)
}

func (a *App) levelServer(act Action) {
	if level := fit.Level(act.Value); slices.Contains(fit.Choices, level) {
		a.markServer(act.id(), level)
	}
}

func (a *App) markServer(id int, level fit.Level) {
	w := a.history.Present()
	if at := w.Place(id); at >= 0 {
		a.state.Fit.Servers = a.state.Fit.Servers.With(w.Servers[at].Name, level)
	}
}

func (a *App) tickTool(act Action) {
	p, tick := a.page(), fit.StruckOut
	if act.on() {
		tick = fit.TickedOn
	}
	for _, place := range p.PlacesIn(act.Arg) {
		a.state.Fit.Ticks = a.state.Fit.Ticks.With(fit.NameOf(p.Sheet, p.Sheet.Rows[place]), tick)
	}
}

func (a *App) clearTicks(Action) {
	a.state.Fit.Servers, a.state.Fit.Ticks = "", ""
	a.reply.Focus = view.WorkField.Control().ID()
}
