package app

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"tare/app/action"
	"tare/app/ui"
	"tare/app/view"
	"tare/internal/advice/routers"
	"tare/internal/base/display"
	"tare/internal/base/phrase"
	"tare/internal/workspace"
)

// Text takes effect as it is typed, so that nothing waits for the field to lose
// the focus. While it has a fault, the value from before the typing holds.

// draft records the text in a control and has set read it. The current value is
// given as the text that would set it.
func (a *App) draft(control ui.Control, text, current string, set func(text string) error) {
	d := a.state.Drafts[control]
	if !d.IsBeingTyped {
		d.Before = current
	}
	d.Text, d.Fault, d.IsBeingTyped = text, "", true
	if err := set(text); err != nil {
		d.Fault = phrase.Sentence(err.Error())
		_ = set(d.Before) // if that has become a fault too, the last good value stays
	}
	a.state.Drafts[control] = d
}

// settleDrafts ends the typing in every field but that of an action. Their values are
// then those that a later fault falls back on.
func (a *App) settleDrafts(act Action) {
	for control, d := range a.state.Drafts {
		if control != (ui.Control{Name: act.Name, Arg: act.Arg}) {
			d.IsBeingTyped = false
			a.state.Drafts[control] = d
		}
	}
}

// forgetFaults drops faulty text when its field may leave the page, so that no
// fault stands unseen.
func (a *App) forgetFaults() {
	maps.DeleteFunc(a.state.Drafts, func(_ ui.Control, d ui.Draft) bool { return d.Fault != "" })
}

// forgetWorkspaceDrafts lets the fields show a workspace that was not typed.
func (a *App) forgetWorkspaceDrafts() {
	maps.DeleteFunc(a.state.Drafts, func(c ui.Control, _ ui.Draft) bool { return c.Name != action.Type })
}

func (a *App) set(act Action) {
	current := a.history.Present().Settings.Texts()[act.Arg]
	switch act.Arg {
	case workspace.ModelKey, workspace.APIKey, workspace.RuntimeKey, workspace.ClientKey, workspace.ConfigForKey,
		workspace.SearchKey(a.history.Present().Settings.Client):
		a.choose(act.Arg, act.Value)
	default:
		a.draft(view.Setting(act.Arg), act.Value, current, func(text string) error {
			return a.edit(act.Arg, text)
		})
	}
}

func (a *App) edit(key workspace.Key, text string) error {
	w := a.history.Present()
	next, err := w.Settings.With(key, text)
	if err == nil && !maps.Equal(next.Texts(), w.Settings.Texts()) {
		w.Settings = next
		a.history.Edit(key, "editing a setting", w)
	}
	return err
}

// choose sets the model, the API, the client, or whose config to write.
func (a *App) choose(key workspace.Key, id string) {
	w := a.history.Present()
	settings, _ := w.Settings.With(key, id) // any text is an id
	label := "choosing the " + key
	switch key {
	case workspace.ModelKey:
		settings = w.Settings.WithModel(id)
	case workspace.ClientKey:
		settings.ConfigFor = ""
	case workspace.ConfigForKey:
		label = "choosing whose config it is"
	}
	if _, err := settings.Setup(a.host.Tokens); err != nil {
		return
	}
	a.history.Edit(key, label, w.WithSettings(settings))
	a.forgetFaults()
}

func (a *App) rename(act Action) {
	w := a.history.Present()
	at := w.Place(act.id())
	if at < 0 {
		return
	}
	a.draft(view.NameControl(act.id()), act.Value, w.Servers[at].Name, func(name string) error {
		return a.setName(act.id(), name)
	})
	if w.Servers[at].MadeUp {
		a.state.Open[view.NamingID(act.id())] = true
	}
}

func (a *App) setName(id int, name string) error {
	w := a.history.Present()
	next, err := w.Rename(id, name)
	if err == nil && w.Servers[w.Place(id)].Name != strings.TrimSpace(name) {
		a.history.Edit(view.NameControl(id).ID(), "renaming a server", next)
	}
	return err
}

// keepName confirms a server's name, and so ends the question about it.
func (a *App) keepName(act Action) {
	w, control := a.history.Present(), view.NameControl(act.id())
	at := w.Place(act.id())
	if at < 0 || a.state.Drafts[control].Fault != "" {
		return
	}
	if s := w.Servers[at]; s.MadeUp {
		next, _ := w.Rename(s.ID, s.Name) // it is the name that it has
		a.change("keeping a server's name", next)
	}
	delete(a.state.Drafts, control)
	delete(a.state.Open, view.NamingID(act.id()))
	a.say("The server is named " + display.Name(w.Servers[at].Name) + ".")
}

// retryNames gives a server the name that was typed for it, once no other
// server has that name any more.
func (a *App) retryNames() {
	var waiting []int
	for control, d := range a.state.Drafts {
		if control.Name == action.Rename && d.Fault != "" {
			id, _ := strconv.Atoi(control.Arg)
			waiting = append(waiting, id)
		}
	}
	slices.Sort(waiting)
	for _, id := range waiting {
		control := view.NameControl(id)
		d := a.state.Drafts[control]
		if a.history.Present().Place(id) >= 0 && a.setName(id, d.Text) == nil {
			d.Fault = ""
			a.state.Drafts[control] = d
		}
	}
}

func (a *App) typeInto(act Action) {
	s, text := &a.state, act.Value
	switch field := view.Field(act.Arg); field {
	case view.FilterField:
		s.Filter = text
		delete(s.Pages, view.ToolsID)
	case view.PeriodField:
		s.Logs.Days, _ = strconv.Atoi(text) // 0 stands for all
	case view.ProjectField:
		s.Logs.Project = text
	case view.LoggedByField:
		s.Logs.Client = text
	case view.ConversationField:
		s.Conversation = text
	case view.WorkField:
		s.Fit.Work = text
	case view.KeepField:
		s.Fit.Keep = text
	case view.NoDestructiveField:
		s.Fit.NoDestructive = act.on()
	case view.IncludeOffField:
		s.Fit.IncludeOff = act.on()
	case view.TrimFirstField:
		s.Fit.Trim = act.on()
	case view.RequestField:
		s.Request = text
	case view.RequestsField:
		s.Requests = text
		delete(s.Problems, view.RequestsPlace)
	case view.BudgetField:
		a.typeWhole(field, text, &s.Fit.Budget, 0, workspace.MostTokens)
	case view.TopKField:
		a.typeWhole(field, text, &s.TopK, 1, ui.PageRows)
	case view.ResultCallsField:
		a.typeWhole(field, text, &s.ResultCalls, 0, view.MostResultCalls)
	}
}

// typeWhole reads a whole number; blank text gives the default back.
func (a *App) typeWhole(field view.Field, text string, value *routers.Optional[int], least, most int) {
	current := ""
	if value.Set {
		current = strconv.Itoa(value.Value)
	}
	a.draft(field.Control(), text, current, func(text string) error {
		if strings.TrimSpace(text) == "" {
			*value = routers.Optional[int]{}
			return nil
		}
		n, err := workspace.ParseWhole(text, least, most)
		if err == nil {
			*value = routers.Some(n)
		}
		return err
	})
}
