// Package route draws the Route tab: whether loading tools on demand pays.
package route

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/app/action"
	"tare/app/ui"
	"tare/app/view"
	"tare/internal/advice/routing"
	"tare/internal/base/phrase"
	"tare/internal/workspace"
)

// Draw returns the tab.
func Draw(p view.Page) g.Node {
	if p.Sheet.Total == 0 {
		return p.NeedsTools("Route shows whether loading tools on demand pays, once the router's own tokens, " +
			"its misses and the cache are counted.")
	}
	return g.Group{
		p.Frame.Region("route-answer", ui.Awaited(p.Routing(), func(r *routing.Comparison) g.Node {
			return g.Group{
				verdict(p, r),
				team(p, r),
				ui.Div("route-bench", ui.Div("", table(p, r, r.Rows), ui.Note(routing.Footnote(r.Rows)), unavailable(p, r), assumptions(p, r)),
					chart(p, r)),
			}
		})),
		p.Frame.Region("route-request", tryRequest(p)),
		p.Frame.Region("route-requests", checkRequests(p)),
	}
}

func verdict(p view.Page, r *routing.Comparison) g.Node {
	kind := "verdict"
	if r.Pays == routing.NothingFits {
		kind += " overflows"
	}
	return g.Group{
		ui.Button("small", "Download as Markdown", action.SaveRoute, "", h.ID("save-route")),
		h.Div(h.ID("verdict"), h.TabIndex("-1"), h.Role("status"),
			ui.Para(kind, r.Verdict),
			ui.Para("route-lead", r.Lead),
			g.Map(r.Warnings, func(warning string) g.Node { return ui.Warning(warning) })),
		g.If(r.Scanned.Names != nil, ui.Row(view.ScannedButton(r.Scanned))),
		ui.Note(p.Scope()),
	}
}

// team is the line that says whose costs these are, and saves them.
func team(p view.Page, r *routing.Comparison) g.Node {
	scale := ui.Span("soft", r.Scale())
	if r.Conversation.Priced {
		scale = g.Group{
			p.WholeSetting(workspace.DevelopersKey, "Developers", r.Developers),
			p.WholeSetting(workspace.ConversationsKey, "Conversations a month, each", r.Conversations),
			ui.Span("soft", "of "+r.Length()),
		}
	}
	return ui.Div("route-team",
		scale,
		p.Basis("route", false, r.Label(), func() g.Node {
			return g.Map(r.Method(), func(paragraph string) g.Node { return ui.Para("", paragraph) })
		}))
}

func assumptions(p view.Page, r *routing.Comparison) g.Node {
	modelID := p.Sheet.Model.ID
	edited := p.Workspace.Settings.HasRouteEdits(modelID)
	summary := g.Group{g.Text("Assumptions"), g.If(edited, ui.Span("tag edited", "edited"))}
	return p.Disclosure("assumptions", summary, func() g.Node {
		return g.Group{
			ui.Div("fields",
				g.Map(r.Assumptions, func(a routing.Assumption) g.Node { return assumption(p, a) }),
				p.WholeSetting(workspace.KeysOfModel(modelID).Window, "Context window", r.Conversation.Window),
				p.PriceFields(r.Conversation.Caching, true)),
			ui.Tick(view.Setting(workspace.CachingKey), "Prompt caching is on", r.Conversation.Caching),
			g.If(r.Logged == 0, ui.Note("Add your client's logs in Usage, and they are replayed in place of this conversation.")),
			g.If(r.CouldReplay, ui.Note("Your logs are not replayed while you have entered figures here. Reset them to replay.")),
			ui.Row(
				ui.Button("small", "Reset all edits", action.ResetRoute, "", h.ID("reset-route"), ui.Unusable(!edited)),
				ui.Span("note", "This includes each router's. The team and the window stay.")),
		}
	})
}

func assumption(p view.Page, a routing.Assumption) g.Node {
	value := phrase.Number(a.Value)
	field := ui.Input{Control: view.Setting(a.Key), Label: a.Label, Value: value, Placeholder: value}
	if a.Measured() {
		field.Hint = "From " + a.Origin
	}
	return p.Field(field)
}
