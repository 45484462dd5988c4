package workspace

import (
	"slices"

	"tare/internal/base/jsontree"
)

// The bounds of a History. Earlier states share most of their memory with the
// present one, except for the inputs of servers that have since been removed.
const (
	mostSteps     = 100
	mostHeldBytes = 24 << 20
)

// History is a workspace and the steps that led to it. Its zero value is an
// empty workspace with nothing to undo.
type History struct {
	present      Workspace
	past, future []step
	// open is the field whose edits still join the last step.
	open     string
	revision int
	// hasCrossed is set once a marked step has been undone or redone.
	hasCrossed bool
}

// step is a change, and the workspace on its far side.
type step struct {
	label string
	other Workspace
	// isMarked is set if it was made before the last call of Mark.
	isMarked bool
}

// NewHistory starts a history at w.
func NewHistory(w Workspace) History { return History{present: w} }

// Present returns the workspace as it is now.
func (h *History) Present() Workspace { return h.present }

// Revision returns a number that changes whenever Present does.
func (h *History) Revision() int { return h.revision }

// Change makes next the present, as one step. The label completes "Undo …".
func (h *History) Change(label string, next Workspace) {
	h.past = append(h.past, step{label: label, other: h.present})
	h.present, h.future, h.open = next, nil, ""
	h.revision++
	h.forgetOldest()
}

// Amend makes next the present, as a part of the last step.
func (h *History) Amend(next Workspace) {
	h.present = next
	h.revision++
}

// Rewrite changes the workspace at every step alike, so that no Undo takes the change back.
func (h *History) Rewrite(change func(Workspace) Workspace) {
	for _, steps := range [][]step{h.past, h.future} {
		for i := range steps {
			steps[i].other = change(steps[i].other)
		}
	}
	h.Amend(change(h.present))
}

// Edit is Change for typing: edits of one field in a row are one step.
func (h *History) Edit(field, label string, next Workspace) {
	if h.open == field {
		h.Amend(next)
		return
	}
	h.Change(label, next)
	h.open = field
}

// Labels returns what Undo and Redo would do; each is empty if nothing.
func (h *History) Labels() (undo, redo string) { return lastLabel(h.past), lastLabel(h.future) }

func lastLabel(steps []step) string {
	if len(steps) == 0 {
		return ""
	}
	return steps[len(steps)-1].label
}

// Undo goes one step back, if there is one.
func (h *History) Undo() { h.travel(&h.past, &h.future) }

// Redo takes an Undo back, if there is one.
func (h *History) Redo() { h.travel(&h.future, &h.past) }

func (h *History) travel(from, to *[]step) {
	if len(*from) == 0 {
		return
	}
	last := len(*from) - 1
	s := (*from)[last]
	*from = slices.Delete(*from, last, last+1)
	*to = append(*to, step{label: s.label, other: h.present})
	h.present, h.open, h.hasCrossed = s.other, "", h.hasCrossed || s.isMarked
	h.revision++
}

// Mark notes that the present has been recorded without the steps around it.
func (h *History) Mark() {
	for _, steps := range [][]step{h.past, h.future} {
		for i := range steps {
			steps[i].isMarked = true
		}
	}
	h.open, h.hasCrossed = "", false
}

// HasCrossedMark reports whether Undo or Redo has since taken one of those steps.
func (h *History) HasCrossedMark() bool { return h.hasCrossed }

// forgetOldest keeps the history within its bounds. The last step always stays.
func (h *History) forgetOldest() {
	const bytesOfAServer, bytesOfAValue = 200, maxBytes / jsontree.MaxValues
	seen := map[*Source]bool{}
	newBytes := func(w Workspace) int {
		n := bytesOfAServer * (len(w.Servers) + len(w.Waiting))
		for _, source := range w.inputs() {
			if !seen[source] {
				seen[source] = true
				n += max(len(source.Text), source.size.bytes, bytesOfAValue*source.size.values)
			}
		}
		return n
	}
	newBytes(h.present)
	held, kept := 0, 0
	for _, s := range slices.Backward(h.past) {
		held += newBytes(s.other)
		if kept == mostSteps || kept > 0 && held > mostHeldBytes {
			break
		}
		kept++
	}
	h.past = slices.Delete(h.past, 0, len(h.past)-kept)
}
