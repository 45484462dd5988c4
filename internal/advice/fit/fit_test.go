package fit_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tare/internal/advice/check"
	"tare/internal/advice/fit"
	"tare/internal/measure"
	"tare/internal/measure/measuretest"
	"tare/internal/model/tokens/vocab"
	"tare/internal/usage"
)

const tools = `{
"files":[
 {"name":"read_file","description":"Deprecated: use read_text instead.","inputSchema":{}},
 {"name":"read_text","description":"Read a text file.","inputSchema":{}},
 {"name":"delete_file","description":"Delete a file.","inputSchema":{},"annotations":{"destructiveHint":true}}],
"post":[
 {"name":"send_mail","description":"Send mail.","inputSchema":{}},
 {"name":"list_mail","description":"List the mail in a folder, with sender, subject, date and size.","inputSchema":{}},
 {"name":"preview","inputSchema":{},"_meta":{"ui":{"visibility":["app"]}}}],
"art":[
 {"name":"draw","description":"Draw a chart.","inputSchema":{}},
 {"name":"preview","inputSchema":{}}]}`

// logsOf returns logs with a call for each SERVER/TOOL.
func logsOf(t *testing.T, calls ...string) *usage.Logs {
	t.Helper()
	var log strings.Builder
	for i, call := range calls {
		fmt.Fprintf(&log, `{"type":"assistant","sessionId":"s","message":{"id":"m","content":[`+
			`{"type":"tool_use","id":"%d","name":"mcp__%s"}]}}`+"\n", i, strings.Replace(call, "/", "__", 1))
	}
	logs, err := new(usage.Logs).Add("log.jsonl", strings.NewReader(log.String()), vocab.Set())
	if err != nil {
		t.Fatal(err)
	}
	return logs
}

func pins(t *testing.T, sheet *measure.Sheet, names ...string) []int {
	t.Helper()
	rows, err := fit.Pins(sheet, names)
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

func TestChoose(t *testing.T) {
	sheet := measuretest.Sheet(t, "", tools, "qwen3", "")
	room := func(names ...string) int {
		tokens := sheet.Overhead
		for _, row := range pins(t, sheet, names...) {
			tokens += sheet.Rows[row].Tokens
		}
		return tokens
	}
	cases := []struct {
		name     string
		request  fit.Request
		kept     []string
		warnings []string
	}{
		{
			name: "pins come first, then the most used, then matches",
			request: fit.Request{
				Budget: sheet.Full,
				Pins:   pins(t, sheet, "delete_file"),
				Usage:  logsOf(t, "post/send_mail", "post/list_mail", "post/list_mail"),
				Lines:  []string{"charts"},
			},
			kept: []string{"delete_file pinned", "list_mail used 2 times", "send_mail used 1 time", `draw matches "charts"`, "preview everyday"},
		},
		{
			name:    "each line's best match comes before the everyday tools",
			request: fit.Request{Budget: room("send_mail", "draw"), Lines: []string{"send mail\r\n\r\ncharts"}},
			kept:    []string{`send_mail matches "send mail"`, `draw matches "charts"`},
		},
		{
			name:    "a deprecated tool does not get in by matching",
			request: fit.Request{Budget: sheet.Full, Lines: []string{"read"}},
			kept:    []string{`read_text matches "read"`},
		},
		{
			name:    "a deprecated tool stays if it was used",
			request: fit.Request{Budget: sheet.Full, Usage: logsOf(t, "files/read_file")},
			kept:    []string{"read_file used 1 time"},
		},
		{
			name:    "a tool stays if its server seems to have another name in the logs",
			request: fit.Request{Budget: sheet.Full, Usage: logsOf(t, "my-art/draw")},
			kept:    []string{"draw used 1 time under another server's name"},
		},
		{
			name: "a destructive tool can be left out, even if used",
			request: fit.Request{
				Budget:        sheet.Full,
				Usage:         logsOf(t, "files/delete_file"),
				Lines:         []string{"delete text"},
				NoDestructive: true,
			},
			kept:     []string{`read_text for "text"`},
			warnings: []string{"Left out: delete_file (used 1 time, but is destructive)."},
		},
		{
			name:    "a pin outranks leaving destructive tools out",
			request: fit.Request{Budget: room("delete_file"), Pins: pins(t, sheet, "delete_file"), NoDestructive: true},
			kept:    []string{"delete_file pinned"},
		},
		{
			name: "a tool that does not fit is passed over and named",
			request: fit.Request{
				Budget: room("send_mail"),
				Usage:  logsOf(t, "post/list_mail", "post/list_mail", "post/send_mail"),
				Lines:  []string{"charts"},
			},
			kept: []string{"send_mail used 1 time"},
			warnings: []string{
				`No tool for "charts" can stay.`,
				"Left out: list_mail (used 2 times, but does not fit), draw (does not fit).",
			},
		},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			plan, err := choose(sheet, c.request)
			if err != nil {
				t.Fatal(err)
			}
			var kept []string
			for _, choice := range plan.Kept {
				kept = append(kept, sheet.Rows[choice.Row].Tool.Name+" "+choice.Why())
			}
			if !slices.Equal(kept, c.kept) || !slices.Equal(plan.Warnings(), c.warnings) {
				t.Errorf("kept %q and warned %q", kept, plan.Warnings())
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	sheet := measuretest.Sheet(t, "", tools, "qwen3", "")
	cases := []struct {
		name    string
		request fit.Request
		want    error
	}{
		{name: "only a budget", request: fit.Request{Budget: 999, Lines: []string{" \n"}}, want: fit.ErrNothingToGoOn},
		{name: "no match", request: fit.Request{Budget: 999, Lines: []string{"zebra"}}, want: fit.ErrNoMatch},
		{name: "others' calls", request: fit.Request{Budget: 999, Usage: logsOf(t, "a/b")}, want: fit.ErrNoMatch},
		{name: "no room", request: fit.Request{Budget: 9, Lines: []string{"mail"}}, want: fit.ErrNothingFits},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			_, err := choose(sheet, c.request)
			if !errors.Is(err, c.want) {
				t.Errorf("got %v", err)
			}
		})
	}
	t.Run("pins that fit only without the overhead", func(t *testing.T) {
		tokens := sheet.Rows[0].Tokens
		_, err := choose(sheet, fit.Request{Budget: tokens, Pins: []int{0, 0}})
		var over *fit.PinsError
		if !errors.As(err, &over) || over.Tokens != tokens+sheet.Overhead {
			t.Errorf("got %v", err)
		}
	})
}

func TestPins(t *testing.T) {
	sheet := measuretest.Sheet(t, "", tools, "o200k", "opencode")
	cases := map[string][]int{
		"draw":           {6},
		"art/draw":       {6},
		"mcp__art__draw": {6},
		"art_draw":       {6},
		"art/*":          {6, 7},
		"preview":        {5, 7},
		"drew":           nil,
	}
	for name, want := range cases {
		t.Run(name, func(t *testing.T) {
			got, err := fit.Pins(sheet, []string{name})
			if !slices.Equal(got, want) || (err == nil) != (want != nil) {
				t.Errorf("got %v, %v", got, err)
			}
		})
	}
}

func TestAFitKeepsItsBudgetAndItsPins(t *testing.T) {
	rng := rand.New(rand.NewPCG(15, 1))
	sheets := []*measure.Sheet{
		measuretest.Sheet(t, "", tools, "o200k", ""),
		measuretest.Sheet(t, "", tools, "qwen3", "gemini-cli"),
		measuretest.Sheet(t, "", tools, "claude-opus-5", "codex"),
	}
	plans, refusals := 0, 0
	for range 2000 {
		sheet := switchAtRandom(rng, sheets[rng.IntN(len(sheets))])
		request := randomRequest(t, rng, sheet)
		for _, row := range sheet.Rows {
			request.SwitchedOff = append(request.SwitchedOff, !row.On)
		}
		plan, err := choose(sheet, request)
		var over *fit.PinsError
		if errors.As(err, &over) != (totalOf(sheet, request.Pins) > request.Budget) {
			t.Fatalf("%+v: got %v", request, err)
		}
		if err != nil {
			refusals++
			continue
		}
		plans++
		after := sheet.Follow(switchedAs(sheet, plan))
		if after.Total != plan.Total || after.Total > request.Budget {
			t.Fatalf("%+v: the plan says %d and the sheet %d", request, plan.Total, after.Total)
		}
		if slices.ContainsFunc(request.Pins, func(row int) bool { return !after.Rows[row].On }) {
			t.Fatalf("%+v: a pin is off in %v", request, plan.On)
		}
		for _, choice := range plan.Kept {
			if choice.Reason != fit.Pinned && request.SwitchedOff[choice.Row] {
				t.Fatalf("%+v: a tool that was switched off came back", request)
			}
			if choice.Reason != fit.Pinned && choice.Reason != fit.Used && check.Deprecated(sheet.Rows[choice.Row].Tool) {
				t.Fatalf("%+v: a deprecated tool got in", request)
			}
		}
	}
	if plans < 500 || refusals < 100 {
		t.Errorf("only %d plans and %d refusals were tried", plans, refusals)
	}
}

func switchAtRandom(rng *rand.Rand, sheet *measure.Sheet) *measure.Sheet {
	servers := slices.Clone(sheet.Servers)
	for _, row := range sheet.Rows {
		servers[row.Server] = servers[row.Server].Switched(rng.IntN(3) > 0, row.Index)
	}
	return sheet.Follow(servers)
}

func randomRequest(t *testing.T, rng *rand.Rand, sheet *measure.Sheet) fit.Request {
	t.Helper()
	words := []string{"read a file", "mail", "chart preview", "delete", "zebra"}
	request := fit.Request{Budget: rng.IntN(sheet.Full + 20), NoDestructive: rng.IntN(2) == 0}
	for range rng.IntN(3) {
		request.Pins = append(request.Pins, rng.IntN(len(sheet.Rows)))
	}
	for range rng.IntN(3) {
		request.Lines = append(request.Lines, words[rng.IntN(len(words))])
	}
	var calls []string
	for range rng.IntN(4) {
		row := sheet.Rows[rng.IntN(len(sheet.Rows))]
		calls = append(calls, sheet.ServerOf(row)+"/"+row.Tool.Name)
	}
	request.Usage = logsOf(t, calls...)
	return request
}

// totalOf returns what a sheet totals with only some rows on.
func totalOf(sheet *measure.Sheet, rows []int) int {
	servers := slices.Clone(sheet.Servers)
	for i, row := range sheet.Rows {
		servers[row.Server] = servers[row.Server].Switched(slices.Contains(rows, i), row.Index)
	}
	return sheet.Follow(servers).Total
}

func TestAToolForAnAppFollowsItsServer(t *testing.T) {
	const preview = 5
	sheet := measuretest.Sheet(t, "", tools, "o200k", "claude-code")
	for _, c := range []struct {
		used  string
		stays bool
		says  string
	}{
		{used: "post/send_mail", stays: true, says: "It leaves on 1 tool that the model is not sent."},
		{used: "art/draw", says: "switches 7 off"},
	} {
		t.Run(c.used, func(t *testing.T) {
			plan, err := choose(sheet, fit.Request{Budget: sheet.Full, Usage: logsOf(t, c.used)})
			if err != nil || plan.On[preview] != c.stays || !strings.Contains(plan.Summary(sheet.Total), c.says) {
				t.Fatalf("got %+v, %v", plan, err)
			}
			report := logsOf(t, c.used).Report(sheet)
			_, off := plan.Changes()
			if !slices.Equal(report.Unused, off) || !strings.HasPrefix(report.Finding, fmt.Sprint(len(off), " of 8 tools")) {
				t.Errorf("the fit switches %d off, and the logs say: %s", len(off), report.Finding)
			}
		})
	}
}
