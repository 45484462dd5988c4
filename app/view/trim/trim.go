// Package trim draws the Trim tab: leaner definitions, waste, other formats and
// the weight of a tool result.
package trim

import (
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/app/action"
	"tare/app/task"
	"tare/app/ui"
	"tare/app/view"
	"tare/internal/advice/trim"
	"tare/internal/answer"
	"tare/internal/base/display"
	"tare/internal/base/phrase"
	"tare/internal/measure"
	"tare/internal/workspace"
)

// Draw returns the tab.
func Draw(p view.Page) g.Node {
	if p.Sheet.Total == 0 {
		return g.Group{
			p.NeedsTools("Trim shows what leaner definitions would save, and what they would lose."),
			p.Frame.Region("result-region", toolResult(p)),
		}
	}
	return g.Group{
		p.Frame.Region("outcome-region", outcome(p)),
		ui.Div("pair",
			p.Frame.Region("trims-region", changes(p)),
			p.Frame.Region("take-region", takeAway(p))),
		p.Frame.Region("waste-region", waste(p)),
		p.Frame.Region("formats-region", toolFormats(p)),
		p.Frame.Region("result-region", toolResult(p)),
	}
}

type outcomeKey struct {
	sheet *measure.Sheet
	set   trim.Set
}

var outcomeFigure = task.Define(func(k outcomeKey, pause func()) trim.Outcome { return k.set.Outcome(k.sheet, pause) })

func outcome(p view.Page) g.Node {
	result := outcomeFigure.Get(p.Tasks, outcomeKey{sheet: p.Sheet, set: p.Inputs.Trims})
	return g.Group{
		h.Div(h.ID("verdict"), h.TabIndex("-1"), h.Role("status"), ui.Awaited(result, func(o trim.Outcome) g.Node {
			return g.Group{ui.Para("verdict", o.Headline()), ui.Para("", o.Detail())}
		})),
		ui.Note(p.Scope()),
		alreadyTrimmed(p),
		p.Basis("trim", p.Sheet.Exact(), answer.ErrorOf(p.Sheet), func() g.Node {
			return g.Group{
				ui.Para("", p.Accuracy()),
				ui.Note("Savings overlap, so they do not add up. This is a preview, until you choose servers to trim."),
			}
		}),
	}
}

func alreadyTrimmed(p view.Page) g.Node {
	var places []int
	for at, s := range p.Workspace.Servers {
		if s.IsTrimmed() {
			places = append(places, at)
		}
	}
	return g.If(places != nil, ui.Note("That is on top of the trims that tare wrap makes in "+p.ServerNames(places)+"."))
}

var aloneFigure = task.Define(trim.EachAlone)

// changes lists the changes that apply to these tools.
func changes(p view.Page) g.Node {
	return ui.Section("trims", "What to change", ui.Awaited(aloneFigure.Get(p.Tasks, p.Sheet), func(alone []trim.Saving) g.Node {
		var items g.Group
		for i, saving := range alone {
			if saving.Tools > 0 && (saving.Tokens != 0 || trim.Set(1<<i) == trim.Repairs) {
				items = append(items, change(p, i, saving))
			}
		}
		if items == nil {
			return ui.Para("", "These definitions have nothing that this model pays for and could do without.")
		}
		return h.Ul(h.Class("trims"), items)
	}))
}

func change(p view.Page, i int, saving trim.Saving) g.Node {
	c, set := trim.Changes[i], trim.Set(1<<i)
	figure := ui.Span("n", "−"+phrase.Number(saving.Tokens))
	if saving.Tokens <= 0 {
		figure = ui.Span("n loss", phrase.Change(-saving.Tokens))
	}
	meaning := ui.Span("tag exact", "same meaning")
	if !c.Keeps {
		meaning = ui.Span("tag alarm", "loses meaning")
	}
	summary := g.Group{ui.Span("note", "In "+phrase.Count(saving.Tools, "tool")), ui.Unseen(": " + c.Name)}
	return h.Li(h.ID("change-"+c.ID),
		ui.Row(ui.Tick(ui.Control{Name: action.TickTrim, Arg: c.ID}, c.Name, p.Inputs.Trims.Has(i)), meaning, figure),
		p.Disclosure("example-"+c.ID, summary, func() g.Node {
			return g.Group{ui.Note(c.Note), beforeAndAfter(p, saving.Example, set)}
		}))
}

// beforeAndAfter shows a tool's text around the first place where it changes.
func beforeAndAfter(p view.Page, row measure.Row, set trim.Set) g.Node {
	before, after := set.Excerpts(row.Tool)
	return g.Group{
		h.P(g.Text("It does most in "), p.ToolLink(row), g.Text(".")),
		ui.Note("Before"), ui.Listing(ui.Text(before)),
		ui.Note("After"), ui.Listing(ui.Text(after)),
	}
}

// takeAway says how to get the saving, server by server.
func takeAway(p view.Page) g.Node {
	return ui.Section("take", "How to get it", ui.Awaited(p.Trimmable(), func(trims answer.Trims) g.Node {
		var rows g.Group
		for at, s := range p.Workspace.Servers { // not by cost, or a tick would move its row
			if p.Sheet.Tallies[at].On.Tools > 0 && len(rows) < ui.PageRows {
				rows = append(rows, serverRow(s, trims.Savings[at].Lossless))
			}
		}
		return g.Group{
			h.P(g.Text("Put "), h.Code(g.Text("tare wrap --")), g.Text(" before a server's command, and your client gets "+
				"every change that keeps the meaning.")),
			ui.Row(ui.Button("small primary", "Put that in my config", action.TrimAll, p.IDsOf(trims.Servers), h.Value("true"),
				ui.Unusable(trims.Servers == nil))),
			h.Table(ui.Head(ui.Column("", "Server"), ui.Column("n", "Wrap saves"), ui.Column("n", "Trimmed list")), h.TBody(rows)),
		}
	}))
}

func serverRow(s workspace.Server, saves int) g.Node {
	name := display.Name(s.Name)
	label := g.Group{ui.Swatch(ui.Colour(s.ID)), ui.Unseen("Wrap "), g.Text(name)}
	server, saving := view.TrimTick("take", s, label), ui.Count("", saves)
	switch {
	case !s.CanBeWrapped():
		server, saving = g.Group{label[0], label[2]}, ui.Cell("n note", "at a URL or in a plugin")
	case s.IsTrimmed():
		saving = ui.Cell("n note", "trimmed")
	}
	download := ui.Button("small", "Download", action.SaveTrimmed, strconv.Itoa(s.ID), ui.Unseen(" "+name+".json"))
	return h.Tr(h.ID("take-"+strconv.Itoa(s.ID)), ui.RowName(server), saving, h.Td(h.Class("n"), download))
}

var wasteFigure = task.Define(trim.FindWaste)

func waste(p view.Page) g.Node {
	const few = 5
	return ui.Awaited(wasteFigure.Get(p.Tasks, p.Sheet), func(list []trim.Waste) g.Node {
		if len(list) == 0 {
			return nil
		}
		entries := func(from, to int) g.Node {
			var items g.Group
			for i := from; i < min(to, len(list)); i++ {
				items = append(items, wasteEntry(p, "waste-"+strconv.Itoa(i), list[i], trim.NewFix(list, i)))
			}
			return h.Ul(h.Class("waste"), items)
		}
		return ui.Section("waste", "For a server's author",
			ui.Note("What repeats or runs long, with the tokens of all its copies."),
			entries(0, few),
			g.If(len(list) > few, p.Disclosure("more-waste", g.Text(phrase.Number(len(list)-few)+" more"), func() g.Node {
				return entries(few, len(list))
			})))
	})
}

func wasteEntry(p view.Page, id string, w trim.Waste, fix string) g.Node {
	return h.Li(h.Strong(h.Class("n"), g.Text(phrase.Number(w.Tokens))), ui.Div("",
		p.Disclosure(id, ui.Text(w.Title()), func() g.Node {
			rows, pager := ui.Paged(p.Form, id, w.Rows)
			return g.Group{ui.Listing(ui.Text(display.Clip(w.Value.JSON(), 2000))), ui.Row(g.Map(rows, p.ToolLink)), pager}
		}),
		ui.Note(fix)))
}
