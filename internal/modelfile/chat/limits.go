package chat

import (
	"errors"
	"fmt"
	"strings"

	"github.com/ardanlabs/jinja"

	"tare/internal/display"
)

// A template is a stranger's program, and nothing can interrupt it in a page.
// So it is bounded by what it does, and not by a clock: each operation is paid
// for before it is carried out, from a budget in line with the tools' size.

// MostBytes is the longest template.
const MostBytes = 256 << 10

const (
	// A browser's stack holds some thousands of calls.
	deepestNesting    = 40  // of blocks, and of brackets
	deepestExpression = 100 // of hooks in hooks
	deepestRun        = 1500
	macroDepth        = 3 // what a call adds, beside the nesting of the macro's body

	shortText         = 32
	longestName       = 128
	tokensPerStep     = 32 // of a loop's or macro's body
	tokensPerVariable = 4  // the fewest that can set one

	// What a run may spend with no tools, and for each byte of them. The makers'
	// templates stay under half of each.
	stepsFloor, stepsPerByte   = 20_000, 12
	bytesFloor, bytesPerByte   = 2 << 20, 256
	outputFloor, outputPerByte = 16 << 10, 48

	mostBytesInAll = 768 << 20
	// bytesPerStep is the text that may be read, without being kept, for one step.
	bytesPerStep = 64
	itemBytes    = 64 // a list's item, with a small value of its own
	dictItems    = 8  // an empty dict takes as much as that many items
)

// ErrRunaway is the error for a template that passes a limit.
var ErrRunaway = errors.New("it runs out of control")

// run is one rendering of a template, with what is left of its budget.
type run struct {
	steps, bytes int
	depth        int
	watch        *watch
	// tools is their number; counted is set once the template works with it.
	tools   int64
	counted bool
	// grown holds the latest long string. Templates collect their output with
	// text = text + more, which copying would make quadratic.
	grown *strings.Builder
	// tuples holds the lists that Python would print in round brackets. Few
	// templates print one, so they go into tupleSet only then.
	tuples   []*jinja.List
	tupleSet map[*jinja.List]bool
}

func newRun(tools, size int, w *watch) *run {
	return &run{
		steps:    stepsFloor + stepsPerByte*size,
		bytes:    min(bytesFloor+bytesPerByte*size, mostBytesInAll),
		watch:    w,
		tools:    int64(tools),
		grown:    new(strings.Builder),
		tupleSet: map[*jinja.List]bool{},
	}
}

// stop ends a run by a panic that [Template.Render] recovers. An error result
// would not do: the library drops errors in some places, and carries on.
type stop struct{ err error }

// failf ends a run. The template chooses the text among the arguments, so that is cut.
func failf(format string, arguments ...any) {
	for i, argument := range arguments {
		if text, isText := argument.(string); isText {
			arguments[i] = display.Name(text)
		}
	}
	panic(stop{err: fmt.Errorf(format, arguments...)})
}

func (r *run) step(n int) {
	r.steps -= n
	if r.steps < 0 {
		failf("%w: it takes too many steps", ErrRunaway)
	}
}

// read pays for going through a text.
func (r *run) read(text string) string {
	r.step(len(text) / bytesPerStep)
	return text
}

// allocate pays for count things of a size.
func (r *run) allocate(count, size int) {
	if size > 0 && count > r.bytes/size {
		failf("%w: it makes too much text", ErrRunaway)
	}
	r.bytes -= count * size
}

func (r *run) allocateItems(count int) {
	r.allocate(count, itemBytes)
	r.step(count)
}

// descend goes deeper into macros or values, or with a negative n, back.
func (r *run) descend(n int) {
	r.depth += n
	if r.depth > deepestRun {
		failf("%w: it calls itself too deeply", ErrRunaway)
	}
}

// concat joins two strings, in place if the first is the one last grown.
func (r *run) concat(left, right string) string {
	const long = 1024
	if right == "" {
		return left
	}
	if len(left) < long {
		r.allocate(len(left)+len(right), 1)
		return left + right
	}
	if left != r.grown.String() {
		r.allocate(len(left), 1)
		r.grown = new(strings.Builder)
		r.grown.WriteString(left)
	}
	r.allocate(len(right), 1)
	r.grown.WriteString(right)
	return r.grown.String()
}

// notice looks out for the number of tools, or the last one's index, among the
// operands of a template. However it counts them, it comes to one of the two.
func (r *run) notice(v jinja.Value) {
	if v.IsInt() && (v.AsInt() == r.tools || v.AsInt() == r.tools-1) {
		r.counted = true
	}
}
