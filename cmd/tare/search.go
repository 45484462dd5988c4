package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"tare/internal/answer"
	"tare/internal/bert"
	"tare/internal/display"
	"tare/internal/measure"
	"tare/internal/phrase"
	"tare/internal/rank"
)

// The output of search --query --json. Released fields never change.
type (
	hitsJSON struct {
		// Hits are those of the first ranker.
		Hits []hitJSON `json:"hits"`
		// Rankers is there with --ranker.
		Rankers []rankerHitsJSON `json:"rankers,omitempty"`
	}
	rankerHitsJSON struct {
		Ranker string    `json:"ranker"`
		Hits   []hitJSON `json:"hits"`
	}
	hitJSON struct {
		Server string   `json:"server"`
		Tool   string   `json:"tool"`
		Score  float64  `json:"score"`
		Tokens int      `json:"tokens"`
		Words  []string `json:"words"`
	}
)

// searchOutput is how results are to be shown.
type searchOutput struct {
	// k is 0 unless it was given.
	k      int
	asJSON bool
}

// top returns how many of a ranker's hits count.
func (o searchOutput) top(r ranker) int {
	switch {
	case o.k > 0:
		return o.k
	case r.model != nil && r.model.Kind == bert.CrossEncoder:
		return rank.Picks
	}
	return 5
}

func searchCommand(t *terminal, flags *pflag.FlagSet) func([]string) error {
	var output searchOutput
	query := flags.String("query", "", "rank the tools for the request `TEXT`")
	queries := flags.String("queries", "", "score the requests in `FILE`: "+
		`lines of "request, tool" or {"query":…,"relevant":[…]}; repeat --ranker to compare rankers`)
	folders := declareRanker(flags)
	flags.IntVarP(&output.k, "top", "k", 0, "show the first `N` hits, or the misses outside them "+
		"(default 5, or with the cross-encoder the 15 that AnythingLLM picks)")
	flags.BoolVar(&output.asJSON, "json", false, "print JSON")
	setup := declareSetup(flags)
	return func(files []string) error {
		if flags.Changed("query") == flags.Changed("queries") {
			return errors.New("search takes either --query or --queries")
		}
		if flags.Changed("top") && output.k < 1 {
			return errors.New("-k must be at least 1")
		}
		cost, err := t.measure(setup, files)
		if err != nil {
			return err
		}
		t.warn(cost.Caveats)
		rankers, err := t.rankers(folders, cost.Sheet.Servers)
		if err != nil {
			return err
		}
		if flags.Changed("queries") {
			return t.score(rankers, *queries, output)
		}
		return t.rank(rankers, cost.Sheet, *query, output)
	}
}

func (t *terminal) rank(rankers []ranker, sheet *measure.Sheet, query string, output searchOutput) error {
	var all []rankerHitsJSON
	for _, r := range rankers {
		t.announce(r, query)
		all = append(all, rankerHitsJSON{Ranker: r.Name(), Hits: firstHits(r, sheet, query, output.top(r))})
	}
	switch {
	case output.asJSON && len(all) == 1:
		return t.printJSON(hitsJSON{Hits: all[0].Hits})
	case output.asJSON:
		return t.printJSON(hitsJSON{Hits: all[0].Hits, Rankers: all})
	case len(all) == 1:
		t.printHits(all[0].Hits, sheet)
		return nil
	}
	// Whoever names a ranker does not ask for the hits of keywords, which come last.
	for i, named := range all[:len(all)-1] {
		if i > 0 {
			fmt.Fprintln(&t.out)
		}
		fmt.Fprintf(&t.out, "Ranked by %s.\n", named.Ranker)
		t.printHits(named.Hits, sheet)
	}
	return nil
}

func firstHits(r ranker, sheet *measure.Sheet, query string, k int) []hitJSON {
	var first []hitJSON
	hits := r.Rank(query)
	for _, hit := range hits[:min(k, len(hits))] {
		row := sheet.Rows[hit.Row]
		first = append(first, hitJSON{
			Server: display.Mask(sheet.ServerOf(row)),
			Tool:   display.Mask(row.Tool.Name),
			Score:  hit.Score,
			Tokens: row.Tokens,
			Words:  r.Matched(query, hit.Row),
		})
	}
	return first
}

func (t *terminal) printHits(hits []hitJSON, sheet *measure.Sheet) {
	if len(hits) == 0 {
		fmt.Fprintln(&t.out, "No tool matches: none shares a word with the request.")
		return
	}
	fmt.Fprintln(&t.out, " score   tokens  tool (matched words)")
	together := 0
	for _, hit := range hits {
		tool := hit.Server + "/" + hit.Tool
		if len(hit.Words) > 0 {
			tool += " (" + strings.Join(hit.Words, ", ") + ")"
		}
		fmt.Fprintf(&t.out, "%6.2f%9s  %s\n", hit.Score, phrase.Number(hit.Tokens), display.Line(tool))
		together += hit.Tokens
	}
	fmt.Fprintf(&t.out, "\nTogether %s of %s on %s (%s).\n",
		phrase.Number(together), phrase.Count(sheet.On.Tokens, "token"), answer.Subject(sheet), answer.Basis(sheet.Exact()))
}
