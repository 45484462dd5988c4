package app

import (
	"strings"
	"testing"

	"tare/app/action"
	"tare/app/view"
	"tare/internal/base/phrase"
	"tare/internal/intake/input"
	"tare/internal/model/tokens/vocab"
	"tare/internal/usage"
	"tare/internal/workspace"
)

func (u *user) hand(name action.Name, content input.Input) {
	u.send(Action{Name: name, Inputs: []input.Input{content}})
}

// userOfOpen has a page as tare open hands it over.
func userOfOpen(t *testing.T, tools string) *user {
	u := newUser(t)
	u.hand(action.HandedWorkspace, scanned(t, tools, "", workspace.Settings{Client: "claude-code"}))
	u.hand(action.HandedTerminal, file("", ""))
	return u
}

func TestAHandedWorkspaceIsNoStepAndLeavesNothingUnsaved(t *testing.T) {
	u := userOfOpen(t, list("a", "b"))
	u.showsIn("running", "2 of 2 tools on")
	if !has(u.byID(view.UndoID), "aria-disabled") || !has(u.byID(view.ApplyButtonID), "aria-disabled") || u.reply.Unsaved {
		t.Errorf("unsaved is %v in\n%s", u.reply.Unsaved, u.html())
	}
	u.survivesACrash()
}

func TestApplyShowsThePlanThatItCopies(t *testing.T) {
	u := userOfOpen(t, list("a", "b"))
	u.press("b")
	total := u.total()
	u.press("Route", "Apply")
	u.showsIn(view.ApplyID, "db: 1 of 2 tools off")
	u.showsIn("promise", phrase.Count(total, "token"))
	decided, err := workspace.ReadCopied(u.text(view.CopiedPlanID))
	if err != nil || decided.Promised != total || u.reply.File != "" || u.reply.Unsaved {
		t.Errorf("copied a promise of %d for %d (%v), and saved %q", decided.Promised, total, err, u.reply.File)
	}
	u.survivesACrash()
	u.press("Undo")
	u.lacks("Paste it into the terminal")
}

func TestWithoutATerminalApplyGivesADownloadAndItsCommand(t *testing.T) {
	u := newUser(t)
	u.load(file("s.json", list("a", "b", "c")))
	u.press("b")
	saved, first := u.download("Apply"), u.reply.File
	u.showsIn("apply-command", `tare apply --write "$HOME/Downloads/`+first)
	if !strings.Contains(saved, `"plan":{"off":["b"]}`) {
		t.Errorf("saved %s", saved)
	}
	u.press("c", "Apply")
	if u.reply.File == first {
		t.Errorf("two plans are saved as %s", first)
	}
}

func TestWithADroppedConfigApplyLeadsToItsEdit(t *testing.T) {
	u := newUser(t)
	u.load(file("notes.json", testdata(t, "notes.json")), file("config.toml", codexConfig))
	u.press("add_note", "Trim", "Apply")
	if u.reply.Tab != view.Inspect || u.reply.Focus != view.ConfigID+"-title" {
		t.Errorf("it leads to %s in %s", u.reply.Focus, u.reply.Tab)
	}
	if text := u.text(view.ConfigID); strings.Index(text, "Count for Codex") > strings.Index(text, "Download config.toml") {
		t.Errorf("the client is offered only after the edit:\n%s", text)
	}
}

func TestLateLogsDisturbNothingAndOutlastUndo(t *testing.T) {
	logs, err := new(usage.Logs).Add("log.jsonl", strings.NewReader(testdata(t, "logs/claude-code.jsonl")), vocab.Set())
	if err != nil {
		t.Fatal(err)
	}
	u := userOfOpen(t, list("a", "b"))
	u.hand(action.AwaitLogs, file("", ""))
	u.shows("still being read")
	u.press("b", "Apply")
	u.hand(action.HandedLogs, file("", logs.Save().JSON()))
	u.lacks("still being read")
	u.shows("Paste it into the terminal")
	if u.reply.Tab != view.Inspect || u.reply.Focus != "" {
		t.Errorf("the logs led to %q in %s", u.reply.Focus, u.reply.Tab)
	}
	if u.press("Undo"); !u.isOn("b") || u.app.history.Present().Usage.Empty() {
		t.Error("Undo took back the logs, or not the switch")
	}
	u.survivesACrash()
}

func TestWhatChangedIsHandedOver(t *testing.T) {
	saved := func(tools string) input.Input {
		u := newUser(t)
		u.load(file("desk.json", tools))
		return file("", u.download("Download workspace"))
	}
	u := newUser(t)
	u.hand(action.HandedWorkspace, saved(list("kept", "came")))
	u.hand(action.HandedEarlier, saved(list("kept", "went")))
	u.shows("1 tool new, 1 tool gone", "desk/went breaks callers")
	u.survivesACrash()
}
