// Package task works out side figures, such as findings or another model's
// count, which can take seconds. Each runs as a coroutine in slices between the
// user's actions, so that a keystroke never waits for one.
//
// A figure is a function of its key and of nothing else, and is remembered by
// that key. So it cannot go stale: whatever it depends on has to be in the key.
package task

import (
	"iter"
	"slices"
	"time"
)

// Figure is a side figure that is worked out from a key.
type Figure[K comparable, V any] struct {
	work func(key K, pause func(), report func(done, total int)) V
}

// Define returns the figure that work computes. The work must call pause
// often, and read nothing but its key; what the key points to must not change.
func Define[K comparable, V any](work func(key K, pause func()) V) *Figure[K, V] {
	return DefineLong(func(key K, pause func(), _ func(done, total int)) V { return work(key, pause) })
}

// DefineLong is Define for work that can take minutes. From its first report on
// it has a Progress, and runs only while no other figure waits.
func DefineLong[K comparable, V any](work func(key K, pause func(), report func(done, total int)) V) *Figure[K, V] {
	return &Figure[K, V]{work: work}
}

// Progress is how far long work has come. It is zero until the work has said.
type Progress struct{ Done, Total int }

// Begun reports whether the work has turned out to be long.
func (p Progress) Begun() bool { return p.Total > 0 }

// Result is a figure as far as it is known.
type Result[V any] struct {
	// Value is set if Known is. Unless Fresh is set too, it is the value for an
	// earlier key, so that what surrounds it can stay on the page.
	Value        V
	Known, Fresh bool
	// Stopped is set when nothing is working on it, after a Cancel.
	Stopped bool
	// Progress is that of unfinished work for this key.
	Progress Progress
}

// Runner holds the latest value of each figure, and the work in progress.
type Runner struct {
	slots map[any]*slot
	// wanted are the unfinished figures that the page shows.
	wanted   []*slot
	deadline time.Time
	// drawn is when the last render began.
	drawn   time.Time
	stopped bool
}

type slot struct {
	key, value any
	known      bool
	// progress is the latest report, and shown the one that the page has.
	progress, shown Progress
	// resume is nil once the work for key has finished.
	resume func() (struct{}, bool)
	stop   func()
}

// abandoned unwinds work whose result is no longer wanted.
type abandoned struct{}

// Begin starts a render, in which new figures may take the given time before
// they are left to Step.
func (r *Runner) Begin(inline time.Duration) {
	r.wanted = nil
	r.drawn = time.Now()
	r.deadline = r.drawn.Add(inline)
}

// Get returns the figure for a key, and starts the work if need be.
func (f *Figure[K, V]) Get(r *Runner, key K) Result[V] {
	s := r.slotOf(f)
	if s.key != any(key) {
		if r.stopped {
			return Result[V]{Stopped: true}
		}
		s.start(key, r, func(pause func()) any { return f.work(key, pause, s.report) })
	}
	if !s.progress.Begun() && time.Now().Before(r.deadline) {
		s.run()
	}
	result := f.Last(r)
	result.Fresh = s.resume == nil
	if !result.Fresh {
		r.wanted = append(r.wanted, s)
		result.Progress, s.shown = s.progress, s.progress
	}
	return result
}

// Last returns the figure for an earlier key, if there is one. It is for a
// figure whose new key waits for another figure.
func (f *Figure[K, V]) Last(r *Runner) Result[V] {
	s := r.slotOf(f)
	value, _ := s.value.(V)
	return Result[V]{Value: value, Known: s.known, Stopped: r.stopped}
}

// Now returns the figure for a key, however long that takes. It is for an
// action, which cannot wait for a step.
func (f *Figure[K, V]) Now(r *Runner, key K) V {
	s := r.slotOf(f)
	if s.key != any(key) || s.resume != nil {
		s.stop()
		*s = slot{key: key, value: f.work(key, func() {}, func(int, int) {}), known: true, stop: func() {}}
	}
	return f.Last(r).Value
}

func (r *Runner) slotOf(figure any) *slot {
	if r.slots == nil {
		r.slots = map[any]*slot{}
	}
	if r.slots[figure] == nil {
		r.slots[figure] = &slot{stop: func() {}}
	}
	return r.slots[figure]
}

func (s *slot) start(key any, r *Runner, work func(pause func()) any) {
	s.stop()
	s.key, s.progress = key, Progress{}
	s.resume, s.stop = iter.Pull(func(yield func(struct{}) bool) {
		defer func() {
			cause := recover()
			if cause != nil && cause != (abandoned{}) {
				panic(cause)
			}
		}()
		s.value = work(func() {
			if time.Now().After(r.deadline) && !yield(struct{}{}) {
				panic(abandoned{})
			}
		})
		s.known = true
	})
}

func (s *slot) report(done, total int) { s.progress = Progress{Done: done, Total: total} }

// run resumes the work until the deadline, and reports whether it has finished.
func (s *slot) run() bool {
	if s.resume != nil {
		_, paused := s.resume()
		if !paused {
			s.resume = nil
		}
	}
	return s.resume == nil
}

// Pending reports whether the last render lacks any figure.
func (r *Runner) Pending() bool { return len(r.wanted) > 0 }

// Step works for one slice, and reports whether there is anything new to show. Each
// drawing takes time from the work, so figures that end close together are shown together.
func (r *Runner) Step() bool {
	const slice, together = 15 * time.Millisecond, 250 * time.Millisecond
	r.deadline = time.Now().Add(slice)
	anyFinished := false
	for _, s := range r.next() {
		if !s.run() {
			return anyFinished && time.Since(r.drawn) > together || r.hasProgressToShow(s)
		}
		anyFinished = true
	}
	return true
}

// next returns the wanted figures that are not long, or all if there are none.
func (r *Runner) next() []*slot {
	short := slices.DeleteFunc(slices.Clone(r.wanted), func(s *slot) bool { return s.progress.Begun() })
	if len(short) > 0 {
		return short
	}
	return r.wanted
}

func (r *Runner) hasProgressToShow(s *slot) bool {
	const every = 500 * time.Millisecond
	return s.progress != s.shown && (!s.shown.Begun() || time.Since(r.drawn) > every)
}

// SetStopped keeps new work from starting, or lets it start again.
func (r *Runner) SetStopped(stopped bool) { r.stopped = stopped }

// Clear forgets every value, and with them the tools that they hold.
func (r *Runner) Clear() {
	for _, s := range r.slots {
		s.stop()
	}
	clear(r.slots)
	r.wanted = nil
}
