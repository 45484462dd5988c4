package app

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"tare/app/action"
	"tare/app/view"
	"tare/internal/base/display"
	"tare/internal/base/jsontree"
	"tare/internal/intake/input"
	"tare/internal/intake/paste"
	"tare/internal/start"
	"tare/internal/start/collect"
)

// loadProject takes memory files and skills from among some inputs, and returns the others.
// Of a folder that has any, the others are only its logs.
func (a *App) loadProject(place view.Place, inputs []input.Input) []input.Input {
	if place != view.AddPlace || !slices.ContainsFunc(inputs, func(in input.Input) bool { return collect.IsOwn(in.Name) }) {
		return inputs
	}
	var files []collect.File
	var others []input.Input
	for _, in := range inputs {
		isProjects := collect.IsOwn(in.Name) || strings.Contains(in.Name, "/")
		if isProjects {
			files = append(files, collect.File{Path: in.Name, Size: in.Size, Read: in.Bytes})
		}
		if !isProjects || isLog(in) {
			others = append(others, in)
		}
	}
	set := collect.FromFiles(files, a.history.Present().Settings.Client, a.host.Tokens)
	if set == nil {
		a.refuseFile(place, "", errors.New("no client would send any of these files from where they stand; "+
			"drop the project's own folder"))
		return others
	}
	a.takeItems(set)
	return others
}

func isLog(in input.Input) bool {
	if !strings.HasSuffix(in.Name, ".jsonl") {
		return false
	}
	head, err := in.Head()
	return err == nil && input.KindOf(in.Name, head) == input.Log
}

// loadStartOfLog takes what the latest log records of its start, unless that is known
// already, or the page is counting for something else.
func (a *App) loadStartOfLog(latest *input.Input) {
	w := a.history.Present()
	if w.Start != nil || latest == nil {
		return
	}
	set, tools := collect.FromLog(latest.Reader(), a.host.Tokens)
	isUnchosen := w.IsEmpty() && w.Settings.Client == ""
	if set == nil || !isUnchosen && set.Client != w.Settings.Client {
		return
	}
	if tools != "" && w.IsEmpty() {
		a.load(view.AddPlace, []input.Input{textInput("logged tools.json", tools)})
	}
	a.takeItems(set)
}

func (a *App) takeItems(set *start.Set) {
	act := Action{Name: action.RestoreItems, Value: set.Save(true).JSON()}
	a.restoreItems(act)
	a.record(act)
}

func (a *App) restoreItems(act Action) {
	saved, _ := jsontree.Parse(act.Value, paste.MaxDepth) // takeItems wrote it
	set, _ := start.Open(&saved)
	a.change("adding memory files and skills", a.history.Present().AddItems(set))
	a.state.Open[view.AddID] = false
	a.show(view.Inspect, view.AnswerID)
}

// itemAt returns the place that an action names, if there is such an item.
func (a *App) itemAt(act Action) (int, bool) {
	at, err := strconv.Atoi(act.Arg)
	return at, err == nil && at >= 0 && at < len(a.cost().Start.Rows)
}

func (a *App) switchItem(act Action) {
	if at, isThere := a.itemAt(act); isThere {
		label := "switching off "
		if act.on() {
			label = "switching on "
		}
		a.change(label+display.Name(a.cost().Start.Rows[at].Name), a.history.Present().SwitchItems(act.on(), true, at))
	}
}

func (a *App) showItem(act Action) {
	if at, isThere := a.itemAt(act); isThere {
		a.state.Filter = ""
		a.state.Open[view.ItemOpen(at)], a.state.Open[view.AllItems(a.cost().Start.Rows[at].Kind)] = true, true
		a.show(view.Inspect, view.ItemID(at))
	}
}

func (a *App) switchOffUnusedItems(Action) {
	if unused := a.cost().UnusedItems(); unused != nil {
		a.change("switching off what is never used", a.history.Present().SwitchItems(false, false, unused...))
	}
	a.reply.Focus = view.AnswerID
}
