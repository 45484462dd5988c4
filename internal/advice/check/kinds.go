package check

import (
	"cmp"
	"slices"
	"strings"

	"tare/internal/base/phrase"
)

// severity is how serious a finding is; a greater one is more serious.
type severity int

// The severities.
const (
	// severityNote is for what is ordinary.
	severityNote severity = iota
	// severityMedium is for what deserves a look.
	severityMedium
	// severityHigh is for what breaks requests, steers the model unseen or gives a key away.
	severityHigh
)

const (
	hiddenInstruction    = "hidden-instruction"
	parameterInstruction = "parameter-instruction"
)

// kindFacts is what holds for every finding of a kind.
type kindFacts struct {
	kind, label string
	high        bool
	safety      bool
	// marked is set if even a note of the kind marks its tool.
	marked bool
	// routine follows the count of such notes where they are folded.
	routine string
}

// allKinds has the most serious kind first.
var allKinds = []kindFacts{
	{kind: "rejected", label: "Rejected", high: true},
	{kind: hiddenInstruction, label: "Hidden instruction", high: true, safety: true},
	{kind: parameterInstruction, label: "Hidden instruction in a parameter", high: true, safety: true},
	{kind: "unicode-tags", label: "Invisible text", high: true, safety: true},
	{kind: "credential", label: "Exposed key", high: true, safety: true},
	{kind: "ansi-escape", label: "Terminal control code", safety: true},
	{kind: "bidi", label: "Reordered text", safety: true},
	{kind: "zero-width", label: "Invisible character", safety: true},
	{kind: "invalid-name", label: "Invalid name"},
	{kind: LostParameter, label: "Parameter lost"},
	{kind: "tool-count", label: "Too many tools"},
	{kind: "shadowing", label: "Names another server's tool"},
	{kind: "destructive-annotation", label: "Destructive", routine: "destructive"},
	{kind: "destructive-name", label: "Destructive, by its name", routine: "destructive"},
	{kind: "deprecated", label: "Deprecated", routine: "deprecated", marked: true},
	{kind: "missing-description", label: "No description", routine: "without a description"},
	{kind: "name-collision", label: "Same name as another tool", routine: "sharing a name"},
}

// rank returns the place of a finding's kind in allKinds; an unknown kind comes last.
func (f Finding) rank() int {
	i := slices.IndexFunc(allKinds, func(k kindFacts) bool { return k.kind == f.Kind })
	if i < 0 {
		return len(allKinds)
	}
	return i
}

func (f Finding) facts() kindFacts {
	if i := f.rank(); i < len(allKinds) {
		return allKinds[i]
	}
	return kindFacts{kind: f.Kind, label: f.Kind}
}

// Label names the finding's kind in a few plain words.
func (f Finding) Label() string { return f.facts().label }

// severity returns how serious the finding is.
func (f Finding) severity() severity {
	switch {
	case f.Note:
		return severityNote
	case f.facts().high:
		return severityHigh
	}
	return severityMedium
}

// Safety reports whether the finding is a hidden instruction, a hidden
// character or a key, and not only a note.
func (f Finding) Safety() bool { return !f.Note && f.facts().safety }

// Marks reports whether a list of tools should show the finding beside its tool.
func (f Finding) Marks() bool { return !f.Note || f.facts().marked }

// FailsStrict reports whether the finding is a safety finding or a rejected tool.
func (f Finding) FailsStrict() bool { return f.Safety() || !f.Note && f.Kind == "rejected" }

// BySeverity returns a copy of findings with the most serious first. Those of
// one kind stand together and keep their order.
func BySeverity(findings []Finding) []Finding {
	sorted := slices.Clone(findings)
	slices.SortStableFunc(sorted, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(b.severity(), a.severity()), cmp.Compare(a.rank(), b.rank()))
	})
	return sorted
}

// isRoutine reports whether the finding is a note that Fold only counts.
func (f Finding) isRoutine() bool { return f.Note && f.facts().routine != "" }

// Fold counts the routine notes in one line, such as "12 destructive, 3
// deprecated, 2 without a description", and returns the other findings in their
// order. The line is empty if there is no such note.
func Fold(findings []Finding) (rest []Finding, line string) {
	counts := map[string]int{}
	for _, f := range findings {
		if f.isRoutine() {
			counts[f.facts().routine]++
		} else {
			rest = append(rest, f)
		}
	}
	var parts []string
	for _, k := range allKinds {
		if counts[k.routine] > 0 {
			parts = append(parts, phrase.Number(counts[k.routine])+" "+k.routine)
			delete(counts, k.routine)
		}
	}
	return rest, strings.Join(parts, ", ")
}
