package answer

import (
	"slices"

	"tare/internal/advice/fit"
	"tare/internal/base/stdx"
	"tare/internal/client"
	"tare/internal/config"
	"tare/internal/measure"
	"tare/internal/workspace"
)

// Fitting is a workspace as a fit measures it: with the trims made, if they come first.
type Fitting struct {
	before    *Cost
	trimFirst bool
	// sheet has the trims, which are new for the servers in trimmed. Those in remote cannot have them.
	sheet           *measure.Sheet
	trimmed, remote []int
}

// Fitting prepares a fit. It calls step, if not nil, often.
func (c *Cost) Fitting(trimFirst bool, step func()) *Fitting {
	f := &Fitting{before: c, trimFirst: trimFirst, sheet: c.Sheet}
	if trimFirst {
		trims := c.With(c.Workspace.AllOn()).Trims(step)
		f.trimmed, f.remote = trims.Servers, trims.Remote
		f.sheet = c.Sheet.Measure(c.Workspace.Trim(true, f.trimmed...).Catalog(), step)
	}
	return f
}

// Fit is a plan for a Fitting.
type Fit struct {
	*fit.Plan
	*Fitting
}

// Choose makes a plan. Unless includeOff is set, what the user switched off stays off.
// Its error is that of [fit.Choose].
func (f *Fitting) Choose(request fit.Request, includeOff bool) (Fit, error) {
	if !includeOff {
		request.SwitchedOff = f.before.SwitchedOff()
	}
	plan, err := fit.Choose(f.sheet, request)
	return Fit{Plan: plan, Fitting: f}, err
}

// SwitchedOff marks the rows that are off by the user's own switch.
func (c *Cost) SwitchedOff() []bool {
	var marks []bool
	for _, s := range c.Workspace.Servers {
		marks = append(marks, s.SwitchedOff()...)
	}
	return marks
}

// Row returns a row with the tokens that the fit counts for it.
func (f *Fitting) Row(place int) measure.Row { return f.sheet.Rows[place] }

// Keep returns the workspace with only the rows at some places on, and the trims that pay on those.
func (f *Fitting) Keep(places []int) workspace.Workspace {
	rows := make([]measure.Row, len(places))
	for i, place := range places {
		rows[i] = f.Row(place)
	}
	return f.before.Workspace.KeepOnly(PlacesOf(rows)).Trim(true, f.trimsFor(places)...)
}

// trimsFor returns the servers whose trims make any of the rows at some places smaller.
func (f *Fitting) trimsFor(places []int) []int {
	pays := map[int]bool{}
	for _, place := range places {
		if row := f.Row(place); row.Tokens != f.before.Sheet.Rows[place].Tokens {
			pays[row.Server] = true
		}
	}
	return stdx.Filter(f.trimmed, func(at int) bool { return pays[at] })
}

// Sentence says what the plan comes to.
func (f Fit) Sentence() string { return f.Summary(f.before.Sheet.Total) }

// Basis says in sentences what the plan's figures take for granted.
func (f Fit) Basis() []string {
	var sentences []string
	c := f.before
	switch c.Loading {
	case client.Deferred, client.PicksBest:
		sentences = append(sentences, "Those figures are with everything loaded. What "+c.Sheet.Client.Name+
			" sends on every call goes from "+c.Headline.Figure()+" to "+c.With(f.Keep(f.Places())).Headline.Figure()+".")
	case client.DeferredUnknown:
		sentences = append(sentences, "Those figures are with everything loaded. "+c.Sheet.Client.Name+
			" loads tools on demand, so a call changes less.")
	}
	if !f.trimFirst {
		return sentences
	}
	trimmed := f.trimsFor(f.Places())
	isPasted := func(at int) bool { return c.Workspace.Servers[at].Standing.Launch == config.UnknownLaunch }
	switch {
	case trimmed == nil:
		sentences = append(sentences, "Nothing more is trimmed: tare wrap would make none of these tools smaller.")
	case slices.ContainsFunc(trimmed, isPasted):
		sentences = append(sentences, "Those figures are with "+c.ServerNames(trimmed)+" trimmed through tare wrap. "+
			"A list without its config is assumed to allow that, which a server at a URL does not.")
	default:
		sentences = append(sentences, "Those figures are with "+c.ServerNames(trimmed)+" trimmed through tare wrap.")
	}
	if remote := stdx.Filter(f.remote, func(at int) bool { return f.Servers[at].Kept != nil }); len(remote) > 0 {
		sentences = append(sentences, "tare wrap cannot trim a server at a URL or from a plugin: "+c.ServerNames(remote)+".")
	}
	return sentences
}
