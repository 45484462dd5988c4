package route

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"tare/internal/measure"
	"tare/internal/model"
	"tare/internal/reference"
)

func workedExample(caching bool, minimum int) []Run {
	m, _ := model.Find("claude-sonnet-5", "")
	m.Prices.CacheMinimum = minimum
	c := Conversation{Turns: 3, NewToolEvery: 2, System: 500, Message: 100, Call: 50, Result: 400, Answer: 150, Caching: caching, Prices: m.Prices, Priced: true}
	return []Run{
		c.Run(Choice{Router: Router{ID: Eager}, Parts: [4]int{Selected: 6000}}),
		c.Run(Choice{Router: Router{ID: "router", Calls: 1}, Parts: [4]int{300, 400, 50, 1000}, Output: 20}),
		c.Run(Choice{Router: Router{ID: "reranker", Reranks: true}, Parts: [4]int{Selected: 1500}}),
	}
}

func TestWorkedConversationCallByCall(t *testing.T) {
	sheet := string(reference.Read(t, "facts/prices.md"))
	for _, run := range workedExample(true, 1024) {
		var rows string
		for _, c := range run.Log {
			rows += fmt.Sprintf("| %s | %d %s | %d | %d | %d | %d | %.0f |\n", run.ID, c.Turn, c.Step, c.Input, c.Read, c.Write, c.Output, c.Cost)
		}
		if rows += fmt.Sprintf("| **%s** | **total, %d calls**", run.ID, len(run.Log)); !strings.Contains(sheet, rows) {
			t.Errorf("the worked example differs from\n%s", rows)
		}
	}
}

func TestEachStrategyWinsOnce(t *testing.T) {
	for _, c := range []struct {
		caching         bool
		minimum, winner int
		costs           [3]float64
	}{{true, 1024, 1, [3]float64{34465, 23835, 32055}}, {false, 1024, 2, [3]float64{96300, 60000, 42300}}, {true, 4096, 0, [3]float64{34465, 53985, 42300}}} {
		runs := workedExample(c.caching, c.minimum)
		if got := [3]float64{math.Round(runs[0].Cost), math.Round(runs[1].Cost), math.Round(runs[2].Cost)}; got != c.costs || Cheapest(runs, -1) != c.winner {
			t.Errorf("%+v: got %v, won by %d", c, got, Cheapest(runs, -1))
		}
	}
	runs := workedExample(true, 1024)
	if got := runs[2].Crossings(runs[1]); !slices.Equal(got, []int{2}) {
		t.Errorf("the reranker passes the router at %v", got)
	}
	runs[1].Unknown[Dispatcher], runs[2].Overflows = true, true
	if Cheapest(runs, -1) != 0 {
		t.Error("a choice that is partly unknown, or overflows, won")
	}
}

func TestLongPromptsAndLocalModels(t *testing.T) {
	m, _ := model.Find("claude-haiku-5-5", "")
	eager := Choice{Router: Router{ID: Eager}, Parts: [4]int{Selected: 100_000}}
	c := Conversation{Turns: 1, Result: 1, Prices: m.Prices, Priced: true, Window: 100_000}
	if run := c.Run(eager); math.Round(run.Log[0].Cost) != 10_000 || math.Floor(run.Log[1].Cost) != 50_000 || !run.Overflows {
		t.Errorf("tier: %+v", run.Log)
	}
	if run := (Conversation{Turns: 2, Message: 10, Answer: 5, Caching: true}).Run(eager); run.Cost != 100_000+10+5+5+10+5 {
		t.Errorf("local: %+v", run.Log)
	}
}

func selectedInTheEnd(choice Choice) (tokens, searches int) {
	run := Conversation{Turns: 30, NewToolEvery: 3}.Run(choice)
	for _, call := range run.Log {
		if call.Step == "search" {
			searches++
		}
	}
	return run.Peak, searches
}

func TestNoRouterLoadsMoreThanExists(t *testing.T) {
	for _, c := range []struct {
		name             string
		selected         int
		pool             measure.Sum
		tokens, searches int
	}{
		{name: "the last search returns the rest", selected: 500, pool: measure.Sum{Tools: 12, Tokens: 1200}, tokens: 1200, searches: 3},
		{name: "heavy hits use it up sooner", selected: 900, pool: measure.Sum{Tools: 50, Tokens: 1200}, tokens: 1200, searches: 2},
		{name: "rounding adds no search", selected: 333, pool: measure.Sum{Tools: 15, Tokens: 1000}, tokens: 999, searches: 3},
	} {
		t.Run(c.name, func(t *testing.T) {
			choice := Choice{Router: Router{K: 5, Calls: 1}, Parts: [4]int{Selected: c.selected}, Pool: c.pool}
			if tokens, searches := selectedInTheEnd(choice); tokens != c.tokens || searches != c.searches {
				t.Errorf("%d tokens in %d searches", tokens, searches)
			}
		})
	}
}

func TestActivatingAServerLosesTheCache(t *testing.T) {
	choice := Choice{Router: Router{Calls: 1, Activates: true}, Parts: [4]int{Dispatcher: 100, Selected: 50}}
	log := Conversation{Turns: 1, Caching: true}.Run(choice).Log
	if log[1].Read != 0 || log[2].Read != 150 {
		t.Errorf("got %+v", log)
	}
}
