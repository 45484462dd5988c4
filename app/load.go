package app

import (
	"bytes"
	"errors"
	"strings"

	"tare/app/action"
	"tare/app/view"
	"tare/internal/config"
	"tare/internal/intake/catalog"
	"tare/internal/intake/input"
	"tare/internal/intake/paste"
	"tare/internal/retrieval/bert"
	"tare/internal/retrieval/keywords"
	"tare/internal/workspace"
)

// load takes the inputs that were given together at a place.
func (a *App) load(place view.Place, inputs []input.Input) {
	if len(inputs) > 1 && place.HoldsOneText() {
		place = view.AddPlace // the drop was meant for the page
	}
	delete(a.state.Problems, place)
	sorted := sortAt(place, a.loadProject(place, inputs))
	sources, copies, full := a.decodeWithinRoom(place, sorted.Texts)
	a.loadTexts(place, sources)
	a.record(Action{Name: action.Load, Arg: string(place), Inputs: copies})
	if full != nil {
		a.refuseFile(place, "", full)
	}
	a.loadModels(place, sorted.Models)
	a.loadRankers(place, sorted.Rankers)
	if len(sorted.Logs) > 0 {
		a.loadStartOfLog(sorted.Latest)
		a.loadLogs(sorted.Logs)
	}
}

// sortAt tells inputs apart, and lets the place settle what is in doubt. The
// result has no InFolders.
func sortAt(place view.Place, inputs []input.Input) input.Sorted {
	pasted := len(inputs) == 1 && inputs[0].Name == ""
	s := input.Sort(inputs)
	switch {
	case place == view.ResultPlace && pasted && len(s.Logs) == 0:
		return input.Sorted{Texts: inputs} // a tool's result may well be a template
	case place == view.ModelPlace && len(s.Models) == 0 && len(s.Rankers) == 0:
		return input.Sorted{Models: []input.Model{{Others: inputs[:min(len(inputs), 1)]}}}
	case place == view.RankerPlace && len(s.Rankers) == 0 && len(inputs) > 0:
		return input.Sorted{Rankers: []input.RankerFile{{Input: inputs[0], File: bert.NoFile}}}
	case place == view.ModelPlace, place == view.RankerPlace:
		s.Texts, s.Logs = nil, nil // all of a model's files were picked
	case len(s.Logs) > 0 || place == view.LogsPlace:
		s = s.AmongLogs()
	default:
		s.Texts = append(s.Texts, s.InFolders...)
	}
	s.InFolders = nil
	return s
}

// record adds an action to the journal, in place of the one at hand.
func (a *App) record(act Action) { a.reply.Journal = append(a.reply.Journal, act) }

// decodeWithinRoom is decode, unless the texts are too much beside what is loaded.
func (a *App) decodeWithinRoom(place view.Place, texts []input.Input) ([]*workspace.Source, []input.Input, error) {
	var held workspace.Workspace
	if !place.HoldsOneText() {
		held = a.history.Present()
	}
	var size int64
	for _, in := range texts {
		if in.Size <= paste.MaxBytes { // a larger one is refused by itself
			size += in.Size
		}
	}
	if err := held.RoomForBytes(size); err != nil {
		return nil, nil, err
	}
	sources, copies := a.decode(place, texts)
	if err := held.RoomFor(sources...); err != nil {
		return nil, nil, err
	}
	return sources, copies, nil
}

// decode reads texts whole. The copies are for the journal, since a file may
// have changed by the time that a new worker needs it.
func (a *App) decode(place view.Place, texts []input.Input) (sources []*workspace.Source, copies []input.Input) {
	for _, in := range texts {
		data, err := in.Bytes()
		text := ""
		if err == nil {
			text, err = paste.Decode(data)
		}
		if err != nil {
			a.refuse(place, view.Problem{File: in.Name, Err: err})
			continue
		}
		sources = append(sources, &workspace.Source{File: in.Name, Text: text})
		copies = append(copies, input.Input{Name: in.Name, Size: in.Size, Data: bytes.NewReader(data)})
	}
	return sources, copies
}

func (a *App) refuse(place view.Place, problem view.Problem) {
	a.state.Problems[place] = append(a.state.Problems[place], problem)
	a.reply.Refused = !problem.IsWithheld
	if place == view.AddPlace {
		a.state.Open[view.AddID] = true
	}
}

// refuseFile refuses a file that is too large for the journal, which gets the
// message instead. It leads the user there.
func (a *App) refuseFile(place view.Place, name string, err error) {
	act := Action{Name: action.Refuse, Arg: string(place), Value: name + nameEnd + err.Error()}
	a.restoreRefusal(act)
	a.record(act)
	if place == view.AddPlace {
		a.reply.Focus = view.BoxID
	}
}

// forgetProblems ends the messages at a place, when a second try comes by another.
func (a *App) forgetProblems(place view.Place) {
	if len(a.state.Problems[place]) > 0 {
		act := Action{Name: action.Dismiss, Arg: string(place)}
		a.dismiss(act)
		a.record(act)
	}
}

// nameEnd is a character that no file's name has.
const nameEnd = "\x00"

func (a *App) restoreRefusal(act Action) {
	name, cause, _ := strings.Cut(act.Value, nameEnd)
	a.refuse(view.Place(act.Arg), view.Problem{File: name, Err: errors.New(cause)})
}

func (a *App) loadTexts(place view.Place, sources []*workspace.Source) {
	var files []workspace.File
	var configs []*config.File
	for _, source := range sources {
		content, err := a.read(place, source)
		switch {
		case err != nil:
			isWithheld := source.File == "" && config.Resembles(source.Text)
			a.refuse(place, view.Problem{File: source.File, Err: err, Source: source, IsWithheld: isWithheld})
		case content.Config != nil:
			configs = append(configs, content.Config)
		case content.Tools.Source != nil:
			files = append(files, content.Tools)
		}
	}
	err := a.addFiles(place, files)
	if err != nil {
		a.refuse(place, view.Problem{File: files[len(files)-1].Source.File, Err: err})
	}
	a.addConfigs(configs, err == nil && len(files) > 0 && a.hasServers())
}

// read tells what a text holds. The content is empty if the place has taken the
// text as its own.
func (a *App) read(place view.Place, source *workspace.Source) (input.Content, error) {
	isOwn := place.HoldsOneText() && !workspace.IsSaved(source.Text)
	switch {
	case isOwn && place == view.ResultPlace:
		return input.Content{}, a.weigh(source)
	case isOwn && place == view.SearchPlace:
		return input.Content{}, a.fillFromSearch(source)
	case isOwn:
		a.state.Requests = source.Text
		return input.Content{}, nil
	}
	content, err := input.Read(source.File, source.Text)
	refusal, isRefusal := errors.AsType[*catalog.Refusal](err)
	switch {
	case isRefusal && refusal.Kind == catalog.CallResult && a.state.Tab == view.Trim:
		return input.Content{}, a.weigh(source)
	case isRefusal && refusal.Kind == catalog.Empty && source.File == "" && a.hasServers():
		// A paste is counted at once, so Count finds the box empty.
		a.state.Open[view.AddID] = false
		a.show(view.Inspect, view.AnswerID)
		a.announced = ""
		return input.Content{}, nil
	case err != nil && keywords.IsListFor(source.Text, a.history.Present().Catalog()):
		a.state.Requests = source.Text
		a.state.Open[view.AddID] = false
		a.show(view.Route, view.RequestsID+"-title")
		return input.Content{}, nil
	}
	return content, err
}
