package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/spf13/pflag"

	"tare/internal/answer"
	"tare/internal/display"
	"tare/internal/measure"
	"tare/internal/phrase"
	"tare/internal/search"
)

// The outputs of search --json. Released fields never change.
type (
	scoresJSON struct {
		Queries int            `json:"queries"`
		Hit1    jsontext.Value `json:"hit1"`
		Hit5    jsontext.Value `json:"hit5"`
		Hit15   jsontext.Value `json:"hit15"`
	}
	hitsJSON struct {
		Hits []hitJSON `json:"hits"`
	}
	hitJSON struct {
		Server string   `json:"server"`
		Tool   string   `json:"tool"`
		Score  float64  `json:"score"`
		Tokens int      `json:"tokens"`
		Words  []string `json:"words"`
	}
)

func searchCommand(t *terminal, flags *pflag.FlagSet) func([]string) error {
	query := flags.String("query", "", "rank the tools for the request `TEXT`")
	queries := flags.String("queries", "", "score the requests in `FILE`: lines of \"request, tool\" or {\"query\":…,\"relevant\":[…]}")
	k := flags.IntP("top", "k", 5, "show the first `N` hits, or the misses outside them")
	asJSON := flags.Bool("json", false, "print JSON")
	setup := declareSetup(flags)
	return func(files []string) error {
		if flags.Changed("query") == flags.Changed("queries") {
			return errors.New("search takes either --query or --queries")
		}
		if *k < 1 {
			return errors.New("-k must be at least 1")
		}
		cost, err := t.measure(setup, files)
		if err != nil {
			return err
		}
		t.warn(cost.Caveats)
		sheet := cost.Sheet
		index := search.NewIndex(sheet.Servers, nil)
		if flags.Changed("queries") {
			return t.score(index, *queries, *k, *asJSON)
		}
		return t.rank(index, sheet, *query, *k, *asJSON)
	}
}

func (t *terminal) rank(index *search.Index, sheet *measure.Sheet, query string, k int, asJSON bool) error {
	var out hitsJSON
	hits, together := index.Rank(query), 0
	for _, h := range hits[:min(k, len(hits))] {
		row := sheet.Rows[h.Row]
		out.Hits = append(out.Hits, hitJSON{display.Mask(sheet.ServerOf(row)), display.Mask(row.Tool.Name), h.Score, row.Tokens, index.Matched(query, h.Row)})
		together += row.Tokens
	}
	switch {
	case asJSON:
		return t.printJSON(out)
	case len(hits) == 0:
		fmt.Fprintln(&t.out, "No tool matches: none shares a word with the request.")
		return nil
	}
	fmt.Fprintln(&t.out, " score   tokens  tool (matched words)")
	for _, h := range out.Hits {
		fmt.Fprintf(&t.out, "%6.2f%9s  %s\n", h.Score, phrase.Number(h.Tokens), display.Line(h.Server+"/"+h.Tool+" ("+strings.Join(h.Words, ", ")+")"))
	}
	fmt.Fprintf(&t.out, "\nTogether %s of %s on %s (%s).\n", phrase.Number(together), phrase.Count(sheet.On.Tokens, "token"), answer.Subject(sheet), answer.Basis(sheet.Exact()))
	return nil
}

func (t *terminal) score(index *search.Index, file string, k int, asJSON bool) error {
	text, err := t.readText(file)
	if err != nil {
		return err
	}
	requests, err := search.ReadRequests(text)
	if err != nil {
		return inFile(file, err)
	}
	outcomes, missing := index.Check(requests, nil), 0
	for _, o := range outcomes {
		if o.Missing {
			missing++
		}
	}
	if missing > 0 {
		fmt.Fprintf(&t.note, "tare: warning: for %s no expected tool is loaded; each counts as a miss.\n", phrase.Count(missing, "request"))
	}
	if asJSON {
		return t.printJSON(scoresJSON{len(outcomes), []byte(outcomes.Percent(1)), []byte(outcomes.Percent(5)), []byte(outcomes.Percent(15))})
	}
	fmt.Fprintf(&t.out, "%s: hit@1 %s%%, hit@5 %s%%, hit@15 %s%%\n", phrase.Count(len(outcomes), "request"), outcomes.Percent(1), outcomes.Percent(5), outcomes.Percent(15))
	for _, o := range outcomes {
		if !o.Within(k) {
			fmt.Fprintf(&t.out, "miss, %s: %s\n", o.Where(), display.Line(strings.Join(o.Expected, "|")+" for "+display.Clip(o.Text, 120)))
		}
	}
	return nil
}
