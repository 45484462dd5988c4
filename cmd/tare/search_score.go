package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"tare/internal/display"
	"tare/internal/phrase"
	"tare/internal/rank"
	"tare/internal/search"
)

// The output of search --queries --json. Released fields never change.
type (
	scoresJSON struct {
		Queries int `json:"queries"`
		// The rates are those of the first ranker.
		ratesJSON
		// Rankers is there with --ranker.
		Rankers []rankerRatesJSON `json:"rankers,omitempty"`
	}
	rankerRatesJSON struct {
		Ranker string `json:"ranker"`
		ratesJSON
	}
	ratesJSON struct {
		Hit1  jsontext.Value `json:"hit1"`
		Hit5  jsontext.Value `json:"hit5"`
		Hit15 jsontext.Value `json:"hit15"`
	}
)

// scored is how a list of requests fared with a ranker.
type scored struct {
	ranker
	outcomes search.Outcomes
}

func (t *terminal) score(rankers []ranker, file string, output searchOutput) error {
	text, err := t.readText(file)
	if err != nil {
		return err
	}
	requests, err := search.ReadRequests(text)
	if err != nil {
		return inFile(file, err)
	}
	for _, r := range rankers {
		t.announce(r, rank.Texts(requests)...)
	}
	var all []scored
	for _, r := range rankers {
		all = append(all, scored{ranker: r, outcomes: r.Check(requests)})
	}
	t.warnOfMissing(all[0].outcomes)
	if output.asJSON {
		return t.printJSON(scoresOf(all))
	}
	t.printRates(all)
	t.printMisses(all, output)
	return nil
}

func (t *terminal) warnOfMissing(outcomes search.Outcomes) {
	if missing := outcomes.Missing(); missing > 0 {
		t.warn([]string{"for " + phrase.Count(missing, "request") + " no expected tool is loaded; each counts as a miss."})
	}
}

func scoresOf(all []scored) scoresJSON {
	var rankers []rankerRatesJSON
	for _, s := range all {
		rates := ratesJSON{
			Hit1:  jsontext.Value(s.outcomes.Percent(1)),
			Hit5:  jsontext.Value(s.outcomes.Percent(5)),
			Hit15: jsontext.Value(s.outcomes.Percent(15)),
		}
		rankers = append(rankers, rankerRatesJSON{Ranker: s.Name(), ratesJSON: rates})
	}
	scores := scoresJSON{Queries: len(all[0].outcomes), ratesJSON: rankers[0].ratesJSON}
	if len(all) > 1 {
		scores.Rankers = rankers
	}
	return scores
}

func (t *terminal) printRates(all []scored) {
	for _, s := range all {
		o := s.outcomes
		fmt.Fprintf(&t.out, "%s: hit@1 %s%%, hit@5 %s%%, hit@15 %s%%",
			phrase.Count(len(o), "request"), o.Percent(1), o.Percent(5), o.Percent(15))
		if len(all) > 1 {
			fmt.Fprint(&t.out, " by ", s.Name())
		}
		fmt.Fprintln(&t.out)
	}
}

// printMisses lists the requests that any ranker misses, with where each put the expected tool.
func (t *terminal) printMisses(all []scored, output searchOutput) {
	if len(all) > 1 {
		fmt.Fprintln(&t.out, "Requests that any of them misses, with a rank for each in that order:")
	}
	for i, o := range all[0].outcomes {
		missed := slices.ContainsFunc(all, func(s scored) bool { return !s.outcomes[i].Within(output.top(s.ranker)) })
		if !missed {
			continue
		}
		var places []string
		for _, s := range all {
			places = append(places, s.outcomes[i].Where())
		}
		request := strings.Join(o.Expected, "|") + " for " + display.Clip(o.Text, 120)
		fmt.Fprintf(&t.out, "miss, %s: %s\n", strings.Join(places, " / "), display.Line(request))
	}
}
