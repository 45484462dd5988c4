package task

import (
	"testing"
	"time"
)

// doubling returns a figure that pauses once, and counts how often it is worked out.
func doubling(runs *int) *Figure[int, int] {
	return Define(func(key int, pause func()) int {
		pause()
		*runs++
		return 2 * key
	})
}

func finish(r *Runner) {
	for !r.Step() { //nolint:revive // stepping is the work
	}
}

func TestAFigureIsRememberedByItsKey(t *testing.T) {
	var r Runner
	runs := 0
	figure := doubling(&runs)
	for _, key := range []int{1, 1, 2} {
		r.Begin(time.Hour)
		if got := figure.Get(&r, key); got.Value != 2*key || !got.Fresh {
			t.Errorf("key %d gives %+v", key, got)
		}
	}
	if runs != 2 {
		t.Errorf("it was worked out %d times", runs)
	}
}

func TestTheEarlierValueStandsUntilTheNewOneIsThere(t *testing.T) {
	var r Runner
	figure := doubling(new(0))
	figure.Now(&r, 1)
	r.Begin(0)
	if got := figure.Get(&r, 5); got != (Result[int]{Value: 2, Known: true}) || !r.Pending() {
		t.Errorf("before a step it is %+v", got)
	}
	finish(&r)
	r.Begin(0)
	if got := figure.Get(&r, 5); got.Value != 10 || !got.Fresh || r.Pending() {
		t.Errorf("after the steps it is %+v", got)
	}
}

func TestWorkForAnOutdatedKeyIsAbandoned(t *testing.T) {
	var r Runner
	runs := 0
	figure := doubling(&runs)
	r.Begin(0)
	figure.Get(&r, 1)
	r.wanted[0].run() // up to its pause
	if got := figure.Now(&r, 2); got != 4 || runs != 1 {
		t.Errorf("got %d after %d runs", got, runs)
	}
}

func TestLongWorkShowsProgressAndGivesWay(t *testing.T) {
	var r Runner
	endless := DefineLong(func(_ int, pause func(), report func(done, total int)) int {
		for {
			report(1, 2)
			pause()
		}
	})
	short := doubling(new(0))
	r.Begin(0)
	endless.Get(&r, 1)
	finish(&r)

	r.Begin(0)
	if got := endless.Get(&r, 1); got.Progress != (Progress{Done: 1, Total: 2}) || got.Fresh {
		t.Errorf("the long figure is %+v", got)
	}
	short.Get(&r, 3)
	finish(&r)
	if got := short.Get(&r, 3); got.Value != 6 {
		t.Errorf("the short figure is %+v", got)
	}
	r.Clear()
}
