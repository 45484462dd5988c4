package app

import (
	"errors"
	"slices"
	"strconv"

	"tare/app/action"
	"tare/app/view"
	"tare/internal/base/display"
	"tare/internal/base/phrase"
	"tare/internal/intake/input"
	"tare/internal/model"
	"tare/internal/workspace"
)

// Loading a local model from its own files.

// mostModels is how many are read at a time. Each can take seconds, and tens of
// megabytes.
const mostModels = 4

func (a *App) loadModels(place view.Place, models []input.Model) {
	if len(models) > mostModels {
		a.refuseFile(place, "", errors.New("these are "+phrase.Count(len(models), "model")+"; choose the one that you use"))
		return
	}
	if len(models) > 0 {
		a.forgetProblems(view.ModelPlace)
	}
	for _, given := range models {
		added := a.addModel(given)
		if len(added.used) > 0 {
			first := strconv.FormatBool(given.Vocabulary != nil)
			a.record(Action{Name: action.RestoreModel, Value: first, Inputs: added.used})
		}
		for _, problem := range added.problems {
			a.refuseFile(place, problem.File, problem.Err)
		}
	}
}

func (a *App) restoreModel(act Action) {
	given := input.Model{Others: act.Inputs}
	if act.on() {
		given = input.Model{Vocabulary: &act.Inputs[0], Others: act.Inputs[1:]}
	}
	a.addModel(given) // its problems are in the journal too
}

// addition is files being added to a model's.
type addition struct {
	files view.ModelFiles
	// used has the leading bytes that were read of each file that was taken.
	used     []input.Input
	problems []view.Problem
}

// add reports whether the file was taken.
func (d *addition) add(in input.Input) bool {
	parts, err := d.files.Parts.Add(in.Name, in.Data, in.Size)
	if err != nil {
		d.problems = append(d.problems, view.Problem{File: in.Name, Err: err})
		return false
	}
	name := "the pasted template"
	if in.Name != "" {
		name = display.Name(in.Base())
	}
	d.files.Parts = parts
	d.files.Names = slices.DeleteFunc(slices.Clone(d.files.Names), func(other string) bool { return other == name })
	d.files.Names = append(d.files.Names, name)
	in.Size = parts.Used()
	d.used = append(d.used, in)
	return true
}

// addModel adds files to those that they belong with, and chooses the model once
// they make one.
func (a *App) addModel(given input.Model) addition {
	d := addition{files: a.filesToJoin(given)}
	// withoutTemplate is what waits if the template turns out to be unusable.
	withoutTemplate := a.state.Local.Waiting
	if given.Vocabulary != nil {
		if !d.add(*given.Vocabulary) {
			return d
		}
		d.files.HasVocabulary = true
		withoutTemplate = d.files
	}
	for _, in := range given.Others {
		d.add(in)
	}
	if len(d.used) == 0 {
		return d
	}
	if d.files.HasVocabulary && d.files.Parts.Missing() != "" && a.isAmended() {
		return a.takeTemplateBack(given)
	}
	if missing := d.files.Parts.Missing(); missing != "" {
		a.state.Local.Waiting = d.files
		a.reply.Focus = view.ModelID
		return d
	}
	m, err := d.files.Parts.Model()
	if err != nil {
		a.state.Local.Waiting = withoutTemplate
		problem := view.Problem{Err: err}
		if len(d.used) == 1 && given.Vocabulary == nil {
			problem.File = d.used[0].Name
		}
		d.problems = append(d.problems, problem)
		return d
	}
	amended := view.Amended{}
	if given.Vocabulary == nil && len(a.state.Local.Waiting.Names) == 0 {
		amended = a.amendment(m, given)
	}
	a.chooseModel(m, d.files, amended)
	return d
}

// amendment records that files without a vocabulary turn the chosen model into another.
func (a *App) amendment(m model.Model, given input.Model) view.Amended {
	amended := view.Amended{Model: m.Family, Before: a.chosenModel()}
	if a.isAmended() { // a config and a template can come one by one
		amended.Before, amended.Files = a.state.Local.Amended.Before, a.state.Local.Amended.Files
	}
	alone := addition{files: amended.Files}
	for _, in := range given.Others {
		alone.add(in)
	}
	amended.Files = alone.files
	return amended
}

func (a *App) isAmended() bool { return a.state.Local.Amended.Model == a.chosenModel().Family }

func (a *App) chosenModel() model.Model {
	setup, _ := a.history.Present().Settings.Setup(a.host.Tokens) // settings are checked as they come in
	return setup.Model
}

// takeTemplateBack restores the chosen model, and gives the template that it got to a
// vocabulary which lacks one.
func (a *App) takeTemplateBack(given input.Model) addition {
	local := &a.state.Local
	amended := local.Amended
	local.Amended, local.Waiting = view.Amended{}, amended.Files
	w := a.history.Present()
	w.Settings = w.Settings.WithModelFile(amended.Before)
	a.change("giving "+amended.Before.Name+" its own template back", w)
	return a.addModel(given)
}

// filesToJoin returns the waiting files, unless a second vocabulary starts another
// model. With none waiting, a template alone is for the chosen model.
func (a *App) filesToJoin(given input.Model) view.ModelFiles {
	waiting := a.state.Local.Waiting
	switch {
	case given.Vocabulary != nil && waiting.HasVocabulary:
		return view.ModelFiles{}
	case given.Vocabulary != nil || len(waiting.Names) > 0:
		return waiting
	}
	return a.state.Local.Loaded[a.chosenModel().Family]
}

func (a *App) chooseModel(m model.Model, files view.ModelFiles, amended view.Amended) {
	local := &a.state.Local
	if local.Loaded == nil {
		local.Loaded = map[*model.Family]view.ModelFiles{}
	}
	local.Loaded[m.Family], local.Waiting, local.Amended = files, view.ModelFiles{}, amended

	label := "loading " + m.Name
	if amended.Model != nil {
		label = "adding " + files.Names[len(files.Names)-1] + " to " + m.Name
	}
	w := a.history.Present()
	if saved := w.Settings.SavedWith; saved.Print != "" && saved.Is(m) {
		local.Amended = view.Amended{} // it is the template that the workspace asked for
	}
	w.Settings = w.Settings.WithModelFile(m)
	a.change(label, w)
	a.forgetFaults()
	a.say(m.Name + " is loaded and chosen as the model.")
}

func (a *App) discardModel(Action) {
	a.state.Local.Waiting = view.ModelFiles{}
	delete(a.state.Problems, view.ModelPlace)
}

func (a *App) keepModel(Action) {
	a.state.Local.Amended = view.Amended{}
	if w := a.history.Present(); w.Settings.SavedWith.Name != "" {
		w.Settings.SavedWith = workspace.SavedModel{}
		a.change("keeping "+a.chosenModel().Name, w)
	}
	a.reply.Focus = view.Setting(workspace.ModelKey).ID()
}
