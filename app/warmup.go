package app

import (
	"tare/app/action"
	"tare/app/task"
	"tare/internal/workspace"
)

// A browser compiles each function of the engine when it is first called, and
// optimises it only once it has run for a while. The warm-up has it do both
// while the blank page waits, and not after the user's first paste. It is a
// side figure that no view shows, so any action comes before it.

// warmUpFigure is keyed by the page's host. It has no value.
type warmUpFigure = task.Figure[*Host, struct{}]

// warmUp draws the fictional catalog on a page that nobody sees, and then reads
// and counts it until that code is worth optimising.
func warmUp(host *Host, pause func()) struct{} {
	unseen := New(Host{Tokens: host.Tokens, Today: host.Today})
	reply := unseen.Update(Action{Name: action.Fictional})
	for reply.More {
		pause()
		reply = unseen.Update(Action{Name: action.Step})
	}
	const rounds = 60
	setup := unseen.cost().Sheet.Setup
	for range rounds {
		pause()
		file, _ := workspace.Read("", fictionalCatalog) // it has just been loaded
		setup.Measure(file.Servers, nil)
	}
	return struct{}{}
}

// keepWarmingUp asks for the warm-up until it is done or a list is loaded.
func (a *App) keepWarmingUp() {
	if a.warmUp == nil {
		return
	}
	if a.hasServers() || a.warmUp.Get(&a.tasks, &a.host).Fresh {
		a.warmUp = nil
	}
}
