package answer

import (
	"slices"
	"time"

	"tare/internal/advice/routers"
	"tare/internal/base/phrase"
	"tare/internal/client"
	"tare/internal/intake/catalog"
	"tare/internal/measure"
	"tare/internal/model"
	"tare/internal/usage"
	"tare/internal/workspace"
)

// Cost is what the tools that are on cost, and what qualifies that.
type Cost struct {
	Workspace workspace.Workspace
	Sheet     *measure.Sheet
	Today     time.Time
	Loading   client.Loading
	Headline  Headline
	Start     Start
	Window    Window
	Dollars   Dollars
	// Caveats are the sentences that qualify the headline.
	Caveats []string
	// Dropped has those of them that are about what a template leaves out. Others has
	// the rest, but for one that asks for a model's file.
	Dropped Dropped
	Others  []string

	usage *usage.Report // remembered by Usage
}

// Headline is the one figure to lead with: what the tools add to every call, as
// far as that is known.
type Headline struct {
	Tokens int
	// Bound is LowerBound, UpperBound or empty.
	Bound string
	// When completes "N tokens …".
	When  string
	Exact bool
	// Error is the measured error in a few words.
	Error string
}

// The words before a headline that is only a bound.
const (
	LowerBound = "At least"
	UpperBound = "At most"
)

// CostOf works out the cost of a workspace, measured as sheet.
func CostOf(w workspace.Workspace, sheet *measure.Sheet, today time.Time) *Cost {
	c := &Cost{Workspace: w, Sheet: sheet, Today: today, Loading: sheet.Loading()}
	c.Headline = c.headline()
	c.Start = c.start()
	c.Window = c.window()
	c.Dollars = c.dollars()
	c.setCaveats()
	return c
}

func (c *Cost) headline() Headline {
	sheet := c.Sheet
	h := Headline{Tokens: sheet.Total, When: "on every call", Exact: sheet.Exact(), Error: ErrorOf(sheet)}
	switch c.Loading {
	case client.Deferred:
		upfront := routers.Upfront(sheet)
		h = Headline{Tokens: upfront.Total(), When: "up front on every call", Error: notMeasured}
	case client.DeferredUnknown, client.InDoubt:
		h.When = "with everything loaded"
	case client.PicksBest:
		_, h.Tokens = sheet.Picked()
		h.Bound = UpperBound
		if sheet.Model.HasFile() { // it is a sum of rows, and no whole prompt
			h.Exact, h.Error = false, notMeasured
		}
	}
	hasFailed := c.Workspace.Unlisted() != nil ||
		slices.ContainsFunc(c.Workspace.Servers, func(s workspace.Server) bool { return s.Failed })
	if h.Bound == "" && (hasFailed || slices.ContainsFunc(sheet.Servers, isLowerBound)) {
		h.Bound = LowerBound
	}
	if h.Bound == "" && c.Loading == client.Eager && c.deferredCaveats() != nil {
		h.Bound = UpperBound
	}
	return h
}

// isLowerBound passes over a server that is switched off as a whole, unless it
// has pages that nobody has seen.
func isLowerBound(s catalog.Server) bool {
	return s.Partial || s.LowerBound() && len(s.OffTools()) < len(s.Tools)
}

const notMeasured = "not measured"

// ErrorOf returns the measured error of a sheet's total in a few words.
func ErrorOf(sheet *measure.Sheet) string {
	switch {
	case sheet.Exact() && sheet.Model.HasFile():
		return "exact for this template"
	case sheet.Model.Exact() && !sheet.Exact():
		return notMeasured
	}
	return sheet.Model.ErrorLabel(sheet.On.Tools)
}

// Basis says whether figures are "exact" or an "estimate".
func Basis(exact bool) string {
	if exact {
		return "exact"
	}
	return "estimate"
}

// Sentence is the headline in words.
func (c *Cost) Sentence() string {
	h := c.Headline
	figure := phrase.Count(h.Tokens, "token")
	if h.Bound != "" {
		figure = h.Bound + " " + figure
	}
	return figure + " " + h.When + " for " + phrase.Count(c.Sheet.On.Tools, "tool") + ", on " + c.Sheet.Subject() +
		" (" + Basis(h.Exact) + ")."
}

// AllLoaded says what the tools would cost if the client sent them all. It is
// empty where the headline says that.
func (c *Cost) AllLoaded() string {
	if c.Loading != client.Deferred && c.Loading != client.PicksBest {
		return ""
	}
	return "With everything loaded they would be " + phrase.Count(c.Sheet.Total, "token") + "."
}

// Switched says what the switches save. It is empty while every tool is on.
func (c *Cost) Switched() string {
	sheet := c.Sheet
	if sheet.On.Tools == sheet.All.Tools {
		return ""
	}
	off := phrase.Number(sheet.All.Tools-sheet.On.Tools) + " of " + phrase.Count(sheet.All.Tools, "tool") + " switched off"
	saving := ", saving " + phrase.Count(sheet.Full-sheet.Total, "token")
	if c.Loading != client.Eager {
		saving += " when everything is loaded"
	}
	blocked := 0
	for _, row := range sheet.Rows {
		if row.Blocked {
			blocked++
		}
	}
	if blocked == 0 {
		return off + saving + "."
	}
	return off + saving + ". Your config blocks " + phrase.Number(blocked) + " of them."
}

// Accuracy says how far to trust the figures.
func (c *Cost) Accuracy() string {
	sheet := c.Sheet
	accuracy := sheet.Model.Accuracy(sheet.On.Tools)
	switch {
	case !sheet.Model.HasFile() || sheet.Exact() || sheet.Model.Runtime == model.Ollama:
	case sheet.AddsOwnTools():
		accuracy += " " + sheet.Client.Name + " adds tools of its own to that prompt, so the figure is an estimate."
	default:
		accuracy = "The model's own file gives only an estimate here, and its error is not measured."
	}
	if c.Loading == client.Deferred {
		return accuracy + " That is for the definitions; the error of what is sent up front is not measured."
	}
	if sheet.Client.ID != "" {
		accuracy += " What " + sheet.Client.Name + " changes is not measured against a bill."
	}
	return accuracy
}

// OverheadName says what a sheet's overhead is.
func OverheadName(sheet *measure.Sheet) string {
	if sheet.ServerTools() > 0 {
		return sheet.Client.Name + "'s resource tools"
	}
	return "one-off tool prompt"
}

// ServersByCost returns the places of a sheet's servers, heaviest first. Tools
// that are off count too, so that a switch moves no server.
func ServersByCost(sheet *measure.Sheet) []int {
	places := make([]int, len(sheet.Servers))
	for i := range places {
		places[i] = i
	}
	slices.SortStableFunc(places, func(i, j int) int { return sheet.Tallies[j].All.Tokens - sheet.Tallies[i].All.Tokens })
	return places
}
