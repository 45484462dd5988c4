package route

import (
	"strings"

	"tare/internal/client"
	"tare/internal/measure"
	"tare/internal/model"
)

// The ids of routers that are not named after a client.
const (
	MCPProxy = "mcpproxy"
	Docker   = "docker"
	// Own is the router whose numbers are the user's.
	Own = "own"
)

const keepsCache = " Its tool list never changes, so it is assumed to keep the cache."

var routers = []Router{
	{
		ID: MCPProxy, Name: "MCPProxy", K: 15, Calls: 1,
		About: "A proxy with a keyword search.", Where: "See github.com/smart-mcp-proxy/mcpproxy-go",
		price: mcpProxy, lacks: alreadyRouted,
		Source: "Its source code, smart-mcp-proxy/mcpproxy-go 20a3e509", Date: "2026-08-22",
		Unknowns: "These figures are for connecting over HTTP; started as a command, it adds about 275 tokens. " +
			"It splits a search result over 20,000 characters into pages, which is not counted." + keepsCache,
	},
	{
		ID: client.ClaudeCode, Name: "Claude Code's tool search", K: 5, Calls: 1,
		About: "The model picks from names.", Where: "It is built in.",
		finder: byModel,
		client: client.ClaudeCode, price: claudeCode, selected: (*measure.Sheet).OnDemand, lacks: claudeCodeLacks,
		Source: "Requests observed from Claude Code 2.1.358, and its documentation", Date: "2026-08-22",
		Unknowns: "Its search tool is there even without your servers, so they are not charged for it. " +
			"The model may load just one tool by name, which costs less than shown.",
	},
	{
		ID: "anthropic", Name: "Anthropic's tool search", K: 5, Calls: 1,
		About: "A keyword search in the API.", Where: "Set defer_loading on each tool.",
		price: providerSearch, lacks: anthropicLacks,
		Source: "The API's documentation", Date: "2026-08-22",
		Unknowns: "Anthropic does not say how large its search tool is, or the text around a result, " +
			"so the real cost is higher. Enter both if you have measured them.",
	},
	{
		ID: "openai", Name: "OpenAI's tool search", K: 5, Calls: 1,
		About: "A search in the Responses API.", Where: "See developers.openai.com/api/docs/guides/tools-tool-search",
		price: openAISearch, lacks: openAILacks,
		Source: "The API's documentation", Date: "undated",
		Unknowns: "Every call lists each server's name and description; only the names are counted here. " +
			"The size of its search tool and of the text around a result is unknown, and five tools a search is a guess.",
	},
	{
		ID: client.Codex, Name: "Codex's tool search", K: 8, Calls: 1,
		About: "A keyword search.", Where: "It is built in.",
		client: client.Codex, price: codex, lacks: codexLacks,
		Source: "Requests observed from Codex 0.177.3 on gpt-5.5, and openai/codex 339e981b",
		Date:   "undated; see the version",
		Unknowns: "Each search result repeats the server's instructions, which are counted only if you loaded them. " +
			"GPT-6 models find tools by writing a script instead, and what that costs was not measured.",
	},
	{
		ID: client.AnythingLLM, Name: "AnythingLLM's reranker", K: 15, Reranks: true, picks: true,
		About: "A small model picks tools for each message.", Where: "It is built in.",
		finder: byReranker,
		client: client.AnythingLLM, price: anythingLLM, lacks: needs(client.AnythingLLM),
		Source: "Its source code, Mintplex-Labs/anything-llm 72aabbd15", Date: "2026-08-21",
		Unknowns: "It chooses by meaning, so it will pick other tools than a keyword search, " +
			"and its built-in skills take some of the places. " +
			"When it must choose, the costs assume a new choice every turn, which loses the cached prompt.",
	},
	compressor("low", "whole descriptions", wholeDescription),
	compressor("medium", "first sentences", firstSentence),
	compressor("high", "names and arguments", signature),
	compressor("max", "names", bareName),
	{
		ID: Docker, Name: "Docker MCP gateway", K: 1, Calls: 2, Activates: true,
		About: "A proxy that loads whole servers.", Where: "See github.com/docker/mcp-gateway",
		finder: byModel,
		price:  docker, lacks: alreadyRouted,
		Source: "Its source code, docker/mcp-gateway 2bd20fe8", Date: "2026-07-23",
		Unknowns: "It loads a whole server at a time and sends its tools twice, " +
			"and the costs assume that each load loses the cached prompt. " +
			"The list of servers that a search returns is not counted, so the real cost is higher.",
	},
	{
		ID: Own, Name: "Your own router", K: 5, Calls: 1,
		About:  "Any other router, by figures that you enter.",
		price:  ownRouter,
		Source: "Your numbers",
		Unknowns: "Enter what it sends: its list of tools (roster), its own tools together with the model's " +
			"one-off tool prompt (dispatcher), and one search without the tools found (discovery).",
	},
}

func needs(id string) func(measure.Setup) string {
	return func(s measure.Setup) string {
		if s.Client.ID == id {
			return ""
		}
		c, _ := client.Find(id)
		return "only in " + c.Name
	}
}

func claudeCodeLacks(s measure.Setup) string {
	if s.Client.ID == client.ClaudeCode && s.Client.Loading(s.Model) != client.Deferred {
		return "may not work with " + s.Model.Name
	}
	return needs(client.ClaudeCode)(s)
}

func codexLacks(s measure.Setup) string {
	if s.Client.ID != client.Codex {
		return needs(client.Codex)(s)
	}
	switch s.Client.Loading(s.Model) {
	case client.Deferred:
		return ""
	case client.InDoubt:
		return "may not work over Chat Completions"
	}
	return "Codex does not use it with " + s.Model.Name
}

func anthropicLacks(s measure.Setup) string {
	if s.Model.Vendor != model.Anthropic || s.Client.ID != "" {
		return "only in direct calls to Claude"
	}
	return ""
}

func openAILacks(s measure.Setup) string {
	if s.Model.Vendor != model.OpenAI || strings.HasPrefix(s.Model.ID, "gpt-4") || s.Model.Chat || s.Client.ID != "" {
		return "only in direct Responses calls to GPT-5.4 and later"
	}
	return ""
}

// alreadyRouted rules a proxy out where the client would defer the proxy's own
// menu, which the formulas do not cover.
func alreadyRouted(s measure.Setup) string {
	if codexLacks(s) == "" {
		return "not worked out, as Codex would defer this router's tools too"
	}
	return ""
}

// IDs returns the id of every router.
func IDs() []string {
	var ids []string
	for _, r := range routers {
		ids = append(ids, r.ID)
	}
	return ids
}
