// Package inspect draws the Inspect tab: the answer, the tools with their
// switches, and the way back to the user's config.
package inspect

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/app/action"
	"tare/app/ui"
	"tare/app/view"
)

// Draw returns the tab.
func Draw(p view.Page) g.Node {
	if !p.HasAnswer() {
		return g.Group{
			h.Output(h.ID("total"), h.Aria("live", "off")),
			g.Iff(p.Workspace.Config != nil, func() g.Node { return ui.Div("narrow", yourConfig(p)) }),
		}
	}
	return g.Group{
		p.Frame.Region("changes-region", changes(p)),
		ui.Div("top",
			p.Frame.Region("answer-region", theAnswer(p)),
			treemap(p)),
		p.Frame.Region("fit-region", fitPanel(p)),
		p.Frame.Region("findings-region", findings(p)),
		p.Frame.Region("audit-region", authorsCheck(p)),
		ui.Div("bench",
			toolTable(p),
			h.Div(h.ID("side"),
				p.Frame.Region("servers-region", servers(p)),
				p.Frame.Region("config-region", yourConfig(p)),
				p.Frame.Region("keep-region", keep(p)))),
	}
}

func keep(p view.Page) g.Node {
	return ui.Section(view.KeepID, "Keep or share",
		ui.Row(
			ui.Button("small", "Download workspace", action.SaveWorkspace, ""),
			ui.Button("small", "Markdown report", action.SaveMarkdown, ""),
			ui.Button("small", "CSV report", action.SaveCSV, ""),
		),
		p.ProblemsAt(view.SavePlace),
		ui.Note("A workspace is for going on later. It holds the definitions whole, with any keys in them. Reports mask keys."))
}
