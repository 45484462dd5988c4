package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"tare/internal/report"
	"tare/internal/retrieval/bert"
)

// sixtyTools is a list that routing pays on. Only the first tool is about tides.
func sixtyTools() string {
	tools := []string{`{"name":"tides","description":"Gives the tides.","inputSchema":{"type":"object"}}`}
	for i := range 59 {
		const format = `{"name":"t%d","description":"%s","inputSchema":{"type":"object"}}`
		tools = append(tools, fmt.Sprintf(format, i, strings.Repeat("word ", 500)))
	}
	return "[" + strings.Join(tools, ",") + "]"
}

func routeOf(t *testing.T, args string) report.RouteJSON {
	t.Helper()
	_, stdout, stderr := tare(sixtyTools(), "route --json --model claude-sonnet-5-5 "+args)
	var out report.RouteJSON
	if err := json.Unmarshal([]byte(stdout), &out); err != nil {
		t.Fatal(err, stderr)
	}
	return out
}

func choiceOf(r report.RouteJSON, id string) report.ChoiceJSON {
	return r.Choices[slices.IndexFunc(r.Choices, func(c report.ChoiceJSON) bool { return c.ID == id })]
}

func TestRouteGivesCountsVerdict(t *testing.T) {
	routed, counted := routeOf(t, ""), count(t, sixtyTools(), "--model claude-sonnet-5-5").Routing
	if routed.Verdict != counted.Verdict || !slices.Equal(routed.Caveats, counted.Caveats) {
		t.Errorf("route says %q, count %q", routed.Verdict, counted.Verdict)
	}
	for _, format := range []string{"", "--markdown"} {
		_, stdout, _ := tare(sixtyTools(), "route --model claude-sonnet-5-5 "+format)
		for _, want := range []string{routed.Verdict, "Against today", "MCPProxy", "Turns: 10 (default)", "$2.50 written"} {
			if !strings.Contains(stdout, want) {
				t.Errorf("route %s lacks %q:\n%s", format, want, stdout)
			}
		}
	}
}

func TestRouteFlags(t *testing.T) {
	t.Run("a team", func(t *testing.T) {
		eager := choiceOf(routeOf(t, "--developers 200 --conversations 50"), "eager")
		if math.Abs(*eager.Monthly-eager.Cost*10_000) > 0.02 {
			t.Errorf("%v a month at %v a conversation", *eager.Monthly, eager.Cost)
		}
	})
	t.Run("an unknown rate is null", func(t *testing.T) {
		if c := choiceOf(routeOf(t, ""), "compressor-medium"); c.MissPercent != nil || c.MissSource != "unknown" || !c.AtLeast {
			t.Errorf("got %+v", c)
		}
	})
	t.Run("a level and its rate", func(t *testing.T) {
		r := routeOf(t, "--client opencode --level max --miss compressor-max=20%")
		if c := choiceOf(r, "compressor-max"); *c.MissPercent != 20 || r.Winner == nil || *r.Winner != c.ID {
			t.Errorf("got %+v: %s", c, r.Caveats)
		}
	})
	t.Run("a list of requests", func(t *testing.T) {
		list := inFolder(t, "list.csv", "high tide,tides\nlow tide,tides\nthe tides,tides\nsea level,tides\n")[0]
		if c := choiceOf(routeOf(t, "--queries "+list), "mcpproxy"); *c.MissPercent != 25 || c.MissSource != "requests" {
			t.Errorf("got %+v", c)
		}
	})
	t.Run("AnythingLLM's own model", func(t *testing.T) {
		list := inFolder(t, "list.csv", "sea level,tides\n")[0]
		args := "route --client anythingllm --queries " + list
		const standIn = "ranked by keywords, not by its own model"
		tools := strings.ReplaceAll(sixtyTools(), "word ", "")
		_, byKeywords, _ := tare(tools, args)
		_, byModel, stderr := tare(tools, args+" "+tinyRanker(t, bert.CrossEncoder))
		if !strings.Contains(byKeywords, standIn) || strings.Contains(byModel, standIn) || byModel == "" {
			t.Errorf("got\n%s\nand\n%s%s", byKeywords, byModel, stderr)
		}
	})
	t.Run("logs", func(t *testing.T) {
		const call = `{"type":"assistant","sessionId":"s","message":{"id":"m%d","usage":{"input_tokens":9},"content":[]}}` + "\n"
		var log string
		for i := range 6 {
			log += fmt.Sprintf(call, i)
		}
		if a := routeOf(t, "--usage "+inFolder(t, "a.jsonl", log)[0]).Assumptions; a.Turns != 3 || a.Logged != 1 {
			t.Errorf("got %+v", a)
		}
	})
}

func TestRouteRefuses(t *testing.T) {
	for args, want := range map[string]string{
		"--developers 0":        "--developers: enter a whole number",
		"--miss mcpproxy=95":    "--miss: enter a percentage",
		"--miss proxy=5":        "one of mcpproxy",
		"--level most":          "--level: choose one of low",
		"--json --markdown":     "either",
		"--ranker folder":       "add --queries",
		"--queries missing.csv": "missing.csv",
		"":                      "nothing to route",
	} {
		t.Run(args, func(t *testing.T) {
			status, stdout, stderr := tare("[]", "route "+args)
			if status != badInput || stdout != "" || !strings.Contains(stderr, want) {
				t.Errorf("status %d: %s%s", status, stdout, stderr)
			}
		})
	}
}
