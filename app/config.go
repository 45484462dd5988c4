package app

import (
	"maps"

	"tare/app/view"
	"tare/internal/config"
)

// addConfigs takes config files beside those that are loaded. One with the name
// of a loaded one takes its place.
func (a *App) addConfigs(files []*config.File) {
	if len(files) == 0 {
		return
	}
	given := view.GivenConfig{}
	if a.state.Config.Given != nil {
		given = *a.state.Config.Given
	}
	given.Files = config.Together(given.Files, files...)
	toWrap := a.state.Config.ToWrap
	a.state.Config = view.Config{Given: &given}
	a.setWrapped(true, toWrap...)
	a.state.Open[view.AddID] = len(a.state.Problems[view.AddPlace]) > 0
	a.show(view.Inspect, view.ConfigID+"-title")
}

func (a *App) forgetConfig(Action) {
	a.state.Config = view.Config{}
	delete(a.state.Problems, view.ConfigPlace)
}

func (a *App) wrap(act Action) {
	w := a.history.Present()
	at := w.Place(act.id())
	if at < 0 || a.state.Config.Given == nil {
		return
	}
	a.setWrapped(act.on(), w.Servers[at].Name)
}

func (a *App) wrapAll(Action) {
	p := a.page()
	var names []string
	for at, saving := range p.SavingsNow() {
		if saving.Lossless > 0 {
			names = append(names, p.Workspace.Servers[at].Name)
		}
	}
	if a.state.Config.Given == nil {
		a.state.Config.ToWrap = names
	} else {
		a.setWrapped(true, names...)
	}
	a.show(view.Inspect, view.ConfigID+"-title")
}

func (a *App) setWrapped(on bool, servers ...string) {
	given := view.GivenConfig{Files: a.state.Config.Given.Files, Wrapped: map[string]bool{}}
	maps.Copy(given.Wrapped, a.state.Config.Given.Wrapped)
	for _, name := range servers {
		given.Wrapped[name] = on
	}
	a.state.Config.Given = &given
}
