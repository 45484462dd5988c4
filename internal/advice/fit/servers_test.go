package fit_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"tare/internal/advice/fit"
	"tare/internal/measure"
	"tare/internal/measure/measuretest"
)

const workshop = `{
"disk":[
 {"name":"read_file","description":"Read a file.","inputSchema":{}},
 {"name":"list_directory","description":"List a directory.","inputSchema":{}},
 {"name":"edit_file","description":"Edit a file.","inputSchema":{},"annotations":{"destructiveHint":true}},
 {"name":"delete_file","description":"Delete a file.","inputSchema":{}},
 {"name":"compress_archive_volume","description":"Compresses a volume.","inputSchema":{}}],
"tracker":[
 {"name":"get_issue","description":"Get an issue.","inputSchema":{"required":["workspace_id"]}},
 {"name":"create_issue","description":"Create an issue.","inputSchema":{}},
 {"name":"list_workspaces","description":"List them.","inputSchema":{}}],
"pilot":[
 {"name":"navigate_page","description":"Go to a page in the browser.","inputSchema":{}},
 {"name":"click","description":"Click.","inputSchema":{}},
 {"name":"screenshot","description":"Take a screenshot.","inputSchema":{}}],
"puppet":[
 {"name":"navigate_page","description":"Go to a page.","inputSchema":{}},
 {"name":"click","description":"Click.","inputSchema":{}},
 {"name":"screenshot","description":"Take a screenshot.","inputSchema":{}}]}`

func keptList(sheet *measure.Sheet, plan *fit.Plan) string {
	var names []string
	for _, place := range plan.Places() {
		names = append(names, fit.NameOf(sheet, sheet.Rows[place]))
	}
	return strings.Join(names, " ")
}

func TestServersAndTheirEverydayTools(t *testing.T) {
	sheet := measuretest.Sheet(t, "", workshop, "o200k", "")
	const disk = "disk/read_file disk/list_directory disk/edit_file disk/compress_archive_volume"
	const pilot = "pilot/navigate_page pilot/click pilot/screenshot"
	switchedOff := func(names ...string) []bool {
		marks := make([]bool, len(sheet.Rows))
		for _, row := range pins(t, sheet, names...) {
			marks[row] = true
		}
		return marks
	}
	for _, c := range []struct {
		name    string
		request fit.Request
		kept    string
		says    string
	}{
		{name: "work brings the tools that nobody mentions", request: fit.Request{Lines: []string{"refactor my code"}}, kept: disk},
		{name: "a path is about files", request: fit.Request{Lines: []string{"whatever is in ~/src"}}, kept: disk},
		{
			name:    "a line that changes nothing",
			request: fit.Request{Lines: []string{"understand the code without changing it"}},
			kept:    "disk/read_file disk/list_directory",
		},
		{
			name:    "a tool that deletes must be asked for",
			request: fit.Request{Lines: []string{"clean out old downloads"}},
			kept:    "disk/read_file disk/list_directory disk/edit_file disk/delete_file disk/compress_archive_volume",
		},
		{name: "servers alone", request: fit.Request{Servers: only(t, sheet, "disk")}, kept: disk},
		{name: "read-only", request: fit.Request{Servers: only(t, sheet, "disk=read-only")}, kept: "disk/read_file disk/list_directory"},
		{
			name:    "all",
			request: fit.Request{Servers: only(t, sheet, "disk=all")},
			kept:    "disk/read_file disk/list_directory disk/edit_file disk/delete_file disk/compress_archive_volume",
		},
		{
			name:    "named servers are the only candidates",
			request: fit.Request{Lines: []string{"refactor my code", "triage tickets"}, Servers: only(t, sheet, "disk")},
			kept:    disk,
			says:    `"triage tickets" chose no server.`,
		},
		{
			name:    "a row is struck out and another ticked",
			request: fit.Request{Lines: []string{"my code"}, Ticks: "disk/list_directory=off\npilot/click=on"},
			kept:    "disk/read_file disk/edit_file disk/compress_archive_volume pilot/click",
		},
		{
			name:    "destructive tools are named",
			request: fit.Request{Lines: []string{"refactor my code"}, NoDestructive: true},
			kept:    "disk/read_file disk/list_directory disk/compress_archive_volume",
			says:    "Left out as destructive: edit_file.",
		},
		{
			name:    "what the user switched off stays off",
			request: fit.Request{Lines: []string{"refactor my code"}, SwitchedOff: switchedOff("read_file")},
			kept:    "disk/list_directory disk/edit_file disk/compress_archive_volume",
			says:    "Wanted, but you switched them off: read_file.",
		},
		{
			name:    "another server stands in for one that is off",
			request: fit.Request{Lines: []string{"try my website"}, SwitchedOff: switchedOff("pilot/*")},
			kept:    "puppet/navigate_page puppet/click puppet/screenshot",
		},
		{
			name:    "one of two servers for a job",
			request: fit.Request{Lines: []string{"try my website"}},
			kept:    pilot,
			says:    "puppet may do the same job as pilot, which was chosen.",
		},
		{
			name:    "two ticked servers for one job",
			request: fit.Request{Servers: only(t, sheet, "pilot", "puppet")},
			kept:    pilot + " puppet/navigate_page puppet/click puppet/screenshot",
			says:    "pilot and puppet may do the same job; one might be enough.",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			c.request.Budget = sheet.Full
			plan, err := choose(sheet, c.request)
			if err != nil || keptList(sheet, plan) != c.kept {
				t.Errorf("kept %s, %v", keptList(sheet, plan), err)
			}
			if said := strings.Join(slices.Concat(plan.Warnings(), plan.Rivalries()), " "); !strings.Contains(said, c.says) {
				t.Errorf("said %q", said)
			}
		})
	}
}

func TestAToolBringsTheSupplierOfItsID(t *testing.T) {
	sheet := measuretest.Sheet(t, "", workshop, "o200k", "")
	get, list := sheet.Rows[5], sheet.Rows[7]
	plan, err := choose(sheet, fit.Request{Budget: get.Tokens + list.Tokens + sheet.Overhead, Lines: []string{"get an issue"}})
	if err != nil || keptList(sheet, plan) != "tracker/get_issue tracker/list_workspaces" {
		t.Fatalf("kept %s, %v", keptList(sheet, plan), err)
	}
	if why := plan.Kept[1].Why(); why != "needed by get_issue" {
		t.Errorf("it stays because: %s", why)
	}
	if want := fmt.Sprintf("No room for create_issue (%d).", sheet.Rows[6].Tokens); plan.NoRoomFor() != want {
		t.Errorf("got %q", plan.NoRoomFor())
	}
}

func TestALimitOnTheNumberOfToolsBinds(t *testing.T) {
	var listed []string
	for i := range 200 {
		listed = append(listed, fmt.Sprintf(`{"name":"get_%d","inputSchema":{}}`, i))
	}
	servers := measuretest.Servers(t, "many.json", "["+strings.Join(listed, ",")+"]")
	sheet := measuretest.SetupOnAPI(t, "gpt-4.1", "chat", "").Measure(servers, nil)
	plan, err := choose(sheet, fit.Request{Budget: sheet.Full, Servers: only(t, sheet, "many=all")})
	if err != nil || len(plan.Kept) != 128 || !strings.Contains(plan.Warnings()[0], "rejects more than 128") {
		t.Errorf("kept %d, %v: %q", len(plan.Kept), err, plan.Warnings())
	}
	_, err = choose(sheet, fit.Request{Budget: sheet.Full, Pins: pins(t, sheet, "many/*")})
	if _, isPins := errors.AsType[*fit.PinsError](err); !isPins {
		t.Errorf("200 pins gave %v", err)
	}
}

func TestOnlyServersNamesItsFault(t *testing.T) {
	sheet := measuretest.Sheet(t, "", workshop, "o200k", "")
	for named, want := range map[string]string{"dusk": "there is disk, tracker", "disk=most": `"most" is no level`} {
		if _, err := fit.OnlyServers(sheet, []string{named}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", named, err)
		}
	}
}
