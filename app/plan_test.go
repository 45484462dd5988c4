package app

import (
	"strings"
	"testing"

	"tare/internal/base/phrase"
	"tare/internal/clients/claudecode"
	"tare/internal/config"
	"tare/internal/intake/input"
	"tare/internal/workspace"
)

func wasteful(names ...string) string {
	schema := `{"type":"object","$defs":{"Unused":{"description":"` + strings.Repeat("word ", 700) + `"}}}`
	return strings.ReplaceAll(list(names...), `{"type":"object","properties":{}}`, schema)
}

// scanned returns the file that a scan of Claude Code's one server db saves.
func scanned(t *testing.T, tools, rules string, settings workspace.Settings) input.Input {
	t.Helper()
	read, err := workspace.Read("db.json", tools)
	if err != nil {
		t.Fatal(err)
	}
	setup := config.Setup{Client: claudecode.Client.Config, Project: "/p"}
	for _, text := range []string{`{"mcpServers":{"db":{"command":"db"}}}`, `{"permissions":{"deny":[` + rules + `]}}`} {
		f, _ := setup.Client.Parse("", text)
		setup.Files = append(setup.Files, f)
	}
	w, err := workspace.Workspace{}.Rescan(workspace.Scan{Servers: read.Servers, Config: setup, Settings: settings})
	if err != nil {
		t.Fatal(err)
	}
	text, _ := w.SaveScan()
	return file("tools.json", text)
}

func (u *user) isOn(tool string) bool { return has(u.control(tool), "checked") }

func TestADroppedConfigsBlocksShowAndStay(t *testing.T) {
	for name, rule := range map[string]string{"a tool": "disabled_tools = [\"b\"]\n", "the server": "enabled = false\n"} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			u.load(file("s.json", list("a", "b", "c")))
			all, everyTool := u.total(), u.download("Download workspace")
			u.load(file("config.toml", "[mcp_servers.s]\ncommand = 's'\n"+rule))
			u.shows("blocked", "Nothing to change")
			blocked := u.total()

			u.press("All tools of s", "All tools of s")
			u.load(file("other.json", everyTool))
			u.press("By need")
			u.fill("What you do", "does b")
			if u.isOn("b") || u.total() != blocked || blocked >= all {
				t.Errorf("the total went from %d to %d and %d", all, blocked, u.total())
			}
			u.shows("our config blocks")

			u.press("Close")
			u.press("b")
			u.showsIn("lifted", "Lift your block on b of s.")
			edited := u.download("Download config.toml")
			u.press("Undo", "Remove config")
			if u.total() != all {
				t.Errorf("without the config the total is %d", u.total())
			}
			u.load(file("config.toml", edited))
			if !u.isOn("b") || u.isOn("a") != (name == "a tool") {
				t.Errorf("edited to\n%s", edited)
			}
		})
	}
}

func TestABlockUnderAWildcardHasNoSwitch(t *testing.T) {
	u := newUser(t)
	u.load(scanned(t, list("get", "delete_a"), `"mcp__db__delete_*"`, workspace.Settings{}))
	u.shows("blocked by a wider rule")
	if u.press("delete_a"); !has(u.control("delete_a"), "disabled") || u.isOn("delete_a") {
		t.Error("the switch works")
	}
}

func TestTrimMovesTheHeadlineAndIsSaved(t *testing.T) {
	u := newUser(t)
	u.load(file("big.json", wasteful("a", "b")))
	before := u.total()
	saves := u.text("actions")
	u.click(elements(u.byID("actions"), "data-act")[0])
	after := u.total()
	if !strings.Contains(saves, "−"+phrase.Number(before-after)) || after > before/3 {
		t.Errorf("%s took it from %d to %d", saves, before, after)
	}
	u.showsIn("running", "Plan: "+phrase.Number(before))
	if report := u.download("Markdown report"); !strings.Contains(report, "1 server trimmed") {
		t.Errorf("the report is\n%s", report)
	}
	u.survivesACrash()

	again := newUser(t)
	if again.load(file("saved.json", u.download("Download workspace"))); again.total() != after {
		t.Errorf("opened again, the total is %d", again.total())
	}
	u.load(file("mcp.json", `{"mcpServers":{"big":{"url":"http://127.0.0.1:1/"}}}`))
	if u.shows("cannot trim a server at a URL"); u.total() != before {
		t.Errorf("at a URL, the total is %d", u.total())
	}
}

func TestATrimmedDownloadAsANewVersionKeepsTheSwitches(t *testing.T) {
	u := newUser(t)
	u.load(file("big.json", wasteful("a", "b", "c")))
	u.press("b", "Trim")
	u.load(file("big.json", u.download("Download big.json")))
	u.press("Replace")
	u.load(file("config.toml", "[mcp_servers.big]\ncommand = 's'\n"))
	if edited := u.download("Download config.toml"); !strings.Contains(edited, `disabled_tools = ["b"]`) || !strings.Contains(edited, `"wrap"`) {
		t.Errorf("edited to\n%s", edited)
	}
}

func TestADesktopAppGetsNoBareTare(t *testing.T) {
	u := newUser(t)
	u.load(file("s.json", list("a", "b")))
	u.press("b")
	u.press("Make the change by hand")
	u.fill("Config for", "claude-desktop")
	u.showsIn("fragment", `"command": "FULL PATH OF tare"`)
	u.load(file("claude_desktop_config.json", `{"mcpServers":{"s":{"command":"s"}}}`))
	u.shows("needs the full path of tare")
	u.fill("Full path of tare", "tare")
	u.lacks("Download claude_desktop_config.json")
	u.fill("Full path of tare", "/opt/bin/tare")
	if edited := u.download("Download claude_desktop_config.json"); !strings.Contains(edited, `"command":"/opt/bin/tare"`) {
		t.Errorf("edited to\n%s", edited)
	}
}

func TestANewScanKeepsThePlanAndTheChosenModel(t *testing.T) {
	byDefault := func(model string) workspace.Settings {
		return workspace.Settings{Client: "claude-code"}.WithDefaultModel(model)
	}
	u := newUser(t)
	u.load(scanned(t, list("a", "b"), "", byDefault("claude-opus-5")))
	u.press("b", "More for db", "Only these")
	u.load(scanned(t, list("a", "b", "c"), `"mcp__db__b"`, byDefault("claude-opus-5-5")))
	u.shows("Since the last scan: 1 tool new.", "new tools got in", "1 tool got in since you chose")
	if !u.isOn("a") || u.isOn("b") || u.isOn("c") || u.app.page().Sheet.Model.ID != "claude-opus-5-5" {
		t.Errorf("the model is %s in\n%s", u.app.page().Sheet.Model.ID, textOf(u.page))
	}
	u.lacks("has taken the place")
	u.survivesACrash()

	u.fill("Model", "claude-haiku-4-5")
	u.fill("Context window", "8k")
	u.load(scanned(t, list("a", "b", "c"), `"mcp__db__b","mcp__db__c"`, byDefault("claude-opus-5")))
	if p := u.app.page(); p.Sheet.Model.ID != "claude-haiku-4-5" || p.Window.Size != 8192 {
		t.Errorf("%s has a window of %d", p.Sheet.Model.ID, p.Window.Size)
	}
	u.lacks("got in")
}

func TestAllThatWasTypedIsSavedAndThePageKnowsWhenItIsNot(t *testing.T) {
	u := newUser(t)
	wantUnsaved := func(want bool) {
		t.Helper()
		if u.reply.Unsaved != want {
			t.Errorf("unsaved is %v", !want)
		}
	}
	u.load(file("s.json", list("a", "b")))
	u.fill("Model", "gpt-4o")
	wantUnsaved(false)
	u.press("b")
	wantUnsaved(true)
	u.press("Undo")
	wantUnsaved(false)

	u.press("b", "By need", "Leave out tools marked destructive")
	u.fill("What you do", "one task\nanother")
	u.fill("Token budget", "2k")
	u.press("Make the change by hand")
	u.fill("Config for", "cursor")
	u.press("Route")
	u.fill("On each line", "find it, a")
	u.press("Inspect")
	saved, typed := u.download("Download workspace"), u.app.state.Inputs
	wantUnsaved(false)
	u.fill("Tools to keep", "a")
	wantUnsaved(true)

	u = newUser(t)
	u.load(file("t.json", list("c")))
	u.press("By need")
	u.fill("What you do", "earlier")
	u.load(file("saved.json", saved))
	wantUnsaved(false)
	if u.app.state.Inputs != typed || u.app.page().Target().ID != "cursor" {
		t.Errorf("opened with %+v, want %+v", u.app.state.Inputs, typed)
	}
	if u.press("Undo"); u.app.state.Fit.Work != "earlier" {
		t.Errorf("undone to %q", u.app.state.Fit.Work)
	}
}

func TestAPastedConfigThatDoesNotParseLeavesTheBox(t *testing.T) {
	for name, text := range map[string]string{
		"cut off":    `{"mcpServers":{"s":{"command":"s","env":{"KEY":"` + configSecret,
		"an entry":   `"s": {"command": "s" "env": {"KEY": "` + configSecret + `"}},`,
		"TOML":       "[mcp_servers.s]\nenv = { KEY = " + configSecret + " }",
		"YAML":       "extensions:\n  s:\n    cmd: s\n    env:\n      KEY: " + configSecret,
		"odd quotes": `{“mcpServers”: {“s”: {“env”: {“KEY”: “` + configSecret + `”}}}}`,
	} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			u.paste(text)
			if u.shows("not left in the box"); u.reply.Refused || strings.Contains(u.html(), configSecret) {
				t.Errorf("it stays: %s", textOf(u.page))
			}
		})
	}
}

func TestAnAskRuleOutlastsBeingSwitchedOffAndOn(t *testing.T) {
	u := newUser(t)
	u.load(file("s.json", list("a", "b")))
	u.load(file("opencode.json", `{"mcp": {"s": {"command": ["s"]}}, "permission": {"s_b": "ask"}}`))
	u.press("b")
	off := u.download("Download opencode.json")

	u = newUser(t)
	u.load(file("s.json", list("a", "b")))
	u.load(file("opencode.json", off))
	u.press("b")
	u.showsIn("lifted", "Lift your block on b of s.")
	if on := u.download("Download opencode.json"); !strings.HasSuffix(on, `"s_b": "ask"}}`) {
		t.Errorf("%s\nbecame\n%s", off, on)
	}
}
