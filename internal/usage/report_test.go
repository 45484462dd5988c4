package usage_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tare/internal/base/phrase"
	"tare/internal/clients"
	"tare/internal/usage"
)

func TestHeadline(t *testing.T) {
	const span = " in 1 conversation on 2026-03-02. "
	const unused = "2 of 4 tools were never called" + span
	const undated = "2 of 4 tools were never called in 1 conversation. "
	const defers = unused + "Claude Code defers tools, so carrying them cost "
	cases := []struct {
		name, file string
		model      string // no tools are loaded without one
		want       string
	}{
		{name: "a client that sends all", file: "opencode.json", model: "o200k", want: unused + "In OpenCode"},
		{name: "one that lists names", file: "claude-code.jsonl", model: "o200k", want: defers},
		{name: "logs outrank the model", file: "claude-code.jsonl", model: "qwen3", want: defers},
		{name: "one that lists servers", file: "codex.jsonl", model: "o200k", want: unused + "Codex defers"},
		{name: "one that may defer", file: "vscode.jsonl", model: "o200k", want: unused + "Unless VS Code"},
		{name: "no dates", file: "cursor.jsonl", model: "o200k", want: undated + "Cursor defers"},
		{name: "tools on offer", file: "claude-code.jsonl", want: "1 tool on offer was never called" + span},
		{name: "servers on offer", file: "codex.jsonl", want: "1 server on offer was never called" + span},
		{name: "only calls", file: "gemini-cli.jsonl", want: "2 MCP tools were called 3 times" + span},
		{name: "no log", file: "tools.json", model: "o200k", want: "No conversation was found"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			logs := read(t, sample(t, c.file))
			r := logs.Report(nil)
			if c.model != "" {
				r = logs.Report(sheetFor(t, c.model, sample(t, "tools.json")))
			}
			if !strings.HasPrefix(r.Headline(), strings.TrimSpace(r.Lead+" "+c.want)) {
				t.Errorf("got %q", r.Headline())
			}
		})
	}
}

func TestWhatCarryingCost(t *testing.T) {
	sheet := sheetOf(t, sample(t, "tools.json"))
	t.Run("where every definition is sent", func(t *testing.T) {
		setup := sheet.Setup
		setup.Client, _ = clients.Find("opencode")
		sent := setup.Measure(sheet.Servers, nil)
		perCall := sent.Rows[0].Tokens + sent.Rows[3].Tokens
		r := read(t, sample(t, "opencode.json")).Report(sheet)
		if e := r.Estimates; e.UnusedPerCall != perCall || e.Unused != 3*perCall || e.Definitions != 3*sent.On.Tokens {
			t.Errorf("got %+v, want %d a call", e, perCall)
		}
		if share := phrase.Percent(3*sent.On.Tokens, 6000); !strings.Contains(r.Estimated, "Definitions were "+share) {
			t.Errorf("got %q, want %s", r.Estimated, share)
		}
	})
	t.Run("where only names are", func(t *testing.T) {
		names := sheet.Text("mcp__my_notes__add_note\n") + sheet.Text("mcp__idle__roll_dice\n")
		r := read(t, sample(t, "claude-code.jsonl")).Report(sheet)
		if r.Estimates.Unused != 3*names || len(r.Notes) > 0 {
			t.Errorf("got %+v and %q, want %d a call", r.Estimates, r.Notes, names)
		}
	})
	t.Run("where the logs do not show that", func(t *testing.T) {
		r := read(t, claudeCall("s", "1", 1, 10, "Bash")).Report(sheet)
		if len(r.Notes) != 1 || !strings.Contains(r.Notes[0], "do not show that it was on") {
			t.Errorf("got %q", r.Notes)
		}
	})
}

func TestResultsAreScaledToTheModel(t *testing.T) {
	sheet := sheetFor(t, "claude-opus-5", sample(t, "tools.json"))
	got := toolNamed(t, read(t, sample(t, "codex.jsonl")).Report(sheet), "get.forecast").ResultTokens
	if plain := o200k(" sunny"); got != sheet.ScaleText(plain) || got == plain {
		t.Errorf("got %d for %d in o200k", got, plain)
	}
}

func TestAToolThatIsOffIsNotOfferedForSwitchingOff(t *testing.T) {
	sheet := sheetOf(t, sample(t, "tools.json"))
	servers := slices.Clone(sheet.Servers)
	servers[0] = servers[0].Switched(false, 0, 1)
	r := read(t, sample(t, "codex.jsonl")).Report(sheet.Follow(servers))
	if len(r.Unused) != 1 || r.Unused[0].Tool.Name != "roll_dice" || !slices.Equal(r.Calls, []int{0, 2, 1, 0}) {
		t.Errorf("got %+v and %v", r.Unused, r.Calls)
	}
}

func TestHowManyLogsAreEnough(t *testing.T) {
	cases := []struct {
		conversations, days int
		tooFew              bool
		caution             string
	}{
		{conversations: 9, days: 9, tooFew: true, caution: "The logs are too few to judge"},
		{conversations: 10, days: 2, caution: "The logs cover less than a week"},
		{conversations: 10, days: 8},
	}
	for _, c := range cases {
		t.Run(fmt.Sprint(c.conversations, " in ", c.days, " days"), func(t *testing.T) {
			var files []string
			for i := range c.conversations {
				files = append(files, claudeCall(fmt.Sprint(i), fmt.Sprint(i), 1+i%c.days, 10, "mcp__a__b"))
			}
			r := read(t, files...).Report(nil)
			if r.TooFew != c.tooFew || !strings.HasPrefix(r.Caution, c.caution) || (r.Caution == "") != (c.caution == "") {
				t.Errorf("got %v, %q", r.TooFew, r.Caution)
			}
			if r.Typical != (usage.Shape{ModelCalls: 1, ToolCalls: 1, ResultTokens: 3}) {
				t.Errorf("got %+v", r.Typical)
			}
		})
	}
}

func TestMatching(t *testing.T) {
	claude := func(tool string) string { return claudeCall("s", "1", 1, 10, tool) }
	list := func(server, tool string) string {
		return fmt.Sprintf(`%q:[{"name":%q,"inputSchema":{}}]`, server, tool)
	}
	long := strings.Repeat("long_", 14)
	cases := []struct {
		name, log, tools string
		called           string
		calls            []int
		unused           int
	}{
		{
			name:   "a server's name holds the separator",
			log:    claude("mcp__a__b__c_d"),
			tools:  "{" + list("a", "c.d") + "," + list("a__b", "c.d") + "}",
			called: "a__b/c.d=1", calls: []int{0, 1}, unused: 1,
		},
		{
			name:   "a tool that is not loaded is listed",
			log:    claude("mcp__a__gone"),
			tools:  "{" + list("a", "x") + "," + list("b", "gone") + "}",
			called: "a/gone=1", calls: []int{0, 0}, unused: 2,
		},
		{
			name:   "a list without a name matches by its tools",
			log:    claude("mcp__mine__find"),
			tools:  `[{"name":"find","inputSchema":{}}]`,
			called: "server/find=1", calls: []int{1},
		},
		{
			name:   "a server of another name does not match, but its tool is not switched off",
			log:    claude("mcp__mine__find"),
			tools:  "{" + list("theirs", "find") + "," + list("b", "x") + "}",
			called: "mine/find=1", calls: []int{0, 0}, unused: 1,
		},
		{
			name:   "VS Code cuts a long name",
			log:    strings.Replace(sample(t, "vscode.jsonl"), "mcp_sky-watch_get_forecast", ("mcp_sky_" + long)[:64], 1),
			tools:  "{" + list("sky-watch", long) + "," + list("my_notes", "find_notes") + "}",
			called: "sky-watch/" + long + "=1", calls: []int{1, 2},
		},
		{
			name:   "Cursor calls a bare name",
			log:    `{"role":"assistant","message":{"content":[{"type":"tool_use","name":"find"}]}}`,
			tools:  "{" + list("a", "find") + "," + list("b", "x") + "}",
			called: "a/find=1", calls: []int{1, 0}, unused: 1,
		},
		{
			name:   "OpenCode's name stays whole without its server",
			log:    sample(t, "opencode.json"),
			tools:  "{" + list("my_notes", "x") + "," + list("b", "get.forecast") + "}",
			called: "/sky-watch_get_forecast=1", calls: []int{0, 0}, unused: 1,
		},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			logs, sheet := read(t, c.log), sheetOf(t, c.tools)
			r := logs.Report(sheet)
			if !slices.Contains(called(r), c.called) || !slices.Equal(r.Calls, c.calls) || len(r.Unused) != c.unused {
				t.Errorf("got %v, %v and %d unused", called(r), r.Calls, len(r.Unused))
			}
			if !slices.Equal(logs.Calls(sheet), r.Calls) {
				t.Errorf("Calls gives %v", logs.Calls(sheet))
			}
		})
	}
}
