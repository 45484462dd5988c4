package config

import (
	"fmt"
	"slices"
)

// report lists the changes, and notes the wishes that were not granted. Both
// come from reading the files before and after, never from what an edit meant
// to do.
func (e *editor) report(before reading) {
	earlier := before.servers()
	for _, w := range e.wishes {
		was := server{name: w.name}
		if i := slices.IndexFunc(earlier, func(s server) bool { return s.name == w.name }); i >= 0 {
			was = earlier[i]
		}
		e.reportWrap(was, w.server)
		e.reportSwitches(w, before.stopped(was), before.hides(was))
	}
}

func (e *editor) changed(format string, args ...any) {
	e.result.Changes = append(e.result.Changes, fmt.Sprintf(format, args...))
}

func (e *editor) reportWrap(was, is server) {
	old, _ := unwrapped(was.commandLine())
	now, _ := unwrapped(is.commandLine())
	switch {
	case old != nil && now == nil:
		e.changed("Run %s directly again, without tare wrap.", shown(is.name))
	case now != nil && !now.NoTrim && (old == nil || old.NoTrim):
		e.changed("Run %s through tare wrap, which trims its tools.", shown(is.name))
	case now != nil && old == nil:
		e.note("%s has no switches in its config, so the tools are hidden by running their server through tare wrap.",
			e.title)
	}
}

func (e *editor) reportSwitches(w wish, wasStopped bool, wasHidden func(string) bool) {
	stopped, hidden := e.stopped(w.server), e.hides(w.server)
	switch {
	case stopped && !wasStopped:
		e.changed("Stop %s, all of whose tools are off.", shown(w.name))
		return
	case wasStopped && !stopped:
		e.changed("Start %s again.", shown(w.name))
	}
	for _, tool := range slices.Concat(w.off, w.on) {
		switch was, is := wasHidden(tool), hidden(tool); {
		case is && !was:
			e.changed("Switch off %s of %s.", shown(tool), shown(w.name))
		case was && !is:
			e.changed("Switch on %s of %s.", shown(tool), shown(w.name))
		}
	}
	if e.explained[w.name] {
		return
	}
	isOff := func(tool string) bool { return stopped || hidden(tool) }
	stillOff := filter(w.on, isOff)
	if len(stillOff) > 0 {
		e.note("Still off in %s: %s. A rule that holds for other servers too keeps them off; change it by hand.",
			shown(w.name), shown(stillOff...))
	}
	stillOn := slices.DeleteFunc(slices.Clone(w.off), isOff)
	if len(stillOn) > 0 {
		e.note("Left on in %s: %s. This config has no way to name them.", shown(w.name), shown(stillOn...))
	} else if w.stop && !stopped {
		e.note("%s still starts, and its instructions may still be sent. To stop it, switch it off in %s itself.",
			shown(w.name), e.title)
	}
}
