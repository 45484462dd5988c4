package route

import (
	"cmp"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/app/action"
	"tare/app/ui"
	"tare/app/view"
	"tare/internal/base/phrase"
	"tare/internal/retrieval/keywords"
	"tare/internal/retrieval/rankers"
)

func tryRequest(p view.Page) g.Node {
	request := ui.Input{
		Control:     view.RequestField.Control(),
		Label:       "Request",
		Value:       p.Request,
		Placeholder: "What would you ask for?",
	}
	topK := ui.Input{Control: view.TopKField.Control(), Label: "Show best", Value: strconv.Itoa(p.K()), Mode: "numeric"}
	ranking := p.Ranking()
	return ui.Section("try", "Try a request",
		ui.Div("request", p.Field(request), g.If(!view.IsReranker(p.Rankers.Chosen), p.Field(topK))),
		p.RankerChooser(),
		p.Meanwhile(ranking.Progress),
		g.Iff(strings.TrimSpace(p.Request) != "", func() g.Node {
			return ui.Awaited(ranking, func(r *view.Ranking) g.Node { return hits(p, r) })
		}))
}

func hits(p view.Page, ranking *view.Ranking) g.Node {
	found := ranking.Hits[:min(len(ranking.Hits), p.K())]
	if len(found) == 0 {
		return ui.Warning("No tool that is on shares a word with this request, so a keyword search would miss.",
			h.Role("status"))
	}
	places := ranking.Rows()[:len(found)]
	return g.Group{
		ui.Row(
			ui.Para("", rankers.Summary(p.Sheet, places, ranking.Model), h.Role("status")),
			ui.Button("small", "Keep these", action.KeepHits, "", h.Value(p.RefsOf(places)))),
		h.Table(h.Class("hits"),
			ui.Head(ui.Column("", "Tool"), ui.Column("", "Matched words"), ui.Column("n", "Score"), ui.Column("n", "Tokens")),
			h.TBody(g.Map(found, func(hit keywords.Hit) g.Node { return hitRow(p, ranking, hit) }))),
	}
}

func hitRow(p view.Page, ranking *view.Ranking, hit keywords.Hit) g.Node {
	row := p.Sheet.Rows[hit.Row]
	score := strconv.FormatFloat(hit.Score, 'f', 2, 64)
	if view.IsReranker(ranking.Model) {
		score = strconv.FormatFloat(hit.Score, 'f', 5, 64) // most of its scores are close to 0
	}
	return h.Tr(
		ui.RowName(p.ToolLink(row)),
		ui.Cell("", cmp.Or(phrase.List(ranking.Matched(hit), 8), "–")),
		ui.Cell("n", score),
		ui.Count("", row.Tokens))
}
