package app

import (
	"strconv"
	"strings"
	"testing"

	"tare/app/action"
	"tare/app/view"
	"tare/internal/testkit/reference"
)

// Nothing that the user has loaded, typed or chosen is lost or left stale.

func TestTypedNamesReachTheConfig(t *testing.T) {
	u := newUser(t)
	names := []string{"alpha", "beta", "gamma", "delta", "epsilon"}
	for i := range names {
		u.paste(list("on"+strconv.Itoa(i), "off"+strconv.Itoa(i)))
		u.press("off" + strconv.Itoa(i))
	}
	u.press("Make the change by hand")
	for i, name := range names {
		field := "ask-" + strconv.Itoa(i+1)
		for end := range name {
			u.use(u.byID(field), name[:end+1])
		}
		u.shows(`"mcp__` + name + `__off` + strconv.Itoa(i) + `"`)
		u.click(u.byID(field + "-form"))
	}
	u.lacks("Tare made up", "mcp__server")
}

func TestKeepConfirmsAMadeUpName(t *testing.T) {
	u := newUser(t)
	u.paste(list("a", "b"))
	u.press("a", "Make the change by hand", "Keep this name")
	u.shows("mcp__server__a")
	u.lacks("Tare made up")
}

func TestUndoRestoresEverything(t *testing.T) {
	u := newUser(t)
	u.load(file("mine.json", list("a", "b")))
	u.fill("Model", "gpt-5.5")
	u.fill("Context window", "16k")
	u.click(u.byID(view.LimitsID))
	u.fill("Input, $ per million", "7")
	u.press("a")
	mine := u.text(view.AnswerID)

	u.load(file("saved.json", testdata(t, "workspace-v1.json")))
	u.shows("taken the place of your earlier tools (1 server)", "of 128,000")
	u.press("Undo")
	if got := u.text(view.AnswerID); got != mine || u.value("Input, $ per million") != "7" || u.value("Context window") != "16,384" {
		t.Errorf("after Undo:\n%s\nwant\n%s", got, mine)
	}
	u.press("Undo", "Undo", "Undo", "Undo")
	u.shows("2 of 2 tools on", "of 1,000,000")
	u.press("Undo")
	u.shows("See what your MCP tools cost")
	u.press("Redo")
	u.shows("2 of 2 tools on")
}

func TestThreeFilesOfOneName(t *testing.T) {
	u := newUser(t)
	u.load(file("tools.json", list("a")), file("tools.json", list("b")), file("tools.json", list("c")))
	u.shows("These 2 lists are not counted", "tools.json (b)", "tools.json (c)")
	u.lacks("Replace all", "next page")
	u.press("Replace")
	u.shows("This list is not counted", "tools.json (c)")
	u.press("Remove tools")
	u.shows("1 of 1 tool on", "Does c")
}

func TestWorkspacesLoseNothingUnasked(t *testing.T) {
	saved := file("saved.json", testdata(t, "workspace-v1.json"))
	start := func(t *testing.T) *user {
		u := newUser(t)
		u.load(file("mine.json", list("a")))
		return u
	}
	t.Run("beside a list", func(t *testing.T) {
		u := start(t)
		u.load(file("other.json", list("b")), saved)
		u.shows("3 of 4 tools on")
	})
	t.Run("as a new version", func(t *testing.T) {
		u := start(t)
		u.loadAt(view.VersionPlace.Of(1), saved)
		if got := u.text("server-1"); !strings.Contains(got, "a workspace with 2 servers") {
			t.Errorf("beside the server stands %q", got)
		}
		u.shows("1 of 1 tool on")
	})
	t.Run("alone", func(t *testing.T) {
		u := start(t)
		u.load(saved)
		u.press("Keep those too")
		u.shows("2 of 3 tools on")
	})
	t.Run("for an unknown model or client", func(t *testing.T) {
		for _, setting := range []string{`"model":"x"`, `"api":"x"`, `"client":"x"`} {
			u := start(t)
			u.paste(`{"format":"tare-workspace","version":1,"servers":[],"settings":{` + setting + `}}`)
			u.shows("does not know", "1 of 1 tool on")
		}
	})
}

func TestALargerListOfALoadedServer(t *testing.T) {
	u := newUser(t)
	u.load(file("minimal.json", list("a", "b", "c")))
	u.press("b")
	before := u.total()
	u.load(file("full.json", list("a", "b", "c", "d", "e", "f", "g", "h")))
	if u.shows("they share 3 tools"); u.total() != before {
		t.Error("it was counted before the choice")
	}
	u.press("Replace")
	u.shows("7 of 8 tools on", "minimal/dadded")
	u.press("Undo", "Keep both")
	u.shows("10 of 11 tools on", "full looks like the same server as minimal")
}

func TestPostmanIsCountedOnce(t *testing.T) {
	u := newUser(t)
	u.fill("Model", "o200k")
	u.loadCatalogs("postman-minimal")
	u.loadCatalogs("postman-full")
	if u.press("Replace"); u.total() != 83_518 {
		t.Errorf("the total is %d", u.total())
	}
}

func TestAPageAfterAnotherServer(t *testing.T) {
	u := newUser(t)
	u.paste(firstPage("a"))
	u.load(file("other.json", list("x")))
	u.shows("At least")
	u.paste(list("b"))
	u.press("Add as the next page")
	if u.lacks("At least"); len(u.app.history.Present().Servers) != 2 {
		t.Error("the pages are not one server")
	}
}

func TestCountAfterAPasteGivesTheCount(t *testing.T) {
	u := newUser(t)
	u.paste("")
	u.shows("The input is empty")
	u.paste(list("a"))
	u.paste("")
	if u.lacks("empty"); u.total() == 0 || !strings.Contains(u.reply.Say, "tokens on every call") {
		t.Errorf("the total is %d, and it said %q", u.total(), u.reply.Say)
	}
}

func TestFormatsFollowTheClient(t *testing.T) {
	u := newUser(t)
	u.paste(`{"tools":[` + tools(1, "shown") + `,{"name":"app_only","inputSchema":{"type":"object"},"_meta":{"ui":{"visibility":["app"]}}}]}`)
	u.press("Trim")
	u.openAll()
	if !strings.Contains(u.text("formats"), "app_only") {
		t.Fatal("a direct call sends every tool")
	}
	u.fill("Client", "codex")
	if strings.Contains(u.text("formats"), "app_only") {
		t.Error("the formats still hold a tool that Codex hides")
	}
}

func TestFictionalNumbersStayMarked(t *testing.T) {
	u := newUser(t)
	u.paste(list("a"))
	u.press("Calculator", "Load fictional example", "Fill from loaded tools")
	u.shows("Still fictional, not measured: Roster tokens per server, Dispatcher tokens, Discovery tokens, Selected tools.")
	u.fill("Selected tools", "1")
	u.shows("Discovery tokens.")
}

func TestAMessageGoesWithItsCause(t *testing.T) {
	const taken = "Another server has that name"
	twoServers := func(t *testing.T) *user {
		u := newUser(t)
		u.load(file("a.json", list("x")), file("b.json", list("y")))
		u.fill("Name of b", "a")
		u.shows(taken)
		return u
	}
	t.Run("the name is corrected", func(t *testing.T) {
		u := twoServers(t)
		u.fill("Name of b", "c")
		u.lacks(taken)
	})
	t.Run("the other server is removed", func(t *testing.T) {
		u := twoServers(t)
		u.press("Remove a")
		if u.lacks(taken); u.value("Name of a") != "a" {
			t.Error("the typed name was not taken over")
		}
	})
	t.Run("another field of the calculator is corrected", func(t *testing.T) {
		u := newUser(t)
		u.press("Calculator", "Load fictional example")
		u.fill("Servers", "2")
		u.fill("Tools per server", "3")
		u.fill("Selected tools", "7")
		u.press("Compare")
		u.shows("which is 6")
		u.fill("Servers", "3")
		u.lacks("which is")
	})
	t.Run("side figures are cancelled", func(t *testing.T) {
		u := newUser(t)
		u.paste(list("a"))
		restarted := &user{T: t, app: New(testHost)}
		for _, act := range u.journal {
			act.Quiet = true
			restarted.app.Update(act)
		}
		restarted.send(Action{Name: action.Start, Value: "stopped"})
		restarted.lacks("Counting…")
		restarted.press("Try again")
		restarted.shows("Nothing to fix")
	})
}

func TestAFaultyFieldBlocksNothing(t *testing.T) {
	u := newUser(t)
	u.press("Load fictional catalog", "Route", "Assumptions")
	before := u.text("verdict")
	u.fill("Turns", "1")
	u.fill("Turns", "1.5")
	if u.shows("Enter a whole number"); u.text("verdict") != before {
		t.Errorf("the value from before the typing does not hold:\n%s", u.text("verdict"))
	}
	u.press("Assumptions", "Assumptions")
	u.lacks("Enter a whole number")
}

func TestEveryReferenceForm(t *testing.T) {
	for _, folder := range []string{"forms/", "forms/more/"} {
		for _, row := range reference.Table(t, folder+"INDEX.tsv") {
			t.Run(row["file"], func(t *testing.T) {
				u := newUser(t)
				u.load(file(row["file"], string(reference.Read(t, folder+row["file"]))))
				p := u.app.page()
				outcome := "tools"
				if u.reply.Refused || p.Workspace.Config != nil {
					outcome = "refuse"
				} else if len(p.Caveats) > 0 {
					outcome = "tools+warning"
				}
				if outcome != row["outcome"] || strconv.Itoa(p.Sheet.On.Tools) != row["tools"] {
					t.Errorf("got %s with %d tools:\n%s", outcome, p.Sheet.On.Tools, textOf(u.page))
				}
			})
		}
	}
}

func TestAWorkspaceIsOpenedWhereverItIsDropped(t *testing.T) {
	saver := newUser(t)
	saver.paste(list("a", "b"))
	saved := file("tare-workspace.json", saver.download("Download workspace"))
	for _, place := range []view.Place{view.ResultPlace, view.RequestsPlace} {
		t.Run(string(place), func(t *testing.T) {
			u := newUser(t)
			u.loadAt(place, saved)
			if u.total() != saver.total() {
				t.Errorf("the total is %d, and was %d", u.total(), saver.total())
			}
		})
	}
}

func TestToolsAndAConfigTogetherLeadToTheAnswer(t *testing.T) {
	for _, place := range []view.Place{view.AddPlace, view.ResultPlace} {
		t.Run(string(place), func(t *testing.T) {
			u := newUser(t)
			u.loadAt(place, file("s.json", list("a")), file("config.toml", "[mcp_servers.s]\ncommand = \"s\"\n"))
			u.shows("config.toml has 1 server")
			if u.total() == 0 || u.reply.Focus != view.AnswerID {
				t.Errorf("the total is %d, and the focus on %q", u.total(), u.reply.Focus)
			}
		})
	}
}

func TestANewWindowIsAnnounced(t *testing.T) {
	u := newUser(t)
	u.paste(list("a"))
	u.fill("Context window", "32k")
	if !strings.Contains(u.reply.Say, "of 32,768") {
		t.Errorf("it said %q", u.reply.Say)
	}
}
