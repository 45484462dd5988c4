package client

import (
	"strings"
	"testing"

	"tare/internal/catalog"
	"tare/internal/jsontree"
	"tare/internal/model"
)

func find(t *testing.T, id string) Client {
	t.Helper()
	c, err := Find(id)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func findModel(t *testing.T, id string) model.Model {
	t.Helper()
	m, err := model.Find(id, "")
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func parseTool(t *testing.T, definition string) *catalog.Tool {
	t.Helper()
	v, err := jsontree.Parse(definition, 99)
	if err != nil {
		t.Fatal(err)
	}
	return catalog.NewTool(v)
}

func TestToolName(t *testing.T) {
	const server, tool = "My.Long  Server Name", "a.b-c 😀"
	long := strings.Repeat("x", 200)
	for _, c := range []struct{ client, server, tool, want string }{
		{client: "none", server: server, tool: tool, want: tool},
		{client: ClaudeCode, server: server, tool: tool, want: "mcp__My_Long__Server_Name__a_b-c___"},
		{client: ClaudeCode, server: "request", tool: "mcp__library__get_book", want: "mcp__library__get_book"},
		{client: ClaudeCode, server: "gh", tool: "mcp__status", want: "mcp__gh__mcp__status"},
		{client: Codex, server: server, tool: tool, want: "a_b_c__"},
		{client: GeminiCLI, server: server, tool: tool, want: "mcp_My.Long__Server_Name_a.b-c___"},
		{client: GeminiCLI, server: "mcp_gh", tool: "x", want: "mcp_gh_x"},
		{client: GeminiCLI, server: "request", tool: "mcp_gh_x", want: "mcp_gh_x"},
		{client: GeminiCLI, server: "gh", tool: long, want: "mcp_gh_" + long[:23] + "..." + long[:30]},
		{client: VSCode, server: server, tool: tool, want: "mcp_my_long_serve_a_b-c___"},
		{client: VSCode, server: "request", tool: "mcp_gh_x", want: "mcp_gh_x"},
		{client: VSCode, server: "gh", tool: long, want: "mcp_gh_" + long[:57]},
		{client: OpenCode, server: server, tool: tool, want: "My_Long__Server_Name_a_b-c___"},
		{client: OpenCode, server: "gh", tool: "gh_" + long, want: "gh_gh_" + long},
		{client: AnythingLLM, server: server, tool: tool, want: server + "-" + tool},
		{client: Cursor, server: server, tool: tool, want: tool},
		{client: ClaudeDesktop, server: server, tool: tool, want: tool},
	} {
		t.Run(c.client+"/"+c.want, func(t *testing.T) {
			if got := find(t, c.client).ToolName(c.server, c.tool); got != c.want {
				t.Errorf("got %q", got)
			}
		})
	}
	t.Run("Codex cuts to 128 with the namespace", func(t *testing.T) {
		if got := find(t, Codex).ToolName("gh", long); len("mcp__gh__"+got) != 128 || got[len(got)-13] != '_' {
			t.Errorf("got %q", got)
		}
	})
}

func TestClaudeCodeCutsByCharacters(t *testing.T) {
	const mark = "… [truncated]"
	claude := find(t, ClaudeCode)
	for _, c := range []struct {
		name     string
		length   int
		onDemand bool
		want     string
	}{
		{name: "at the limit", length: 4096, want: strings.Repeat("書", 4096)},
		{name: "up front", length: 4097, want: strings.Repeat("書", 4096) + mark},
		{name: "on demand, whole", length: 4097, onDemand: true, want: strings.Repeat("書", 4097)},
		{name: "on demand, cut", length: 16_385, onDemand: true, want: strings.Repeat("書", 16_384) + mark},
	} {
		t.Run(c.name, func(t *testing.T) {
			tool, sender := parseTool(t, `{"name":"t","description":"`+strings.Repeat("書", c.length)+`"}`), claude
			if c.onDemand {
				sender = claude.OnDemand(tool)
			}
			if got := sender.Apply("t", tool, model.Model{}).Description.Str(); got != c.want {
				t.Errorf("got %d bytes, want %d", len(got), len(c.want))
			}
		})
	}
	t.Run("instructions", func(t *testing.T) {
		if got := claude.Instructions(strings.Repeat("é", 5000)); got != strings.Repeat("é", 4096)+mark {
			t.Errorf("got %d bytes", len(got))
		}
	})
}

func TestLoading(t *testing.T) {
	for _, c := range []struct {
		client string
		models []string
		want   Loading
	}{
		{client: "none", models: []string{"claude-opus-5", "gpt-5.5"}, want: Eager},
		{client: ClaudeCode, models: []string{"claude-haiku-4-5", "o200k"}, want: Deferred},
		{client: ClaudeCode, models: []string{"qwen3", "gpt-5.5"}, want: InDoubt},
		{client: Codex, models: []string{"gpt-5.5", "gpt-6-luna", "o200k"}, want: Deferred},
		{client: Codex, models: []string{"gpt-5.4-mini", "gpt-4.1", "qwen3", "claude-opus-5"}, want: Eager},
		{client: VSCode, models: []string{"claude-sonnet-4-6", "claude-opus-5-5", "gpt-5.5"}, want: DeferredUnknown},
		{client: VSCode, models: []string{"gpt-6-astra", "gpt-5.4-mini", "o200k"}, want: InDoubt},
		{client: VSCode, models: []string{"claude-haiku-4-5", "gpt-4.1", "qwen3"}, want: Eager},
		{client: Cursor, models: []string{"gpt-4.1"}, want: DeferredUnknown},
		{client: AnythingLLM, models: []string{"qwen3"}, want: PicksBest},
		{client: ClaudeDesktop, models: []string{"claude-opus-5"}, want: Eager},
	} {
		for _, id := range c.models {
			t.Run(c.client+"/"+id, func(t *testing.T) {
				if got := find(t, c.client).Loading(findModel(t, id)); got != c.want {
					t.Errorf("got %d, want %d", got, c.want)
				}
			})
		}
	}
}

func TestOwn(t *testing.T) {
	for _, c := range []struct {
		client, model string
		total         int
		borrowed      bool
	}{
		{client: ClaudeCode, model: "claude-opus-5-5", total: 10_945},
		{client: ClaudeCode, model: "claude-sonnet-5-5", total: 10_888},
		{client: ClaudeCode, model: "claude-haiku-4-5", total: 18_965},
		{client: ClaudeCode, model: "qwen3", total: 10_945, borrowed: true},
		{client: Codex, model: "gpt-5.5", total: 7069},
		{client: Codex, model: "o200k", total: 9768},
		{client: Codex, model: "gpt-5.4-mini", total: 8235 - codexResourceTools},
		{client: GeminiCLI, model: "gemini-2.5-pro", total: 9295, borrowed: true},
		{client: OpenCode, model: "gpt-5.5", total: 6260},
		{client: Cursor, model: "gpt-5.5"},
		{client: "none", model: "gpt-5.5"},
	} {
		t.Run(c.client+"/"+c.model, func(t *testing.T) {
			own, known := find(t, c.client).Own(findModel(t, c.model))
			if own.Text+own.Tools != c.total || own.Borrowed != c.borrowed || known != (c.total > 0) {
				t.Errorf("got %+v, known %v", own, known)
			}
		})
	}
}
