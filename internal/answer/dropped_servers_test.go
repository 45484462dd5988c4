package answer

import (
	"strings"
	"testing"

	"tare/internal/clients"
	"tare/internal/workspace"
)

// withABadTool has a fault that no repair can mend.
const withABadTool = `{"tools":[{"name":"read","inputSchema":{"type":"object"}},{"name":"tag","inputSchema":{"type":"string"}}]}`

// inGemini loads withABadTool as server-a, and a config with its entry unless that is empty.
func inGemini(t *testing.T, entry string) workspace.Workspace {
	t.Helper()
	w := loadedWith(t, "client=gemini-cli", withABadTool)
	if entry == "" {
		return w
	}
	gemini, _ := clients.Find("gemini-cli")
	file, err := gemini.Config.Parse("settings.json", `{"mcpServers":{"server-a":`+entry+`}}`)
	if err != nil {
		t.Fatal(err)
	}
	return w.WithConfig(file)
}

func TestADroppedServerGetsTheCureThatSuitsItsEntry(t *testing.T) {
	for _, c := range []struct{ name, entry, cure string }{
		{name: "a command", entry: `{"command":"notes"}`, cure: "put “tare wrap --off tag --” before its command, then"},
		{name: "the client's own switch", entry: `{"command":"notes","excludeTools":["tag"]}`, cure: "tare wrap --off tag"},
		{name: "a wrapper", entry: `{"command":"tare","args":["wrap","--","notes"]}`, cure: "add “--off tag” after “wrap”"},
		{name: "a URL", entry: `{"httpUrl":"https://example.com/mcp"}`, cure: "Have the author of server-a fix tag"},
		{name: "no config", cure: "if a command starts the server, put “tare wrap --off tag --”"},
	} {
		t.Run(c.name, func(t *testing.T) {
			a := answerFor(t, inGemini(t, c.entry))
			const verdict = "Gemini CLI drops the whole server server-a (2 tools), because of tag."
			if a.Verdict.Text != verdict || len(a.Actions) != 1 || !strings.Contains(a.Actions[0].Text, c.cure) {
				t.Errorf("got %+v", a.Advice)
			}
			if a.Headline.Tokens != 0 || len(a.Failing()) != 1 {
				t.Errorf("%d tokens, and %v fail a strict check", a.Headline.Tokens, a.Failing())
			}
		})
	}
}

func TestHidingTheToolBringsADroppedServerBack(t *testing.T) {
	w := inGemini(t, `{"command":"tare","args":["wrap","--off","tag","--","notes"]}`)
	a := answerFor(t, w)
	t.Run("the other tools count", func(t *testing.T) {
		wantAdvice(t, a, NothingToFix)
		if sent := a.Sheet.Sent(); len(sent) != 1 || sent[0].Tool.Name != "read" || len(a.Failing()) > 0 {
			t.Errorf("sent %v, and %v fail a strict check", sent, a.Failing())
		}
	})
	t.Run("a plan that lets the tool in drops it again", func(t *testing.T) {
		if got := a.With(w.Allow([]workspace.Tool{{Server: 0, Index: 1}})).Headline.Tokens; got != 0 {
			t.Errorf("got %d tokens", got)
		}
	})
}

func TestARefusedServerNameIsCuredByRenaming(t *testing.T) {
	w := loadedWith(t, "client=codex", wordy(2, 1))
	w, err := w.Rename(w.Servers[0].ID, "my notes")
	if err != nil {
		t.Fatal(err)
	}
	a := answerFor(t, w)
	const verdict = "Codex may drop the whole server my notes (2 tools), because of its name."
	if a.Verdict.Text != verdict || !strings.HasPrefix(a.Actions[0].Text, "Rename my notes") {
		t.Errorf("got %+v", a.Advice)
	}
}

func TestARepairBringsADroppedServerBack(t *testing.T) {
	w := loadedWith(t, "client=gemini-cli", strings.Replace(withABadTool, `"type":"string"`, `"properties":{"a":true}`, 1))
	a := answerFor(t, w)
	if a.Headline.Tokens != 0 || len(a.Actions) != 1 || !strings.HasPrefix(a.Actions[0].Text, "Repair tag") {
		t.Fatalf("got %+v", a.Advice)
	}
	repaired := answerFor(t, w.Trim(true, a.Actions[0].Servers...))
	if len(repaired.Sheet.Sent()) != 2 || len(repaired.Failing()) > 0 {
		t.Errorf("sent %v, and %v fail a strict check", repaired.Sheet.Sent(), repaired.Failing())
	}
}
