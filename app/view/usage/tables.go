package usage

import (
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/app/ui"
	"tare/app/view"
	"tare/internal/base/display"
	"tare/internal/base/phrase"
	"tare/internal/base/stdx"
	"tare/internal/usage"
)

// tables gives the calls in the chosen conversations, and what none at all has called.
func tables(p view.Page, all, report *usage.Report) g.Node {
	servers, serverPager := ui.Paged(p.Form, "used-servers", report.Servers)
	called := stdx.Filter(report.Tools, func(t usage.Tool) bool { return t.Calls > 0 })
	uncalled := append(stdx.Filter(all.Tools, func(t usage.Tool) bool { return t.Calls == 0 && !t.MayBeCalled }), all.Offered...)
	called, toolPager := ui.Paged(p.Form, "used-tools", called)
	return g.Group{
		g.If(len(servers) > 0, ui.Section("used-servers", "MCP calls by server",
			useTable("Server", g.Map(servers, func(s usage.Server) g.Node {
				name := display.Name(s.Name)
				if name == "" {
					name = "Server not known"
				}
				share := " " + phrase.Number(s.Called) + " of " + phrase.Count(s.Tools, "tool") + " called"
				return useRow(g.Group{g.Text(name), ui.Span("note", share)}, s.Use)
			})),
			serverPager)),
		g.If(len(called) > 0, ui.Section("used-tools", "By tool, the costliest results first",
			useTable("Tool", g.Map(called, func(t usage.Tool) g.Node { return useRow(toolName(p, t), t.Use) })),
			toolPager)),
		g.If(len(uncalled) > 0, p.Disclosure("uncalled", g.Text("Never called: "+phrase.Count(len(uncalled), "tool")+", with any that are off"), func() g.Node {
			shown, pager := ui.Paged(p.Form, "uncalled", uncalled)
			return g.Group{
				h.Ul(h.Class("columns"), g.Map(shown, func(t usage.Tool) g.Node { return h.Li(toolName(p, t)) })),
				pager,
			}
		})),
		ui.Note(report.Estimated),
		g.Map(report.Asides(), func(note string) g.Node { return ui.Note(note) }),
		g.If(report.Lead == "", p.Basis("usage", false, "not measured", func() g.Node {
			return ui.Para("", "Results are counted in o200k tokens and scaled to "+p.Sheet.Model.Name+".")
		})),
	}
}

func toolName(p view.Page, t usage.Tool) g.Node {
	if t.Loaded() {
		return p.ToolLink(p.Sheet.Rows[t.Row])
	}
	name := strings.Trim(display.Name(t.Server)+"/"+display.Name(t.Name), "/")
	return g.Group{g.Text(name), g.If(p.Loaded(), ui.Span("tag", "not loaded"))}
}

func useTable(subject string, rows g.Group) g.Node {
	return h.Table(h.Class("use"),
		ui.Head(
			ui.Column("", subject),
			ui.Column("n", "Calls"),
			ui.Column("n", "Failed"),
			ui.Column("n", "Last use"),
			ui.Column("n", "Definition tokens"),
			ui.Column("n", "Result tokens"),
			ui.Column("n", "Results as sent")),
		h.TBody(rows))
}

func useRow(name g.Node, use usage.Use) g.Node {
	definitions := "-"
	if use.Tokens > 0 {
		definitions = phrase.Number(use.Tokens)
	}
	failed, results, sent := use.Figures()
	// A narrow screen has no room for the heads, and shows each cell's label.
	cell := func(label, figure string) g.Node { return h.Td(h.Class("n"), h.Data("label", label), g.Text(figure)) }
	return h.Tr(ui.RowName(name),
		cell("Calls", phrase.Number(use.Calls)),
		cell("Failed", failed),
		cell("Last use", usage.Day(use.Last)),
		cell("Definitions", definitions),
		cell("Results", results),
		cell("As sent", sent))
}
