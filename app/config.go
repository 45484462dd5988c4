package app

import (
	"cmp"
	"maps"

	"tare/app/view"
	"tare/internal/answer"
	"tare/internal/config"
)

// addConfigs takes config files beside those that are loaded. One with the name
// of a loaded one takes its place. Tools that came with them keep the attention.
func (a *App) addConfigs(files []*config.File, withTools bool) {
	if len(files) == 0 {
		return
	}
	var earlier []*config.File
	if a.state.Config.Given != nil {
		earlier = a.state.Config.Given.Files
	}
	given := &view.GivenConfig{Files: config.Together(earlier, files...)}
	a.state.Config = view.Config{Given: given, Wrapped: a.state.Config.Wrapped}
	a.state.Open[view.AddID] = len(a.state.Problems[view.AddPlace]) > 0
	if withTools {
		a.show(view.Inspect, cmp.Or(a.reply.Focus, view.AnswerID))
	} else {
		a.show(view.Inspect, view.ConfigID+"-title")
	}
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
		a.state.Config.Wrapped = nil // the page asks for a config on behalf of these alone
	}
	a.setWrapped(true, names...)
	a.show(view.Inspect, view.ConfigID+"-title")
}

func (a *App) setWrapped(on bool, servers ...string) {
	choices := answer.WrapChoices{}
	maps.Copy(choices, a.state.Config.Choices())
	for _, name := range servers {
		choices[name] = on
	}
	a.state.Config.Wrapped = &choices
}
