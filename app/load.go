package app

import (
	"cmp"
	_ "embed"
	"errors"
	"maps"
	"slices"
	"strings"

	"tare/internal/catalog"
	"tare/internal/client"
	"tare/internal/model"
	"tare/internal/paste"
	"tare/internal/phrase"
	"tare/internal/report"
	"tare/internal/tokens"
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
	read       *report.Workspace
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

func (in *input) open() (report.Workspace, error) {
	if in.read == nil {
		w, err := report.Open(in.file, in.text)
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
		return a.openWorkspace(read, w.Settings)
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

// numbered returns the loaded servers and new ones, with ids and free names.
func (a *App) numbered(loaded, added []server) []server {
	all := slices.Concat(loaded, added)
	for i, named := range catalog.Append(plain(loaded), plain(added)...) {
		if all[i].Server = named; i >= len(loaded) {
			a.lastID++
			all[i].id = a.lastID
		}
	}
	return all
}

func (a *App) add(servers []server) error {
	tools := catalog.CountTools(plain(servers))
	if a.toolCount()+tools > catalog.MaxTools {
		return catalog.ErrTooManyTools
	}
	if servers != nil {
		a.change("adding "+phrase.Count(len(servers), "server"), a.numbered(a.servers, servers))
		a.reply.Say = "Added " + phrase.Count(len(servers), "server") + " with " + phrase.Count(tools, "tool") + "."
	}
	return nil
}

// replace puts new versions over the servers with their ids. Names and
// switches carry over.
func (a *App) replace(versions []server, label string) error {
	servers, old := slices.Clone(a.servers), map[int]server{}
	for _, s := range versions {
		at := a.place(s.id)
		was, wasOff := a.servers[at], map[string]bool{}
		for _, i := range was.OffTools() {
			wasOff[was.Tools[i].Name] = true
		}
		var off []int
		for i, t := range s.Tools {
			if wasOff[t.Name] {
				off = append(off, i)
			}
		}
		s.Name, s.MadeUp = was.Name, was.MadeUp
		s.Server = s.Switched(false, off...)
		servers[at], old[at] = s, was
	}
	if catalog.CountTools(plain(servers)) > catalog.MaxTools {
		return catalog.ErrTooManyTools
	}
	a.change(label, servers)
	a.loads++ // what it is compared with is new, even if the tools are not
	a.replaced, a.reply.Focus = nil, "changes"
	for _, at := range slices.Sorted(maps.Keys(old)) {
		a.replaced = append(a.replaced, old[at])
	}
	return nil
}

// join adds the waiting servers to theirs as further pages.
func (a *App) join() error {
	if a.toolCount()+catalog.CountTools(plain(a.waiting)) > catalog.MaxTools {
		return catalog.ErrTooManyTools
	}
	servers := slices.Clone(a.servers)
	for _, page := range a.waiting {
		s := &servers[a.place(page.id)]
		s.Server, s.sources = s.Joined(page.Server), slices.Concat(s.sources, page.sources)
	}
	a.change("adding a page", servers)
	return nil
}

// settle carries out the user's choice for the waiting servers.
func (a *App) settle(choice string) {
	if len(a.waiting) == 0 {
		return
	}
	var err error
	a.reply.Focus = toolsBox
	switch choice {
	case "replace":
		err = a.replace(a.waiting, "replacing "+phrase.Count(len(a.waiting), "server"))
	case "both":
		err = a.add(a.waiting)
	case "join":
		err = a.join()
	}
	if a.problems[toolsBox] = nil; err != nil {
		a.problems[toolsBox] = []problem{{err: err}}
	} else {
		a.waiting = nil
	}
}

// isSaved reports whether a field belongs in a saved workspace.
func isSaved(key string) bool {
	kind, _, _ := strings.Cut(key, ":")
	return slices.Contains([]string{"model", "api", "client", "reserve", "window", "price"}, kind)
}

func (a *App) openWorkspace(servers []server, settings map[string]string) error {
	_, modelErr := model.Find(cmp.Or(settings["model"], defaultModel), settings["api"])
	if _, err := client.Find(settings["client"]); modelErr != nil || err != nil {
		return errors.New("this workspace was saved for a model or client that this Tare does not know; open it in a newer Tare")
	}
	maps.DeleteFunc(a.fields, func(key, _ string) bool { return isSaved(key) })
	for key, value := range settings {
		if isSaved(key) {
			a.fields[key] = value
		}
	}
	a.change("opening a workspace in place of "+phrase.Count(len(a.servers), "server"), a.numbered(nil, servers))
	a.reply.Say = "Opened a workspace with " + phrase.Count(len(servers), "server") + "."
	return nil
}

func (a *App) rename(id, name string) {
	at, name := a.find(id), strings.TrimSpace(name)
	key := "name:" + id
	delete(a.faults, key)
	switch {
	case at < 0:
	case name == "":
		a.faults[key] = "A server needs a name."
	case slices.ContainsFunc(a.servers, func(s server) bool { return s.Name == name && s.id != a.servers[at].id }):
		a.faults[key] = "Another server has that name."
	default:
		servers := slices.Clone(a.servers)
		servers[at].Name, servers[at].MadeUp = name, false
		a.change("renaming a server", servers)
	}
}

func (a *App) remove(id string) {
	if at := a.find(id); at >= 0 {
		label := "removing " + shortName(a.servers[at].Name)
		a.change(label, slices.Delete(slices.Clone(a.servers), at, at+1))
		a.reply.Say, a.reply.Focus = "Done "+label+".", "undo"
	}
}
