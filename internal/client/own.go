package client

import "tare/internal/model"

// Own is what a client sends by itself on its first request, with no server
// and an empty project, in o200k tokens.
type Own struct {
	// Text is the system prompt and injected context; Tools, the built-in tools.
	Text, Tools int
	// Borrowed is set when the figures were measured with another model.
	Borrowed bool
}

// codexResourceTools is the three tools that Codex adds once it has any server.
const codexResourceTools = 348

// ownByModel holds each client's measurements. The first of a client stands in
// for the models that have none. Where only a total was recorded, the tools
// are taken to be those of the client's nearest model. Where a server was
// present, Codex's resource tools are taken off, since servers pay for those.
var ownByModel = []struct {
	client, model string
	text, tools   int
}{
	{client: ClaudeCode, model: "claude-opus-5-5", text: 3861, tools: 7084},
	{client: ClaudeCode, model: "claude-sonnet-5-5", text: 3804, tools: 7084},
	{client: ClaudeCode, model: "claude-opus-5", text: 4462, tools: 7084},
	{client: ClaudeCode, model: "claude-sonnet-4-6", text: 8338, tools: 10627},
	{client: ClaudeCode, model: "claude-haiku-4-5", text: 8338, tools: 10627},
	{client: Codex, model: "gpt-4.1", text: 4595, tools: 3640 - codexResourceTools},
	{client: Codex, model: "gpt-5.4-mini", text: 4595, tools: 3640 - codexResourceTools},
	{client: Codex, model: "gpt-5.5", text: 6063, tools: 1006},
	{client: Codex, model: "gpt-6-astra", text: 5767, tools: 4511 - codexResourceTools},
	{client: Codex, model: "gpt-6.1-sol", text: 5831, tools: 4511 - codexResourceTools},
	{client: Codex, model: "gpt-6-luna", text: 5140, tools: 4511 - codexResourceTools},
	{client: Codex, model: defaultModel, text: 5093, tools: 4675},
	{client: GeminiCLI, model: defaultModel, text: 6221, tools: 3074},
	{client: OpenCode, model: defaultModel, text: 1999, tools: 4664},
	{client: OpenCode, model: "claude-opus-5", text: 1874, tools: 4664},
	{client: OpenCode, model: "gpt-5.5", text: 1596, tools: 4664},
}

// defaultModel marks the row for the model that a client starts with.
const defaultModel = "default"

// Own returns what the client sends by itself to a model, and whether that is known.
func (c Client) Own(m model.Model) (own Own, known bool) {
	id := m.ID
	if m.Vendor == model.Tokenizer {
		id = defaultModel
	}
	for _, row := range ownByModel {
		if row.client != c.ID {
			continue
		}
		if row.model == id {
			return Own{Text: row.text, Tools: row.tools}, true
		}
		if !known {
			own = Own{Text: row.text, Tools: row.tools, Borrowed: true}
			known = true
		}
	}
	return own, known
}

// ServerTools returns the o200k tokens of the tools that the client adds once
// it has any server.
func (c Client) ServerTools() int {
	if c.ID == Codex {
		return codexResourceTools
	}
	return 0
}
