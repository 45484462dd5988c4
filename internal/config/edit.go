package config

import (
	"fmt"
	"slices"

	"tare/internal/catalog"
	"tare/internal/config/document"
	"tare/internal/display"
	"tare/internal/jsontree"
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

// Result is what an edit comes to. All of it but Edited.Text is fit to show.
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
	e := &editor{reading: before, options: options, explained: map[string]bool{}}
	e.Files = nil
	for _, f := range s.Files {
		edited := *f
		e.Files = append(e.Files, &edited)
	}
	e.known = e.servers()
	err = e.checkOptions()
	if err != nil {
		return Result{}, err
	}
	e.wishes = e.wishesOf(servers)
	err = checkSize(e.wishes, e.Files)
	if err != nil {
		return Result{}, err
	}
	for _, w := range e.wishes {
		e.grant(w)
	}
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

func checkSize(wishes []wish, files []*File) error {
	for _, f := range files {
		if weight := f.doc.Weight(); float64(len(wishes))*weight > maxServersTimesWeight {
			return f.named(fmt.Errorf("this config is so large that at most %d servers can be applied at a time",
				int(maxServersTimesWeight/weight)))
		}
	}
	off := 0
	for _, w := range wishes {
		off += len(w.off)
	}
	most := min(maxEditedServers, maxServersTimesOff/max(off, 1))
	if len(wishes) > most {
		return fmt.Errorf("with %s off, at most %d servers can be applied at a time", phrase.Count(off, "tool"), most)
	}
	return nil
}

// editor changes copies of a setup's files, and reads them as they then stand.
type editor struct {
	reading
	options Options
	// known has the servers that have an entry.
	known  []server
	wishes []wish

	result Result
	// explained holds the servers of which a note says why switches were left.
	explained map[string]bool
	// err is the first edit that failed.
	err error
}

func (e *editor) grant(w wish) {
	e.editWrap(w)
	if e.switches == nil {
		return
	}
	switch stopped := e.stopped(w.server); {
	case w.stop && !stopped:
		e.switches.stop(e, w)
	case len(w.on) > 0 && stopped:
		e.switches.start(e, w)
	}
	if e.stopped(w.server) {
		return
	}
	hides := e.hides(w.server)
	hidden := filter(w.on, hides)
	if len(hidden) > 0 {
		e.switches.show(e, w, hidden)
		hides = e.hides(w.server) // showing may have taken a wildcard away
	}
	visible := slices.DeleteFunc(slices.Clone(w.off), hides)
	if len(visible) > 0 {
		e.switches.hide(e, w, visible)
	}
}

func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

func (e *editor) check(f *File, err error) {
	if err != nil && e.err == nil {
		e.err = f.named(fmt.Errorf("this config was left alone: %w", err))
	}
}

func (e *editor) set(f *File, path []string, value jsontree.Value) {
	e.check(f, f.doc.Set(path, value))
}

// add appends those names that a list lacks.
func (e *editor) add(l list, names ...string) {
	present := setOf(l.names())
	var added []string
	for _, name := range names {
		if !present[name] {
			present[name] = true
			added = append(added, name)
		}
	}
	e.check(l.file, l.file.doc.Append(l.path, added...))
}

func (e *editor) remove(l list, names ...string) {
	dropped := setOf(names)
	e.check(l.file, l.file.doc.Remove(l.path, func(_ int, item *document.Node) bool { return dropped[item.Text] }))
}

func (e *editor) note(format string, args ...any) {
	note := fmt.Sprintf(format, args...)
	if !slices.Contains(e.result.Notes, note) {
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
