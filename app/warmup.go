package app

import (
	"runtime"

	"tare/app/action"
	"tare/app/task"
	"tare/internal/advice/check"
	"tare/internal/advice/trim"
	"tare/internal/measure"
	"tare/internal/model"
	"tare/internal/model/tokens"
	"tare/internal/workspace"
)

// A browser compiles each function of the engine when it is first called, and
// optimises it only once it has run for a while. The warm-up has it do both
// while the blank page waits, and not after the user's first paste. It is a
// side figure that no view shows, so any action comes before it.

// drawUnseen draws the fictional catalog on a page that nobody sees.
func drawUnseen(host *Host, pause func()) struct{} {
	unseen := New(Host{Tokens: host.Tokens, Today: host.Today})
	reply := unseen.Update(Action{Name: action.Fictional})
	for reply.More {
		pause()
		reply = unseen.Update(Action{Name: action.Step})
	}
	return struct{}{}
}

// countKey has the model, since each is counted by code of its own.
type countKey struct {
	tokens *tokens.Set
	model  model.Model
}

// countUnseen reads, counts, checks and trims that catalog until the code is worth optimising.
func countUnseen(key countKey, pause func()) struct{} {
	const rounds = 60
	setup := measure.Setup{Tokens: key.tokens, Model: key.model}
	var sheets []*measure.Sheet
	for range rounds {
		file, _ := workspace.Read("", fictionalCatalog) // it has just been drawn
		sheet := setup.Measure(file.Servers, pause)
		if sheet.Failure != nil {
			break
		}
		sheets = append(sheets, sheet)
	}
	check.Prepare(pause)
	for _, sheet := range sheets { // afterwards, since the total is wanted first
		check.Tools(sheet, pause)
		trim.ByServer(sheet, pause)
	}
	// Memory that has been used once is far cheaper to a browser than fresh pages.
	runtime.GC()
	return struct{}{}
}

// warmUp is two figures without a value.
type warmUp struct {
	drawing  *task.Figure[*Host, struct{}]
	counting *task.Figure[countKey, struct{}]
}

func newWarmUp() *warmUp {
	return &warmUp{drawing: task.Define(drawUnseen), counting: task.Define(countUnseen)}
}

// keepWarmingUp asks for the warm-up until a list is loaded.
func (a *App) keepWarmingUp() {
	if a.hasServers() {
		a.warmUp = nil
	}
	if a.warmUp != nil && a.warmUp.drawing.Get(&a.tasks, &a.host).Fresh {
		a.warmUp.counting.Get(&a.tasks, countKey{tokens: a.host.Tokens, model: a.cost().Sheet.Model})
	}
}
