package client

import (
	"strings"
	"testing"

	"tare/internal/catalog"
	"tare/internal/jsontree"
)

func apply(t *testing.T, id, modelID, definition string) *catalog.Tool {
	t.Helper()
	c, err := Find(id)
	v, parseErr := jsontree.Parse(definition, 99)
	if err != nil || parseErr != nil {
		t.Fatal(err, parseErr)
	}
	return c.Apply("gh", catalog.NewTool(v), modelID)
}

func TestNames(t *testing.T) {
	for id, want := range map[string]string{
		"none": "a.b-c 😀", ClaudeCode: "mcp__My_Long_Server_Name__a_b-c___", Codex: "a_b_c__", "gemini-cli": "mcp_My.Long_Server_Name_a.b-c___",
		"vscode": "mcp_my_long serve_a_b-c 😀", "opencode": "My_Long_Server_Name_a_b-c___", AnythingLLM: "My.Long Server Name-a.b-c 😀", "cursor": "a.b-c 😀",
	} {
		if c, _ := Find(id); c.ToolName("My.Long Server Name", "a.b-c 😀") != want {
			t.Errorf("%s: got %q, want %q", id, c.ToolName("My.Long Server Name", "a.b-c 😀"), want)
		}
	}
	for id, want := range map[string]int{Codex: 128 - len("mcp__gh__"), "gemini-cli": 63, "vscode": 64, "opencode": 203} {
		if c, _ := Find(id); len(c.ToolName("gh", strings.Repeat("x", 200))) != want {
			t.Errorf("%s cuts a long name to %q", id, c.ToolName("gh", strings.Repeat("x", 200)))
		}
	}
}

func TestSchemas(t *testing.T) {
	long := strings.Repeat("x", 5000)
	for _, c := range []struct{ id, model, schema, want string }{
		{ClaudeCode, "", `{"anyOf":[{"properties":{"a":{}}},{"properties":{"a":true,"b":{}}}]}`, `{"type":"object","properties":{"a":{},"b":{}}}`},
		{"opencode", "", `{"additionalProperties":true}`, `{"additionalProperties":false}`},
		{AnythingLLM, "", `{"$schema":"x"}`, `{"$schema":"x"}`},
		{"vscode", "gpt-4o", `{"description":"` + long + `"}`, `{"description":"` + long[:1024] + `"}`},
		{"vscode", "gpt-5.5", `{"description":"` + long + `"}`, `{"description":"` + long + `"}`},
		{Codex, "", `{"title":"T","properties":{"title":{"description":"d","default":1}}}`, `{"properties":{"title":{"description":"d"}}}`},
		{Codex, "", `{"description":"` + long + `","items":{"$ref":"#/$defs/a"},"$defs":{"a":{}}}`, `{"items":{"$ref":"#/$defs/a"},"$defs":{"a":{}}}`},
		{Codex, "", `{"items":{"$ref":"#/$defs/a"},"$defs":{"a":{"enum":["` + long + `"]}}}`, `{"items":{}}`},
		{Codex, "", `{"items":{"items":{"items":{"items":{"enum":["` + long + `"]}}}}}`, `{"items":{"items":{"items":{}}}}`},
		{Codex, "", `{"items":{"anyOf":[{"enum":["` + long + `"]}]}}`, `{"items":{}}`},
	} {
		if got := apply(t, c.id, c.model, `{"name":"t","inputSchema":`+c.schema+`}`).Schema.JSON(); got != c.want {
			t.Errorf("%s: %.70s\n got %.70s\nwant %.70s", c.id, c.schema, got, c.want)
		}
	}
	if got := apply(t, ClaudeCode, "", `{"name":"t","description":"x`+strings.Repeat("é", 2000)+`"}`).Description.Text; len(got) != 2047 {
		t.Errorf("the description has %d bytes", len(got))
	}
}
