package config

import (
	"fmt"
	"slices"
)

// report lists the changes, and notes the wishes that were not granted. Both
// come from reading the files before and after, never from what an edit meant
// to do.
func (e *editor) report(before reading) {
	earlier := byName(before.servers())
	wasStopped, wasHidden := before.stopped(), before.hides()
	stopped, hidden := e.stopped(), e.hides()
	for _, w := range e.wishes {
		was := server{name: w.name, slots: earlier[w.name].slots}
		e.reportWrap(was, w.server)
		e.reportSwitches(w,
			standing{stopped: wasStopped(was), hidden: wasHidden(was)},
			standing{stopped: stopped(w.server), hidden: hidden(w.server)})
	}
}

// standing is what the files say of a server.
type standing struct {
	stopped bool
	hidden  toolTest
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
	case now.Trims() && !old.Trims():
		e.changed("Run %s through tare wrap, which trims its tools.", shown(is.name))
	case now != nil && old == nil:
		e.note("%s has no switches in its config, so the tools are hidden by running their server through tare wrap.",
			e.title)
	}
}

func (e *editor) reportSwitches(w wish, before, now standing) {
	switch {
	case now.stopped && !before.stopped:
		e.changed("Stop %s, all of whose tools are off.", shown(w.name))
		return
	case before.stopped && !now.stopped:
		e.changed("Start %s again.", shown(w.name))
	}
	for _, tool := range slices.Concat(w.off, w.on) {
		switch was, is := before.hidden(tool), now.hidden(tool); {
		case is && !was:
			e.changed("Switch off %s of %s.", shown(tool), shown(w.name))
		case was && !is:
			e.changed("Switch on %s of %s.", shown(tool), shown(w.name))
		}
	}
	isOff := func(tool string) bool { return now.stopped || now.hidden(tool) }
	stillOn := slices.DeleteFunc(slices.Clone(w.off), isOff)
	if len(stillOn) > 0 && len(w.slots) > 0 {
		e.result.LeftOn[w.name] = stillOn
	}
	if e.explained[w.name] {
		return
	}
	stillOff := filter(w.on, isOff)
	if len(stillOff) > 0 {
		e.note("Still off in %s: %s. A rule that holds for other servers too keeps them off; change it by hand.",
			shown(w.name), shown(stillOff...))
	}
	if len(stillOn) > 0 {
		e.note("Left on in %s: %s. This config has no way to name them.", shown(w.name), shown(stillOn...))
	} else if w.stop && !now.stopped {
		e.note("%s still starts, and its instructions may still be sent. To stop it, switch it off in %s itself.",
			shown(w.name), e.title)
	}
}
