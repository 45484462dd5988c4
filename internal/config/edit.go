package config

import (
	"fmt"
	"slices"

	"tare/internal/catalog"
	"tare/internal/display"
	"tare/internal/phrase"
)

// Options are the edits besides the switches.
type Options struct {
	// Wrap names the servers to run through tare wrap for the trims' saving, and
	// Unwrap those to run directly again.
	Wrap, Unwrap []string
	// Program is how a newly wrapped entry starts Tare. If it is empty the entry
	// says "tare", and a note tells that this may not be found.
	Program string
}

// Result is what an edit comes to. All of it but Edited.Text and LeftOn is fit to show.
type Result struct {
	// Files has the files that change.
	Files []Edited
	// Changes has a sentence for each tool that goes off or on, and for each
	// server that is stopped, started, wrapped or unwrapped.
	Changes []string
	// Notes says what was not done, and what the user should know.
	Notes []string
	// Needs names the file that holds the client's switches, if the edit needed
	// it and the Setup lacks it. A note says the same.
	Needs string
	// LeftOn has, by the name of a server with an entry, its tools that were to go
	// off and have not.
	LeftOn map[string][]string
}

// Edited is a file's new text.
type Edited struct {
	// File is the file as it was.
	File *File
	Text string
	// Diff is a unified diff, with secrets masked.
	Diff string
}

// Edit returns the changes that make the config switch off exactly those of the
// servers' tools that are off. It leaves alone all that concerns other servers
// and tools, and s itself. Editing the result changes nothing more.
func (s Setup) Edit(servers []catalog.Server, options Options) (Result, error) {
	before, err := s.read()
	if err != nil {
		return Result{}, err
	}
	e := newEditor(before, options)
	err = e.checkOptions()
	if err != nil {
		return Result{}, err
	}
	e.wishes = e.wishesOf(servers)
	e.grant()
	if e.err != nil {
		return Result{}, e.err
	}
	e.report(before)
	for i, f := range e.Files {
		old := s.Files[i]
		if f.doc.Text != old.doc.Text {
			e.result.Files = append(e.result.Files, Edited{File: old, Text: f.doc.Text, Diff: maskedDiff(old, f)})
		}
	}
	return e.result, nil
}

// editor changes copies of a setup's files, and reads them as they then stand.
type editor struct {
	reading
	draft
	options      Options
	wrap, unwrap map[string]bool // the options' names
	// known has the servers that have an entry, and byName the same.
	known  []server
	byName map[string]server
	wishes []wish

	result Result
	noted  map[string]bool
	// explained holds the servers of which a note says why switches were left.
	explained map[string]bool
}

func newEditor(before reading, options Options) *editor {
	e := &editor{
		reading:   before,
		options:   options,
		wrap:      setOf(options.Wrap),
		unwrap:    setOf(options.Unwrap),
		noted:     map[string]bool{},
		explained: map[string]bool{},
		result:    Result{LeftOn: map[string][]string{}},
	}
	e.Files = nil
	for _, f := range before.Files {
		edited := *f
		e.Files = append(e.Files, &edited)
	}
	e.known = e.servers()
	e.byName = byName(e.known)
	return e
}

func (e *editor) commit() { e.commitTo(e.Files) }

// grant works in stages, each for all servers. The files are read anew between
// two, so that none rests on a guess about the one before.
func (e *editor) grant() {
	for _, w := range e.wishes {
		e.editWrap(w)
	}
	e.commit()
	if e.switches == nil {
		return
	}
	stopped := e.stopped()
	e.stage(e.switches.start, filter(e.wishes, func(w wish) bool { return len(w.on) > 0 && stopped(w.server) }))
	stopped = e.stopped()
	e.stage(e.switches.stop, filter(e.wishes, func(w wish) bool { return w.stop && !stopped(w.server) }))
	e.stage(e.switches.show, filter(e.unmet(), func(w wish) bool { return len(w.on) > 0 }))
	// Showing may have taken a wildcard away, so hiding comes last.
	e.stage(e.switches.hide, filter(e.unmet(), func(w wish) bool { return len(w.off) > 0 }))
}

func (e *editor) stage(edit func(*editor, []wish), wishes []wish) {
	if len(wishes) > 0 {
		edit(e, wishes)
		e.commit()
	}
}

// unmet returns the wishes of the servers that run, each with only the tools
// that are not yet as it asks.
func (e *editor) unmet() []wish {
	stopped, hides := e.stopped(), e.hides()
	running := filter(e.wishes, func(w wish) bool { return !stopped(w.server) })
	for i, w := range running {
		hidden := hides(w.server)
		running[i].on = filter(w.on, hidden)
		running[i].off = slices.DeleteFunc(slices.Clone(w.off), hidden)
	}
	return running
}

func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

func (e *editor) note(format string, args ...any) {
	note := fmt.Sprintf(format, args...)
	if !e.noted[note] {
		e.noted[note] = true
		e.result.Notes = append(e.result.Notes, note)
	}
}

// explain notes why some of a server's switches stay as they are.
func (e *editor) explain(w wish, format string, args ...any) {
	e.explained[w.name] = true
	e.note(format, args...)
}

// need notes that the switches are in a file that is not at hand.
func (e *editor) need(w wish, file string) {
	e.result.Needs = file
	e.explain(w, "%s keeps its switches in another file: add %s.", e.title, file)
}

// shown returns a few names as they are fit to show.
func shown(names ...string) string {
	const most = 5
	names = slices.Clone(names)
	for i := range min(len(names), most) {
		names[i] = display.Name(names[i])
	}
	return phrase.List(names, most)
}
