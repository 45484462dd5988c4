package app

import (
	"bytes"
	_ "embed"
	"errors"
	"slices"
	"strings"

	"tare/app/action"
	"tare/app/view"
	"tare/internal/catalog"
	"tare/internal/config"
	"tare/internal/input"
	"tare/internal/paste"
	"tare/internal/phrase"
	"tare/internal/trim"
	"tare/internal/workspace"
)

// load takes the inputs that were given together at a place.
func (a *App) load(place view.Place, inputs []input.Input) {
	delete(a.state.Problems, place)
	logs, texts := a.sortOut(place, inputs)
	if len(texts) > 0 {
		sources, copies := a.decode(place, texts)
		a.loadTexts(place, sources)
		a.reply.Journal = append(a.reply.Journal, Action{Name: action.Load, Arg: string(place), Inputs: copies})
	}
	if len(logs) > 0 {
		a.loadLogs(logs)
	}
}

// sortOut divides inputs into logs and texts. What lies in a folder of logs goes
// with them, to be counted as skipped.
func (a *App) sortOut(place view.Place, inputs []input.Input) (logs, texts []input.Input) {
	var inFolders []input.Input
	for _, in := range inputs {
		head, err := in.Head()
		switch {
		case err == nil && input.KindOf(in.Name, head) == input.Log:
			logs = append(logs, in)
		case strings.Contains(in.Name, "/"):
			inFolders = append(inFolders, in)
		default:
			texts = append(texts, in)
		}
	}
	if logs != nil || place == view.LogsPlace {
		return append(logs, inFolders...), texts
	}
	return nil, append(texts, inFolders...)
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
	a.reply.Refused = true
	if place == view.AddPlace {
		a.state.Open[view.AddID] = true
	}
}

func (a *App) loadTexts(place view.Place, sources []*workspace.Source) {
	var files []workspace.File
	var configs []*config.File
	for _, source := range sources {
		content, err := a.read(place, source)
		switch {
		case err != nil:
			a.refuse(place, view.Problem{File: source.File, Err: err, Source: source})
		case content.Config != nil:
			configs = append(configs, content.Config)
		case content.Tools.Source != nil:
			files = append(files, content.Tools)
		}
	}
	if err := a.addFiles(place, files); err != nil {
		a.refuse(place, view.Problem{File: files[len(files)-1].Source.File, Err: err})
	}
	a.addConfigs(configs)
}

// read tells what a text holds. The content is empty if the place has taken the
// text as its own.
func (a *App) read(place view.Place, source *workspace.Source) (input.Content, error) {
	switch place {
	case view.ResultPlace:
		return input.Content{}, a.weigh(source)
	case view.RequestsPlace:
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
		a.announced.Tokens = -1
		return input.Content{}, nil
	}
	return content, err
}

func (a *App) hasServers() bool { return len(a.history.Present().Servers) > 0 }

// addFiles takes tool lists and workspaces as one step.
func (a *App) addFiles(place view.Place, files []workspace.File) error {
	if len(files) == 0 {
		return nil
	}
	for _, f := range files {
		if f.Settings == nil {
			continue
		}
		if _, err := f.Settings.Setup(a.host.Tokens); err != nil {
			return errors.New("this workspace was saved for a model or client that this Tare does not know; " +
				"open it in a newer Tare")
		}
	}
	before := a.history.Present()
	label, next, err := withFiles(before, place, files)
	if err != nil {
		return err
	}
	a.change(label, next)
	if slices.ContainsFunc(files, func(f workspace.File) bool { return f.Settings != nil }) {
		a.forgetWorkspaceDrafts()
	}
	if opensInPlace(place, files) {
		a.state.PutAside = before.Servers
	}
	// The box stays for the next paste, so that the focus can.
	pasted := files[0].Source.File == "" && (len(before.Servers) == 0 || a.state.Open[view.AddID])
	a.state.Open[view.AddID] = pasted || len(a.state.Problems[view.AddPlace]) > 0
	a.attend(before)
	return nil
}

func opensInPlace(place view.Place, files []workspace.File) bool {
	_, server := place.Split()
	return len(files) == 1 && files[0].Settings != nil && server == 0
}

// withFiles returns a workspace with files taken in, and a label for that step.
func withFiles(w workspace.Workspace, place view.Place, files []workspace.File) (string, workspace.Workspace, error) {
	var next workspace.Workspace
	var err error
	kind, server := place.Split()
	switch {
	case kind == view.VersionPlace && w.Place(server) >= 0:
		next, err = w.NewVersion(server, files[0])
		return "loading a new version", next, err
	case kind == view.PagePlace && w.Place(server) >= 0:
		next, err = w.NextPage(server, files[0])
		return "adding a page", next, err
	case opensInPlace(place, files):
		next, err = w.Open(files[0])
		return "opening a workspace", next, err
	}
	lists := 0
	for _, f := range files {
		lists += len(f.Servers)
	}
	next, err = w.Add(files...)
	return "adding " + phrase.Count(lists, "list"), next, err
}

// attend leads the user to what a change of the servers has brought up.
func (a *App) attend(before workspace.Workspace) {
	now := a.history.Present()
	replaced := len(now.Previous) > 0 && (len(before.Previous) == 0 || &now.Previous[0] != &before.Previous[0])
	if replaced {
		a.state.Open[view.ChangesID] = true
	}
	switch {
	case len(now.Waiting) > 0:
		a.reply.Focus = view.QuestionID
	case replaced:
		a.show(view.Inspect, view.ChangesID)
	}
}

//go:embed fictional.json
var fictionalCatalog string

func (a *App) loadFictional(Action) {
	delete(a.state.Problems, view.AddPlace)
	f, err := workspace.Read("fictional.json", fictionalCatalog)
	for i := range f.Servers {
		f.Servers[i].Fictional = true
	}
	if err == nil {
		err = a.addFiles(view.AddPlace, []workspace.File{f})
	}
	if err != nil {
		a.refuse(view.AddPlace, view.Problem{Err: err})
	}
}

// weigh makes a text the result that Trim shows, if it can be read.
func (a *App) weigh(source *workspace.Source) error {
	_, encoding := a.cost().Sheet.Plain()
	result, err := trim.Weigh(source.Text, encoding)
	if err == nil {
		a.state.Result = source
		delete(a.state.Problems, view.ResultPlace)
		a.say("The result is " + phrase.Count(result.Whole, "token") + ".")
		if a.reply.Focus == "" {
			a.reply.Focus = view.WeighID
		}
	}
	return err
}

// weighOffered takes over a tool result that was refused as a tool list.
func (a *App) weighOffered(Action) {
	for _, place := range []view.Place{view.AddPlace, view.LogsPlace, view.ConfigPlace} {
		for _, problem := range a.state.Problems[place] {
			refusal, isRefusal := errors.AsType[*catalog.Refusal](problem.Err)
			if !isRefusal || refusal.Kind != catalog.CallResult {
				continue
			}
			delete(a.state.Problems, place)
			a.state.Open[view.AddID] = false
			a.show(view.Trim, view.WeighID)
			if err := a.weigh(problem.Source); err != nil {
				a.state.Problems[view.ResultPlace] = []view.Problem{{File: problem.File, Err: err}}
			}
			return
		}
	}
}
