// Package shell draws what surrounds the tabs: the toolbar, the box that adds
// inputs, the questions about them, and the running total.
package shell

import (
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/app/action"
	"tare/app/ui"
	"tare/app/view"
	"tare/app/view/calculator"
	"tare/app/view/inspect"
	"tare/app/view/route"
	"tare/app/view/trim"
	"tare/app/view/usage"
	"tare/internal/answer"
	"tare/internal/base/phrase"
	"tare/internal/client"
	"tare/internal/clients"
	"tare/internal/config"
	"tare/internal/model"
	"tare/internal/workspace"
)

// Draw returns the whole page.
func Draw(p view.Page) g.Node {
	place := view.AddPlace
	if p.Tab == view.Usage {
		place = view.LogsPlace
	}
	return h.Main(h.ID("app"), ui.Takes(string(place)),
		p.Frame.Region("toolbar", toolbar(p)),
		p.Frame.Region("models", modelNotice(p), rankerNotice(p)),
		p.Frame.Region("intake", intake(p)),
		g.Map(view.Tabs, func(tab view.Tab) g.Node { return panel(p, tab) }),
		p.Frame.Region("running", applying(p), embedding(p), running(p)),
	)
}

func panel(p view.Page, tab view.Tab) g.Node {
	return h.Div(h.ID("panel-"+string(tab)), h.Role("tabpanel"), h.Aria("labelledby", "tab-"+string(tab)),
		h.TabIndex("-1"), g.If(tab != p.Tab, g.Attr("hidden")), content(p, tab))
}

func content(p view.Page, tab view.Tab) g.Node {
	if tab != p.Tab {
		// The box stays, since it may hold text that failed.
		return g.If(tab == view.Trim, trim.ResultBox())
	}
	switch tab {
	case view.Usage:
		return usage.Draw(p)
	case view.Route:
		return route.Draw(p)
	case view.Trim:
		return trim.Draw(p)
	case view.CalculatorTab:
		return calculator.Draw(p)
	}
	return inspect.Draw(p)
}

func toolbar(p view.Page) g.Node {
	tabs := g.Map(view.Tabs, func(tab view.Tab) g.Node {
		return ui.Button("", tab.Title(), action.Go, string(tab), h.ID("tab-"+string(tab)), h.Role("tab"),
			h.Aria("controls", "panel-"+string(tab)), h.Aria("selected", strconv.FormatBool(tab == p.Tab)),
			g.If(tab != p.Tab, h.TabIndex("-1")))
	})
	return g.Group{
		h.H1(g.Text("Tare")),
		h.Div(h.Role("tablist"), h.Aria("label", "Views"), tabs),
		ui.Div("pickers", modelPicker(p), apiPicker(p), runtimePicker(p), clientPicker(p), searchPicker(p)),
		g.If(!isWelcome(p), p.Toggle("add", "Add", view.AddID)),
	}
}

func apiPicker(p view.Page) g.Node {
	api := p.Workspace.Settings.API
	return g.If(p.Sheet.Model.Vendor == model.OpenAI, ui.Picker(view.Setting(workspace.APIKey), "API",
		ui.Option("responses", "Responses", api), ui.Option("chat", "Chat Completions", api)))
}

func clientPicker(p view.Page) g.Node {
	return ui.Picker(view.Setting(workspace.ClientKey), "Client",
		ui.Option("none", "None (direct API)", ""),
		g.Map(clients.All, func(c client.Client) g.Node { return ui.Option(c.ID, c.Name, p.Sheet.Client.ID) }))
}

// searchPicker offers what was scanned too, if that is neither on nor off.
func searchPicker(p view.Page) g.Node {
	c := p.Sheet.Client
	key := workspace.SearchKey(c.ID)
	chosen, off := p.Workspace.Settings.Texts()[key], "off"
	if c.ToolSearch.From == config.Never {
		off = chosen
	}
	return g.If(c.CanLoadAll(), ui.Picker(view.Setting(key), "Tool search",
		ui.Option("", "On", chosen),
		g.If(chosen != "" && chosen != off, ui.Option(chosen, "Auto", chosen)),
		ui.Option(off, "Off", chosen)))
}

// running keeps the total, its share of the window, Undo and Apply in view.
func running(p view.Page) g.Node {
	if !p.HasAnswer() && p.Undo == "" && p.Redo == "" {
		return nil
	}
	travel := func(verb, label string, name action.Name, keys string) g.Node {
		return ui.Button("small", verb, name, "", h.ID(string(name)), ui.Unusable(label == ""), h.Aria("keyshortcuts", keys),
			g.If(label != "", h.Title(verb+" "+label)))
	}
	canApply := p.CanApply()
	lastStep := ""
	if p.Undo != "" {
		lastStep = "Last step: " + p.Undo
	}
	return ui.Div("strip",
		g.Iff(p.HasAnswer(), func() g.Node { return runningTotal(p) }),
		ui.Span("note last", lastStep),
		travel("Undo", p.Undo, action.Undo, "Control+Z Meta+Z"),
		g.If(p.Redo != "", travel("Redo", p.Redo, action.Redo, "Control+Shift+Z Meta+Shift+Z")),
		g.If(p.HasAnswer(), p.ApplyButton("small primary", h.ID(view.ApplyButtonID), ui.Unusable(!canApply),
			g.If(!canApply, h.Title("Switch a tool off, or trim a server, first")))),
	)
}

func runningTotal(p view.Page) g.Node {
	sheet := p.Sheet
	on := phrase.Number(sheet.On.Tools) + " of " + phrase.Count(sheet.All.Tools, "tool") + " on"
	bound := p.Lead().Bound
	if p.HasPlan() {
		bound = strings.ToLower(bound)
	}
	return h.P(
		g.Iff(p.HasPlan(), func() g.Node { return withoutPlan(p) }),
		g.If(bound != "", g.Text(bound+" ")),
		h.Strong(g.If(p.Tab != view.Inspect, h.ID("total")), g.Text(phrase.Number(p.Lead().Tokens))),
		g.Text(" tokens"),
		ui.Span(shareClass(p.Window), p.Share()),
		g.If(p.Loaded(), ui.Span("wide", on)),
	)
}

// withoutPlan is the figure that the plan starts from.
func withoutPlan(p view.Page) g.Node {
	plan := p.PlanChanges()
	if !plan.Known || plan.Value.Changes == "" || plan.Value.LeadBefore == p.Lead().Tokens {
		return nil
	}
	return h.Small(h.Class("soft"), g.Text("Plan: "+phrase.Number(plan.Value.LeadBefore)+" → "))
}

func shareClass(w answer.Window) string {
	switch {
	case w.Overflows:
		return "loss"
	case w.Crowded:
		return "caution"
	}
	return ""
}
