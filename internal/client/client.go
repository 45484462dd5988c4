// Package client knows what each MCP client does to tools on their way to a
// model, and how its config switches one off.
package client

import (
	"fmt"
	"slices"
	"strings"

	"tare/internal/catalog"
	"tare/internal/jsontree"
)

// Client is one row of the table. The zero Client is a direct API call.
type Client struct {
	ID, Name string
	// Changes says in a sentence what is applied, and what is not known.
	Changes string
	// Config says where the client keeps its servers.
	Config string
	// Defers is set when the client loads tools on demand by default.
	Defers bool
	// Extra is the o200k tokens of an argument that it adds to every tool.
	Extra int
	// Cap is the most tools in one request, or 0; Picks says that the client
	// then picks that many by itself.
	Cap   int
	Picks bool
	// NameLimit is the longest name that the client gets through uncut, or 0.
	NameLimit int

	name       func(server, tool string) string
	reshape    func(t jsontree.Value, modelID string) jsontree.Value
	hidesAppUI bool
}

// The ids that other packages ask for.
const (
	ClaudeCode    = "claude-code"
	Codex         = "codex"
	AnythingLLM   = "anythingllm"
	GeminiCLI     = "gemini-cli"
	VSCode        = "vscode"
	OpenCode      = "opencode"
	LMStudio      = "lm-studio"
	Cursor        = "cursor"
	ClaudeDesktop = "claude-desktop"
)

// All is the table. docs/clients.md names the sources.
var All = []Client{
	{
		ID: ClaudeCode, Name: "Claude Code", Defers: true, NameLimit: 64, name: claudeCodeName, reshape: claudeCodeShape,
		Changes: "Names become mcp__SERVER__TOOL, descriptions are cut at 2 KB, and a union at the root of a schema is flattened.",
		Config:  ".mcp.json in the project, or ~/.claude.json",
	},
	{
		ID: Codex, Name: "Codex", Defers: true, name: codexName, reshape: codexShape, hidesAppUI: true,
		Changes: "Schemas are reduced to a few keywords, and further while over 5,000 bytes. Each server is a namespace, whose heading (about 17 tokens) is not counted.",
		Config:  "~/.codex/config.toml",
	},
	{
		ID: "gemini-cli", Name: "Gemini CLI", Extra: 55, name: geminiName,
		Changes: "Names become mcp_SERVER_TOOL, and every tool gains a wait_for_previous argument of 55 o200k tokens. The figure is for the chosen model, not for Gemini.",
		Config:  ".gemini/settings.json in the project or your home folder",
	},
	{
		ID: "vscode", Name: "VS Code", Cap: 128, name: vsCodeName, reshape: vsCodeShape, hidesAppUI: true,
		Changes: "Names become mcp_SERVER_TOOL, cut at 64; GPT-4 models get schema descriptions cut at 1,024. Its dropping of invalid schemas and of some keywords is not applied.",
		Config:  `.vscode/mcp.json, under "servers"`,
	},
	{
		ID: "opencode", Name: "OpenCode", name: openCodeName, reshape: openCodeShape,
		Changes: "Names become SERVER_TOOL, and every schema gains additionalProperties: false.",
		Config:  `opencode.json, under "mcp"`,
	},
	{
		ID: AnythingLLM, Name: "AnythingLLM", Cap: 15, Picks: true, name: anythingName, reshape: anythingShape,
		Changes: "Names become SERVER-TOOL, and a schema without $schema gains one.",
		Config:  "plugins/anythingllm_mcp_servers.json in its storage folder",
	},
	{
		ID: "lm-studio", Name: "LM Studio", Config: "mcp.json (Program, Install, Edit mcp.json)",
		Changes: "What it does to tools is not documented, so they are counted unchanged.",
	},
	{
		ID: "cursor", Name: "Cursor", Config: ".cursor/mcp.json in the project or your home folder",
		Changes: "What it does to tools is not known, so they are counted unchanged.",
	},
	{
		ID: ClaudeDesktop, Name: "Claude Desktop", Config: "claude_desktop_config.json",
		Changes: "What it does to tools is unknown, so they are counted unchanged.",
	},
}

// Find returns the client with an id; "" and "none" are a direct API call.
func Find(id string) (Client, error) {
	if id == "" || id == "none" {
		return Client{}, nil
	}
	ids := []string{"none"}
	for _, c := range All {
		if c.ID == id {
			return c, nil
		}
		ids = append(ids, c.ID)
	}
	return Client{}, fmt.Errorf("unknown client %q; choose one of %s", id, strings.Join(ids, ", "))
}

// ToolName returns the name that the model sees.
func (c Client) ToolName(server, tool string) string {
	if c.name == nil {
		return tool
	}
	return c.name(server, tool)
}

// Hides reports whether the client keeps a tool from the model because it is
// meant only for an app's own interface.
func (c Client) Hides(t *catalog.Tool) bool {
	if !c.hidesAppUI {
		return false
	}
	visibility := t.JSON.Get("_meta").Get("ui").Get("visibility")
	return visibility.Is(jsontree.Array) && !slices.ContainsFunc(visibility.Items, func(v jsontree.Value) bool { return v.Str() == "model" })
}

// AlwaysLoads reports whether a client that defers tools still sends this one.
func (c Client) AlwaysLoads(t *catalog.Tool) bool {
	return c.ID == ClaudeCode && t.JSON.Get("_meta").Get("anthropic/alwaysLoad").True()
}

// Variant tells apart the models for which Apply gives different results.
func (c Client) Variant(modelID string) string {
	if c.ID == "vscode" && isGPT4(modelID) {
		return "vscode/gpt-4"
	}
	return c.ID
}

// Apply returns a tool as the client sends it to a model.
func (c Client) Apply(server string, t *catalog.Tool, modelID string) *catalog.Tool {
	if c.name == nil {
		return t
	}
	sent := t.Sent().With(jsontree.NewString(c.name(server, t.Name)).As("name"))
	if c.reshape != nil {
		sent = c.reshape(sent, modelID)
	}
	return catalog.NewTool(sent)
}
