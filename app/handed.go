package app

import (
	"bytes"

	"tare/app/action"
	"tare/app/view"
	"tare/internal/intake/input"
	"tare/internal/usage"
	"tare/internal/workspace"
)

// What tare open hands over is where the page starts from, so none of it is a step to
// undo, and none moves the focus.

// takeHanded carries out an action that the document holds. The journal gets a copy of its input.
func (a *App) takeHanded(act Action, take func(*App, string) error) {
	var data []byte
	var err error
	if len(act.Inputs) > 0 {
		data, err = act.Inputs[0].Bytes()
	}
	if err == nil {
		err = take(a, string(data))
	}
	if err != nil {
		a.refuseFile(view.AddPlace, "What tare open handed over", err)
		return
	}
	a.record(Action{Name: act.Name, Inputs: []input.Input{{Size: int64(len(data)), Data: bytes.NewReader(data)}}})
}

var handed = map[action.Name]func(*App, string) error{
	action.HandedWorkspace: (*App).takeWorkspace,
	action.HandedEarlier:   (*App).takeEarlier,
	action.HandedTerminal:  func(a *App, _ string) error { a.state.TerminalWaits = true; return nil },
	action.AwaitLogs:       func(a *App, _ string) error { a.state.AwaitsLogs = true; return nil },
	action.HandedLogs:      (*App).takeLateLogs,
}

func openHanded(w workspace.Workspace, text string) (workspace.Workspace, error) {
	file, err := workspace.Read("", text)
	if err == nil {
		w, err = w.Open(file)
	}
	if err == nil {
		w, _, err = w.SettleUnasked() // servers that are alike are all in the config
	}
	return w, err
}

func (a *App) takeWorkspace(text string) error {
	w, err := openHanded(a.history.Present(), text)
	if err != nil {
		return err
	}
	a.history.Amend(w)
	a.followNotes()
	a.markSaved(Action{})
	return nil
}

// takeEarlier shows what the scan has found changed.
func (a *App) takeEarlier(text string) error {
	earlier, err := openHanded(workspace.Workspace{}, text)
	if err == nil {
		a.history.Amend(a.history.Present().ScannedAfter(earlier))
		a.state.Open[view.ChangesID] = true
	}
	return err
}

func (a *App) takeLateLogs(text string) error {
	a.state.AwaitsLogs = false
	if text == "" {
		return nil
	}
	logs, err := openLogs(text)
	if err != nil {
		return err
	}
	joined := map[*usage.Logs]*usage.Logs{} // most steps share their logs
	a.history.Rewrite(func(w workspace.Workspace) workspace.Workspace {
		if joined[w.Usage] == nil {
			both, err := w.Usage.Join(logs)
			if err != nil { // past a limit, what the user gave comes first
				both = w.Usage
			}
			joined[w.Usage] = both
		}
		w.Usage = joined[w.Usage]
		return w
	})
	return nil
}
