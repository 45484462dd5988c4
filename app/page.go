package app

import (
	"cmp"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/internal/client"
	"tare/internal/model"
	"tare/internal/paste"
	"tare/internal/phrase"
)

const (
	inspectView    = "inspect"
	calculatorView = "calculator"
	routeView      = "route"
	trimView       = "trim"
)

func (a *App) page() g.Node {
	current := cmp.Or(a.fields["view"], inspectView)
	var tabs, panels g.Group
	for _, v := range []struct {
		id, name string
		render   func(shown bool) g.Node
	}{{inspectView, "Inspect", a.inspect}, {calculatorView, "Calculator", a.calculator}, {routeView, "Route", a.route}, {trimView, "Trim", a.trim}} {
		shown := v.id == current
		tabs = append(tabs, button("", v.name, "go", v.id, h.ID("tab-"+v.id), h.Role("tab"), h.Aria("controls", v.id),
			h.Aria("selected", strconv.FormatBool(shown)), g.If(!shown, h.TabIndex("-1"))))
		// A hidden view keeps only its box, which may hold text that failed.
		panels = append(panels, h.Div(h.ID(v.id), h.Role("tabpanel"), h.Aria("labelledby", "tab-"+v.id), h.TabIndex("-1"),
			g.If(!shown, g.Attr("hidden")), v.render(shown)))
	}
	return h.Main(h.ID("app"), h.Data("limit", strconv.Itoa(paste.MaxBytes)),
		a.region("toolbar", h.Div(h.Role("tablist"), h.Aria("label", "Views"), tabs), div("pickers", a.pickers())), panels)
}

func (a *App) pickers() g.Node {
	chosen := a.sheet.Model
	var groups g.Group
	for _, vendor := range []model.Vendor{model.Anthropic, model.OpenAI, model.Local, model.Tokenizer} {
		var options g.Group
		for _, m := range model.All {
			if m.Vendor == vendor {
				options = append(options, option(m.ID, m.Name, chosen.ID))
			}
		}
		groups = append(groups, h.OptGroup(g.Attr("label", string(vendor)), options))
	}
	return g.Group{
		picker("model", "Model", groups),
		g.If(chosen.Vendor == model.OpenAI,
			picker("api", "API", option("responses", "Responses", a.fields["api"]), option("chat", "Chat Completions", a.fields["api"]))),
		picker("client", "Client", option("none", "None (direct API)", ""),
			g.Map(client.All, func(c client.Client) g.Node { return option(c.ID, c.Name, a.sheet.Client.ID) })),
	}
}

// needsTools is what a view shows while it has no tool to work on.
func (a *App) needsTools(what string) g.Node {
	if a.sheet.All.Tools > 0 {
		return div("empty", para("", what+" No tool is on."), div("row", button("primary", "Switch tools on in Inspect", "go", inspectView, h.Value("tools-list-title"))))
	}
	return div("empty", para("", what+" It needs a tool list."),
		div("row", button("primary", "Paste one in Inspect", "go", inspectView, h.Value(toolsBox)), button("", "Load fictional catalog", "fictional", "")))
}

// scope says which tools a view is about.
func (a *App) scope() string {
	s := "For the " + phrase.Count(a.sheet.On.Tools, "tool") + " switched on, on " + a.sheet.Model.Name + "."
	if a.sheet.Partial() {
		s += " A list has further pages, so these are not all."
	}
	if a.hasFictional() {
		s += " The example's servers are fictional."
	}
	return s
}

func (a *App) hasFictional() bool {
	for _, s := range a.servers {
		if s.Fictional {
			return true
		}
	}
	return false
}
