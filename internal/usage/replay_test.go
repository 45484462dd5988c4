package usage

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"tare/internal/advice/routers"
	"tare/internal/measure"
	"tare/internal/measure/measuretest"
	"tare/internal/model/tokens/vocab"
)

// loggedCall is a line of a Claude Code log, and that of its tool's result if it calls one.
func loggedCall(id int, time string, input, read, output int, tool, result string) string {
	const call = `{"type":"assistant","sessionId":"s","timestamp":"2026-10-01T%s:00Z","message":{"id":"m%d","model":"claude-sonnet-5",` +
		`"usage":{"input_tokens":0,"cache_creation_input_tokens":%d,"cache_read_input_tokens":%d,"output_tokens":%d},"content":[%s]}}` + "\n"
	if tool == "" {
		return fmt.Sprintf(call, time, id, input-read, read, output, "")
	}
	use := fmt.Sprintf(`{"type":"tool_use","id":"t%d","name":"%s"}`, id, tool)
	return fmt.Sprintf(call, time, id, input-read, read, output, use) + fmt.Sprintf(
		`{"type":"user","sessionId":"s","message":{"content":[{"type":"tool_result","tool_use_id":"t%d","content":%s}]}}`+"\n", id, result)
}

func replayOf(t *testing.T, log string) (*routers.Logs, *measure.Sheet) {
	t.Helper()
	logs, err := new(Logs).Add("log.jsonl", strings.NewReader(log), vocab.Set())
	if err != nil {
		t.Fatal(err)
	}
	sheet := measuretest.Sheet(t, "sea.json", `[{"name":"tides","inputSchema":{}}]`, "claude-sonnet-5", "")
	return logs.Replay(sheet), sheet
}

func TestTheManualsLogReplayedUnderTwoWays(t *testing.T) {
	logs, sheet := replayOf(t, loggedCall(1, "10:00", 8000, 0, 100, "mcp__sea__tides", `"high"`)+
		loggedCall(2, "10:01", 8600, 8000, 200, "", "")+loggedCall(3, "10:20", 8900, 0, 100, "", ""))
	logs.Carried["claude-code"] = 6000
	eager := routers.Choices(sheet, routers.Options{}, nil)[0]
	eager.Parts = [4]int{routers.Selected: 6000}
	router := routers.Choice{Router: routers.Router{Calls: 1}, Parts: [4]int{300, 400, 50, 1000}, Output: 20}
	conversation := routers.Conversation{Turns: 1, Caching: true, Priced: true, Prices: sheet.Model.Prices, Logs: logs}

	got := []float64{math.Round(conversation.Run(eager, nil).Cost), math.Round(conversation.Run(router, nil).Cost)}
	want := []float64{21_000 + 5_100 + 23_250, 6_950 + 4_165 + 4_250 + 12_625}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	manual, err := os.ReadFile("../../docs/routing.md")
	if err != nil || !strings.Contains(string(manual), "| Total | | | 49,350 | | 27,990 |") {
		t.Errorf("the manual has other totals: %v", err)
	}
}

func TestALoggedSearchIsTakenOut(t *testing.T) {
	logs, _ := replayOf(t, loggedCall(1, "10:00", 8000, 0, 20, "ToolSearch", `[{"type":"tool_reference","tool_name":"mcp__sea__tides"}]`)+
		loggedCall(2, "10:01", 8500, 8000, 50, "mcp__sea__tides", `"high"`)+loggedCall(3, "10:02", 8600, 8500, 10, "", ""))
	calls := logs.Threads[0].Calls
	if len(calls) != 2 || !calls[0].Expired || calls[0].Input > 8100 || len(calls[0].Uses) != 1 || calls[1].Expired {
		t.Errorf("got %+v", calls)
	}
}

func TestWithoutReadsAPauseEndsTheCache(t *testing.T) {
	logs, _ := replayOf(t, loggedCall(1, "10:00", 8000, 0, 20, "", "")+loggedCall(2, "10:04", 8100, 0, 20, "", "")+
		loggedCall(3, "10:10", 8200, 0, 20, "", ""))
	if calls := logs.Threads[0].Calls; calls[1].Expired || !calls[2].Expired {
		t.Errorf("got %+v", calls)
	}
}
