package app

import (
	_ "embed"
	"errors"
	"slices"

	"tare/internal/catalog"
	"tare/internal/paste"
	"tare/internal/phrase"
	"tare/internal/tokens"
	"tare/internal/workspace"
)

// The boxes that take inputs.
const (
	toolsBox    = "tools"
	resultBox   = "result"
	requestsBox = "requests"
)

//go:embed fictional.json
var fictionalCatalog string

const fictionalInput = -1

// input is the text of an Input, and what has been worked out from it.
type input struct {
	file, text string
	fictional  bool
	read       *workspace.File
	counts     map[tokens.Vocabulary]int
	weighed    map[tokens.Vocabulary]weighing
}

func newInput(file, text string) *input {
	return &input{file: file, text: text, counts: map[tokens.Vocabulary]int{}, weighed: map[tokens.Vocabulary]weighing{}}
}

func decode(in Input) (*input, error) {
	if in.TooLarge {
		return nil, paste.ErrTooLarge
	}
	text, err := paste.Decode(in.Bytes)
	return newInput(in.File, text), err
}

func (a *App) input(id int) *input {
	if id == fictionalInput && a.inputs[id] == nil {
		a.inputs[id] = newInput("", fictionalCatalog)
		a.inputs[id].fictional = true
	}
	return a.inputs[id]
}

func (in *input) open() (workspace.File, error) {
	if in.read == nil {
		w, err := workspace.Read(in.file, in.text)
		if err != nil {
			return w, err
		}
		for i := range w.Servers {
			w.Servers[i].Fictional = w.Servers[i].Fictional || in.fictional
		}
		in.read = &w
	}
	return *in.read, nil
}

// problem is why an input was refused.
type problem struct {
	file string
	err  error
	// result is the input, if it is a tool result that Trim could weigh.
	result int
}

// load takes inputs from a box. With over, a server's id, they are that
// server's new version.
func (a *App) load(box, over string, inputs []Input) {
	a.problems[box] = nil
	before, edits := a.servers, a.edits
	for _, raw := range inputs {
		in, err := decode(raw)
		a.inputs[raw.ID] = in
		switch {
		case err != nil:
		case box == resultBox:
			err = a.weigh(raw.ID)
		case box == requestsBox:
			a.fields[requestsBox] = in.text
		default:
			err = a.addInput(raw.ID, a.find(over))
		}
		if err != nil {
			p := problem{file: raw.File, err: err}
			if refusal, ok := errors.AsType[*catalog.Refusal](err); ok && refusal.IsResult {
				p.result = raw.ID
			}
			a.problems[box], a.reply.Refused = append(a.problems[box], p), true
		}
	}
	if box == toolsBox && a.reply.Refused {
		a.fields["view"] = inspectView
	}
	if a.edits > edits+1 {
		a.undo = undo{"loading " + phrase.Count(len(inputs), "file"), before}
	}
}

func (a *App) loadFictional() {
	a.problems[toolsBox] = nil
	if err := a.addInput(fictionalInput, -1); err != nil {
		a.problems[toolsBox] = []problem{{err: err}}
	}
}

func (a *App) addInput(id, over int) error {
	w, err := a.input(id).open()
	if err != nil {
		return err
	}
	read := make([]server, len(w.Servers))
	for i, s := range w.Servers {
		read[i] = server{Server: s, sources: []source{{id, i}}}
	}
	switch {
	case w.Settings != nil:
		return a.openWorkspace(read, w.Settings.Texts())
	case over >= 0 && len(read) != 1:
		return errors.New("a new version is one server's list, and this holds " + phrase.Count(len(read), "server"))
	case over >= 0:
		read[0].id = a.servers[over].id
		return a.replace(read, "a new version")
	}
	var fresh, twins []server
	twinOf := catalog.Twins(plain(a.servers))
	for _, s := range read {
		if i := twinOf(s.Server); i >= 0 {
			s.id = a.servers[i].id
			twins = append(twins, s)
		} else if last := len(a.servers) - 1; last >= 0 && len(read) == 1 && s.MayFollow(a.servers[last].Server) {
			s.id = a.servers[last].id
			twins = append(twins, s)
		} else {
			fresh = append(fresh, s)
		}
	}
	if err := a.add(fresh); err != nil {
		return err
	}
	a.waiting = slices.Concat(a.waiting, twins)
	if twins != nil {
		a.fields["view"], a.reply.Focus = inspectView, "waiting"
	}
	return nil
}
