package routers

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tare/calc"
	"tare/internal/client"
	"tare/internal/clients"
	"tare/internal/intake/catalog"
	"tare/internal/measure"
	"tare/internal/measure/measuretest"
	"tare/internal/model"
	"tare/internal/testkit/reference"
)

func measured(t *testing.T, servers []catalog.Server, modelID, clientID string) *measure.Sheet {
	t.Helper()
	return measuretest.Setup(t, modelID, clientID).Measure(servers, nil)
}

func sheetOf(t *testing.T, modelID, clientID string) *measure.Sheet {
	t.Helper()
	servers := measuretest.Servers(t, "", `{"serverInfo":{"name":"gh"},"instructions":"Use me.\nOften."} {"tools":[
		{"name":"a","description":"First. Second.","inputSchema":{"properties":{"x":{},"y":{}}}},
		{"name":"b","inputSchema":{},"_meta":{"anthropic/alwaysLoad":true}},{"name":"off","inputSchema":{}}]}`)
	return measured(t, []catalog.Server{servers[0].Switched(false, 2)}, modelID, clientID)
}

func referenceSheet(t *testing.T, name, modelID, clientID string) *measure.Sheet {
	t.Helper()
	return measuretest.Sheet(t, name, string(reference.Read(t, "catalogs/"+name)), modelID, clientID)
}

func choiceOf(sheet *measure.Sheet, id string, overrides Overrides) Choice {
	return choiceWith(sheet, id, Options{Overrides: overrides, PriceUnavailable: true})
}

func choiceWith(sheet *measure.Sheet, id string, options Options) Choice {
	choices := Choices(sheet, options, nil)
	return choices[slices.IndexFunc(choices, func(c Choice) bool { return c.ID == id })]
}

func TestParts(t *testing.T) {
	sheet := sheetOf(t, "o200k", "")
	inClaude, inCodex := sheetOf(t, "o200k", "claude-code"), sheetOf(t, "o200k", "codex")
	n := sheet.Text
	const indented = "{\n  \"properties\": {\n    \"x\": {},\n    \"y\": {}\n  }\n}"
	echo := n("{\n  \"name\": \"a\",\n  \"description\": \"First. Second.\",\n  \"inputSchema\": "+
		strings.ReplaceAll(indented, "\n", "\n  ")+"\n}") + n("{\n  \"name\": \"b\",\n  \"inputSchema\": {}\n}")
	for _, c := range []struct {
		id      string
		parts   [4]int
		atLeast bool
	}{
		{id: Eager, parts: [4]int{Selected: sheet.Total}},
		{id: "claude-code", parts: [4]int{
			Roster: n("mcp__gh__a\n") + inClaude.Rows[1].Tokens, Discovery: 20, Selected: inClaude.Rows[0].Tokens,
		}},
		{id: "codex", parts: [4]int{
			Roster: n("- mcp__gh: Use me.\n"), Dispatcher: 358,
			Discovery: 20 + 2*13 + 17 + n("Use me.\nOften."), Selected: inCodex.On.Tokens,
		}},
		{id: "anthropic", parts: [4]int{Discovery: 20, Selected: sheet.Total}, atLeast: true},
		{id: "openai", parts: [4]int{Roster: n("gh\n"), Discovery: 20, Selected: sheet.Total}, atLeast: true},
		{id: "anythingllm", parts: [4]int{Selected: sheetOf(t, "o200k", "anythingllm").Total}},
		{id: "compressor-medium", parts: [4]int{
			Roster: n(`<tool>a(x, y): First</tool>\n`) + n(`<tool>b(): </tool>\n`), Dispatcher: 176,
			Discovery: 2 * 12, Selected: n("<tool>a(x, y): First. Second.</tool>\n\n"+indented) + n("<tool>b(): </tool>\n\n{}"),
		}},
		{id: "docker", parts: [4]int{Dispatcher: 650, Discovery: 40 + echo, Selected: sheet.Total}, atLeast: true},
	} {
		t.Run(c.id, func(t *testing.T) {
			got := choiceOf(sheet, c.id, Overrides{c.id: {K: Some(2)}})
			if got.Parts != c.parts || got.AtLeast() != c.atLeast {
				t.Errorf("got %v (unknown %v), want %v", got.Parts, got.Unknown, c.parts)
			}
		})
	}
	t.Run("k is capped at the tools that are on", func(t *testing.T) {
		if c := choiceOf(sheet, "anthropic", nil); c.K != 2 || c.Parts[Selected] != sheet.Total {
			t.Errorf("got %+v", c)
		}
	})
	t.Run("Codex's scripts are not measured", func(t *testing.T) {
		if c := choiceOf(sheetOf(t, "gpt-6-astra", "codex"), "codex", nil); !c.AtLeast() {
			t.Errorf("got %+v", c)
		}
	})
}

func TestOverridesReplaceFiguresAndUnknowns(t *testing.T) {
	override := Override{Fixed: [3]Optional[int]{Dispatcher: Some(7), Discovery: Some(0)}, K: Some(1), Calls: Some(3)}
	c := choiceOf(sheetOf(t, "o200k", ""), "anthropic", Overrides{"anthropic": override})
	if c.Parts[Dispatcher] != 7 || c.Parts[Discovery] != 0 || c.K != 1 || c.Calls != 3 || c.AtLeast() || !c.Edited {
		t.Errorf("got %+v", c)
	}
}

func TestClaudeCodeLoadsMoreOfADescriptionOnDemand(t *testing.T) {
	servers := measuretest.Servers(t, "s", `[{"name":"a","description":"`+strings.Repeat("word ", 2000)+
		`","inputSchema":{}}]`)
	sheet := measured(t, servers, "o200k", "claude-code")
	if selected := choiceOf(sheet, "claude-code", nil).Parts[Selected]; selected < 2000 ||
		sheet.Total > 900 {
		t.Errorf("%d on demand, %d up front", selected, sheet.Total)
	}
}

func TestWhatExists(t *testing.T) {
	for _, c := range []struct{ model, client, want string }{
		{model: "claude-opus-5", want: "eager mcpproxy anthropic mcptoon mcporter docker"},
		{model: "gpt-5.5", want: "eager mcpproxy openai mcptoon mcporter docker"},
		{model: "claude-opus-5", client: "claude-code", want: "eager mcpproxy claude-code mcptoon mcporter docker"},
		{model: "qwen3", client: "claude-code", want: "eager mcpproxy mcptoon mcporter docker"},
		{model: "gpt-5.5", client: "codex", want: "codex mcptoon mcporter"},
		{model: "gpt-5.4-mini", client: "codex", want: "eager mcpproxy mcptoon mcporter docker"},
		{model: "claude-opus-5", client: "cursor", want: "mcpproxy mcptoon mcporter docker"},
		{model: "qwen3", client: "anythingllm", want: "eager mcpproxy anythingllm docker"},
	} {
		t.Run(c.model+"/"+c.client, func(t *testing.T) {
			var got []string
			for _, choice := range Choices(sheetOf(t, c.model, c.client), Options{}, nil) {
				if choice.Lacks == "" && choice.ID != Own && !strings.HasPrefix(choice.ID, "compressor") {
					got = append(got, choice.ID)
				}
			}
			if strings.Join(got, " ") != c.want {
				t.Errorf("got %v", got)
			}
		})
	}
}

func TestUpfront(t *testing.T) {
	t.Run("Codex sends its servers and resource tools", func(t *testing.T) {
		sheet := sheetOf(t, "gpt-6-astra", "codex")
		up := Upfront(sheet)
		if up.AtLeast() || up.Total() != sheet.Text("- mcp__gh: Use me.\n")+sheet.Overhead+10 {
			t.Errorf("got %+v", up)
		}
	})
	t.Run("an eager Codex, Cursor and VS Code have no figure", func(t *testing.T) {
		for _, id := range []string{"codex", "cursor", "vscode"} {
			if MayDefer(sheetOf(t, "gpt-5.4-mini", id)) {
				t.Error(id)
			}
		}
	})
	t.Run("Claude Code sends the name of a deferred tool, and not its text", func(t *testing.T) {
		upfront := func(name, description string) int {
			list := `[{"name":"` + name + `","description":"` + description + `","inputSchema":{"type":"object"}}]`
			up := Upfront(measuretest.Sheet(t, "s", list, "o200k", "claude-code"))
			return up.Total()
		}
		short := upfront("find", "Finds.")
		longText, longName := upfront("find", strings.Repeat("Finds. ", 99)), upfront("find_all_my_notes", "Finds.")
		if longText != short || longName <= short {
			t.Errorf("got %d, with a long text %d, with a long name %d", short, longText, longName)
		}
	})
	t.Run("context7 is two lines in Claude Code", func(t *testing.T) {
		if up := Upfront(referenceSheet(t, "context7.json", "o200k", "claude-code")); up.Total() >= 25 {
			t.Errorf("got %v", up.Parts)
		}
	})
}

func TestPerCallIsWhatASwitchSaves(t *testing.T) {
	onEveryCall := func(sheet *measure.Sheet) int {
		if sheet.Loading() == client.Deferred {
			return Upfront(sheet).Total()
		}
		return sheet.Total
	}
	for _, id := range []string{"none", "claude-code", "codex", "cursor"} {
		for _, modelID := range []string{"claude-opus-5", "gpt-5.5"} {
			t.Run(id+"/"+modelID, func(t *testing.T) {
				sheet := sheetOf(t, modelID, id)
				for i, got := range PerCall(sheet)[:2] {
					without := sheet.Follow([]catalog.Server{sheet.Servers[0].Switched(false, i)})
					if want := onEveryCall(sheet) - onEveryCall(without); got != want {
						t.Errorf("row %d: got %d, want %d", i, got, want)
					}
				}
			})
		}
	}
}

func TestAnythingLLMWithRoomForAllCostsTheSameAsLoadingEverything(t *testing.T) {
	check := func(t *testing.T, sheet *measure.Sheet) {
		talk := Conversation{Turns: 10, NewToolEvery: 3, Message: 100, Caching: true, Prices: sheet.Model.Prices,
			Priced: true}
		got := talk.Run(choiceOf(sheet, "anythingllm", nil), nil).Cost
		if want := talk.Run(choiceOf(sheet, Eager, nil), nil).Cost; got != want {
			t.Errorf("got %.0f, want %.0f", got, want)
		}
	}
	t.Run("two tools", func(t *testing.T) { check(t, sheetOf(t, "claude-sonnet-5-5", "anythingllm")) })
	t.Run("filesystem", func(t *testing.T) {
		check(t, referenceSheet(t, "filesystem.json", "claude-sonnet-5-5", "anythingllm"))
	})
}

// checkCarry holds the calculator's saving to the choice's, but for rounding:
// half a token for each tool and server.
func checkCarry(t *testing.T, sheet *measure.Sheet, c Choice) {
	t.Helper()
	carried := c.Carry(sheet)
	result, err := calc.Compare(carried.Input)
	if err != nil {
		t.Fatalf("%s: %v", c.ID, err)
	}
	saving := sheet.Total - c.Total()
	slack := (carried.Input[calc.Servers]*(carried.Input[calc.ToolsPerServer]+1) + 1) / 2
	if gap := result.Difference - int64(saving); max(gap, -gap) > slack || carried.Eager-carried.Routed != saving {
		t.Errorf("%s saves %d, but %d in the calculator: %+v", c.ID, saving, result.Difference, carried)
	}
}

func TestTheCalculatorGivesTheSameSaving(t *testing.T) {
	t.Run("amap", func(t *testing.T) {
		for _, id := range []string{"none", "claude-code"} {
			sheet := referenceSheet(t, "amap.json", "claude-sonnet-5-5", id)
			checkCarry(t, sheet, choiceOf(sheet, "claude-code", nil))
		}
	})
	t.Run("random tools and setups", func(t *testing.T) {
		rng := rand.New(rand.NewPCG(3, 4))
		for range 60 {
			var servers []catalog.Server
			for s := range 1 + rng.IntN(3) {
				var tools []string
				for i := range 1 + rng.IntN(9) {
					const format = `{"name":"t%d","description":"%s","inputSchema":{"type":"object"}}`
					tools = append(tools, fmt.Sprintf(format, i, strings.Repeat("word ", rng.IntN(200))))
				}
				servers = append(servers, measuretest.Servers(t, fmt.Sprint("s", s), "["+strings.Join(tools, ",")+"]")...)
			}
			sheet := measured(t, servers, model.All[rng.IntN(len(model.All))].ID, clients.All[rng.IntN(len(clients.All))].ID)
			options := Options{Level: Levels[rng.IntN(len(Levels))], PriceUnavailable: true}
			for _, c := range Choices(sheet, options, nil)[1:] {
				checkCarry(t, sheet, c)
			}
		}
	})
}
