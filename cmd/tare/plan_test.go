package main

import (
	"fmt"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"tare/internal/base/phrase"
	"tare/internal/testkit/testserver"
)

// A plan from scan to apply and undo, with real servers.

// offering returns the command of a server with these tools, each with a definition to trim.
func offering(t *testing.T, names ...string) []string {
	var tools []string
	for _, name := range names {
		tools = append(tools, `{"name":"`+name+`","description":"Does `+strings.ReplaceAll(name, "_", " ")+
			`.","inputSchema":{"type":"object","$defs":{"unused":{"title":"`+strings.Repeat("a b ", 200)+`"}}}}`)
	}
	return testserver.Server{Tools: tools}.Command(t)
}

var dbTools = []string{"list_tables", "run_query", "delete_row", "delete_table"}

// putConfigs writes files in which SERVE stands for a server's command and arguments
// as JSON members, SERVE_TOML for the same in TOML, and SERVE_LINE for one array.
func putConfigs(t *testing.T, command []string, files map[string]string) {
	t.Helper()
	quoted := func(value any) string {
		text, err := json.Marshal(value)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	program, args := quoted(command[0]), quoted(command[1:])
	fill := strings.NewReplacer(
		"SERVE_TOML", "command = "+program+"\nargs = "+args,
		"SERVE_LINE", `"command": `+quoted(command),
		"SERVE", `"command": `+program+`, "args": `+args,
	)
	for path, text := range files {
		putText(t, path, fill.Replace(text))
	}
}

// sentNow returns the tools that a new scan finds on.
func sentNow(t *testing.T, flags ...string) string {
	t.Helper()
	var names []string
	for _, server := range countOf(t, "", append([]string{"scan", "--yes"}, flags...)...).Servers {
		for _, tool := range server.Tools {
			names = append(names, tool.Name)
		}
	}
	return strings.Join(names, " ")
}

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in:\n%s", part, text)
		}
	}
}

const (
	dbForClaude = `{"mcpServers": {"db": {SERVE}}}`
	dbForCodex  = "[mcp_servers.db]\nSERVE_TOML\n"
	codexPath   = "../.codex/config.toml"
)

func denying(rules ...string) string {
	return `{"permissions": {"deny": ["` + strings.Join(rules, `", "`) + `"]}}`
}

func TestTheUsersRulesOutlastEveryWorkspace(t *testing.T) {
	for _, c := range []struct {
		name, client string
		// later is written after the scan.
		files, later map[string]string
		want         string
	}{
		{
			name: "a denial for all projects", client: "claude-code", want: "list_tables delete_row delete_table",
			files: map[string]string{".mcp.json": dbForClaude}, later: map[string]string{"../.claude/settings.json": denying("mcp__db__run_query")},
		},
		{
			name: "a wildcard", client: "claude-code", want: "list_tables run_query",
			files: map[string]string{".mcp.json": dbForClaude}, later: map[string]string{".claude/settings.json": denying("mcp__db__delete_*")},
		},
		{
			name: "one name in two scopes", client: "claude-code", want: "list_tables delete_row delete_table",
			files: map[string]string{".mcp.json": dbForClaude},
			later: map[string]string{"../.claude.json": dbForClaude, "../.claude/settings.json": denying("mcp__db__run_query")},
		},
		{
			name: "Codex's keep-list", client: "codex", want: "list_tables",
			files: map[string]string{codexPath: dbForCodex}, later: map[string]string{codexPath: dbForCodex + "enabled_tools = ['list_tables']\n"},
		},
		{
			name: "Gemini CLI's keep-list", client: "gemini-cli", want: "list_tables",
			files: map[string]string{".gemini/settings.json": dbForClaude},
			later: map[string]string{".gemini/settings.json": `{"mcpServers": {"db": {SERVE, "includeTools": ["list_tables"]}}}`},
		},
		{
			name: "Gemini CLI's allowed servers", client: "gemini-cli", want: "",
			files: map[string]string{".gemini/settings.json": dbForClaude},
			later: map[string]string{".gemini/settings.json": `{"mcp": {"allowed": ["x"]}, "mcpServers": {"db": {SERVE}}}`},
		},
		{
			name: "OpenCode's wildcard for one character", client: "opencode", want: "list_tables run_query delete_table",
			files: map[string]string{"opencode.json": `{"mcp": {"db": {SERVE_LINE}}}`},
			later: map[string]string{"../.config/opencode/opencode.json": `{"permission": {"db_delete_r?w": "deny"}}`},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			moveToNewHome(t)
			command := offering(t, dbTools...)
			putConfigs(t, command, c.files)
			mustRun(t, "scan", "--yes", "-o", "stale.json")
			mustRun(t, "fit", "--keep", "db/*", "-o", "fit.json", "stale.json")
			mustRun(t, "fit", "--keep", "db/*", "--client", "vscode", "-o", "others.json", "stale.json")
			putText(t, "db.json", `[{"name":"`+strings.Join(dbTools, `","inputSchema":{}},{"name":"`)+`","inputSchema":{}}]`)
			putConfigs(t, command, c.later)
			before := map[string]string{}
			for path := range c.later {
				before[path] = textAt(t, path)
			}

			for _, workspace := range []string{"fit.json", "others.json", "db.json", "stale.json"} {
				_, told := mustRun(t, "apply", "--write", "--client", c.client, workspace)
				wantIn(t, told, "Your config blocks", "--allow")
				if got := sentNow(t, "--all"); got != c.want {
					t.Errorf("after %s, %q are sent", workspace, got)
				}
			}
			for path, text := range before {
				if textAt(t, path) != text {
					t.Errorf("%s became\n%s", path, textAt(t, path))
				}
			}
		})
	}
}

func TestAFitPassesOverABlockedTool(t *testing.T) {
	moveToNewHome(t)
	rules := denying("mcp__db__run_query")
	putConfigs(t, offering(t, dbTools...), map[string]string{".mcp.json": dbForClaude, "../.claude/settings.json": rules})
	answer, _ := mustRun(t, "scan", "--yes", "-o", "tools.json")
	wantIn(t, answer, "Your config blocks 1 of them.")
	for _, flags := range [][]string{{"--for", "run a query"}, {"--keep", "run_query"}} {
		_, told := mustRun(t, slices.Concat([]string{"fit", "--keep", "list_tables", "-o", "lean.json", "tools.json"}, flags)...)
		wantIn(t, told, "run_query (your config blocks it)")
		mustRun(t, "apply", "--write", "lean.json")
		if got := sentNow(t); got != "list_tables" || textAt(t, "../.claude/settings.json") != rules {
			t.Errorf("with %q, %q are sent", flags, got)
		}
	}
}

func TestAllowLiftsOnlyWhatItNames(t *testing.T) {
	const settings = "../.claude/settings.json"
	start := func(t *testing.T, rules ...string) {
		moveToNewHome(t)
		tools := slices.Clone(dbTools)
		for i := range 30 {
			tools = append(tools, fmt.Sprint("other_", i))
		}
		putConfigs(t, offering(t, tools...), map[string]string{".mcp.json": dbForClaude, settings: denying(rules...)})
		mustRun(t, "scan", "--yes", "-o", "tools.json")
		mustRun(t, "fit", "--keep", "list_tables", "-o", "lean.json", "tools.json")
	}
	t.Run("a tool is listed first, and the first scan blocks it again", func(t *testing.T) {
		start(t, "mcp__db__run_query", "mcp__db__delete_row")
		_, told := mustRun(t, "apply", "--write", "--allow", "db/run_query", "lean.json")
		wantIn(t, told, "Claude Code:\n  Lift your block on run_query of db.\n", "more.", "all your projects")
		if got := sentNow(t); got != "list_tables run_query" || textAt(t, settings) != denying("mcp__db__delete_row") {
			t.Errorf("%q are sent, under %s", got, textAt(t, settings))
		}
		_, told = mustRun(t, "apply", "--write", "tools.json")
		if got := sentNow(t); strings.Contains(got, "run_query") || strings.Count(told, "  Switch on") != 31 {
			t.Errorf("%q are sent after\n%s", got, told)
		}
	})
	t.Run("a wildcard stays for one tool, and goes for the server", func(t *testing.T) {
		start(t, "mcp__db__delete_*", "Bash(rm:*)")
		_, told := mustRun(t, "apply", "--write", "--allow", "delete_row", "lean.json")
		wantIn(t, told, "Still blocked in db: delete_row.")
		if got := sentNow(t); got != "list_tables" {
			t.Errorf("%q are sent", got)
		}
		mustRun(t, "apply", "--write", "--allow", "db/*", "tools.json")
		if got := textAt(t, settings); got != denying("Bash(rm:*)") {
			t.Errorf("the rules are %s", got)
		}
	})
	t.Run("a rule that the user has removed does not come back", func(t *testing.T) {
		start(t, "mcp__db__run_query")
		putText(t, settings, "{}")
		_, told := mustRun(t, "apply", "--write", "tools.json")
		wantIn(t, told, "Nothing to change", "With your config as it is now, the total is")
	})
}

func TestARuleForAllProjectsIsNotTakenBackForANamesake(t *testing.T) {
	moveToNewHome(t)
	command := offering(t, dbTools...)
	putConfigs(t, command, map[string]string{"../.claude.json": dbForClaude, "../other/.mcp.json": dbForClaude})
	mustRun(t, "scan", "--yes", "-o", "../tools.json")
	mustRun(t, "fit", "--keep", "list_tables", "-o", "lean.json", "../tools.json")
	mustRun(t, "apply", "--write", "lean.json")
	rules := textAt(t, "../.claude/settings.json")
	t.Chdir("../other")
	mustRun(t, "apply", "--write", "../tools.json")
	if got := textAt(t, "../.claude/settings.json"); got != rules {
		t.Errorf("the rules became %s", got)
	}
}

func TestANamedFileDoesNotOverruleTheOneUnderIt(t *testing.T) {
	moveToNewHome(t)
	putConfigs(t, offering(t, dbTools...), map[string]string{"opencode.json": `{"mcp": {"db": {SERVE_LINE}}}`})
	mustRun(t, "scan", "--yes", "-o", "tools.json")
	mustRun(t, "fit", "--keep", "list_tables", "--keep", "run_query", "-o", "lean.json", "tools.json")
	putText(t, "../.config/opencode/opencode.json", `{"permission": {"*": "ask", "db_run*": "deny"}}`)
	mustRun(t, "apply", "--write", "lean.json", "opencode.json")
	wantIn(t, textAt(t, "opencode.json"), `{"db_*": "deny", "db_list_tables": "ask"}`)
}

func TestAnAskRuleComesBack(t *testing.T) {
	moveToNewHome(t)
	putConfigs(t, offering(t, dbTools...), map[string]string{
		"opencode.json": `{"permission": {"db_run_query": "ask", "bash": "ask"}, "mcp": {"db": {SERVE_LINE}}}`,
	})
	before := textAt(t, "opencode.json")
	mustRun(t, "scan", "--yes", "-o", "tools.json")
	setSwitches(t, "tools.json", "db/run_query")
	mustRun(t, "apply", "--write", "tools.json")
	wantIn(t, textAt(t, "opencode.json"), `"db_run_query": "deny", "bash"`)

	putText(t, "opencode.json", textAt(t, "opencode.json")+"// mine\n")
	mustRun(t, "scan", "--yes", "-o", "again.json")
	setSwitches(t, "again.json")
	mustRun(t, "apply", "--write", "again.json")
	if got := textAt(t, "opencode.json"); got != before+"// mine\n" {
		t.Errorf("got %s", got)
	}
}

func TestATrimIsPromisedOnlyWhereItCanBeMade(t *testing.T) {
	moveToNewHome(t)
	remote := httptest.NewServer(testserver.Server{Tools: scannedTools}.Streamable(false))
	defer remote.Close()
	putConfigs(t, offering(t, dbTools...), map[string]string{
		"../.lmstudio/mcp.json": `{"mcpServers": {"db": {SERVE}, "far": {"url": "` + remote.URL + `"}}}`,
	})
	whole := countOf(t, "", "scan", "--yes", "-o", "tools.json").EveryCall
	_, told := mustRun(t, "fit", "--trim", "--keep", "run_query", "--keep", "list_tables", "--keep", "far/*", "-o", "tools.json", "tools.json")
	wantIn(t, told, "with db trimmed", "cannot trim a server at a URL or from a plugin: far")
	promised := countOf(t, "", "count", "tools.json").EveryCall
	report, _ := mustRun(t, "count", "--markdown", "tools.json")
	wantIn(t, report, "2 tools off, 1 server trimmed", phrase.Number(whole))

	_, told = mustRun(t, "apply", "--write", "tools.json")
	answer, _ := mustRun(t, "scan", "--yes", "-o", "tools.json")
	wantIn(t, told, "That comes to "+phrase.Count(promised, "token"))
	wantIn(t, answer, fmt.Sprintf("promised %[1]s, and this scan measures %[1]s.", phrase.Count(promised, "token")))
	if promised > whole/3 {
		t.Errorf("%d of %d tokens are left", promised, whole)
	}
}

func TestOnlyTheseLasts(t *testing.T) {
	const three = "list_tables run_query delete_row"
	for _, c := range []struct {
		client, path, text string
		trim, getsIn       bool
	}{
		{client: "codex", path: codexPath, text: dbForCodex},
		{client: "gemini-cli", path: ".gemini/settings.json", text: dbForClaude},
		{client: "opencode", path: "opencode.json", text: `{"mcp": {"db": {SERVE_LINE}}}`},
		{client: "vscode", path: ".vscode/mcp.json", text: `{"servers": {"db": {SERVE}}}`},
		{client: "cursor", path: ".cursor/mcp.json", text: dbForClaude},
		{client: "claude-code", path: ".mcp.json", text: dbForClaude, trim: true},
		{client: "claude-code", path: ".mcp.json", text: dbForClaude, getsIn: true},
	} {
		t.Run(c.client, func(t *testing.T) {
			moveToNewHome(t)
			command := offering(t, dbTools...)
			putConfigs(t, command, map[string]string{c.path: c.text})
			mustRun(t, "scan", "--yes", "-o", "tools.json")
			mustRun(t, strings.Fields(fmt.Sprint("fit -o tools.json tools.json --trim=", c.trim, " --keep ", strings.ReplaceAll(three, " ", " --keep ")))...)
			mustRun(t, "apply", "--write", "tools.json")
			if wraps := strings.Contains(textAt(t, c.path), `"wrap"`); wraps != (c.trim || c.client == "cursor") {
				t.Errorf("the entry is %s", textAt(t, c.path))
			}

			putText(t, command[2], textAt(t, offering(t, append(slices.Clip(dbTools), "new_a", "new_b")...)[2]))
			answer, _ := mustRun(t, "scan", "--yes", "-o", "tools.json")
			wantIn(t, answer, "Since the last scan: 2 tools new.")
			if c.getsIn {
				wantIn(t, answer, "2 tools got in since you chose what to keep.", ": new tools got in.")
				mustRun(t, "apply", "--write", "tools.json")
			}
			if got := sentNow(t); got != three {
				t.Errorf("%q are sent", got)
			}
		})
	}
}

func TestANewScanMerges(t *testing.T) {
	moveToNewHome(t)
	db, mail := offering(t, dbTools...), offering(t, "send", "read")
	entries := fields{"db": entryRunning(db...), "mail": entryRunning(mail...)}
	putJSON(t, ".mcp.json", fields{"mcpServers": entries})
	putJSON(t, ".gemini/settings.json", fields{"mcpServers": entries})
	mustRun(t, "scan", "--yes", "--client", "claude-code", "--window", "64k", "-o", "saved.json")
	mustRun(t, "fit", "--keep", "list_tables", "--keep", "read", "-o", "saved.json", "saved.json")
	plan := savedSwitches(t)

	t.Log("the plan and the window stay, and the answer is that of the setup")
	if out := countOf(t, "", "scan", "--yes", "-o", "saved.json"); out.Window.Size != 65536 || len(out.Servers[0].Tools) != 4 || savedSwitches(t) != plan {
		t.Errorf("got %+v and %s", out, savedSwitches(t))
	}
	t.Log("a model follows the client until the user chooses one")
	for _, step := range [][2]string{
		{"--client gemini-cli", "gemini-3.8-flash"}, {"--model gpt-4o", "gpt-4o"}, {"--client claude-code", "gpt-4o"},
	} {
		if out := countOf(t, "", strings.Fields("scan --yes -o saved.json "+step[0])...); out.Model != step[1] {
			t.Errorf("%s gives %s", step[0], out.Model)
		}
	}

	t.Log("a server that is down keeps its tools and its plan")
	working := textAt(t, mail[2])
	putText(t, mail[2], textAt(t, testserver.Server{Quirk: testserver.Die}.Command(t)[2]))
	status, _, _ := tare("", "scan --yes -o saved.json")
	if status != failed || !countOf(t, "", "count", "saved.json").AtLeast || savedSwitches(t) != plan {
		t.Errorf("status %d, with %s", status, savedSwitches(t))
	}
	tare("", "scan --yes --client claude-code -o fresh.json")
	if out := countOf(t, "", "count", "fresh.json"); !out.AtLeast || !strings.Contains(out.Warnings[0], "mail") {
		t.Errorf("without an earlier list: %+v", out)
	}

	t.Log("what has changed is listed")
	putText(t, mail[2], working)
	changed := strings.NewReplacer("delete_table", "drop", "Does run query", "Does run any query", "Does list", "Will list")
	putText(t, db[2], changed.Replace(textAt(t, db[2])))
	stdout, _ := mustRun(t, "scan", "--yes", "--json", "-o", "saved.json")
	for tool, kind := range map[string]string{"drop": "added", "delete_table": "removed", "run_query": "grown", "list_tables": "reworded"} {
		wantIn(t, stdout, `{"server":"db","tool":"`+tool+`","kind":"`+kind+`"`)
	}
	if countOf(t, "", "count", "saved.json").AtLeast {
		t.Error("the server is back, and the figure is still a bound")
	}

	t.Log("the plan waits for a server that leaves the config")
	putJSON(t, ".mcp.json", fields{"mcpServers": fields{"db": entries["db"]}})
	mustRun(t, "scan", "--yes", "-o", "saved.json")
	putJSON(t, ".mcp.json", fields{"mcpServers": entries})
	mustRun(t, "scan", "--yes", "-o", "saved.json")
	wantIn(t, savedSwitches(t), "-mail/send mail/read")
}

func TestUndo(t *testing.T) {
	start := func(t *testing.T) (before string) {
		startApplying(t)
		before = "\ufeff# mine\r\n" + strings.ReplaceAll(notesInTOML, "\n", "\r\n")
		putText(t, codexPath, before)
		mustRun(t, "apply", "--write", "--wrap", "notes", "notes.json")
		return before
	}
	t.Run("shows, then gives the bytes back, once", func(t *testing.T) {
		before := start(t)
		applied := textAt(t, codexPath)
		diff, _ := mustRun(t, "undo")
		if !strings.Contains(diff, "-disabled_tools") || strings.Contains(diff, "hunter2") || textAt(t, codexPath) != applied {
			t.Errorf("without --write:\n%s", diff)
		}
		mustRun(t, "undo", "--write")
		if status, _, told := tare("", "undo --write"); textAt(t, codexPath) != before || status != badInput {
			t.Errorf("got %q, and then %s", textAt(t, codexPath), told)
		}
	})
	t.Run("keeps what the user has changed since", func(t *testing.T) {
		before := start(t)
		putText(t, codexPath, strings.Replace(textAt(t, codexPath), `["erase"]`, `["erase", "mine"]`, 1))
		mustRun(t, "undo", "--write")
		if got, want := textAt(t, codexPath), before+"disabled_tools = [\"mine\"]\r\n"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	})
	t.Run("removes what it created, and names older backups", func(t *testing.T) {
		startApplying(t)
		putText(t, ".mcp.json", notesInJSON)
		putText(t, ".mcp.json.tare-1.bak", notesInJSON)
		_, applied := mustRun(t, "apply", "--write", "notes.json")
		_, undone := mustRun(t, "undo", "--write")
		wantIn(t, applied, ".mcp.json.tare-1.bak")
		wantIn(t, undone, ".mcp.json.tare-1.bak")
		if entries, _ := os.ReadDir("."); len(entries) != 3 {
			t.Errorf("the project holds %v", entries)
		}
	})
}

func TestAFailedUnwrapChangesNothing(t *testing.T) {
	const hiding = `{"mcpServers": {"notes": {"command": "tare", "args": ["wrap", "--off", "erase", "--", "notes"]}}}`
	t.Run("where one file is read-only", func(t *testing.T) {
		startApplying(t)
		putText(t, ".mcp.json", hiding)
		putText(t, ".claude/settings.json", "{}")
		if err := os.Chmod(".claude/settings.json", 0o400); err != nil {
			t.Fatal(err)
		}
		status, _, told := tare("", "apply --write --shared --unwrap notes notes.json")
		if status != badInput || !strings.Contains(told, "read-only") || textAt(t, ".mcp.json") != hiding {
			t.Errorf("status %d: %s%s", status, told, textAt(t, ".mcp.json"))
		}
		if _, _, told := tare("", "undo"); !strings.Contains(told, "no apply to undo") {
			t.Error(told)
		}
	})
	t.Run("where the user's own hidden tool has nowhere to go", func(t *testing.T) {
		startApplying(t)
		putText(t, ".cursor/mcp.json", hiding)
		if status, _, told := tare("", "apply --write --unwrap notes notes.json"); status != badInput || textAt(t, ".cursor/mcp.json") != hiding {
			t.Errorf("status %d: %s", status, told)
		}
		mustRun(t, "apply", "--write", "--unwrap", "notes", "--allow", "erase", "notes.json")
		wantIn(t, textAt(t, ".cursor/mcp.json"), `"command": "notes"`)
	})
}

func TestATareThatHasMovedIsReportedAndRepaired(t *testing.T) {
	moveToNewHome(t)
	line := append([]string{"/no/such/folder/tare"}, wrapped(offering(t, dbTools...), "--off", "run_query")...)
	putConfigs(t, line, map[string]string{".cursor/mcp.json": dbForClaude})
	answer, _ := mustRun(t, "scan", "--yes", "-o", "tools.json")
	wantIn(t, answer, "Your client cannot start db")
	_, told := mustRun(t, "apply", "--write", "tools.json")
	wantIn(t, told, "Repair db")
	wantIn(t, textAt(t, ".cursor/mcp.json"), ownPath()+`", "args": ["wrap","--off","run_query","--",`)
}

func TestOutputIsRefusedWhereItWouldDestroySomething(t *testing.T) {
	startApplying(t)
	putText(t, "config.json", notesInJSON)
	putText(t, "cut.json", textAt(t, "notes.json")[:200])
	putText(t, "locked.json", textAt(t, "notes.json"))
	if err := os.Chmod("locked.json", 0o400); err != nil {
		t.Fatal(err)
	}
	for file, want := range map[string]string{"config.json": "no workspace", "cut.json": "cut off", "locked.json": "read-only"} {
		before := textAt(t, file)
		if status, _, told := tare("", "fit --keep read notes.json -o "+file); status != badInput || !strings.Contains(told, want) || textAt(t, file) != before {
			t.Errorf("%s: status %d: %s", file, status, told)
		}
	}
}

const dbForOpenCode = `{"mcp": {"db": {SERVE_LINE}}}`

// applyKeeping scans, keeps only some tools, and applies that.
func applyKeeping(t *testing.T, tools ...string) {
	t.Helper()
	_ = os.Remove("tools.json") // there may be none
	mustRun(t, "scan", "--yes", "-o", "tools.json")
	args := []string{"fit", "-o", "tools.json", "tools.json"}
	for _, tool := range tools {
		args = append(args, "--keep", tool)
	}
	mustRun(t, args...)
	mustRun(t, "apply", "--write", "tools.json")
}

func TestAPlanInOneProjectDoesNotOverruleAnother(t *testing.T) {
	for _, rule := range []string{`{"permission": {"db_*": "deny"}}`, `{"tools": {"db_*": false}}`} {
		moveToNewHome(t)
		putConfigs(t, offering(t, dbTools...), map[string]string{
			"../.config/opencode/opencode.json": dbForOpenCode, "../other/opencode.json": rule,
		})
		applyKeeping(t, "run_query")
		t.Chdir("../other")
		if got := sentNow(t); got != "" {
			t.Errorf("under %s, %s is on", rule, got)
		}
	}
}

func TestARuleThatTheUserTypesAgainIsTheirs(t *testing.T) {
	const settings = ".claude/settings.json"
	for name, c := range map[string]struct {
		kept    []string
		rescans bool
	}{
		"a scan saw it gone":      {kept: dbTools[:3], rescans: true},
		"the others are gone too": {kept: dbTools[:1]},
	} {
		t.Run(name, func(t *testing.T) {
			moveToNewHome(t)
			putConfigs(t, offering(t, dbTools...), map[string]string{".mcp.json": dbForClaude, settings: "{}", ".claude/settings.local.json": "{}"})
			applyKeeping(t, c.kept...)
			putText(t, settings, "{}")
			putText(t, ".claude/settings.local.json", "{}")
			if c.rescans {
				sentNow(t)
			}
			putText(t, settings, denying("mcp__db__delete_table"))
			putText(t, ".claude/settings.local.json", denying("mcp__db__delete_table"))
			applyKeeping(t, dbTools[:3]...)
			mustRun(t, "scan", "--yes", "-o", "all.json")
			setSwitches(t, "all.json")
			mustRun(t, "apply", "--write", "all.json")
			if got := sentNow(t); got != "list_tables run_query delete_row" {
				t.Errorf("%s are on", got)
			}
		})
	}
}

func TestLeaveToLiftABlockHoldsOnceAndInOnePlace(t *testing.T) {
	moveToNewHome(t)
	rule := denying("mcp__db__delete_table")
	putConfigs(t, offering(t, dbTools...), map[string]string{
		".mcp.json": dbForClaude, ".claude/settings.json": rule,
		"../other/.mcp.json": dbForClaude, "../other/.claude/settings.json": rule,
	})
	mustRun(t, "scan", "--yes", "-o", "../w.json")
	putText(t, "../w.json", strings.Replace(textAt(t, "../w.json"), `"config":`, `"plan":{"allow":["delete_table"]},"config":`, 1))
	setSwitches(t, "../w.json")
	isOnAfterApply := func() bool {
		mustRun(t, "apply", "--write", "../w.json")
		return strings.Contains(sentNow(t), "delete_table")
	}
	for range 2 {
		if !isOnAfterApply() {
			t.Fatal("the block is not lifted")
		}
	}
	putText(t, ".claude/settings.json", rule)
	if isOnAfterApply() {
		t.Error("a later block is lifted")
	}
	t.Chdir("../other")
	_, told := mustRun(t, "apply", "../w.json")
	wantIn(t, told, "has db from another config", "Your block on delete_table stays")
	if isOnAfterApply() {
		t.Error("another project's block is lifted")
	}
}

func TestAScanSaysWhenTaresSwitchesDoMoreThanPlanned(t *testing.T) {
	for name, c := range map[string]struct{ path, from, to, verdict, on string }{
		"a later rule": {
			path: "../.config/opencode/opencode.json", from: "{}", to: `{"permission": {"db_run*": "deny"}}`,
			verdict: "that you have blocked since", on: "list_tables",
		},
		"a later server": {
			path: "opencode.json", from: `"mcp": {`, to: `"mcp": {"db_admin": {SERVE_LINE}, `,
			verdict: "keeps the tools of db_admin off", on: strings.Join(dbTools, " ") + " list_tables run_query",
		},
	} {
		t.Run(name, func(t *testing.T) {
			moveToNewHome(t)
			command := offering(t, dbTools...)
			putConfigs(t, command, map[string]string{"opencode.json": dbForOpenCode, "../.config/opencode/opencode.json": "{}"})
			applyKeeping(t, "list_tables", "run_query")
			putConfigs(t, command, map[string]string{c.path: strings.Replace(textAt(t, c.path), c.from, c.to, 1)})
			answer, _ := mustRun(t, "scan", "--yes", "-o", "tools.json")
			wantIn(t, answer, c.verdict)
			mustRun(t, "apply", "--write", "tools.json")
			if got := sentNow(t); got != c.on {
				t.Errorf("%s are on", got)
			}
		})
	}
}

func TestUndoNamesWhatItCannotTakeBack(t *testing.T) {
	moveToNewHome(t)
	putConfigs(t, offering(t, dbTools...), map[string]string{".cursor/mcp.json": dbForClaude})
	mustRun(t, "scan", "--yes", "-o", "tools.json")
	mustRun(t, "apply", "--write", "--wrap", "db", "--program", "/opt/tare", "tools.json")
	putText(t, ".cursor/mcp.json", strings.Replace(textAt(t, ".cursor/mcp.json"), `"db"`, `"db2"`, 1))
	_, told := mustRun(t, "undo")
	wantIn(t, told, "db2 still runs through tare wrap")
	if err := os.RemoveAll(".cursor"); err != nil {
		t.Fatal(err)
	}
	_, told = mustRun(t, "undo")
	wantIn(t, told, "mcp.json is no longer there")
}

func TestUndoShowsTheUsersOwnRuleThatStays(t *testing.T) {
	moveToNewHome(t)
	putConfigs(t, offering(t, dbTools...), map[string]string{".mcp.json": dbForClaude, ".claude/settings.local.json": denying("mcp__db__run_query")})
	mustRun(t, "scan", "--yes", "-o", "tools.json")
	mustRun(t, "fit", "--keep", "list_tables", "-o", "lean.json", "tools.json")
	mustRun(t, "apply", "--write", "lean.json")
	if diff, _ := mustRun(t, "undo"); strings.Contains(diff, "***") || strings.Count(diff, "run_query") == 0 {
		t.Error(diff)
	}
}

func TestAStopInOneProjectIsNotSaidToReachFurther(t *testing.T) {
	moveToNewHome(t)
	putConfigs(t, offering(t, dbTools...), map[string]string{"../.claude.json": dbForClaude})
	mustRun(t, "scan", "--yes", "-o", "tools.json")
	setSwitches(t, "tools.json", strings.Fields("db/"+strings.Join(dbTools, " db/"))...)
	diff, told := mustRun(t, "apply", "tools.json")
	if !strings.Contains(diff, "disabledMcpServers") || strings.Count(told, "all your projects") != 1 {
		t.Error(diff, told)
	}
}
