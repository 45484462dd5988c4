package app

import (
	"iter"
	"time"
)

// Side figures, such as every other model's count, can take seconds. A view
// asks for them with later, and they are worked out in slices between the
// user's actions, so that a keystroke never waits for them.
const (
	inlineTime = 20 * time.Millisecond // for new tasks while a page is rendered
	sliceTime  = 15 * time.Millisecond // for one "step"
	largeInput = 256 << 10
)

// task is a coroutine and its latest result.
type task struct {
	key    string
	value  any
	resume func() (struct{}, bool) // nil once it has finished
	stop   func()
}

// abandoned unwinds a task whose result is no longer wanted.
type abandoned struct{}

// figure is a task's result. While fresh is unset it is the previous result,
// if known is set, so that the fields around it can stay on the page.
type figure[T any] struct {
	value        T
	known, fresh bool
}

// later returns the result of work for a key, starting it if need be. The
// work must call pause often, and use only what it captured when it started.
func later[T any](a *App, name, key string, work func(pause func()) T) figure[T] {
	t := a.tasks[name]
	if t == nil {
		t = &task{stop: func() {}}
		a.tasks[name] = t
	}
	if t.key != "="+key {
		t.stop()
		t.key = "=" + key
		t.resume, t.stop = iter.Pull(func(yield func(struct{}) bool) {
			defer func() {
				if r := recover(); r != nil && r != (abandoned{}) {
					panic(r)
				}
			}()
			t.value = work(func() {
				if time.Now().After(a.deadline) && !yield(struct{}{}) {
					panic(abandoned{})
				}
			})
		})
		if time.Now().Before(a.deadline) {
			t.run()
		}
	}
	if t.resume != nil {
		a.wanted = append(a.wanted, t)
	}
	value, known := t.value.(T)
	return figure[T]{value, known, t.resume == nil}
}

// run resumes a task until the deadline, and reports whether it has finished.
func (t *task) run() bool {
	if t.resume != nil {
		if _, paused := t.resume(); !paused {
			t.resume = nil
		}
	}
	return t.resume == nil
}

// step works for one slice, and reports whether the page has anything new.
func (a *App) step() bool {
	a.deadline = time.Now().Add(sliceTime)
	finished := len(a.wanted) == 0
	for _, t := range a.wanted {
		if !t.run() {
			break
		}
		if finished = true; time.Now().After(a.deadline) {
			break
		}
	}
	return finished
}

// dropTasks forgets every result, and with them the tools that they hold.
func (a *App) dropTasks() {
	for _, t := range a.tasks {
		t.stop()
	}
	clear(a.tasks)
}
