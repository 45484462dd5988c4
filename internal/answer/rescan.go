package answer

import (
	"cmp"
	"slices"
	"strings"

	"tare/internal/advice/compare"
	"tare/internal/advice/trim"
	"tare/internal/base/phrase"
	"tare/internal/intake/catalog"
	"tare/internal/measure"
	"tare/internal/workspace"
)

// Rescan compares a scan with the workspace that it was merged into.
type Rescan struct {
	// Versions has what is new, gone or other than it was, on or off.
	compare.Versions
	// HadPlan is set if there was one. Promised is its headline figure with the
	// earlier lists, and Measured that of the new setup without it.
	HadPlan                      bool
	Promised, Measured           Headline
	promisedStart, measuredStart Start
	// isPending is set if the config does not have all of the plan.
	isPending, gotIn bool
}

// SinceScan compares the last scan with what was there before, which must have
// had a server. It calls step, if not nil, often.
func (c *Cost) SinceScan(step func()) Rescan {
	before, after := c.Workspace.Rescanned.Before, c.Workspace.Rescanned.After

	// A list that is sent trimmed is compared so, since earlier releases saved it so.
	isTrimmed := map[string]bool{}
	for _, s := range after.Servers {
		isTrimmed[s.Name] = s.Standing.Trimmed
	}
	allOn := func(w workspace.Workspace) *measure.Sheet {
		servers := make([]catalog.Server, len(w.Servers))
		for i, s := range w.Servers {
			servers[i] = catalog.Server{Name: s.Name, Tools: s.Listed, Instructions: s.Instructions}
			if isTrimmed[s.Name] {
				servers[i].Tools = trim.Lossless().Tools(s.Listed)
			}
		}
		return c.Sheet.Measure(servers, step)
	}
	before.Settings, after.Settings = c.Workspace.Settings, c.Workspace.Settings
	promised, measured := c.With(before), c.With(after.AsConfigured())
	return Rescan{
		promisedStart: promised.Start, measuredStart: measured.Start,
		Versions:  compare.Of(allOn(before), allOn(after), step),
		HadPlan:   before.Items != nil || slices.ContainsFunc(before.Servers, func(s workspace.Server) bool { return !s.Plan.IsEmpty() }),
		Promised:  promised.Headline,
		Measured:  measured.Headline,
		isPending: after.Pending() != workspace.Pending{},
		gotIn:     slices.ContainsFunc(after.Servers, func(s workspace.Server) bool { return len(s.GotIn) > 0 }),
	}
}

// Changed says how many tools changed, and how.
func (r Rescan) Changed() string {
	if len(r.Changes) == 0 {
		return "No tool has changed since the last scan."
	}
	var parts []string
	counts := map[compare.Kind]int{}
	for _, change := range r.Changes {
		if change.Tool == "" {
			parts = append(parts, change.Name()+" changed")
		} else {
			counts[change.Kind]++
		}
	}
	words := map[compare.Kind]string{compare.Added: "new", compare.Removed: "gone"}
	for _, kind := range []compare.Kind{compare.Added, compare.Removed, compare.Grown, compare.Shrunk, compare.Reworded} {
		if counts[kind] > 0 {
			parts = append(parts, phrase.Count(counts[kind], "tool")+" "+cmp.Or(words[kind], string(kind)))
		}
	}
	const most = 8
	return strings.TrimSpace("Since the last scan: " + phrase.List(parts, most) + ". " + alarms(r.Versions))
}

// Kept puts the promised figure beside the measured one. It is empty without a plan.
func (r Rescan) Kept() string {
	if !r.HadPlan {
		return ""
	}
	sentence := "Your plan promised " + r.Promised.Figure() + ", and this scan measures " + r.Measured.Figure()
	if r.promisedStart.Known && r.measuredStart.Known {
		sentence = "Your plan promised a start of " + r.promisedStart.Figure() + ", and this scan measures " + r.measuredStart.Figure() +
			". For the tools it" + strings.TrimPrefix(sentence, "Your plan")
	}
	switch {
	case r.gotIn:
		return sentence + ": new tools got in."
	case r.isPending:
		return sentence + ": your config does not have all of the plan."
	}
	return sentence + "."
}

// IsAsPlanned reports whether the tools are as they were, and the config has all of the plan.
func (r Rescan) IsAsPlanned() bool {
	return len(r.Changes) == 0 && !r.isPending && !r.gotIn && r.Promised == r.Measured
}
