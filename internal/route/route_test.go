package route

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"tare/internal/catalog"
	"tare/internal/client"
	"tare/internal/measure"
	"tare/internal/model"
	"tare/internal/reference"
	"tare/internal/tokens/vocab"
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

func sheetOf(t *testing.T, modelID, clientID string) *measure.Sheet {
	t.Helper()
	servers, err := catalog.Read("", `{"serverInfo":{"name":"gh"},"instructions":"Use me.\nOften."} {"tools":[
		{"name":"a","description":"First. Second.","inputSchema":{"properties":{"x":{},"y":{}}}},
		{"name":"b","inputSchema":{},"_meta":{"anthropic/alwaysLoad":true}},{"name":"off","inputSchema":{}}]}`)
	if err != nil {
		t.Fatal(err)
	}
	m, _ := model.Find(modelID, "")
	c, _ := client.Find(clientID)
	return measure.Setup{Tokens: vocab.Set(), Model: m, Client: c}.Measure([]catalog.Server{servers[0].Switched(false, 2)}, nil)
}

func TestParts(t *testing.T) {
	sheet, inClaude, inCodex := sheetOf(t, "o200k", ""), sheetOf(t, "o200k", client.ClaudeCode), sheetOf(t, "o200k", client.Codex)
	n, a, seven := sheet.Text, sheet.Rows[0].Tokens, 7
	want := map[string][4]int{
		Eager:              {0, 0, 0, sheet.Total},
		"mcpproxy":         {0, 4746, 20 + 290 + n("first") + 24, a},
		client.ClaudeCode:  {n("mcp__gh__a\n") + inClaude.Rows[1].Tokens, 400, 20, inClaude.Rows[0].Tokens},
		client.Codex:       {n("- mcp__gh: Use me.\n"), 158, 20 + 13 + 17 + n("Use me.\nOften."), inCodex.Rows[0].Tokens},
		"anthropic":        {0, 7, 20, a},
		client.AnythingLLM: {0, 0, 0, sheetOf(t, "o200k", client.AnythingLLM).Total},
		"compressor-medium": {n("<tool>a(x, y): First</tool>\n<tool>b(): </tool>\n"), 176, 20,
			n("<tool>a(x, y): First. Second.</tool>\n\n{\n  \"properties\": {\n    \"x\": {},\n    \"y\": {}\n  }\n}")},
	}
	edit := func(id string) Edit { return map[string]Edit{"anthropic": {Fixed: [3]*int{Dispatcher: &seven}}}[id] }
	for _, c := range Compare(sheet, Request{"first", []int{0}}, edit, nil) {
		if parts, ok := want[c.ID]; ok && c.Parts != parts || c.AtLeast() != (c.ID == "anthropic" || c.ID == Own) {
			t.Errorf("%s: got %v (unknown %v), want %v", c.ID, c.Parts, c.Unknown, parts)
		}
	}
	if up, ok := Upfront(inCodex); !ok || up.Total() != want[client.Codex][Roster]+158 {
		t.Errorf("Codex sends %+v up front", up.Parts)
	}
	if c := Compare(sheet, Request{}, edit, nil)[1]; c.K != 2 || c.Parts[Selected] != sheet.Total {
		t.Errorf("k is not capped at the tools that are on: %+v", c)
	}
}

func TestWhatExists(t *testing.T) {
	const proxies = "mcpproxy "
	for setup, want := range map[[2]string]string{
		{"claude-opus-5", ""}: "eager " + proxies + "anthropic", {"claude-opus-5", client.ClaudeCode}: "eager " + proxies + "claude-code",
		{"gpt-5.5", client.Codex}: "codex", {"qwen3", client.Codex}: "eager mcpproxy", {"qwen3", client.AnythingLLM}: "eager " + proxies + "anythingllm",
	} {
		var got []string
		for _, c := range Compare(sheetOf(t, setup[0], setup[1]), Request{}, func(string) Edit { return Edit{} }, nil) {
			if c.Lacks == "" && c.ID != Own && !strings.HasPrefix(c.ID, "compressor") {
				got = append(got, c.ID)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%v: got %v, want %s", setup, got, want)
		}
	}
}
