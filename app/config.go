package app

import (
	"maps"
	"slices"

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
	a.state.Config = view.Config{Given: &given}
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
	given := view.GivenConfig{Files: slices.Clone(a.state.Config.Given.Files), Wrapped: map[string]bool{}}
	maps.Copy(given.Wrapped, a.state.Config.Given.Wrapped)
	given.Wrapped[w.Servers[at].Name] = act.on()
	a.state.Config.Given = &given
}
