package inspect

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/app/action"
	"tare/app/task"
	"tare/app/ui"
	"tare/app/view"
	"tare/internal/advice/check"
	"tare/internal/advice/toolfilter"
	"tare/internal/advice/trim"
	"tare/internal/base/display"
	"tare/internal/base/phrase"
	"tare/internal/client"
	"tare/internal/config"
	"tare/internal/measure"
)

const bulkID = "bulk"

func toolTable(p view.Page) g.Node {
	matching, calls := p.Matching(), p.Calls()
	places, pager := ui.Paged(p.Form, view.ToolsID, p.Sorted(matching, calls))
	kind := "tools"
	if calls != nil {
		kind += " with-calls"
	}
	if len(p.Sheet.Rows) > ui.PageRows {
		kind += " long"
	}
	heading := ""
	switch {
	case p.Loading == client.Deferred:
		heading = "MCP tools, which cost this much only once they are loaded"
	case p.Start.Known:
		heading = "MCP tools"
	}
	return h.Section(h.ID("tools-section"),
		h.H2(h.ID(view.ToolsID+"-title"), h.Class("unseen"), h.TabIndex("-1"), g.Text("Tools")),
		p.Frame.Region(bulkID, bulk(p, matching)),
		view.GoButton("small skip", "Skip the tools", view.Inspect, view.ConfigID+"-title"),
		h.Table(h.ID(view.ToolsID), h.Class(kind),
			ui.Head(
				ui.Column("on", "On"),
				sortColumn(p, view.ByTool, "tool"),
				sortColumn(p, view.ByServer, "server"),
				ui.Column("does", "What it does"),
				g.If(calls != nil, sortColumn(p, view.ByCalls, "n")),
				sortColumn(p, view.ByTokens, "n")),
			g.If(p.Start.Known, h.TBody(h.ID("items"), itemRows(p, calls != nil))),
			h.TBody(g.If(heading != "" && len(places) > 0, groupRow(heading, nil)), toolRows(p, places, calls))),
		g.If(len(matching) == 0 && p.Loaded(), ui.Para("", "No tool matches.")),
		pager)
}

func sortColumn(p view.Page, column view.Column, kind string) g.Node {
	direction := "ascending"
	if p.Order.Descending {
		direction = "descending"
	}
	label := string(column)
	if p.Start.Known { // the table has memory files and skills too
		label = cmp.Or(map[view.Column]string{view.ByTool: "Name", view.ByServer: "From"}[column], label)
	}
	return h.Th(h.Scope("col"), h.Class(kind), g.If(p.Order.By == column, h.Aria("sort", direction)),
		ui.Button("sort", label, action.Sort, string(column), h.ID("sort-"+string(column))))
}

// bulk is the filter, and the switches for all that it lets through.
func bulk(p view.Page, matching []int) g.Node {
	offer := func(group toolfilter.Group, label string) g.Node {
		n := len(group.Among(p.Sheet, matching))
		return ui.Button("small", label, action.SwitchGroup, string(group), h.ID("bulk-"+string(group)), ui.Unusable(n == 0),
			h.Span(h.Class("count"), h.Aria("hidden", "true"), g.Text(phrase.Number(n))))
	}
	which, listed := "all", ""
	if toolfilter.Names(p.Filter) != nil {
		which, listed = "matches", phrase.Number(len(matching))+" of "+phrase.Count(len(p.Sheet.Rows), "tool")+" match."
	}
	return g.Group{
		ui.Row(
			p.Field(ui.Input{
				Control:     view.FilterField.Control(),
				Label:       "Filter by tool or server",
				Value:       p.Filter,
				Placeholder: "Filter by names",
				Mode:        "search",
				Unlabelled:  true,
			}),
			g.If(p.Loaded(), g.Group{
				offer(toolfilter.AllOn, "Switch "+which+" off"),
				offer(toolfilter.AllOff, "Switch "+which+" on"),
				p.Toggle("small", "By risk", "risk"),
				p.Toggle("small", "By need", view.FitID),
			})),
		g.If(p.IsOpen("risk", false), ui.Div("risk",
			ui.Row(
				offer(toolfilter.Destructive, "Switch off those marked destructive"),
				offer(toolfilter.MaybeDestructive, "Switch off all that may be destructive"),
				offer(toolfilter.Writing, "Switch off those marked as writing"),
				offer(toolfilter.NotReadOnly, "Switch off all not marked read-only")),
			ui.Note("These go by what each server says of its own tools, which nobody has checked. Many say nothing."))),
		h.P(h.Class("note"), h.Role("status"), g.Text(listed)),
	}
}

// rowProps is all that a row of the table is drawn from.
type rowProps struct {
	row    measure.Row
	ref    view.Ref
	server string
	open   bool
	// block is the config's, and gotIn is set for a later tool that it lets through.
	block    config.Block
	gotIn    bool
	findings *[]check.Finding
	// calls is -1 without logs.
	calls int
	// most is the tokens of the heaviest tool.
	most int
}

// afterSort does no work. It is fresh once a new order has been painted.
var afterSort = task.Define(func(view.Order, func()) struct{} { return struct{}{} })

func toolRows(p view.Page, places, calls []int) g.Node {
	found := p.Findings()
	// The rows are drawn again when the findings come. Until then a new table has
	// only a screenful, so that the answer above it is painted sooner.
	const screenful = 24
	if !found.Known && !found.Stopped && !p.Frame.Has(bulkID) {
		places = places[:min(len(places), screenful)]
	}
	// A sort replaces every row. Its button may be at the top of a tall screen.
	if sorted := afterSort.Get(p.Tasks, p.Order); sorted.Known && !sorted.Fresh {
		places = places[:min(len(places), 2*screenful)]
	}
	most := 0
	for _, row := range p.Sheet.Rows {
		most = max(most, row.Tokens)
	}
	var rows g.Group
	for _, i := range places {
		row := p.Sheet.Rows[i]
		props := rowProps{row: row, ref: p.RefOf(row), server: p.Sheet.ServerOf(row), calls: -1, most: most}
		props.open = p.OpenTool == props.ref
		server := p.Workspace.Servers[row.Server]
		props.block = server.Standing.Block(row.Index)
		_, props.gotIn = slices.BinarySearch(server.GotIn, row.Index)
		if found.Known {
			props.findings = found.Value.ByRow[i]
		}
		if calls != nil {
			props.calls = calls[i]
		}
		rows = append(rows, ui.Memo(p.Frame, h.Tr, "tool-"+props.ref.String(), props, toolRow))
		if props.open {
			detail := detailProps{allOn: p.AllOn, place: i, findings: props.findings, page: p.Pages[view.ToolTextID]}
			rows = append(rows, ui.Memo(p.Frame, h.Tr, "detail-"+props.ref.String(), detail, toolDetail))
		}
	}
	return rows
}

func toolRow(props rowProps) g.Node {
	row, ref := props.row, props.ref.String()
	name, server, colour := display.Name(row.Tool.Name), display.Name(props.server), ui.Colour(props.ref.Server)
	open := ui.NameLink(name, action.OpenTool, ref, h.ID("open-"+ref), h.Aria("expanded", strconv.FormatBool(props.open)))
	return g.Group{
		g.If(!row.On, h.Class("off")),
		h.Td(ui.Checkbox(ui.Control{Name: action.SwitchTool, Arg: ref}, row.On, h.Aria("label", name),
			g.If(props.block.IsUsers(), h.Aria("describedby", "block-"+ref)), g.If(props.block == config.Locked, h.Disabled()))),
		ui.RowName(open, blockTag(props), badges(props.findings)),
		h.Td(h.Class("server"), ui.Swatch(colour), g.Text(server)),
		ui.Cell("does", purpose(row)),
		g.If(props.calls >= 0, ui.Count("calls", props.calls)),
		h.Td(h.Class("n tokens"), g.Text(phrase.Number(row.Tokens)),
			ui.Bar("thin", props.most, ui.Segment{Class: colour, Size: row.Tokens})),
	}
}

// blockTag says what the user's own config has to do with a row.
func blockTag(props rowProps) g.Node {
	tag := func(kind, text, more string) g.Node {
		return h.Span(h.ID("block-"+props.ref.String()), h.Class(kind), h.Title(more), g.Text(text))
	}
	switch {
	case props.block == config.Locked:
		return tag("tag", "blocked by a wider rule", "Your rule covers other tools too, so only you can change it.")
	case props.block == config.ByUser && props.row.On:
		return tag("tag alarm", "block lifted", "Your plan takes your own rule for this tool out of your config.")
	case props.block == config.ByUser:
		return tag("tag", "blocked", "Your config blocks this tool. Only its own switch lifts that.")
	case props.gotIn:
		return tag("tag alarm", "got in", "This tool is new, and your config lets it through. Your plan keeps it off.")
	}
	return nil
}

// purpose is the start of what a tool says of itself, on one line.
func purpose(row measure.Row) string {
	start := strings.TrimSpace(display.Clip(row.Tool.Description.Str(), 160))
	line, _, _ := strings.Cut(start, "\n")
	return trim.FirstSentence(line)
}

// badges names each kind of finding that marks a tool once. The open tool has the rest.
func badges(findings *[]check.Finding) g.Node {
	if findings == nil {
		return nil
	}
	var nodes g.Group
	last := ""
	for _, f := range *findings {
		if f.Kind != last && f.Marks() {
			nodes = append(nodes, view.Badge(f))
		}
		last = f.Kind
	}
	return nodes
}
