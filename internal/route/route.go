// Package route works out what real routers cost on a user's tools, for one
// call and over a conversation. docs/routing.md has the formulas and sources.
package route

import (
	"tare/internal/client"
	"tare/internal/measure"
)

// The four disjoint parts of what a router sends.
const (
	Roster = iota
	Dispatcher
	Discovery
	Selected
)

// PartNames are the names of the parts.
var PartNames = [4]string{"Roster", "Dispatcher", "Discovery", "Selected"}

// Router is one row of the table.
type Router struct {
	ID, Name     string
	Source, Date string
	// Unknowns tells the user what the figures leave out or assume.
	Unknowns string
	// K is how many tools a search returns; Calls, the extra model calls that
	// it takes.
	K, Calls int
	// Reranks is set when the selected tools are at the front of the prompt
	// and change every turn, which loses the cache.
	Reranks bool
	// Activates is set when each search adds its tools to the request's tool
	// list, which loses the cache at that point.
	Activates bool

	picks    bool   // whether it chooses for the model, with no search, even if that never changes
	client   string // whose version of the tools it loads, if not the chosen client's
	lacks    func(measure.Setup) string
	price    func(*pricing)
	selected func(*measure.Sheet, measure.Row) int // nil for the tool's row
}

// Choice is a way of loading, priced for one call.
type Choice struct {
	Router
	Parts [4]int
	// Unknown marks parts of which only the stated tokens are known.
	Unknown [4]bool
	// Output is the share of Discovery that the model writes.
	Output int
	// Pool is all that its searches can return; the zero Pool sets no limit.
	Pool measure.Sum
	// Lacks says, in a few words, why the choice is not open to the client and model.
	Lacks string
	// Hits is set when Selected is the request's hits, not average tools.
	Hits   bool
	Edited bool
}

// Total adds the parts up.
func (c Choice) Total() int {
	return c.Parts[Roster] + c.Parts[Dispatcher] + c.Parts[Discovery] + c.Parts[Selected]
}

// AtLeast reports whether Total is only a lower bound.
func (c Choice) AtLeast() bool { return c.Unknown != [4]bool{} }

// Request is what the user asked for, and the rows that match it, best first.
type Request struct {
	Text string
	Rows []int
}

// Eager is the id of loading everything, which Choices gives first.
const Eager = "eager"

// Choices prices every way of loading. It calls step, if not nil, often.
func Choices(sheet *measure.Sheet, request Request, overrides Overrides, step func()) []Choice {
	choices := []Choice{eager(sheet)}
	for _, r := range routers {
		choices = append(choices, r.choice(sheet, request, overrides[r.ID], step))
	}
	return choices
}

func eager(sheet *measure.Sheet) Choice {
	c := Choice{Router: Router{ID: Eager, Name: "Load everything", K: len(sheet.Sent())}}
	c.Parts[Dispatcher] = sheet.Overhead
	c.Parts[Selected] = sheet.On.Tokens
	switch loading := sheet.Loading(); {
	case loading == client.PicksBest:
		c.Unknowns = "To load everything, raise AGENT_SKILL_RERANKER_TOP_N to your number of tools."
	case loading == client.DeferredUnknown:
		c.Unknowns = sheet.Client.Name + " defers tools by itself, so it may already send much less than this."
	case sheet.Client.ID == client.ClaudeCode:
		c.Unknowns = `To load everything, set "alwaysLoad": true on each server. ` +
			"ENABLE_TOOL_SEARCH=false does it too, but also loads more of Claude Code's own tools."
	case sheet.Client.ID == client.Codex && loading == client.Deferred:
		c.Lacks = "Codex always defers tools on this model"
	}
	return c
}
