// Package routers works out what real routers cost on a user's tools: for one call,
// over a modelled conversation, and over logged ones. docs/routing.md has a worked example.
package routers

import (
	"cmp"
	"slices"

	"tare/internal/base/phrase"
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

// PartMeanings say in a few words what each part is.
var PartMeanings = [4]string{
	"the list of your tools or servers, on every call",
	"the router's own tools and the model's tool prompt, on every call",
	"a search and the text around its result",
	"the definitions that are loaded",
}

// OnceMeaning says what the fifth part is.
const OnceMeaning = "a skill's instructions and the first list of tools, once in a conversation"

// Effort is how much a way of loading gives its user to set up and keep running.
type Effort int

// The efforts, least first.
const (
	NoEffort Effort = iota
	ASetting
	AWrapper
	AProxy
	// ANewHabit is for tools that the model must learn to call through a shell.
	ANewHabit
)

// Router is one row of the table.
type Router struct {
	ID, Name string
	// About says in a line what it is, and Where where to find it.
	About, Where string
	// Advice tells the user to take it up, without a full stop.
	Advice       string
	Effort       Effort
	Source, Date string
	// Level is that of mcp-compressor, and empty for the others.
	Level string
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

	loadsAll bool
	// resends is set when a search returns tools that are loaded already.
	resends bool
	// byShell is set when the client sees no MCP server at all.
	byShell  bool
	finder   client.Finder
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
	// Once is a fifth part, which a conversation pays with its first search: a skill's body
	// and the first listing.
	Once int
	// Unknown marks parts of which only the stated tokens are known.
	Unknown [4]bool
	// Output is the share of Discovery that the model writes.
	Output int
	// Pool is all that its searches can return; the zero Pool sets no limit.
	Pool measure.Sum
	// Lacks says, in a few words, why the choice is not open to the client and model.
	Lacks string
	// Unpriced is set when Router and Lacks are all that was worked out.
	Unpriced bool
	Misses   Misses
	Edited   bool

	// spared is what it takes off the client's own prompt.
	spared int
	// sizes has what Selected is for each row of the sheet, where a search fetches one tool.
	sizes []int
}

// Total adds up the parts of a call after one search.
func (c Choice) Total() int {
	return c.Parts[Roster] + c.Parts[Dispatcher] + c.Parts[Discovery] + c.Parts[Selected] + c.Once
}

// EveryCall returns what it sends whether or not a tool is used.
func (c Choice) EveryCall() int {
	tokens := c.Parts[Roster] + c.Parts[Dispatcher] - c.spared
	if c.atFront() {
		tokens += c.Parts[Selected]
	}
	return tokens
}

// AtLeast reports whether Total is only a lower bound.
func (c Choice) AtLeast() bool { return c.Unknown != [4]bool{} }

// Eager is the id of loading everything, which Choices gives first.
const Eager = "eager"

// Options are what the user has said about routing. The zero Options are the defaults.
type Options struct {
	Lists     Lists
	Overrides Overrides
	// Level is one of Levels, or empty for DefaultLevel.
	Level string
	// PriceUnavailable also prices what the client and model cannot use. That
	// means measuring every tool again as three other clients send it.
	PriceUnavailable bool
}

// Choices returns every way of loading, with mcp-compressor at one level. It
// calls step, if not nil, often.
func Choices(sheet *measure.Sheet, options Options, step func()) []Choice {
	choices := []Choice{eager(sheet)}
	for _, r := range routers {
		if r.Level != "" && r.Level != cmp.Or(options.Level, DefaultLevel) {
			continue
		}
		choice := Choice{Router: r, Lacks: r.lacksIn(sheet.Setup), Unpriced: true}
		if choice.Lacks == "" || options.PriceUnavailable {
			choice = r.choice(sheet, options, step)
		}
		choices = append(choices, choice)
	}
	return choices
}

func (r Router) lacksIn(setup measure.Setup) string {
	if r.lacks == nil {
		return ""
	}
	return r.lacks(setup)
}

func eager(sheet *measure.Sheet) Choice {
	c := Choice{Router: Router{
		ID: Eager, loadsAll: true,
		Name:   "Load everything",
		Advice: "Load every tool up front", Effort: ASetting,
		About: "Every definition on every call.",
		K:     len(sheet.Sent()),
	}}
	c.Parts[Dispatcher] = sheet.Overhead
	c.Parts[Selected] = sheet.On.Tokens
	name, search := sheet.Client.Name, cmp.Or(sheet.Client.Loads.Search, &client.Search{})
	switch loading := sheet.Loading(); {
	case loading == client.PicksBest:
		c.Unknowns = search.LoadAll
	case loading == client.DeferredUnknown:
		c.Lacks = name + " already loads tools on demand"
	case sheet.Client.Loads.Cap > 0 && c.K > sheet.Client.Loads.Cap:
		c.Lacks = name + " sends at most " + phrase.Count(sheet.Client.Loads.Cap, "tool") + " and groups the rest"
	case sheet.IsSearchOff():
	case search.LoadAll != "":
		c.Unknowns = search.LoadAll
	case loading == client.Deferred:
		c.Lacks = name + " always loads tools on demand with this model"
	}
	return c
}

// Current returns the place among choices of what the client already does, or
// -1 if what that costs is unknown. Where it is in doubt whether the client
// defers, that is loading everything.
func Current(sheet *measure.Sheet, choices []Choice) int {
	own := slices.IndexFunc(choices, func(c Choice) bool { return c.ID == sheet.Client.ID && c.Lacks == "" })
	if own >= 0 && !choices[own].sendsAll() && !sheet.IsSearchOff() {
		return own
	}
	return slices.IndexFunc(choices, func(c Choice) bool { return c.ID == Eager && c.Lacks == "" })
}

// Present prices only what the client already does. It reports false if that is unknown.
func Present(sheet *measure.Sheet, options Options, step func()) (Choice, bool) {
	choices := []Choice{eager(sheet)}
	if at := slices.IndexFunc(routers, func(r Router) bool { return r.ID == sheet.Client.ID }); at >= 0 {
		choices = append(choices, routers[at].choice(sheet, options, step))
	}
	at := Current(sheet, choices)
	return choices[max(at, 0)], at >= 0
}

// sendsAll reports whether a router that picks has room for every tool.
func (c Choice) sendsAll() bool { return c.picks && !c.Edited && c.K >= c.Pool.Tools }
