package routers

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"tare/internal/client"
	"tare/internal/measure"
	"tare/internal/measure/measuretest"
	"tare/internal/model"
	"tare/internal/retrieval/keywords"
)

// At 20% misses each search is followed by 0.25 of another. The first of those reads 1,300
// tokens and writes 1,050, and adds 0.25 × 1,050 tokens to the conversation.
func TestTheWorkedConversationWithMisses(t *testing.T) {
	runs := workedExample(true, 1024, exactly(0.2))
	again, next := runs[1].Log[1], runs[1].Log[2]
	if math.Abs(again.Cost-0.25*(1300*0.20+1050*2.50+20*10)) > 1e-6 || next.Input != 2350+263 {
		t.Errorf("got %+v and %+v", again, next)
	}
	for i, want := range map[int]string{1: "25987, until 55%", 2: "39569, until 8%"} {
		if got := fmt.Sprintf("%.0f, until %d%%", runs[i].Cost, runs[i].StopsBeating(runs[0].Outcome)); got != want {
			t.Errorf("%s costs %s, want %s", runs[i].ID, got, want)
		}
	}
}

func TestHalfOfAllSearchesMissingDoublesThem(t *testing.T) {
	steps := map[string]float64{}
	for _, call := range workedExample(true, 1024, exactly(0.5))[1].Log {
		steps[call.Step] += call.Share
	}
	if steps["search"] != 2 || steps["search again"] != 2 || steps["tool"] != 3 {
		t.Errorf("got %v", steps)
	}
}

func manyTools(t *testing.T, n int, clientID string) *measure.Sheet {
	t.Helper()
	tools := make([]string, n)
	for i := range tools {
		tools[i] = fmt.Sprintf(`{"name":"t%d","inputSchema":{"type":"object"}}`, i)
	}
	return measuretest.Sheet(t, "s", "["+strings.Join(tools, ",")+"]", "o200k", clientID)
}

func ranked(ranks ...int) keywords.Outcomes {
	var outcomes keywords.Outcomes
	for _, rank := range ranks {
		outcomes = append(outcomes, keywords.Outcome{Rank: rank})
	}
	return outcomes
}

func TestWhereAMissRateComesFrom(t *testing.T) {
	listed := Lists{Keywords: append(ranked(1, 6, 16, 0), keywords.Outcome{Missing: true})}
	entered := Override{MissPercent: Some(12.5)}
	for _, c := range []struct {
		name, id string
		lists    Lists
		override Override
		source   MissSource
		rate     float64
	}{
		{name: "the public sets", id: "anthropic", source: Public, rate: publicMisses(client.ByKeywords, 5).Rate},
		{name: "a list, less the tools that are not loaded", id: MCPProxy, lists: listed, source: Listed, rate: 0.5},
		{name: "a list at another router's k", id: "anthropic", lists: listed, source: Listed, rate: 0.75},
		{
			name: "a list at an edited k", id: MCPProxy, lists: listed,
			override: Override{K: Some(16)}, source: Listed, rate: 0.25,
		},
		{name: "a list that always misses", id: MCPProxy, lists: Lists{Keywords: ranked(0, 0)}, source: Listed, rate: 0.9},
		{
			name: "the reranker's own ranking", id: "anythingllm",
			lists: Lists{Keywords: ranked(0), Reranker: ranked(1)}, source: Listed,
		},
		{name: "an entry before a list", id: MCPProxy, lists: listed, override: entered, source: Entered, rate: 0.125},
		{name: "no list tells how a model picks", id: "compressor-medium", lists: listed, source: Unmeasured},
		{name: "Claude Code picks from names", id: "claude-code", source: Unmeasured},
		{
			name: "all tools at once", id: "anthropic",
			override: Override{K: Some(40), MissPercent: Some(50.0)}, source: CannotMiss,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			options := Options{Lists: c.lists, Overrides: Overrides{c.id: c.override}, PriceUnavailable: true}
			if got := choiceWith(manyTools(t, 40, ""), c.id, options).Misses; got.Source != c.source || got.Rate != c.rate {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestAShortListAllowsAWideRange(t *testing.T) {
	least, most := wilson(0, 10)
	if least != 0 || math.Abs(most-0.2775) > 0.0001 {
		t.Errorf("none of 10 allows %v to %v", least, most)
	}
	least, most = wilson(0.5, 100)
	if math.Abs(least-0.4038) > 0.0001 || math.Abs(most-0.5962) > 0.0001 {
		t.Errorf("50 of 100 allows %v to %v", least, most)
	}
}

func TestWhatTheClientAlreadyDoes(t *testing.T) {
	for _, c := range []struct {
		name, client string
		tools        int
		want         string
	}{
		{name: "a direct call", tools: 200, want: Eager},
		{name: "Claude Code", client: "claude-code", tools: 20, want: "claude-code"},
		{name: "Codex", client: "codex", tools: 20, want: "codex"},
		{name: "AnythingLLM with room for all", client: "anythingllm", tools: 15, want: Eager},
		{name: "AnythingLLM choosing", client: "anythingllm", tools: 16, want: "anythingllm"},
		{name: "VS Code at its cap", client: "vscode", tools: 128, want: Eager},
		{name: "VS Code above its cap", client: "vscode", tools: 129},
		{name: "Cursor", client: "cursor", tools: 20},
	} {
		t.Run(c.name, func(t *testing.T) {
			sheet := manyTools(t, c.tools, c.client)
			choices, got := Choices(sheet, Options{}, nil), ""
			if at := Current(sheet, choices); at >= 0 {
				got = choices[at].ID
			}
			if got != c.want {
				t.Errorf("got %q", got)
			}
		})
	}
}

func TestARunAgreesWithItself(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for range 100 {
		talk := Conversation{
			Turns: 1 + rng.IntN(12), NewToolEvery: 1 + rng.IntN(4), Message: rng.IntN(300), Answer: rng.IntN(300),
			Caching: rng.IntN(2) == 0, Window: rng.IntN(2) * 30_000,
		}
		k := 1 + rng.IntN(10)
		run := talk.Run(Choice{
			Router: Router{K: k, Calls: rng.IntN(3), Reranks: rng.IntN(4) == 0, Activates: rng.IntN(4) == 0},
			Parts:  [4]int{rng.IntN(2000), rng.IntN(2000), 40 + rng.IntN(300), 200 * k},
			Output: 40,
			Pool:   measure.Sum{Tools: 100, Tokens: 20_000},
			Misses: exactly(float64(rng.IntN(901)) / 1000),
		}, nil)
		eager := talk.Run(Choice{Router: Router{ID: Eager, loadsAll: true}, Parts: [4]int{Selected: 20_000}}, nil)
		sum := 0.0
		for _, call := range run.Log {
			sum += call.Cost
			if call.Read < 0 || call.Write < 0 || call.Read+call.Write > call.Input {
				t.Fatalf("%+v in %+v", call, run.Choice)
			}
		}
		if sum != run.Cost || run.Low.Cost > run.Cost || run.High.Cost < run.Cost {
			t.Errorf("the calls come to %v; the run to %v, within %v and %v", sum, run.Cost, run.Low.Cost, run.High.Cost)
		}
		stops, percent := float64(run.StopsBeating(eager.Outcome)), 100*run.Misses.Rate
		if run.Beats(eager.Outcome) != (stops > percent+1e-6) {
			t.Errorf("at %v%% misses it costs %v against %v, but stops paying at %v%%", percent, run.Cost, eager.Cost, stops)
		}
	}
}

func TestADeepSchemaIsNotIndented(t *testing.T) {
	const depth = 60
	schema := strings.Repeat(`{"items":`, depth) + `{"enum":[` + strings.Repeat("0,", 2000) + `0]}` +
		strings.Repeat("}", depth)
	sheet := measuretest.Sheet(t, "s", `[{"name":"a","inputSchema":`+schema+`}]`, "o200k", "")
	if got, want := fetched(sheet.Rows[0].Tool), "<tool>a(): </tool>\n\n"+schema; got != want {
		t.Errorf("got %d bytes, want %d", len(got), len(want))
	}
}

// Misses bring searches forward, and once all is loaded spare later ones. That
// must not make them look like a saving.
func TestMoreMissesNeverCostLessThoughThePoolRunsOut(t *testing.T) {
	m, _ := model.Find("claude-sonnet-5", "")
	m.Prices.CacheMinimum = 0
	rng := rand.New(rand.NewPCG(7, 1))
	for range 200 {
		tools, size := 2+rng.IntN(40), 50+rng.IntN(400)
		k := 1 + rng.IntN(tools-1)
		c := Conversation{
			Turns: 1 + rng.IntN(12), NewToolEvery: 3, System: 500, Message: 100, Call: 50, Result: 400, Answer: 150,
			Caching: rng.IntN(2) == 0, Prices: m.Prices, Priced: true,
		}
		run := c.Run(Choice{
			Router: Router{K: k, Calls: 1}, Parts: [4]int{Dispatcher: 400, Discovery: 300, Selected: k * size}, Output: 20,
			Pool: measure.Sum{Tools: tools, Tokens: tools * size}, Misses: exactly(0),
		}, nil)
		most := 0.0
		for percent := range MostMissPercent + 1 {
			outcome := run.At(float64(percent) / 100)
			const rounding = 0.998
			if outcome.Cost < rounding*most {
				t.Fatalf("%d of %d tools in %d turns cost %.0f at %d%% misses, and %.0f at fewer",
					k, tools, c.Turns, outcome.Cost, percent, most)
			}
			most = max(most, outcome.Cost)
		}
	}
}
