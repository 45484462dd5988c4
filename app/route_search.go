package app

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/internal/display"
	"tare/internal/phrase"
	"tare/internal/search"
)

func (a *App) topK() setting { return a.whole("k", "Top k", 5, 1, pageRows) }

func (a *App) tryRequest(index figure[*search.Index]) g.Node {
	request, k := a.fields["request"], a.topK()
	return section("try", "Try a request",
		div("request", textField("request", "Request", request, "", "", "text", h.Placeholder("What would you ask for?")), k.input()),
		g.If(strings.TrimSpace(request) != "" && k.fault == "", awaited(index, func(index *search.Index) g.Node {
			hits := index.Rank(request)
			if len(hits) == 0 {
				return warning("Nothing matches: no tool that is on shares a word with this request. The routers below use average tools instead.", h.Role("status"))
			}
			hits, together := hits[:min(len(hits), k.int())], 0
			rows := g.Map(hits, func(hit search.Hit) g.Node {
				row := a.sheet.Rows[hit.Row]
				together += row.Tokens
				return h.Tr(rowName(a.toolLink(row)), cell("", phrase.List(index.Matched(request, hit.Row), 8)), cell("n", strconv.FormatFloat(hit.Score, 'f', 2, 64)), count("", row.Tokens))
			})
			return g.Group{
				h.Table(h.Class("hits"), columns("Tool", "Matched words", "{n}Score", "{n}Tokens"), h.TBody(rows)),
				para("", fmt.Sprintf("Together %s of the %s of all tools (%s). ", phrase.Number(together), phrase.Count(a.sheet.On.Tokens, "token"), phrase.Percent(together, a.sheet.On.Tokens)),
					h.Role("status"), basis(a.sheet.Exact())),
			}
		})),
		note("This is keyword ranking (BM25F). A router that uses a neural reranker will choose differently."))
}

// scored is the outcome of a list of requests, or why it could not be read.
type scored struct {
	outcomes search.Outcomes
	err      error
}

// longestList is the most text that the list's field lays out.
const longestList = 64 << 10

func (a *App) checkRequests(index figure[*search.Index]) g.Node {
	list := a.fields[requestsBox]
	field := g.Node(g.Group{
		h.Label(h.For("f-requests"), g.Text("One a line: request, expected tool")),
		// The parser drops a textarea's first line break.
		h.Textarea(h.ID("f-requests"), act("set", requestsBox), h.Data("drop", requestsBox), h.Rows("4"), noTyping, h.Placeholder("open an issue about the crash, create_issue"), g.Text("\n"+list)),
	})
	if len(list) > longestList {
		field = para("", "A list of "+phrase.Count(len(list), "byte")+" is loaded.")
	}
	var outcome figure[scored]
	given := strings.TrimSpace(list) != ""
	if given && index.known {
		outcome = later(a, "requests", strconv.Itoa(a.edits)+" "+list, func(pause func()) scored {
			requests, err := search.ReadRequests(list)
			return scored{index.value.Check(requests, pause), err}
		})
	}
	return section("requests-list", "Check a list of requests",
		note("See how often the right tool is among the first few, to choose k or to find the description that needs fixing."),
		div("box", field, div("row", filePicker("", requestsBox, "", false, g.Text("Load a list")), g.If(given, button("quiet", "Empty the list", "set", requestsBox)))),
		a.problemsOf(requestsBox), g.If(given, awaited(outcome, a.misses)))
}

func (a *App) misses(s scored) g.Node {
	if s.err != nil {
		return para("fault", phrase.Sentence(s.err.Error()), h.Role("alert"))
	}
	k := max(1, a.topK().int())
	missed := slices.DeleteFunc(slices.Clone(s.outcomes), func(o search.Outcome) bool { return o.Within(k) })
	shown, pager := paged(a, "misses-page", missed)
	return g.Group{
		h.P(h.Class("scores"), h.Role("status"), g.Map([]int{1, 5, 15}, func(k int) g.Node {
			return h.Span(g.Text("hit@"+strconv.Itoa(k)+" "), h.Strong(g.Text(s.outcomes.Percent(k)+"% ")))
		}), g.Text("of "+phrase.Count(len(s.outcomes), "request")+" "), basis(true)),
		para("", phrase.Number(len(missed))+" outside the top "+strconv.Itoa(k)+"."),
		g.If(len(missed) > 0, h.Table(columns("Missed request", "Expected", "Came"), h.TBody(g.Map(shown, func(o search.Outcome) g.Node {
			return h.Tr(rowName(text(display.Clip(o.Text, 240))), cell("", shortName(phrase.List(o.Expected, 3))), cell("", o.Where()))
		})))), pager,
	}
}
