package answer

import (
	"cmp"
	"slices"

	"tare/internal/advice/check"
	"tare/internal/advice/routing"
	"tare/internal/base/phrase"
	"tare/internal/base/stdx"
	"tare/internal/client"
	"tare/internal/clients"
	"tare/internal/config"
	"tare/internal/model"
)

// Advice is the verdict, and what is most worth doing about it.
type Advice struct {
	Verdict Verdict
	// Actions are at most three, the most pressing first.
	Actions []Action
}

// Verdict says in a sentence or two whether the cost matters.
type Verdict struct {
	Kind VerdictKind
	Text string
}

// VerdictKind is a verdict without its words. The values are released.
type VerdictKind string

// The verdicts, in the order in which they are tried.
const (
	DoNotFit      VerdictKind = "overflows"
	Rejected      VerdictKind = "rejected"
	Crowd         VerdictKind = "crowds"
	NeedReview    VerdictKind = "review"
	OutOfStep     VerdictKind = "apply"
	NotDeferred   VerdictKind = "loading"
	WorthTrimming VerdictKind = "trim"
	WorthRouting  VerdictKind = "route"
	OverLimit     VerdictKind = "limit"
	NothingToFix  VerdictKind = "fine"
)

// Advise judges a cost, given all of its findings and the ways of loading. It calls step, if not nil,
// often.
func Advise(c *Cost, findings []check.Finding, ways *routing.Comparison, step func()) Advice {
	const mostActions = 3
	var trims Trims
	if c.Loading == client.Eager {
		trims = c.Trims(step)
	}
	loading := c.loadingActions()
	actions := slices.Concat(
		c.windowActions(), c.findingActions(findings), c.applyActions(), c.usageActions(), c.startActions(),
		c.TrimActions(trims),
		stdx.Filter(loading, isWorthSaving),
	)
	slices.SortStableFunc(actions, func(a, b Action) int { return cmp.Or(int(b.harm-a.harm), b.Saves-a.Saves) })
	actions = append(actions, c.routingActions(ways)...) // last, since it has the most to run
	verdict := c.verdict(actions, trims)
	switch {
	case loading == nil:
	case verdict.Kind == WorthTrimming && loading[0].Saves >= WorthSaving:
		verdict = Verdict{Kind: NotDeferred, Text: loading[0].verdict}
	case verdict.Kind == NothingToFix:
		verdict.Text = "Nothing much to fix: " + loading[0].verdict
	default:
		verdict.Text += " " + loading[0].verdict
	}
	if at := slices.IndexFunc(actions, func(a Action) bool { return a.harm == unsafe }); at > 0 {
		verdict.Text += " Some of the text also needs a look."
		actions[min(at, mostActions-1)] = actions[at]
	}
	return Advice{Verdict: verdict, Actions: actions[:min(len(actions), mostActions)]}
}

// verdict follows from the most pressing action.
func (c *Cost) verdict(actions []Action, trims Trims) Verdict {
	if len(actions) == 0 {
		scope := ""
		if c.Start.AtLeast {
			scope = " in what is counted"
		}
		return Verdict{Kind: NothingToFix, Text: "Nothing to fix" + scope + ": " + c.whyNothing(trims) + c.restIsLight() + "."}
	}
	first := actions[0]
	switch first.harm {
	case overflow:
		return Verdict{Kind: DoNotFit, Text: c.windowVerdict("do not fit")}
	case rejection, doubtfulRejection:
		return Verdict{Kind: Rejected, Text: first.verdict}
	case crowding:
		return Verdict{Kind: Crowd, Text: c.windowVerdict("crowd the window")}
	case breakage, drift:
		return Verdict{Kind: OutOfStep, Text: first.verdict}
	case unsafe, loss:
		return Verdict{Kind: NeedReview, Text: first.verdict}
	}
	if first.Kind == Route {
		return Verdict{Kind: WorthRouting, Text: first.verdict}
	}
	if first.Items != nil || first.Kind == CapResults || first.Kind == AvoidPauses {
		return Verdict{Kind: WorthTrimming, Text: "It all fits, but is worth trimming."}
	}
	return Verdict{Kind: WorthTrimming, Text: "These tools fit, but are worth trimming."}
}

func (c *Cost) windowVerdict(trouble string) string {
	subject := "These tools "
	switch c.Loading {
	case client.InDoubt:
		subject = "If all are sent, these tools "
	case client.PicksBest:
		if c.Window.Overflows {
			subject = "The heaviest " + phrase.Number(c.Sheet.Client.Loads.Cap) + " of these tools "
		}
	}
	if c.Start.Known && c.Window.Tools == 0 {
		return "The start alone takes " + phrase.Percent(c.Start.Total, c.Window.Size) + " of the window."
	}
	if c.Window.Items > c.Window.Tools {
		subject = "Beside your memory files and skills, tools "
	}
	if ignoresAll(c.Sheet) {
		subject = "If your runtime writes them into the prompt itself, these tools "
	}
	if !c.canFit() {
		return subject + trouble + ": there is no room for any."
	}
	return subject + trouble + ". Get below " + phrase.Count(c.Window.Limit, "token") + "."
}

func (c *Cost) whyNothing(trims Trims) string {
	sheet := c.Sheet
	switch {
	case sheet.Total == 0:
		return "no tool is sent"
	case c.Loading == client.Deferred, c.Loading == client.DeferredUnknown:
		return sheet.Client.Name + " loads these tools only when they are needed"
	case c.Loading == client.PicksBest:
		return sheet.Client.Name + " sends only " + phrase.Count(sheet.Client.Loads.Cap, "tool") + " a call, and they fit"
	case c.Loading == client.InDoubt:
		return "these tools fit, even if all are sent"
	case trims.Saves(trims.Servers)+trims.Saves(trims.Remote) >= WorthSaving:
		return "these tools fit. Only its author can trim " + c.ServerNames(trims.Remote) + ", which is at a URL or from a plugin"
	}
	return "these tools fit, and trims would save under " + phrase.Count(WorthSaving, "token") + " a call"
}

// WhoDefers tells someone who has chosen no client that some pay less.
func WhoDefers() string {
	var names []string
	for _, c := range clients.All {
		if c.Loading(model.Model{Vendor: model.Tokenizer}) == client.Deferred {
			names = append(names, c.Name)
		}
	}
	return phrase.List(names, len(names)) + " load tools on demand and pay less. If you use one, choose it as the client."
}

// restIsLight completes whyNothing for what is sent beside the tools.
func (c *Cost) restIsLight() string {
	switch {
	case c.Window.Items == 0:
		return ""
	case c.Start.Of(config.Skill, config.Subagent) >= WorthSaving && c.Workspace.Usage.Empty():
		return ". Add your logs to see which skills and subagents go unused"
	}
	return ", and no memory file is heavy"
}
