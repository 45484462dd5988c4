// Package route works out what real routers cost on a user's tools, for one
// call and over a conversation. docs/routing.md has the formulas and sources.
package route

import (
	"math"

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
	// Unknowns says what the figures leave out or assume.
	Unknowns string
	// K is how many tools a search returns; Calls, the extra model calls that
	// it takes.
	K, Calls int
	// Reranks is set when the selected tools are at the front of the prompt
	// and change every turn, which loses the cache.
	Reranks bool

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
	// Lacks says why the choice does not exist for the client and model.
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
	eager := Choice{Router: Router{ID: Eager, Name: "Load everything", K: sheet.On.Tools}}
	eager.Parts[Dispatcher], eager.Parts[Selected] = sheet.Overhead, sheet.On.Tokens
	switch {
	case sheet.Client.Picks && sheet.On.Tools > sheet.Client.Cap:
		eager.Unknowns = "To load everything, raise AGENT_SKILL_RERANKER_TOP_N."
	case sheet.Client.ID == client.ClaudeCode:
		eager.Unknowns = "To load everything, set ENABLE_TOOL_SEARCH=false."
	case sheet.Client.ID == client.Codex && codexLacks(sheet.Setup) == "":
		eager.Lacks = "Codex always defers tools on this model"
	}
	choices := []Choice{eager}
	for _, r := range routers {
		choices = append(choices, r.choice(sheet, request, overrides[r.ID], step))
	}
	return choices
}

// pricing is what a router's formula works on.
type pricing struct {
	Choice
	sheet   *measure.Sheet
	rows    []measure.Row // that the router can load
	hits    []measure.Row // nil without a request that matches
	places  int           // K before it is cut to the hits
	request string
	step    func()
}

func (r Router) choice(sheet *measure.Sheet, request Request, edit Override, step func()) Choice {
	p := pricing{Choice: Choice{Router: r, Edited: edit != Override{}}, sheet: sheet, request: request.Text, step: step}
	if r.lacks != nil {
		p.Lacks = r.lacks(sheet.Setup)
	}
	if r.client != "" && r.client != sheet.Client.ID {
		setup := sheet.Setup
		setup.Client, _ = client.Find(r.client)
		p.sheet = setup.Measure(sheet.Servers, step)
	}
	deferred := func(row measure.Row) bool {
		return row.Tokens > 0 && (r.client == "" || !p.sheet.Client.AlwaysLoads(row.Tool))
	}
	p.rows = p.sheet.Select(deferred)
	p.K = edit.K.Or(p.K)
	p.K = min(p.K, len(p.rows))
	p.places = p.K
	for _, i := range request.Rows {
		if row := p.sheet.Rows[i]; len(p.hits) < p.K && deferred(row) {
			p.hits = append(p.hits, row)
		}
	}
	if p.Hits = p.hits != nil; p.Hits {
		p.K = len(p.hits)
	}
	if sheet.Total > 0 {
		p.Parts[Dispatcher], p.Parts[Selected] = p.sheet.Overhead, p.selectedTokens()
		r.price(&p)
	}
	for part, tokens := range edit.Fixed {
		if tokens.Set {
			p.Parts[part] = tokens.Value
			p.Unknown[part] = false
		}
	}
	p.Calls = edit.Calls.Or(p.Calls)
	p.Reranks = edit.Reranks.Or(p.Reranks)
	p.Output = min(p.Parts[Discovery], p.Calls*sheet.ScaleText(callTokens))
	return p.Choice
}

func (p *pricing) selectedTokens() int {
	size := func(row measure.Row) int { return row.Tokens }
	if p.selected != nil {
		size = func(row measure.Row) int { return p.selected(p.sheet, row) }
	}
	if p.Hits {
		return p.sum(p.hits, size)
	}
	return rounded(p.K*p.sum(p.rows, size), len(p.rows))
}

func (p *pricing) sum(rows []measure.Row, size func(measure.Row) int) int {
	n := 0
	for _, row := range rows {
		if n += size(row); p.step != nil {
			p.step()
		}
	}
	return n
}

// rounded divides, and gives 0 for none.
func rounded(total, n int) int { return int(math.Round(float64(total) / float64(max(n, 1)))) }

// servers returns the servers that rows belong to, each once.
func servers(rows []measure.Row) []int {
	var all []int
	seen := map[int]bool{}
	for _, row := range rows {
		if !seen[row.Server] {
			seen[row.Server], all = true, append(all, row.Server)
		}
	}
	return all
}
