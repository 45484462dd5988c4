package measure

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"tare/internal/catalog"
	"tare/internal/client"
	"tare/internal/reference"
)

func referenceServers(t *testing.T, name string) []catalog.Server {
	t.Helper()
	servers, err := catalog.Read(name+".json", string(reference.Read(t, "catalogs/"+name+".json")))
	if err != nil {
		t.Fatal(err)
	}
	return servers
}

// observedRow returns the cells of the reference table's row that starts with label.
func observedRow(t *testing.T, label string) []string {
	t.Helper()
	_, table, _ := strings.Cut(string(reference.Read(t, "facts/hosts.md")), "### Tokens of what was sent")
	_, rest, found := strings.Cut(table, "| "+label+" | ")
	if !found {
		t.Fatalf("no row %q", label)
	}
	line, _, _ := strings.Cut(rest, " |\n")
	return strings.Split(strings.ReplaceAll(line, ",", ""), " | ")
}

func TestTokensThatClientsWereSeenToSend(t *testing.T) {
	for _, c := range []struct {
		label, client, model string
		tolerance            float64
	}{
		{label: "Claude Code, eager", client: client.ClaudeCode, model: "o200k", tolerance: 0.01},
		{label: "Codex, eager", client: client.Codex, model: "o200k"},
		{label: "Gemini CLI", client: client.GeminiCLI, model: "o200k", tolerance: 0.01},
		{label: "OpenCode, compatible provider", client: client.OpenCode, model: "o200k", tolerance: 0.01},
		{label: "OpenCode, `openai`", client: client.OpenCode, model: "gpt-5.5", tolerance: 0.01},
	} {
		t.Run(c.label, func(t *testing.T) {
			s := setup(c.model, c.client)
			s.Model.Family = setup("o200k", "").Model.Family // the table counts plain JSON
			observed := observedRow(t, c.label)
			for i, name := range observedRow(t, "Client") {
				want, _ := strconv.ParseFloat(observed[i], 64)
				got := float64(s.Measure(referenceServers(t, name), nil).On.Tokens)
				t.Logf("%s: %.0f for %.0f, %+.2f%%", name, got, want, 100*(got-want)/want)
				if math.Abs(got-want) > c.tolerance*want {
					t.Errorf("%s: got %.0f, want %.0f", name, got, want)
				}
			}
		})
	}
}

func TestBodyIsTheHeaviestParameterOfPinChatMessage(t *testing.T) {
	sheet := setup("o200k", "").Measure(referenceServers(t, "ms365-org"), nil)
	rows := sheet.Select(func(row Row) bool { return row.Tool.Name == "pin-chat-message" })
	got := sheet.Parameters("ms365-org", rows[0].Tool)
	t.Log(got)
	if got[0].Name != "body" || got[0].Tokens < 2900 || got[0].Tokens > 3300 {
		t.Errorf("got %v", got)
	}
}
