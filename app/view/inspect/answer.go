package inspect

import (
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/app/action"
	"tare/app/ui"
	"tare/app/view"
	"tare/internal/answer"
	"tare/internal/base/phrase"
	"tare/internal/client"
	"tare/internal/model"
	"tare/internal/workspace"
)

// theAnswer is the figure, its place in the window, the verdict and the actions.
func theAnswer(p view.Page) g.Node {
	headline := p.Lead()
	return h.Section(h.ID(view.AnswerID), h.TabIndex("-1"), h.Aria("labelledby", "headline"),
		h.H2(h.ID("headline"),
			g.If(headline.Bound != "", ui.Span("unit", headline.Bound+" ")),
			h.Output(h.ID("total"), h.Aria("live", "off"), g.Text(phrase.Number(headline.Tokens))),
			g.Text(" "), ui.Span("unit when", "tokens "+headline.When)),
		p.Basis("total", headline.Exact, headline.Error, func() g.Node { return basis(p) }),
		g.If(p.Start.Known, ui.Para("yours", p.Start.Share()+" "+p.Start.Switchable())),
		window(p),
		ui.Awaited(p.Advice(), func(advice answer.Advice) g.Node { return verdict(p, advice) }),
		g.Map(p.Pointers(), func(pointer string) g.Node { return ui.Note(pointer) }),
		caveats(p),
		dollars(p),
		g.If(p.AwaitsLogs, ui.Note("Your logs are still being read. They may show tools that you never call.")),
	)
}

func window(p view.Page) g.Node {
	w := p.Window
	taken := w.Tools + w.Instructions
	size := ui.Input{
		Control:     view.Setting(workspace.KeysOfModel(p.Sheet.Model.ID).Window),
		Label:       "Context window",
		Value:       phrase.Number(w.Size),
		Placeholder: phrase.Number(p.UsualWindow()),
		Unlabelled:  true,
	}
	if p.Start.Known {
		return wholeWindow(p, size)
	}
	// The client's own prompt comes first in the window; a reserve is what is left.
	before, after := 0, w.Reserve
	if w.ReserveIsClients {
		before, after = w.Reserve, 0
	}
	room := max(0, w.Size-before)
	return ui.Div("share",
		ui.Bar("track", max(w.Size, before+taken),
			ui.Segment{Class: "idle", Size: before},
			ui.Segment{Class: "p1", Size: min(taken, room)},
			ui.Segment{Class: "over", Size: taken - room},
			ui.Segment{Class: "none", Size: room - taken - after},
			ui.Segment{Class: "reserve", Size: after}),
		ui.Div("window",
			h.Span(h.Strong(g.Text(phrase.Percent(w.Tools, w.Size))), g.Text(" of a")),
			p.Field(size, h.Title("Tokens, such as 32768 or 32k")),
			h.Span(g.Text("window")),
			trained(p),
			g.If(w.ReserveIsClients, h.Span(h.Class("note"), ui.Swatch("idle"),
				g.Text(p.Sheet.Client.Name+" itself: "+phrase.Number(w.Reserve)+" or more")))),
	)
}

// trained gives the context length that a model's own file states.
func trained(p view.Page) g.Node {
	length := p.Sheet.Model.Trained
	switch {
	case length == 0:
		return nil
	case p.Window.Size > length:
		return ui.Span("trained caution", "(trained for only "+phrase.Number(length)+")")
	}
	return ui.Span("trained soft", "(trained for "+phrase.Number(length)+")")
}

func verdict(p view.Page, advice answer.Advice) g.Node {
	return g.Group{
		ui.Para("verdict "+string(advice.Verdict.Kind), advice.Verdict.Text, h.ID("verdict")),
		h.Ol(h.ID("actions"), g.Map(advice.Actions, func(a answer.Action) g.Node {
			saves := ""
			if a.Saves > 0 {
				saves = "−" + phrase.Number(a.Saves)
			}
			return h.Li(ui.Span("what", a.Text), h.Span(h.Class("n"), g.If(saves != "", h.Title("Tokens on every call")), g.Text(saves)), actionButton(p, a))
		})),
	}
}

func actionButton(p view.Page, a answer.Action) g.Node {
	reveal := func(label, id, focus string) g.Node {
		return ui.Button("small", label, action.Reveal, id, h.Value(focus))
	}
	if a.Kind == answer.FixRejected && a.Servers != nil {
		return ui.Button("small", "Repair", action.TakeTrim, p.IDsOf(a.Servers), h.Value("true"))
	}
	switch a.Kind {
	case answer.Choose:
		return reveal("Choose", view.FitID, view.WorkField.Control().ID())
	case answer.Widen:
		return reveal("Edit", view.LimitsID, view.Setting(workspace.KeysOfModel(p.Sheet.Model.ID).Window).ID())
	case answer.SwitchOffUnused:
		return ui.Button("small", "Switch off", action.SwitchOffUnused, "")
	case answer.DropUnusedDefinitions, answer.Trim:
		return ui.Button("small", "Trim", action.TakeTrim, p.IDsOf(a.Servers), h.Value("true"))
	case answer.SwitchOffUnusedItems:
		return ui.Button("small", "Switch off", action.SwitchOffUnusedItems, "")
	case answer.Shorten, answer.Grown:
		return ui.Button("small", "Show", action.ShowItem, strconv.Itoa(a.Items[0]))
	case answer.CapResults, answer.AvoidPauses:
		return view.GoButton("small", "Show", view.Usage, view.UsageID)
	case answer.Route:
		return view.GoButton("small", "Show", view.Route, "verdict")
	case answer.LoadOnDemand: // the setting is the user's own to change
		return nil
	case answer.Apply:
		return p.ApplyButton("small")
	}
	return reveal("Show", view.FindingsID, view.FindingsID+"-summary")
}

// caveats shows the first few, and the rest on demand. What a template drops
// takes one line, and the shell asks for a model's file.
func caveats(p view.Page) g.Node {
	const few = 2
	first := p.Others
	var rest []string
	if len(first) > few+1 {
		first, rest = first[:few], first[few:]
	}
	folded := func(id string, summary g.Node, all []string) g.Node {
		return g.If(len(all) > 0, p.Disclosure(id, summary, func() g.Node {
			shown, pager := ui.Paged(p.Form, id, all)
			return g.Group{warnings(shown), pager}
		}))
	}
	return g.Group{
		warnings(first),
		folded("dropped", ui.Span("caution", p.Dropped.Summary), p.Dropped.Caveats),
		folded("caveats", g.Text(phrase.Count(len(rest), "more warning")), rest),
	}
}

// warnings puts sentences into one box.
func warnings(sentences []string) g.Node {
	return g.If(len(sentences) > 0, ui.Div("warning", g.Map(sentences, func(s string) g.Node { return ui.Para("", s) })))
}

// dollars gives the price, and opens into the figures that can be edited.
func dollars(p view.Page) g.Node {
	d := p.Dollars
	summary := g.Text("Window and reserve")
	if d.Priced {
		summary = g.Group{
			h.Strong(g.Text(phrase.Dollars(d.Uncached))), g.Text(" per 1,000 calls, "),
			h.Strong(g.Text(phrase.Dollars(d.Cached))), g.Text(" when cached"),
		}
	}
	return g.Group{
		g.If(p.Loading == client.Deferred && p.Loaded(), ui.Note(allLoaded(p))),
		p.Disclosure(view.LimitsID, summary, func() g.Node { return limits(p) }),
	}
}

func allLoaded(p view.Page) string {
	if p.Start.Known {
		return "With everything loaded, the MCP tools would be " + phrase.Count(p.Sheet.Total, "token") + "."
	}
	return p.AllLoaded()
}

func limits(p view.Page) g.Node {
	window := view.Setting(workspace.KeysOfModel(p.Sheet.Model.ID).Window)
	presets := g.Map([]int{4, 8, 16, 32, 64, 128, 256}, func(k int) g.Node {
		return ui.Button("small", strconv.Itoa(k)+"k", window.Name, window.Arg, h.Value(phrase.Number(k<<10)))
	})
	return g.Group{
		ui.Note(p.WindowSentence()),
		g.If(p.Sheet.Model.Vendor == model.Local, ui.Row(ui.Span("note", "The window that your runtime is set to:"), presets)),
		ui.Div("fields", p.WholeSetting(workspace.ReserveKey, "Reserve, tokens", p.Window.Reserve), p.PriceFields(true, false)),
		g.If(p.Dollars.Priced, ui.Note("These are "+p.Dollars.Qualifier()+".")),
	}
}
