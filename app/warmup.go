package app

import (
	"runtime"

	"tare/app/action"
	"tare/app/task"
	"tare/internal/measure"
	"tare/internal/model"
	"tare/internal/workspace"
)

// A browser compiles each function of the engine when it is first called, and
// optimises it only once it has run for a while. The warm-up has it do both
// while the blank page waits, and not after the user's first paste. It is a
// side figure that no view shows, so any action comes before it.

// warmUpFigure has no value.
type warmUpFigure = task.Figure[warmUpKey, struct{}]

// warmUpKey has the model, since each is counted by code of its own.
type warmUpKey struct {
	host  *Host
	model model.Model
}

// warmUp draws the fictional catalog on a page that nobody sees, and then reads
// and counts it until that code is worth optimising.
func warmUp(key warmUpKey, pause func()) struct{} {
	unseen := New(Host{Tokens: key.host.Tokens, Today: key.host.Today})
	reply := unseen.Update(Action{Name: action.Fictional})
	for reply.More {
		pause()
		reply = unseen.Update(Action{Name: action.Step})
	}
	const rounds = 60
	setup := measure.Setup{Tokens: key.host.Tokens, Model: key.model}
	for range rounds {
		file, _ := workspace.Read("", fictionalCatalog) // it has just been loaded
		if setup.Measure(file.Servers, pause).Failure != nil {
			break
		}
	}
	// Memory that has been used once is far cheaper to a browser than fresh pages.
	runtime.GC()
	return struct{}{}
}

// keepWarmingUp asks for the warm-up until a list is loaded.
func (a *App) keepWarmingUp() {
	if a.hasServers() {
		a.warmUp = nil
	}
	if a.warmUp != nil {
		a.warmUp.Get(&a.tasks, warmUpKey{host: &a.host, model: a.cost().Sheet.Model})
	}
}
