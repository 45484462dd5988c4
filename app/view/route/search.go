package route

import (
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/app/action"
	"tare/app/task"
	"tare/app/ui"
	"tare/app/view"
	"tare/internal/display"
	"tare/internal/measure"
	"tare/internal/phrase"
	"tare/internal/search"
)

func tryRequest(p view.Page) g.Node {
	request := ui.Input{
		Control:     view.RequestField.Control(),
		Label:       "Request",
		Value:       p.Request,
		Placeholder: "What would you ask for?",
	}
	topK := ui.Input{Control: view.TopKField.Control(), Label: "Show best", Value: strconv.Itoa(p.K()), Mode: "numeric"}
	return ui.Section("try", "Try a request",
		ui.Div("request", p.Field(request), p.Field(topK)),
		g.Iff(strings.TrimSpace(p.Request) != "", func() g.Node {
			return ui.Awaited(p.Index(), func(index *search.Index) g.Node { return hits(p, index) })
		}))
}

func hits(p view.Page, index *search.Index) g.Node {
	found := p.Hits(index)
	if len(found) == 0 {
		return ui.Warning("No tool that is on shares a word with this request, so the routers use average tools.",
			h.Role("status"))
	}
	together, all := 0, p.Sheet.On.Tokens
	rows := g.Map(found, func(hit search.Hit) g.Node {
		row := p.Sheet.Rows[hit.Row]
		together += row.Tokens
		return h.Tr(
			ui.RowName(p.ToolLink(row)),
			ui.Cell("", phrase.List(index.Matched(p.Request, hit.Row), 8)),
			ui.Cell("n", strconv.FormatFloat(hit.Score, 'f', 2, 64)),
			ui.Count("", row.Tokens))
	})
	return g.Group{
		h.Table(h.Class("hits"),
			ui.Head(ui.Column("", "Tool"), ui.Column("", "Matched words"), ui.Column("n", "Score"), ui.Column("n", "Tokens")),
			h.TBody(rows)),
		ui.Row(
			ui.Para("", "Together "+phrase.Number(together)+" of "+phrase.Count(all, "token")+" ("+
				phrase.Percent(together, all)+").", h.Role("status")),
			ui.Button("small", "Keep these", action.KeepHits, "")),
	}
}

// scored is the outcome of a list of requests, or why it could not be read.
type scored struct {
	outcomes search.Outcomes
	err      error
}

type scoreKey struct {
	list  string
	index *search.Index
	// sheet has the switches that index follows.
	sheet *measure.Sheet
}

var scoreFigure = task.Define(func(k scoreKey, pause func()) scored {
	requests, err := search.ReadRequests(k.list)
	return scored{outcomes: k.index.Check(requests, pause), err: err}
})

func checkRequests(p view.Page) g.Node {
	const longestShown = 64 << 10
	control := view.RequestsField.Control()
	field := ui.Lines(ui.Input{
		Control:     control,
		Label:       "On each line, a request, a comma and the tool that answers it",
		Value:       p.Requests,
		Placeholder: "open an issue about the crash, create_issue",
	}, 4, ui.Takes(string(view.RequestsPlace)))
	if len(p.Requests) > longestShown {
		field = ui.Para("", "A list of "+phrase.Count(len(p.Requests), "byte")+" is loaded.")
	}
	given := strings.TrimSpace(p.Requests) != ""
	return ui.Section("requests", "Check a list of requests",
		ui.Note("See how often a search finds the right tool, and which descriptions need fixing."),
		field,
		ui.Row(
			ui.FilePicker("small", string(view.RequestsPlace), nil, g.Text("Load a list")),
			g.If(given, ui.Button("small", "Empty the list", control.Name, control.Arg))),
		p.ProblemsAt(view.RequestsPlace),
		g.Iff(given, func() g.Node { return ui.Awaited(score(p), func(s scored) g.Node { return misses(p, s) }) }))
}

func score(p view.Page) task.Result[scored] {
	index := p.Index()
	if !index.Fresh {
		return scoreFigure.Last(p.Tasks)
	}
	return scoreFigure.Get(p.Tasks, scoreKey{list: p.Requests, index: index.Value, sheet: p.Sheet})
}

func misses(p view.Page, s scored) g.Node {
	if s.err != nil {
		return ui.Para("fault", phrase.Sentence(s.err.Error()), h.Role("alert"))
	}
	missed := slices.DeleteFunc(slices.Clone(s.outcomes), func(o search.Outcome) bool { return o.Within(p.K()) })
	shown, pager := ui.Paged(p.Form, "misses", missed)
	return g.Group{
		h.P(h.Class("scores"), h.Role("status"),
			g.Text("Of "+phrase.Count(len(s.outcomes), "request")+", the right tool is among the first "),
			g.Map([]int{1, 5, 15}, func(k int) g.Node {
				return h.Span(g.Text(strconv.Itoa(k)+": "), h.Strong(g.Text(s.outcomes.Percent(k)+"% ")))
			})),
		g.If(len(missed) > 0, h.Table(
			ui.Head(ui.Column("", "Not in the first "+strconv.Itoa(p.K())), ui.Column("", "Expected"), ui.Column("", "Came")),
			h.TBody(g.Map(shown, func(o search.Outcome) g.Node {
				return h.Tr(
					ui.RowName(ui.Text(display.Clip(o.Text, 240))),
					ui.Cell("", display.Name(phrase.List(o.Expected, 3))),
					ui.Cell("", o.Where()))
			})))),
		pager,
	}
}
