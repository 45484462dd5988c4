// Package task works out side figures, such as findings or another model's
// count, which can take seconds. Each runs as a coroutine in slices between the
// user's actions, so that a keystroke never waits for one.
//
// A figure is a function of its key and of nothing else, and is remembered by
// that key. So it cannot go stale: whatever it depends on has to be in the key.
package task

import (
	"iter"
	"time"
)

// Figure is a side figure that is worked out from a key.
type Figure[K comparable, V any] struct {
	work func(key K, pause func()) V
}

// Define returns the figure that work computes. The work must call pause
// often, and read nothing but its key; what the key points to must not change.
func Define[K comparable, V any](work func(key K, pause func()) V) *Figure[K, V] {
	return &Figure[K, V]{work: work}
}

// Result is a figure as far as it is known.
type Result[V any] struct {
	// Value is set if Known is. Unless Fresh is set too, it is the value for an
	// earlier key, so that what surrounds it can stay on the page.
	Value        V
	Known, Fresh bool
	// Stopped is set when nothing is working on it, after a Cancel.
	Stopped bool
}

// Runner holds the latest value of each figure, and the work in progress.
type Runner struct {
	slots map[any]*slot
	// wanted are the unfinished figures that the page shows.
	wanted   []*slot
	deadline time.Time
	stopped  bool
}

type slot struct {
	key, value any
	known      bool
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
	r.deadline = time.Now().Add(inline)
}

// Get returns the figure for a key, and starts the work if need be.
func (f *Figure[K, V]) Get(r *Runner, key K) Result[V] {
	s := r.slotOf(f)
	if s.key != any(key) {
		if r.stopped {
			return Result[V]{Stopped: true}
		}
		s.start(key, r, func(pause func()) any { return f.work(key, pause) })
	}
	if time.Now().Before(r.deadline) {
		s.run()
	}
	if s.resume != nil {
		r.wanted = append(r.wanted, s)
	}
	result := f.Last(r)
	result.Fresh = s.resume == nil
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
		*s = slot{key: key, value: f.work(key, func() {}), known: true, stop: func() {}}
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
	s.key = key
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

// Step works for one slice, and reports whether there is anything new to show.
func (r *Runner) Step() bool {
	const slice = 15 * time.Millisecond
	r.deadline = time.Now().Add(slice)
	finished := len(r.wanted) == 0
	for _, s := range r.wanted {
		if !s.run() {
			break
		}
		finished = true
		if time.Now().After(r.deadline) {
			break
		}
	}
	return finished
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
