package routers

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"tare/internal/measure"
	"tare/internal/model"
	"tare/internal/testkit/reference"
)

// workedExample is the conversation of docs/routing.md under loading everything,
// a router and a reranker.
func workedExample(caching bool, minimum int, misses Misses) []Run {
	m, _ := model.Find("claude-sonnet-5", "")
	m.Prices.CacheMinimum = minimum
	c := Conversation{
		Turns: 3, NewToolEvery: 2, System: 500, Message: 100, Call: 50, Result: 400, Answer: 150,
		Caching: caching, Prices: m.Prices, Priced: true,
	}
	router := Choice{Router: Router{ID: "router", Calls: 1}, Parts: [4]int{300, 400, 50, 1000}, Output: 20, Misses: misses}
	reranker := Choice{Router: Router{ID: "reranker", Reranks: true}, Parts: [4]int{Selected: 1500}, Misses: misses}
	return []Run{
		c.Run(Choice{Router: Router{ID: Eager, loadsAll: true}, Parts: [4]int{Selected: 6000}}, nil),
		c.Run(router, nil),
		c.Run(reranker, nil),
	}
}

func exactly(rate float64) Misses {
	return Misses{Source: Entered, Rate: rate, Least: rate, Most: rate}
}

func TestWorkedConversationCallByCall(t *testing.T) {
	sheet := string(reference.Read(t, "facts/prices.md"))
	for _, run := range workedExample(true, 1024, exactly(0)) {
		var rows string
		for _, c := range run.Log {
			rows += fmt.Sprintf("| %s | %d %s | %d | %d | %d | %d | %.0f |\n", run.ID, c.Turn, c.Step, c.Input, c.Read, c.Write,
				c.Output, c.Cost)
		}
		if rows += fmt.Sprintf("| **%s** | **total, %d calls**", run.ID, len(run.Log)); !strings.Contains(sheet, rows) {
			t.Errorf("the worked example differs from\n%s", rows)
		}
	}
}

func TestEachCallReadsFromTheCacheWhatTheOneBeforeSent(t *testing.T) {
	// 6,000 of tools, 500 of system prompt and a message of 100; then a call of 50
	// and its result of 400; then an answer of 150 and the next message.
	want := []Call{
		{Turn: 1, Step: "tool", Input: 6600, Write: 6600, Output: 50},
		{Turn: 1, Step: "answer", Input: 7050, Read: 6600, Write: 450, Output: 150},
		{Turn: 2, Step: "tool", Input: 7300, Read: 7050, Write: 250, Output: 50},
	}
	for i, got := range workedExample(true, 1024, exactly(0))[0].Log[:len(want)] {
		got.Share, got.Cost = 0, 0
		if got != want[i] {
			t.Errorf("got %+v, want %+v", got, want[i])
		}
	}
}

func TestEachStrategyWinsOnce(t *testing.T) {
	for _, c := range []struct {
		winner  string
		caching bool
		minimum int
		costs   [3]float64
	}{
		{winner: "router", caching: true, minimum: 1024, costs: [3]float64{34465, 23835, 32055}},
		{winner: "reranker", minimum: 1024, costs: [3]float64{96300, 60000, 42300}},
		{winner: Eager, caching: true, minimum: 4096, costs: [3]float64{34465, 53985, 42300}},
	} {
		t.Run(c.winner, func(t *testing.T) {
			for i, run := range workedExample(c.caching, c.minimum, exactly(0)) {
				if math.Round(run.Cost) != c.costs[i] {
					t.Errorf("%s costs %.1f, want %.0f", run.ID, run.Cost, c.costs[i])
				}
			}
		})
	}
}

func TestLongPromptsAndLocalModels(t *testing.T) {
	m, _ := model.Find("claude-haiku-5-5", "")
	eager := Choice{Router: Router{ID: Eager, loadsAll: true}, Parts: [4]int{Selected: 100_000}}
	c := Conversation{Turns: 1, Result: 1, Prices: m.Prices, Priced: true, Window: 100_000}
	if run := c.Run(eager, nil); math.Round(run.Log[0].Cost) != 10_000 || math.Floor(run.Log[1].Cost) != 50_000 ||
		!run.Overflows {
		t.Errorf("tier: %+v", run.Log)
	}
	if run := (Conversation{Turns: 2, Message: 10, Answer: 5, Caching: true}).Run(eager, nil); run.Cost != 100_000+10+5+5+
		10+5 {
		t.Errorf("local: %+v", run.Log)
	}
}

func selectedInTheEnd(choice Choice) (tokens, searches int) {
	run := Conversation{Turns: 30, NewToolEvery: 3}.Run(choice, nil)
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
		{
			name: "the last search returns the rest", selected: 500, pool: measure.Sum{Tools: 12, Tokens: 1200}, tokens: 1200,
			searches: 3,
		},
		{
			name: "heavy hits use it up sooner", selected: 900, pool: measure.Sum{Tools: 50, Tokens: 1200}, tokens: 1200,
			searches: 2,
		},
		{
			name: "rounding adds no search", selected: 333, pool: measure.Sum{Tools: 15, Tokens: 1000}, tokens: 999, searches: 3,
		},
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
	log := Conversation{Turns: 1, Caching: true}.Run(choice, nil).Log
	if log[1].Read != 0 || log[2].Read != 150 {
		t.Errorf("got %+v", log)
	}
}
