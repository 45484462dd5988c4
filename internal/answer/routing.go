package answer

import (
	"slices"

	"tare/internal/advice/routers"
	"tare/internal/advice/routing"
	"tare/internal/base/phrase"
	"tare/internal/retrieval/keywords"
	"tare/internal/workspace"
)

// Compare recommends a way of loading. It tells the comparison which ways the verdict advises
// on its own grounds, so that the two agree. It calls step, if not nil, often.
func (c *Cost) Compare(ask routing.Ask, step func()) *routing.Comparison {
	subject := routing.Subject{
		Workspace: c.Workspace, Sheet: c.Sheet, WorthSaving: WorthSaving,
		Window: c.Window.Size, EveryCall: c.Window.Tools, Comfortable: c.Window.Limit,
		Prices: c.Dollars.Prices, Priced: c.Dollars.Priced,
	}
	if c.Sheet.Total == 0 {
		return routing.Compare(subject, ask, step)
	}
	if !c.Workspace.Usage.Empty() {
		subject.Usage = c.Usage()
	}
	if pending := c.Workspace.Pending(); pending.Off+pending.On+pending.Lifted+pending.Trimmed+pending.Untrimmed > 0 {
		if configured := c.With(c.Workspace.AsConfigured()).Sheet; configured.Total != c.Sheet.Total {
			subject.Configured = configured
		}
	}
	if trims := c.Trims(step); trims.Servers != nil {
		subject.Trimmed = c.Sheet.Measure(c.Workspace.Trim(true, trims.Servers...).Catalog(), step)
		if c.TrimActions(trims) != nil {
			subject.Advised = append(subject.Advised, routing.Trim)
		}
	}
	if c.Sheet.IsSearchOff() && slices.ContainsFunc(c.loadingActions(), isWorthSaving) {
		subject.Advised = append(subject.Advised, c.Sheet.Client.ID)
	}
	return routing.Compare(subject, ask, step)
}

func isWorthSaving(a Action) bool { return a.Saves >= WorthSaving }

// SavedLists ranks the list of requests that the workspace holds. The page too passes over a faulty one.
func (c *Cost) SavedLists() routers.Lists {
	requests, _ := keywords.ReadRequests(c.Workspace.Notes.Get(workspace.RequestsNote))
	if requests == nil {
		return routers.Lists{}
	}
	return routers.Lists{Keywords: keywords.NewIndex(c.Sheet.Servers, nil).Check(requests, nil)}
}

// routingActions has what the comparison recommends, unless the verdict has that by itself.
func (c *Cost) routingActions(r *routing.Comparison) []Action {
	hasWindowAction := c.Window.Overflows || c.Window.Crowded
	best := r.Recommended
	switch {
	case r.Current != nil && r.Current.Overflows && best == nil && !hasWindowAction:
		return []Action{{
			Kind:    Route,
			Text:    "Keep conversations shorter, or use a larger window",
			verdict: "These tools fit, but a conversation of " + r.Length() + " does not.",
		}}
	case best == nil, best.IsCurrent, best.ID == c.Sheet.Client.ID && slices.ContainsFunc(c.loadingActions(), isWorthSaving):
		return nil
	case best.ID == routing.Trim && !r.Current.Overflows:
		return nil
	}
	action := Action{
		Kind:    Route,
		Text:    best.Advice + ", which " + r.SavingInShort(),
		Saves:   max(0, r.Current.EveryCall()-best.EveryCall()),
		verdict: "These tools fit, but another way of loading them would cost less.",
	}
	if r.Current.Overflows && !hasWindowAction {
		action.verdict = "These tools fit, but a conversation of " + r.Length() + " does not."
	}
	return []Action{action}
}

// routerCaveats say that a server is a router, whose tools stand for others.
func (c *Cost) routerCaveats() []string {
	scanned := routers.Scan(c.Sheet)
	if scanned.Names == nil {
		return nil
	}
	return []string{phrase.List(scanned.Names, 3) + " is a router. Only its own tools are counted here; each search adds more."}
}
