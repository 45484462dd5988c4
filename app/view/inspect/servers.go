package inspect

import (
	"slices"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/app/action"
	"tare/app/ui"
	"tare/app/view"
	"tare/internal/answer"
	"tare/internal/base/display"
	"tare/internal/base/phrase"
	"tare/internal/client"
	"tare/internal/config"
	"tare/internal/workspace"
)

func servers(p view.Page) g.Node {
	sheet := p.Sheet
	places, pager := ui.Paged(p.Form, "servers", answer.ServersByCost(sheet))
	return ui.Section("servers", "Servers",
		g.If(len(places) == 0, ui.Note("No MCP server is loaded.")),
		g.If(len(places) > 0 && p.Loading == client.Deferred, ui.Note("Tokens once their tools are loaded")),
		h.Ul(h.Class("servers"),
			g.Map(places, func(at int) g.Node { return server(p, at) }),
			unlisted(p),
			g.If(sheet.Overhead != 0, h.Li(h.ID("overhead"), h.Class("aside"),
				ui.Span("what", phrase.Capital(answer.OverheadName(sheet))), ui.Span("n", phrase.Number(sheet.Overhead))))),
		pager)
}

// unlisted has a row for each server that failed when it was scanned.
func unlisted(p view.Page) g.Node {
	var rows g.Group
	for at, absent := range p.Workspace.Absent {
		if name := display.Name(absent.Name); absent.Failed && len(rows) < ui.PageRows {
			rows = append(rows, h.Li(h.Class("aside"), ui.Span("what", name), ui.Span("n loss", "failed"),
				ui.Button("quiet remove", "×", action.ForgetAbsent, strconv.Itoa(at), h.Aria("label", "Remove "+name), h.Title("Remove"))))
		}
	}
	return rows
}

// serverTags say what holds for a server as a whole.
func serverTags(s workspace.Server) g.Node {
	tags := g.Group{}
	add := func(holds bool, kind, text string) {
		if holds {
			tags = append(tags, ui.Span(kind, text))
		}
	}
	add(s.Failed, "tag alarm", "failed in the last scan")
	add(s.Standing.Stop == config.ByUser, "tag", "stopped by your config")
	add(s.IsTrimmed(), "tag exact", "trimmed")
	add(s.IsHeld(), "tag", "only these")
	return g.If(len(tags) > 0, ui.Div("tags", tags))
}

func server(p view.Page, at int) g.Node {
	s, tally := p.Workspace.Servers[at], p.Sheet.Tallies[at]
	id, name := strconv.Itoa(s.ID), display.Name(s.Name)
	switchAll := ui.Control{Name: action.SwitchServer, Arg: id}
	mixed := tally.On.Tools > 0 && tally.On.Tools < tally.All.Tools
	return h.Li(h.ID("server-"+id),
		ui.Checkbox(switchAll, tally.On.Tools > 0, h.Aria("label", "All tools of "+name), g.If(mixed, g.Attr("data-mixed")),
			g.If(s.Blocked != nil && !slices.Contains(s.Blocked, false), h.Disabled())),
		ui.Div("named", ui.Swatch(ui.Colour(s.ID)), nameField(p, s, "")),
		ui.Span("n note", onOf(tally.On.Tools, tally.All.Tools)),
		ui.Span("n", phrase.Number(tally.On.Tokens)),
		ui.Button("quiet remove", "×", action.Remove, id, h.Aria("label", "Remove "+name), h.Title("Remove")),
		serverTags(s),
		p.Disclosure("server-"+id+"-more", ui.Unseen("More for "+name), func() g.Node { return serverDetail(p, at) }),
		p.ProblemsAt(view.VersionPlace.Of(s.ID)),
		p.ProblemsAt(view.PagePlace.Of(s.ID)),
	)
}

func serverDetail(p view.Page, at int) g.Node {
	s := p.Workspace.Servers[at]
	name := display.Name(s.Name)
	instructions := p.Sheet.Instructions[at]
	return ui.Div("",
		g.If(!s.Partial, ui.Tick(ui.Control{Name: action.Hold, Arg: strconv.Itoa(s.ID)},
			"Only these: keep later tools of "+name+" off", s.IsHeld())),
		g.If(s.CanBeWrapped(), view.TrimTick("server", s, ui.Text("Run "+name+" through tare wrap, for its trims"))),
		ui.Row(
			ui.FilePicker("small", string(view.VersionPlace.Of(s.ID)), nil, g.Text("New version"), ui.Unseen(" of "+name)),
			g.If(s.Partial,
				ui.FilePicker("small", string(view.PagePlace.Of(s.ID)), nil, g.Text("Next page"), ui.Unseen(" of "+name))),
		),
		g.If(s.Fictional, ui.Note("This server is fictional.")),
		g.If(instructions > 0, ui.Note("Its instructions are "+phrase.Count(instructions, "token")+", outside the total.")))
}

func onOf(on, all int) string {
	if on == all {
		return phrase.Number(all)
	}
	return phrase.Number(on) + "/" + phrase.Number(all)
}

// nameField edits a server's name. The element's id may be empty.
func nameField(p view.Page, s workspace.Server, elementID string) g.Node {
	const longestName = 1000 // bytes; a field of millions is slow to lay out
	return p.Field(ui.Input{
		Control:    view.NameControl(s.ID),
		ElementID:  elementID,
		Label:      "Name of " + display.Name(s.Name),
		Value:      display.Line(display.Clip(s.Name, longestName)),
		Unlabelled: true,
	})
}
