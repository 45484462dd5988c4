package app

import (
	"maps"
	"slices"

	"tare/internal/answer"
	"tare/internal/base/phrase"
	"tare/internal/intake/catalog"
	"tare/internal/measure"
)

// meter remembers the measurement of the workspace. Each of its three values is
// replaced only when what it was computed from has changed, so that their
// pointers can be the keys of side figures.
type meter struct {
	// allOn depends on the tools, the servers' names, the model and the client.
	allOn *measure.Sheet
	// sheet depends on allOn and the switches.
	sheet *measure.Sheet
	// cost depends on the whole workspace, which is that of this revision.
	cost     *answer.Cost
	revision int
}

// cost returns the cost of the present workspace.
func (a *App) cost() *answer.Cost {
	m := &a.meter
	if m.cost != nil && m.revision == a.history.Revision() {
		return m.cost
	}
	w := a.history.Present()
	servers := w.Catalog()
	setup, _ := w.Settings.Setup(a.host.Tokens) // settings are checked as they come in

	if m.allOn != nil && !slices.EqualFunc(m.allOn.Servers, servers, sameTools) {
		a.tasks.Clear() // earlier figures name rows that are gone
	}
	if m.allOn == nil || !sameSetup(m.allOn.Setup, setup) || !slices.EqualFunc(m.allOn.Servers, servers, sameList) {
		m.allOn, m.sheet = a.measure(setup, servers), nil
	}
	if m.sheet == nil || !slices.EqualFunc(m.sheet.Servers, servers, sameSwitches) {
		m.sheet = m.allOn.Follow(servers)
	}
	m.cost, m.revision = answer.CostOf(w, m.sheet, a.host.Today), a.history.Revision()
	return m.cost
}

// measure counts servers with every tool on. Tools remember their costs, so it
// counts only what is new.
func (a *App) measure(setup measure.Setup, servers []catalog.Server) *measure.Sheet {
	done, total := 0, catalog.CountTools(servers)
	words := func() string { return phrase.Number(done) + " of " + phrase.Count(total, "tool") }
	return setup.Measure(catalog.AllOn(servers), func() {
		done++
		a.progress(float64(done), float64(total), words)
	})
}

func sameSetup(a, b measure.Setup) bool {
	return a.Model == b.Model && a.Client.ID == b.Client.ID && a.Client.ToolSearch == b.Client.ToolSearch &&
		a.Client.Configured == b.Client.Configured
}

func sameTools(a, b catalog.Server) bool { return slices.Equal(a.Tools, b.Tools) }

func sameSwitches(a, b catalog.Server) bool {
	return slices.Equal(a.Off, b.Off) && slices.Equal(a.Blocked, b.Blocked) && a.Stopped == b.Stopped
}

// sameList compares all of two servers but their switches.
func sameList(a, b catalog.Server) bool {
	return sameTools(a, b) && a.Name == b.Name && a.MadeUp == b.MadeUp && a.Fictional == b.Fictional &&
		a.Partial == b.Partial && a.Instructions == b.Instructions && slices.Equal(a.Warnings, b.Warnings) &&
		maps.Equal(a.Withheld, b.Withheld) && a.HasResources == b.HasResources
}
