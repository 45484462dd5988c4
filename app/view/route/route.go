// Package route draws the Route tab: whether loading tools on demand pays.
package route

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/app/ui"
	"tare/app/view"
	"tare/internal/answer"
	"tare/internal/workspace"
)

// Draw returns the tab.
func Draw(p view.Page) g.Node {
	if p.Sheet.Total == 0 {
		return p.NeedsTools("Route shows whether loading tools on demand pays, once the router's own tokens, " +
			"its extra calls and the cache are counted.")
	}
	routing := p.Routing()
	return g.Group{
		p.Frame.Region("route-verdict", ui.Awaited(routing, verdict), ui.Note(p.Scope()), basis(p)),
		p.Frame.Region("route-runs", ui.Awaited(routing, func(r answer.Routing) g.Node { return runs(p, r) })),
		p.Frame.Region("route-assumptions", assumptions(p)),
		p.Frame.Region("route-request", tryRequest(p)),
		p.Frame.Region("route-requests", checkRequests(p)),
	}
}

func verdict(r answer.Routing) g.Node {
	return h.Div(h.ID("verdict"),
		ui.Para("verdict", r.Verdict),
		ui.Warning(r.Overflow),
		ui.Para("loss", r.Losses),
		g.Map(r.Caveats, func(caveat string) g.Node { return ui.Note(caveat) }))
}

func basis(p view.Page) g.Node {
	return p.Basis("route", false, "not measured", func() g.Node {
		return ui.Para("", "This is a model of a conversation, not a forecast. Each turn is a message, a tool call, its "+
			"result and an answer. Each router's own tokens were measured in o200k and are scaled to this model.")
	})
}

func assumptions(p view.Page) g.Node {
	return p.Disclosure("assumptions", g.Text("Assumptions"), func() g.Node {
		c := p.Conversation()
		return g.Group{
			ui.Div("fields",
				p.WholeSetting(workspace.TurnsKey, "Turns", c.Turns),
				p.WholeSetting(workspace.NewToolEveryKey, "Turns between new tools", c.NewToolEvery),
				p.WholeSetting(workspace.SystemKey, "System prompt, tokens", c.System),
				p.WholeSetting(workspace.MessageKey, "Message, tokens", c.Message),
				p.WholeSetting(workspace.CallKey, "Tool call, tokens", c.Call),
				p.WholeSetting(workspace.ResultKey, "Tool result, tokens", c.Result),
				p.WholeSetting(workspace.AnswerKey, "Answer, tokens", c.Answer),
				p.WholeSetting(workspace.KeysOfModel(p.Sheet.Model.ID).Window, "Context window", c.Window),
				p.PriceFields()),
			ui.Tick(view.Setting(workspace.CachingKey), "Prompt caching is on", c.Caching),
		}
	})
}
