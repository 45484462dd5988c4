// Package client knows what each MCP client does to tools on their way to a
// model: how it names, reshapes, omits and loads them, and what it sends itself.
package client

import (
	"fmt"
	"strings"

	"tare/internal/catalog"
	"tare/internal/jsontree"
	"tare/internal/model"
)

// Client is one row of the table. The zero Client is a direct API call.
type Client struct {
	ID, Name string
	// Changes tells the user what the count applies, and what is not known.
	Changes string
	// Config says where the client keeps its servers.
	Config string
	// Extra is the o200k tokens of an argument that it adds to every tool.
	Extra int
	// Cap is the most tools in one request, or 0.
	Cap int
	// NameLimit is the longest name, prefix included, that the client sends, or 0.
	NameLimit int

	name       func(server, tool string) string
	reshape    func(tool jsontree.Value, v Variant) jsontree.Value
	hidesAppUI bool
	onDemand   bool
}

// The clients' ids.
const (
	ClaudeCode    = "claude-code"
	Codex         = "codex"
	GeminiCLI     = "gemini-cli"
	VSCode        = "vscode"
	OpenCode      = "opencode"
	AnythingLLM   = "anythingllm"
	LMStudio      = "lm-studio"
	Cursor        = "cursor"
	ClaudeDesktop = "claude-desktop"
)

// All is the table. docs/clients.md names the sources.
var All = []Client{
	{
		ID: ClaudeCode, Name: "Claude Code", NameLimit: 128,
		name: claudeCodeName, reshape: claudeCodeShape, hidesAppUI: true,
		Changes: "Claude Code puts the server's name before each tool's, and cuts very long descriptions.",
		Config:  ".mcp.json in the project, or ~/.claude.json",
	},
	{
		ID: Codex, Name: "Codex",
		name: codexName, reshape: codexShape, hidesAppUI: true,
		Changes: "Codex simplifies every schema and strips large ones, so tools count less than their JSON. " +
			"It also adds three tools of its own once you have any server.",
		Config: "~/.codex/config.toml",
	},
	{
		ID: GeminiCLI, Name: "Gemini CLI", Extra: 55,
		name: geminiName, reshape: geminiShape,
		Changes: "Gemini CLI puts the server's name before each tool's, and adds an argument of its own to every tool.",
		Config:  ".gemini/settings.json in the project or your home folder",
	},
	{
		ID: VSCode, Name: "VS Code", Cap: 128,
		name: vsCodeName, reshape: vsCodeShape, hidesAppUI: true,
		Changes: "VS Code puts the server's name before each tool's and repairs some schemas. " +
			"For GPT-4 models it also removes limits and defaults.",
		Config: `.vscode/mcp.json, under "servers"`,
	},
	{
		ID: OpenCode, Name: "OpenCode",
		name: openCodeName, reshape: openCodeShape,
		Changes: "OpenCode puts the server's name before each tool's. For OpenAI's models it also simplifies schemas.",
		Config:  `opencode.json, under "mcp"`,
	},
	{
		ID: AnythingLLM, Name: "AnythingLLM", Cap: 15,
		name: anythingName, reshape: anythingShape,
		Changes: "AnythingLLM puts the server's name before each tool's, and adds $schema to a schema that lacks it.",
		Config:  "plugins/anythingllm_mcp_servers.json in its storage folder",
	},
	{
		ID: LMStudio, Name: "LM Studio",
		Changes: "What LM Studio does to tools is not documented, so they are counted unchanged.",
		Config:  "mcp.json (in the app: Program › Install › Edit mcp.json)",
	},
	{
		ID: Cursor, Name: "Cursor",
		Changes: "What Cursor does to a tool's text is unknown, so tools are counted unchanged.",
		Config:  ".cursor/mcp.json in the project or your home folder",
	},
	{
		ID: ClaudeDesktop, Name: "Claude Desktop",
		Changes: "What Claude Desktop does to tools is unknown, so they are counted unchanged.",
		Config:  "claude_desktop_config.json",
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

// Variant holds all that Apply's result depends on besides the tool and its name.
type Variant struct {
	client   string
	vendor   model.Vendor
	gpt4     bool
	onDemand bool
}

// Variant returns how the client reshapes tools for a model.
func (c Client) Variant(m model.Model) Variant {
	v := Variant{client: c.ID, onDemand: c.onDemand}
	if c.ID == VSCode || c.ID == OpenCode {
		v.vendor = m.Vendor
		v.gpt4 = strings.HasPrefix(m.ID, "gpt-4")
	}
	return v
}

// Apply returns a tool as the client sends it to a model under a name, which
// is that of its Fate.
func (c Client) Apply(name string, t *catalog.Tool, m model.Model) *catalog.Tool {
	if c.reshape == nil {
		return t
	}
	renamed := t.Sent().With(jsontree.NewString(name).As("name"))
	return catalog.NewTool(c.reshape(renamed, c.Variant(m)))
}

// AddsArgument reports whether the client adds its Extra argument to a tool. One
// from a captured request has it already.
func (c Client) AddsArgument(t *catalog.Tool) bool {
	return c.Extra > 0 && t.Schema.Get("properties").Get("wait_for_previous") == nil
}

// ExtraOnGemini returns a Gemini model's tokens for Gemini CLI's Extra argument.
func ExtraOnGemini(m model.Model) int {
	if strings.HasPrefix(m.ID, "gemini-2.5") {
		return 65
	}
	return 61
}

// Instructions returns what the client passes on of a server's instructions.
func (c Client) Instructions(text string) string {
	switch c.ID {
	case ClaudeCode:
		return claudeCodeCut(text, claudeCodeUpfrontCut)
	case AnythingLLM:
		return ""
	}
	return text
}
