package answer

import (
	"slices"

	"tare/internal/base/phrase"
	"tare/internal/base/stdx"
	"tare/internal/client"
	"tare/internal/usage"
)

// Usage returns what all the logs say about the tools. It is worked out once.
func (c *Cost) Usage() *usage.Report {
	if c.usage == nil {
		c.usage = c.Workspace.Usage.Report(c.Sheet)
	}
	return c.usage
}

// Remedies returns all that some of the logs suggest, however small, the largest first.
// What is unused is judged on all of them.
func (c *Cost) Remedies(report *usage.Report) []Action {
	actions := c.unusedActions(c.Usage())
	for _, remedy := range report.Remedies {
		const worthwhile = 0.05
		kind := ActionKind(remedy.Kind)
		isWorth := remedy.PerCall >= WorthSaving || kind == AvoidPauses && remedy.Share >= worthwhile
		actions = append(actions, Action{Kind: kind, Text: remedy.Text, Saves: remedy.PerCall, isMinor: !isWorth})
	}
	slices.SortStableFunc(actions, func(a, b Action) int { return b.Saves - a.Saves })
	return actions
}

// usageActions returns the remedies that are worth a place in the verdict, if the logs
// are enough to judge by.
func (c *Cost) usageActions() []Action {
	if c.Workspace.Usage.Empty() {
		return nil
	}
	report := c.Usage()
	return stdx.Except(c.Remedies(report), func(a Action) bool { return a.isMinor || report.TooFew })
}

func (c *Cost) unusedActions(report *usage.Report) []Action {
	if report.TooFew {
		return nil
	}
	var actions []Action
	offer := func(a Action) {
		if len(c.Workspace.Usage.Projects()) == 1 { // a switch may hold in other projects too
			a.Text += " in this project"
		}
		if a.isMinor = a.Saves < WorthSaving; a.Saves > 0 {
			actions = append(actions, a)
		}
	}
	if len(report.Unused) > 0 && c.Loading != client.DeferredUnknown {
		saves := c.Headline.Tokens - c.With(c.Workspace.Switch(false, PlacesOf(report.Unused))).Headline.Tokens
		offer(Action{Kind: SwitchOffUnused, Text: "Switch off the " + phrase.Count(len(report.Unused), "tool") + " that you never called", Saves: saves})
	}
	if unused := c.UnusedItems(); unused != nil {
		saves := c.Start.Total - c.With(c.Workspace.SwitchItems(false, false, unused...)).Start.Total
		offer(Action{Kind: SwitchOffUnusedItems, Text: "Switch off the " + c.itemNames(unused) + " that you never used", Saves: saves, Items: unused})
	}
	return actions
}

// OwnStart returns Tare's figure for a client's start as it is configured, or 0 if it has none.
func (c *Cost) OwnStart(clientID string) int {
	if !c.Start.Known || clientID != c.Sheet.Client.ID {
		return 0
	}
	return c.With(c.Workspace.AsConfigured()).Start.Total
}

// StartingLoads says, for each client in the logs, what its first calls were.
func (c *Cost) StartingLoads(report *usage.Report) []string {
	var sentences []string
	for _, client := range report.Clients {
		if text := report.StartingLoad(client, c.OwnStart(client.ID), c.Workspace.Usage.LastApply(client.ID)); text != "" {
			sentences = append(sentences, text)
		}
	}
	return sentences
}
