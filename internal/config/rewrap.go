package config

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"tare/internal/config/document"
	"tare/internal/jsontree"
)

func (e *editor) checkOptions() error {
	if e.options.Program != "" && !IsTare(e.options.Program) {
		return errors.New(`the program must be named "tare" or "tare-…", so that Tare knows its entries`)
	}
	for _, name := range slices.Concat(e.options.Wrap, e.options.Unwrap) {
		s, found := e.find(name)
		switch {
		case !found:
			return fmt.Errorf("this config has no server named %s", shown(name))
		case len(s.commandLine()) == 0:
			return fmt.Errorf("%s is not started by a command, and only such a server can be wrapped", shown(name))
		case e.wrap[name] && e.unwrap[name]:
			return fmt.Errorf("choose whether to wrap or to unwrap %s", shown(name))
		}
	}
	return nil
}

// editWrap wraps, unwraps or changes the flags of a server. It is wrapped for
// its switches only if the client has none, and then without the trims, so that
// the model gets the tools as they were counted.
func (e *editor) editWrap(w wish) {
	line := w.commandLine()
	if len(line) == 0 {
		if e.switches == nil && len(w.off) > 0 {
			e.explain(w, "The tools of %s, which is at a URL, cannot be switched off here. Try the settings of %s.",
				shown(w.name), e.title)
		}
		return
	}
	old, inner := unwrapped(line)
	wanted := e.wantedWrap(w, old)
	isSame := old != nil && wanted.NoTrim == old.NoTrim && slices.Equal(wanted.Off, old.Off)
	isIdle := wanted.NoTrim && len(wanted.Off) == 0
	switch {
	case e.unwrap[w.name]:
		if old != nil && len(wanted.Off) > 0 {
			e.noteUnhidden(w, wanted.Off)
		}
		e.setCommandLine(w, inner)
	case isSame:
	case isIdle:
		e.setCommandLine(w, inner)
	case old != nil:
		e.setCommandLine(w, wanted.commandLine(line[0], inner))
	default:
		e.setCommandLine(w, wanted.commandLine(cmp.Or(e.options.Program, "tare"), inner))
		if e.options.Program == "" {
			e.note("%s", programNote)
		}
	}
}

const programNote = `This needs the tare command. An app that is not started from a terminal may not find it: ` +
	`then put its full path in the place of "tare".`

func (e *editor) wantedWrap(w wish, old *Wrap) Wrap {
	wanted := Wrap{NoTrim: true}
	if old != nil {
		isOn := setOf(w.on)
		wanted = Wrap{NoTrim: old.NoTrim, Off: filter(old.Off, func(tool string) bool { return !isOn[tool] })}
	}
	if e.wrap[w.name] {
		wanted.NoTrim = false
	}
	if e.switches == nil {
		isHidden := setOf(wanted.Off)
		isNew := func(tool string) bool { return !isHidden[tool] && !e.expands(tool) }
		wanted.Off = append(wanted.Off, filter(w.off, isNew)...)
	}
	return wanted
}

// noteUnhidden names the hidden tools that the client's own switches will not
// keep off once tare wrap is gone.
func (e *editor) noteUnhidden(w wish, hidden []string) {
	if e.switches != nil {
		staysOff := setOf(w.off)
		hidden = filter(hidden, func(tool string) bool { return !staysOff[tool] })
	}
	if len(hidden) > 0 {
		e.explain(w, "Without tare wrap these tools of %s are on: %s.", shown(w.name), shown(hidden...))
	}
}

func (e *editor) setCommandLine(w wish, line []string) {
	if slices.Equal(line, w.commandLine()) {
		return
	}
	entry := w.holder("command")
	if w.get("command").Is(jsontree.Array) {
		e.rewrite(w.list("command"), line)
		return
	}
	if w.holder("args").file != entry.file {
		e.explain(w, "The command of %s and its arguments stand in different files, so they were left alone.",
			shown(w.name))
		return
	}
	if line[0] != w.get("command").Str() {
		e.set(entry.file, entry.at("command"), jsontree.NewString(line[0]))
	}
	e.rewrite(w.list("args"), line[1:])
}

// rewrite makes a list hold these words, and touches only those between the
// start and the end that it already has.
func (e *editor) rewrite(l list, words []string) {
	old := l.names()
	tail := 0
	for tail < min(len(old), len(words)) && old[len(old)-1-tail] == words[len(words)-1-tail] {
		tail++
	}
	head := 0
	for head < min(len(old), len(words))-tail && old[head] == words[head] {
		head++
	}
	e.edit(l.file, document.Insert(l.path, len(old)-tail, words[head:len(words)-tail]...))
	isBetween := func(i int, _ *document.Node) bool { return head <= i && i < len(old)-tail }
	e.edit(l.file, document.Remove(l.path, isBetween))
}
