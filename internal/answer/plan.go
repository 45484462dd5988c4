package answer

import (
	"maps"
	"slices"
	"strings"

	"tare/internal/base/display"
	"tare/internal/base/phrase"
	"tare/internal/client"
	"tare/internal/config"
	"tare/internal/intake/catalog"
	"tare/internal/workspace"
)

// With returns the cost of another workspace, for the same model and client.
func (c *Cost) With(w workspace.Workspace) *Cost {
	servers := w.Catalog()
	isCounted := func(a, b catalog.Server) bool {
		return a.Name == b.Name && a.Instructions == b.Instructions && slices.Equal(a.Tools, b.Tools) &&
			maps.Equal(a.Withheld, b.Withheld)
	}
	if slices.EqualFunc(c.Sheet.Servers, servers, isCounted) {
		return CostOf(w, c.Sheet.Follow(servers), c.Today)
	}
	return CostOf(w, c.Sheet.Measure(servers, nil), c.Today)
}

// Figure is the headline as "at most 12 tokens".
func (h Headline) Figure() string {
	return strings.TrimSpace(strings.ToLower(h.Bound) + " " + phrase.Count(h.Tokens, "token"))
}

// Plan is what the plan would change. The zero Plan changes nothing.
type Plan struct {
	// Before is the headline figure without it, and After with it.
	Before, After int
	// LeadBefore is [Cost.Lead] without it.
	LeadBefore int
	// Changes is such as "33 off, 1 trimmed".
	Changes string
}

// Plan compares the cost with that of the setup as it is.
func (c *Cost) Plan() Plan {
	pending := c.Workspace.Pending()
	if pending == (workspace.Pending{}) {
		return Plan{}
	}
	var changes []string
	add := func(n int, text string) {
		if n > 0 {
			changes = append(changes, text)
		}
	}
	add(pending.Off, phrase.Count(pending.Off, "tool")+" off")
	add(pending.On, phrase.Count(pending.On, "tool")+" on")
	add(pending.Lifted, phrase.Number(pending.Lifted)+" of your blocks lifted")
	add(pending.Trimmed, phrase.Count(pending.Trimmed, "server")+" trimmed")
	add(pending.Untrimmed, phrase.Count(pending.Untrimmed, "server")+" no longer trimmed")
	before := c.With(c.Workspace.AsConfigured())
	return Plan{
		Before: before.Headline.Tokens, After: c.Headline.Tokens,
		LeadBefore: before.Lead().Tokens,
		Changes:    strings.Join(append(changes, c.itemChanges()...), ", "),
	}
}

// Planned says that the figures are those of a plan. It is empty without one, and
// where Switched says all: for switches on lists whose config has not been seen.
func (c *Cost) Planned() string {
	pending := c.Workspace.Pending()
	isScanned := func(s workspace.Server) bool { return s.Standing.Launch != config.UnknownLaunch }
	if pending == (workspace.Pending{}) || pending.Trimmed+pending.Items == 0 && !slices.ContainsFunc(c.Workspace.Servers, isScanned) {
		return ""
	}
	plan := c.Plan()
	if c.Start.Known {
		return "That is under your plan (" + plan.Changes + "). Until you apply it, the start is " +
			phrase.Number(plan.LeadBefore) + ", and the tools are " + phrase.Number(plan.Before) + "."
	}
	return "That is under your plan (" + plan.Changes + "). Until you apply it, the figure is " +
		phrase.Number(plan.Before) + "."
}

// applyActions is about what only a new apply mends.
func (c *Cost) applyActions() []Action {
	var actions []Action
	add := func(affects func(workspace.Server) bool, harm harm, text, verdict string) {
		var places []int
		for at, s := range c.Workspace.Servers {
			if affects(s) {
				places = append(places, at)
			}
		}
		if places != nil {
			named := strings.NewReplacer("SERVERS", c.ServerNames(places))
			actions = append(actions, Action{Kind: Apply, Text: named.Replace(text), harm: harm, verdict: named.Replace(verdict)})
		}
	}
	add(func(s workspace.Server) bool { return s.Standing.Unstartable }, breakage,
		"Run tare apply to repair SERVERS", "Your client cannot start SERVERS: the tare in its entry has moved.")
	add(func(s workspace.Server) bool { return s.Standing.Overruled }, breakage,
		"Run tare apply, so that your rule for SERVERS holds",
		"An earlier plan's switches let through a tool of SERVERS that you have blocked since.")
	add(func(s workspace.Server) bool { return s.Standing.Caught }, breakage,
		"Run tare apply to switch SERVERS on", "A rule that Tare wrote for another server keeps the tools of SERVERS off.")
	gotIn := 0
	for _, s := range c.Workspace.Servers {
		gotIn += len(s.GotIn)
	}
	add(func(s workspace.Server) bool { return len(s.GotIn) > 0 }, drift,
		"Apply your plan again, to switch off what is new in SERVERS",
		phrase.Count(gotIn, "tool")+" got in since you chose what to keep.")
	return actions
}

// planCaveats are about the parts of the setup that are unknown, and of the plan
// that no config can give.
func (c *Cost) planCaveats() []string {
	var stale, remote, unswitchable []int
	for at, s := range c.Workspace.Servers {
		if s.Failed {
			stale = append(stale, at)
		}
		if s.IsTrimRefused() {
			remote = append(remote, at)
		}
		if s.Standing.Unswitchable && len(s.OffTools()) > 0 {
			unswitchable = append(unswitchable, at)
		}
	}
	var caveats []string
	if missing := c.Workspace.Unlisted(); missing != nil {
		for i, name := range missing {
			missing[i] = display.Name(name)
		}
		caveats = append(caveats, "The total is too low, as no tool list came from "+phrase.List(missing, 10)+".")
	}
	if stale != nil {
		caveats = append(caveats, "No tool list came from "+c.ServerNames(stale)+" in the last scan, so an earlier one is counted.")
	}
	if remote != nil {
		caveats = append(caveats, "tare wrap cannot trim a server at a URL or from a plugin, so "+c.ServerNames(remote)+" is counted whole.")
	}
	if unswitchable != nil {
		total := c.Sheet.TotalWith(func(row int) bool {
			return c.Sheet.Rows[row].On || c.Workspace.Servers[c.Sheet.Rows[row].Server].Standing.Unswitchable
		})
		caveats = append(caveats, "Your config cannot switch off the tools of "+c.ServerNames(unswitchable)+". "+
			"Unless you do that in the app itself, the total is "+phrase.Count(total, "token")+".")
	}
	return caveats
}

// Promise is what an edit of a config comes to.
type Promise struct {
	// Cost is what the next scan will measure.
	*Cost
	// Shortfall says why that is not the plan's figure. It is empty if it is, or if
	// the edit only lacks a file.
	Shortfall string
}

// PromiseOf works out the cost once an edit that follows the plan is made.
func (c *Cost) PromiseOf(edit config.Result) Promise {
	after := c.With(c.Workspace.After(edit))
	if after.Sheet.Total == c.Sheet.Total || edit.Needs != "" {
		return Promise{Cost: after}
	}
	leftOn := 0
	for i, row := range after.Sheet.Rows {
		if row.On && !c.Sheet.Rows[i].On && !c.Sheet.Rows[i].Blocked {
			leftOn++
		}
	}
	figure := phrase.Count(after.Sheet.Total, "token")
	if c.Loading != client.Eager {
		figure += " when all are loaded"
	}
	total := "the total is " + figure + ", not " + phrase.Number(c.Sheet.Total) + "."
	if leftOn == 0 {
		return Promise{Cost: after, Shortfall: "With your config as it is now, " + total}
	}
	return Promise{Cost: after, Shortfall: "This config cannot switch off " + phrase.Count(leftOn, "tool") + ", so " +
		total + " Let tare wrap hide them, or switch off others instead."}
}
