// Package routing recommends a way of loading tools: it runs the ways that package routers
// prices through a conversation or the user's logs, and sets them beside trimming and the
// user's plan. Every text here is fit to show.
package routing

import (
	"slices"

	"tare/internal/advice/routers"
	"tare/internal/base/phrase"
	"tare/internal/client"
	"tare/internal/measure"
	"tare/internal/model"
	"tare/internal/usage"
	"tare/internal/workspace"
)

// Comparison compares the ways of loading the tools.
type Comparison struct {
	Basis
	// Rows is the table: today's way, then the cheapest first. It is nil, and there is no
	// verdict, if no tool is sent. Unavailable has what this client and model cannot use.
	Rows, Unavailable []Row
	// Current is what the client does with the tools that are on, or nil if its cost is
	// unknown. Today is the same without the plan, and all savings are against that.
	Current, Today *routers.Run
	// Recommended is the row to choose, which may be the current one. It is nil if none can be.
	Recommended *Row
	// Scanned is the routers among the servers.
	Scanned routers.Scanned

	Pays Pays
	// Verdict says what to do and what that saves. Lead names what could change it.
	Verdict, Lead string
	// Winner is the id of the way that is cheapest over the whole of every range, or empty.
	Winner string
	// Warnings qualify the verdict.
	Warnings []string

	eager routers.Run
}

// The ids of the ways that need no router.
const (
	// Trim is the current way with the trims that keep the meaning.
	Trim = "trim"
	// Configured is the current way without the user's plan.
	Configured = "configured"
)

// Pays says whether a router would pay, whatever is recommended. Scripts read its values.
type Pays string

// The kinds. Each is about changing to a router from what the client already does.
const (
	// RoutingNeeded means that the present way overflows the window, and a router does not.
	RoutingNeeded Pays = "needed"
	// RoutingPays means that a router costs less over the whole of its range.
	RoutingPays Pays = "yes"
	// RoutingMayPay means that a router costs less by its figure, but need not.
	RoutingMayPay     Pays = "maybe"
	RoutingDoesNotPay Pays = "no"
	// RoutingUnknown means that the present way has no known cost to compare with.
	RoutingUnknown Pays = "unknown"
	NothingFits    Pays = "nothing-fits"
)

// Subject is what is compared: a workspace as measured, with the window and prices
// that hold for it.
type Subject struct {
	Workspace workspace.Workspace
	// Usage is the report on the workspace's logs, or nil without any.
	Usage *usage.Report
	// Sheet has the tools under the plan. Configured has them without it, and Trimmed with
	// more trims; each of those is nil if it would be the same.
	Sheet, Configured, Trimmed *measure.Sheet
	// Advised has the ids of the ways that are worth taking for the room that they make alone.
	Advised []string
	// WorthSaving is the fewest tokens on every call for which a router is worth running.
	WorthSaving int
	// Window is the context window. EveryCall is the tokens of tools that are in it now, and
	// Comfortable the most that do not crowd it.
	Window, EveryCall, Comfortable int
	// Prices count only if Priced is set.
	Prices model.Prices
	Priced bool
}

// Ask is what a comparison takes besides the workspace.
type Ask struct {
	// Lists gives the miss rates.
	Lists routers.Lists
	// PriceUnavailable gives the rows of Unavailable their figures.
	PriceUnavailable bool
	// NoWarnings leaves those out, since they can take a second count.
	NoWarnings bool
}

// Compare prices the ways of loading, and recommends one. It calls step, if not nil, often.
func Compare(c Subject, ask Ask, step func()) *Comparison {
	if c.Sheet.Total == 0 {
		return &Comparison{}
	}
	r := &Comparison{Basis: c.basis(), Scanned: routers.Scan(c.Sheet)}
	runs := r.runAll(c, routers.Options{
		Lists:            ask.Lists,
		Overrides:        c.Workspace.Settings.Routers,
		Level:            c.Workspace.Settings.CompressorLevel,
		PriceUnavailable: ask.PriceUnavailable,
	}, step)
	r.Rows, r.Unavailable = r.rows(runs)
	r.judge(c, step)
	if !ask.NoWarnings {
		r.warn(c, ask, step)
	}
	return r
}

// runAll sets Current and Today, and returns every way.
func (r *Comparison) runAll(c Subject, options routers.Options, step func()) []routers.Run {
	choices := routers.Choices(c.Sheet, options, step)
	current := routers.Current(c.Sheet, choices)
	var runs []routers.Run
	for i, choice := range choices {
		run := routers.Run{Choice: choice}
		if i > 0 && i != current && r.Scanned.IsAll {
			continue // there is nothing left to route
		}
		if !choice.Unpriced {
			run = r.Conversation.Run(choice, step)
		}
		if i == current && c.Configured != nil {
			run.Name, run.About = asPlanned, "Your switches and trims. "+run.About
		}
		if i == current {
			r.Current, r.Today = &run, &run
		}
		runs = append(runs, run)
	}
	r.eager = runs[0]
	// alike prices what the client does with other tools.
	alike := func(sheet *measure.Sheet, as routers.Router) (routers.Run, bool) {
		if sheet == nil || r.Current == nil {
			return routers.Run{}, false
		}
		choice, isKnown := routers.Present(sheet, options, step)
		run := r.Conversation.Run(choice, step)
		run.ID, run.Name, run.About, run.Where, run.Advice, run.Effort = as.ID, as.Name, as.About, as.Where, as.Advice, as.Effort
		return run, isKnown
	}
	if run, isKnown := alike(c.Trimmed, trimming); isKnown {
		runs = append(runs, run)
	}
	if run, isKnown := alike(c.Configured, asConfigured); isKnown {
		r.Today, runs = &run, append(runs, run)
	}
	return runs
}

// asPlanned is the name of the current way while there is a plan.
const asPlanned = "Your plan"

var (
	trimming = routers.Router{
		ID: Trim, Name: "Trim the definitions", Advice: "Trim the definitions with tare wrap", Effort: routers.AWrapper,
		About: "No router: tare wrap drops the parts of schemas that tell the model nothing.",
	}
	asConfigured = routers.Router{ID: Configured, Name: "Without your plan", About: "Your servers as they are set up now."}
)

func (r *Comparison) warn(c Subject, ask Ask, step func()) {
	if missing := ask.Lists.Keywords.Missing(); missing > 0 {
		r.Warnings = append(r.Warnings, "The miss rates leave out "+phrase.Number(missing)+" of your "+
			phrase.Count(len(ask.Lists.Keywords), "request")+", for which no expected tool is on. Check the names.")
	}
	if r.tooFew {
		r.Warnings = append(r.Warnings, "The logs are too few to judge by: they have only "+phrase.Count(r.Logged, "conversation")+".")
	}
	if r.callsNoTool {
		r.Warnings = append(r.Warnings, "The logs call none of these tools, so no router has to search. Switching them off would save more.")
	}
	if r.Scanned.Names != nil && !r.Scanned.IsAll {
		r.Warnings = append(r.Warnings, phrase.List(r.Scanned.Names, 3)+" is a router already, so every way sends its tools as they are.")
	}
	if c.Sheet.Loading() == client.InDoubt {
		r.Warnings = append(r.Warnings, c.Sheet.ExplainLoading())
	}
	if overflow := r.overflow(c, step); overflow != "" {
		r.Warnings = append(r.Warnings, overflow)
	}
}

// Qualifiers returns every sentence that goes with the verdict.
func (r *Comparison) Qualifiers() []string {
	if r.Verdict == "" {
		return nil
	}
	return phrase.Present(slices.Concat([]string{r.Lead}, r.Warnings, []string{r.Scale()})...)
}

// Row returns the row of a way, whether it is available or not.
func (r *Comparison) Row(id string) (Row, bool) {
	all := slices.Concat(r.Rows, r.Unavailable)
	at := slices.IndexFunc(all, func(row Row) bool { return row.ID == id })
	if at < 0 {
		return Row{}, false
	}
	return all[at], true
}

// overflow says if loading everything overflows the window, or that of one of
// the vendor's smaller models, each judged in its own tokens.
func (r *Comparison) overflow(c Subject, step func()) string {
	reaches := func(window, peak int) string {
		return "it reaches " + phrase.Count(peak, "token") + " in a window of " + phrase.Number(window) + "."
	}
	eager, sheet := r.eager, c.Sheet
	if eager.Lacks != "" {
		return ""
	}
	if eager.Overflows {
		return "Loading everything overflows: " + reaches(c.Window, eager.Peak)
	}
	for _, m := range model.All {
		// No family counts the same text at twice another's tokens.
		if m.Vendor != sheet.Model.Vendor || !m.Priced() || m.Window >= c.Window || 2*eager.Peak <= m.Window {
			continue
		}
		setup := sheet.Setup
		setup.Model = m
		setup.Model.Chat = sheet.Model.Chat
		peak := eager.Peak - sheet.Total + setup.Measure(sheet.Servers, step).Total
		if peak > m.Window {
			return "Loading everything would rule out " + m.Name + ", where " + reaches(m.Window, peak)
		}
	}
	return ""
}
