package trim

import (
	"bytes"
	"cmp"
	"encoding/base64"
	picture "image"
	"image/png"
	"strings"
	"testing"

	"tare/internal/base/jsontree"
	"tare/internal/measure/measuretest"
	"tare/internal/testkit/reference"
)

func sentBy(t *testing.T, modelID, clientID, response string) Sent {
	t.Helper()
	setup := measuretest.Setup(t, modelID, clientID)
	_, encoding := setup.Plain()
	result, err := Weigh(response, encoding)
	if err != nil {
		t.Fatal(err)
	}
	return result.SentBy(setup)
}

func withText(text, more string) string {
	return `{"content":[{"type":"text","text":` + jsontree.NewString(text).JSON() + `}]` + more + `}`
}

func TestWhatEachClientSendsOfAResult(t *testing.T) {
	both, structuredOnly := withText("prose", `,"structuredContent":{"a":1}`), `{"content":[],"structuredContent":{"a":1}}`
	long := withText(strings.Repeat("0123456789", 6000), "")
	for _, c := range []struct {
		client, model, response string
		text                    string
		length                  int
	}{
		{client: "claude-code", response: both, text: `{"a":1}`},
		{client: "codex", response: both, text: `{"a":1}`},
		{client: "gemini-cli", response: both, text: "prose"},
		{client: "opencode", response: both, text: "prose"},
		{client: "gemini-cli", response: structuredOnly},
		{client: "opencode", response: structuredOnly, text: `{"a":1}`},
		{client: "none", response: long, length: 60_000},
		{client: "claude-code", response: long, length: 2000},
		{client: "codex", model: "gpt-5.5", response: long, length: 48_001},
		{client: "codex", model: "gpt-5.4-mini", response: long, length: 12_001},
		{client: "gemini-cli", response: long, length: 40_001},
		{client: "opencode", response: long, length: 51_200},
		{client: "opencode", response: withText(strings.Repeat("a\n", 3000), ""), length: 4000},
	} {
		t.Run(c.client, func(t *testing.T) {
			got := sentBy(t, cmp.Or(c.model, "o200k"), c.client, c.response).Text
			if len(got) != cmp.Or(c.length, len(c.text)) || c.length == 0 && got != c.text {
				t.Errorf("got %d bytes: %.40s", len(got), got)
			}
		})
	}
}

func TestHowToMakeAResultSmaller(t *testing.T) {
	indented := "[\n" + strings.Repeat("  {\n    \"id\": 1.10\n  },\n", 20) + "  {}\n]"
	var screenshot bytes.Buffer
	if err := png.Encode(&screenshot, picture.NewGray(picture.Rect(0, 0, 1280, 720))); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ name, client, response, want string }{
		{name: "indentation", response: withText(indented, ""), want: "Write its JSON without indentation"},
		{name: "JSON inside prose", response: withText("### Result\n"+indented+"\n### Code", ""), want: "inside its prose"},
		{name: "text that is never sent", client: "claude-code", response: withText(indented, `,"structuredContent":{"a":1}`)},
		{name: "Node's stack", response: withText("Error: no\n"+strings.Repeat("    at run (/app/a.js:1:2)\n", 9), ""), want: "stack trace"},
		{name: "Python's stack", response: withText(strings.Repeat("  File \"a.py\", line 1\n    run()\n", 9)+"KeyError", ""), want: "stack trace"},
		{name: "prose", response: withText(strings.Repeat("  at noon we eat\n", 30), "")},
		{
			name: "an image", want: "At 1,280 × 720 it costs about 1,196 tokens",
			response: `{"content":[{"type":"image","data":"` + base64.StdEncoding.EncodeToString(screenshot.Bytes()) + `"}]}`,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := sentBy(t, "claude-sonnet-5-5", c.client, c.response).Reductions()
			if (got == nil) != (c.want == "") || got != nil && !strings.Contains(got[0].Text, c.want) {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestRealResultsSaveWhatWasMeasured(t *testing.T) {
	for name, want := range map[string]int{"playwright--browser_evaluate": 648 - 388, "git--git_log": 0} {
		got := 0
		for _, r := range sentBy(t, "o200k", "", string(reference.Read(t, "results/more/"+name+".json"))).Reductions() {
			got += r.Saves
		}
		if got < want*95/100 || got > want*105/100 {
			t.Errorf("%s: got %d, want %d", name, got, want)
		}
	}
}
