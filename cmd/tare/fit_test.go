package main

import (
	"fmt"
	"strings"
	"testing"
)

func TestFitCommand(t *testing.T) {
	cases := []struct {
		name, args string
		status     int
		on         string // the tools that the workspace has on
		stderr     string
	}{
		{name: "by work", args: "--budget 8k --for weather", on: "get.forecast", stderr: `get.forecast: matches "weather"`},
		{name: "by pin", args: "--budget 20 --keep idle/roll_dice --for notes", on: "roll_dice", stderr: "No tool for \"notes\" can stay"},
		{name: "by logs", args: "--budget 100 --usage " + sampleLog, on: "find_notes get.forecast", stderr: "too few to judge"},
		{name: "by the window", args: "--window 40 --for dice --for weather", on: "roll_dice", stderr: "a budget of 20."},
		{
			name:   "a client that defers by an unknown amount",
			args:   "--client cursor --keep roll_dice",
			on:     "roll_dice",
			stderr: "Cursor loads tools on demand, so a call changes less",
		},
		{name: "pins that do not fit", args: "--budget 19 --keep roll_dice", status: failed, stderr: "need 20 tokens"},
		{name: "nothing to go on", args: "--budget 100", status: badInput, stderr: "--for, --server, --keep, --usage"},
		{name: "by server", args: "--server idle", on: "roll_dice", stderr: "idle, 1 tool, everyday"},
		{name: "read-only", args: "--server my_notes=read-only", on: "find_notes"},
		{name: "struck out", args: "--keep my_notes/* --without add_note", on: "find_notes"},
		{name: "an unknown server", args: "--server note", status: badInput, stderr: `no server is named "note"`},
		{name: "an unknown pin", args: "--budget 100 --keep dice", status: badInput, stderr: `no tool is named "dice"`},
		{name: "a bad budget", args: "--budget lots --for dice", status: badInput, stderr: "--budget"},
		{name: "logs that are none", args: "--for dice --usage " + notes, status: badInput, stderr: "no conversation"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			status, saved, stderr := tare("", "fit "+c.args+" "+sampleTools)
			if status != c.status || !strings.Contains(stderr, c.stderr) {
				t.Errorf("got status %d\n%s", status, stderr)
			}
			if got := toolsOn(t, saved); got != c.on {
				t.Errorf("%q are on", got)
			}
		})
	}
}

func toolsOn(t *testing.T, saved string) string {
	t.Helper()
	if saved == "" {
		return ""
	}
	var names []string
	for _, server := range count(t, saved, "-").Servers {
		for _, tool := range server.Tools {
			names = append(names, tool.Name)
		}
	}
	return strings.Join(names, " ")
}

func TestFitWritesItsModelAndUsageIntoTheWorkspace(t *testing.T) {
	_, first, _ := tare("", "fit --model qwen3 --budget 150 --usage "+sampleLog+" "+sampleTools)
	if out := count(t, first, "-"); out.Model != "qwen3" || out.Total > 150 || toolsOn(t, first) != "find_notes" {
		t.Errorf("got %+v", out)
	}
	_, second, _ := tare(first, "fit --budget 1000 -")
	if got := toolsOn(t, second); got != "find_notes get.forecast" {
		t.Errorf("with more room, %q are on", got)
	}
}

func TestFitSaysWhatACallSavesWhereToolsAreDeferred(t *testing.T) {
	const setup = "--client claude-code --model claude-opus-5 "
	_, saved, stderr := tare("", "fit --keep roll_dice "+setup+sampleTools)
	before, after := count(t, "", setup+sampleTools), count(t, saved, "-")
	want := fmt.Sprintf("on every call goes from %d tokens to %d tokens", before.EveryCall, after.EveryCall)
	if after.EveryCall >= before.EveryCall || !strings.Contains(stderr, want) {
		t.Errorf("want %q in\n%s", want, stderr)
	}
}

func TestFitPassesOnTheCaveatsOfItsCount(t *testing.T) {
	const firstPage = `{"nextCursor":"2","tools":[{"name":"a","inputSchema":{}}]}`
	_, _, stderr := tare(firstPage, "fit --keep a")
	caveats := count(t, firstPage, "").Warnings
	if len(caveats) == 0 || !strings.Contains(stderr, caveats[0]) {
		t.Errorf("want %q in\n%s", caveats, stderr)
	}
}
