package app

import (
	"slices"
	"strconv"

	"tare/app/action"
	"tare/app/view"
	"tare/internal/advice/trim"
	"tare/internal/workspace"
)

// handlers carry out the actions that the journal holds as they are.
var handlers = map[action.Name]func(*App, Action){
	action.RestoreSnapshot: (*App).restoreSnapshot,
	action.RestoreLogs:     (*App).restoreLogs,
	action.ForgetLogs:      (*App).forgetLogs,
	action.PairServer:      (*App).pairServer,
	action.Fictional:       (*App).loadFictional,
	action.Settle:          (*App).settle,
	action.Rejoin:          (*App).rejoin,
	action.Rename:          (*App).rename,
	action.KeepName:        (*App).keepName,
	action.Remove:          (*App).remove,
	action.SwitchTool:      (*App).switchTool,
	action.SwitchServer:    (*App).switchServer,
	action.SwitchGroup:     (*App).switchGroup,
	action.SwitchOffUnused: (*App).switchOffUnused,

	action.SwitchItem:           (*App).switchItem,
	action.ShowItem:             (*App).showItem,
	action.SwitchOffUnusedItems: (*App).switchOffUnusedItems,
	action.RestoreItems:         (*App).restoreItems,
	action.ApplyFit:             (*App).applyFit,
	action.TrimServer:           (*App).trim,
	action.TakeTrim:             (*App).takeTrim,
	action.TrimAll:              (*App).trimAll,
	action.Hold:                 (*App).hold,
	action.ForgetAbsent:         (*App).forgetAbsent,
	action.ForgetConfig:         (*App).forgetConfig,
	action.MarkSaved:            (*App).markSaved,
	action.Set:                  (*App).set,
	action.ResetRoute:           (*App).resetRoute,
	action.Undo:                 (*App).undo,
	action.Redo:                 (*App).redo,

	action.Go:            (*App).goTo,
	action.Type:          (*App).typeInto,
	action.Leave:         func(*App, Action) {}, // like any other action, it settles what was typed
	action.Disclose:      (*App).disclose,
	action.Reveal:        (*App).reveal,
	action.Turn:          (*App).turn,
	action.Dismiss:       (*App).dismiss,
	action.CloseChanges:  (*App).closeChanges,
	action.Zoom:          (*App).zoom,
	action.Sort:          (*App).sort,
	action.OpenTool:      (*App).openTool,
	action.ShowTool:      (*App).showTool,
	action.KeepHits:      (*App).keepHits,
	action.TickServer:    (*App).tickServer,
	action.LevelServer:   (*App).levelServer,
	action.TickTool:      (*App).tickTool,
	action.ClearTicks:    (*App).clearTicks,
	action.TickTarget:    (*App).tickTarget,
	action.AcceptFinding: (*App).acceptFinding,
	action.TickTrim:      (*App).tickTrim,
	action.Apply:         (*App).startWayBack,
	action.Weigh:         (*App).weighOffered,

	action.Refuse:        (*App).restoreRefusal,
	action.RestoreModel:  (*App).restoreModel,
	action.DiscardModel:  (*App).discardModel,
	action.KeepModel:     (*App).keepModel,
	action.RestoreRanker: (*App).restoreRanker,
	action.DiscardRanker: (*App).discardRanker,
	action.ChooseRanker:  (*App).chooseRanker,
	action.RemoveRanker:  (*App).removeRanker,
	action.StopRanker:    (*App).stopRanker,
	action.ScoreList:     (*App).scoreList,

	action.Enter:        (*App).enter,
	action.Compare:      (*App).compare,
	action.ClearAll:     (*App).clearAll,
	action.FillExample:  (*App).fillExample,
	action.FillMeasured: (*App).fillMeasured,
	action.FillScanned:  (*App).fillScanned,
	action.FillRouter:   (*App).fillRouter,
}

func (a *App) apply(act Action) {
	a.settleDrafts(act)
	a.closeStalePlan(act)
	switch {
	case handed[act.Name] != nil:
		a.takeHanded(act, handed[act.Name])
	case act.Name == action.Load:
		a.load(view.Place(act.Arg), act.Inputs)
	case handlers[act.Name] != nil:
		handlers[act.Name](a, act)
		a.reply.Journal = []Action{act}
	case savers[act.Name] != nil:
		a.save(act)
	}
	a.followNotes()
	a.retryNames()
}

// id reads an action's argument as a number.
func (act Action) id() int {
	id, _ := strconv.Atoi(act.Arg)
	return id
}

// on reads an action's value as that of a checkbox.
func (act Action) on() bool { return act.Value == "true" }

// change makes a workspace the present one, as a step that can be undone. The
// label completes "Undo …".
func (a *App) change(label string, next workspace.Workspace) {
	a.history.Change(label, next)
	a.state.PutAside = nil
	delete(a.state.Problems, view.SavePlace)
}

func (a *App) undo(Action) {
	label, _ := a.history.Labels()
	if label != "" {
		a.history.Undo()
		a.afterTravel("Undone: " + label + ".")
	}
}

func (a *App) redo(Action) {
	_, label := a.history.Labels()
	if label != "" {
		a.history.Redo()
		a.afterTravel("Redone: " + label + ".")
	}
}

func (a *App) afterTravel(said string) {
	a.forgetWorkspaceDrafts()
	a.state.PutAside = nil
	a.say(said)
}

func (a *App) goTo(act Action) {
	tab := view.Tab(act.Arg)
	if !slices.Contains(view.Tabs, tab) {
		tab = view.Inspect
	}
	a.show(tab, act.Value)
}

// show opens a tab, and moves the focus to an element unless its id is empty.
func (a *App) show(tab view.Tab, focus string) {
	if tab != a.state.Tab {
		a.forgetFaults()
	}
	a.state.Tab, a.reply.Focus = tab, focus
}

func (a *App) disclose(act Action) {
	a.state.Open[act.Arg] = act.on()
	switch {
	case act.Arg == view.AddID && act.on():
		a.reply.Focus = view.BoxID
	case act.Arg == view.AddID:
		delete(a.state.Problems, view.AddPlace)
	case act.Arg == view.FitID && act.on():
		a.reply.Focus = view.WorkField.Control().ID()
	case act.Arg == view.ApplyID:
		a.reply.Focus = view.ApplyButtonID
	case !act.on():
		a.forgetFaults()
	}
}

func (a *App) reveal(act Action) {
	a.state.Open[act.Arg] = true
	a.show(view.Inspect, act.Value)
}

func (a *App) turn(act Action) {
	a.state.Pages[act.Arg], _ = strconv.Atoi(act.Value)
	a.reply.Focus = act.Arg + "-title"
}

func (a *App) dismiss(act Action) {
	delete(a.state.Problems, view.Place(act.Arg))
	a.state.PutAside = nil
}

func (a *App) tickTrim(act Action) {
	for i, change := range trim.Changes {
		if change.ID == act.Arg {
			a.state.Trims = a.state.Trims.With(i, act.on())
		}
	}
}
