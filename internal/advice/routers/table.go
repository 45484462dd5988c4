package routers

import (
	"slices"

	"tare/internal/client"
	"tare/internal/measure"
	"tare/internal/model"
)

// The ids of routers that are not named after a client.
const (
	MCPProxy = "mcpproxy"
	Docker   = "docker"
	Mcptoon  = "mcptoon"
	Mcporter = "mcporter"
	// Own is the router whose numbers are the user's.
	Own = "own"
)

const keepsCache = " Its tool list never changes, so it is assumed to keep the cache."

const needsShell = "The model needs a shell and a client with skills, whose own tokens are not counted."

// routers has the clients' own after the first of the others.
var routers = slices.Insert(otherRouters, 1, builtInRouters()...)

var otherRouters = []Router{
	{
		ID: MCPProxy, Name: "MCPProxy", K: 15, Calls: 1,
		About: "A proxy with a keyword search.", Where: "See github.com/smart-mcp-proxy/mcpproxy-go",
		Advice: "Run your servers through MCPProxy", Effort: AProxy,
		price: mcpProxy, lacks: alreadyRouted, resends: true,
		Source: "Measured with commit 20a3e509",
		Unknowns: "These figures are for connecting over HTTP; started as a command, it adds about 295 tokens. " +
			"It cuts a search result at 20,000 characters, and sends a definition again with every search that finds it." +
			keepsCache,
	},
	{
		ID: "anthropic", Name: "Anthropic's tool search", K: 5, Calls: 1,
		About: "A keyword search in the API.", Where: "Set defer_loading on each tool.",
		Advice: "Turn on Anthropic's tool search", Effort: AWrapper,
		price: providerSearch, lacks: anthropicLacks,
		Source: "The API's documentation", Date: "2026-08-22",
		Unknowns: "Anthropic does not say how large its search tool is, or the text around a result. " +
			"Enter both if you have measured them.",
	},
	{
		ID: "openai", Name: "OpenAI's tool search", K: 5, Calls: 1,
		About: "A search in the Responses API.", Where: "See developers.openai.com/api/docs/guides/tools-tool-search",
		Advice: "Turn on OpenAI's tool search", Effort: AWrapper,
		price: openAISearch, lacks: openAILacks,
		Source: "The API's documentation", Date: "undated",
		Unknowns: "Every call lists each server's name and description; only the names are counted here. " +
			"The size of its search tool and of the text around a result is unknown, and five tools a search is a guess.",
	},
	compressor("low", "whole descriptions", wholeDescription),
	compressor("medium", "first sentences", firstSentence),
	compressor("high", "names and arguments", signature),
	compressor("max", "names", bareName),
	{
		ID: Mcptoon, Name: "mcptoon", K: 1, Calls: 1,
		About: "A command line; the model picks from a list of names.", Where: "It is on PyPI.",
		Advice: "Call your tools through mcptoon", Effort: ANewHabit,
		finder: client.ByModel, byShell: true, price: mcptoon, lacks: lacksShell,
		Source:   "Measured with version 0.8.31",
		Unknowns: "These figures are for manifest and then inspect. " + needsShell + " It also shortens results, which is not counted.",
	},
	{
		ID: Mcporter, Name: "mcporter", K: 1, Calls: 2,
		About: "A command line; the model picks from a server's signatures.", Where: "It is on npm.",
		Advice: "Call your tools through mcporter, with list --brief", Effort: ANewHabit,
		finder: client.ByModel, byShell: true, resends: true, price: mcporter, lacks: lacksShell,
		Source: "Measured with version 0.12.3",
		Unknowns: "These figures are for list --brief and then one tool's --schema, anew for each tool. " +
			"Listing whole servers with --schema took about ten times as much. " + needsShell,
	},
	{
		ID: Docker, Name: "Docker MCP gateway", K: 1, Calls: 2, Activates: true,
		About: "A proxy that loads whole servers.", Where: "See github.com/docker/mcp-gateway",
		Advice: "Run your servers through Docker's MCP gateway", Effort: AProxy,
		finder: client.ByModel,
		price:  docker, lacks: alreadyRouted,
		Source: "Its source code, docker/mcp-gateway 2bd20fe8", Date: "2026-07-23",
		Unknowns: "It loads a whole server at a time and sends its tools twice, " +
			"and the costs assume that each load loses the cached prompt. " +
			"The size of the list of servers that a search returns is unknown.",
	},
	{
		ID: Own, Name: "Your own router", K: 5, Calls: 1,
		About:  "Any other router, by figures that you enter.",
		Advice: "Use your own router", Effort: AProxy,
		price:  ownRouter,
		Source: "Your numbers",
		Unknowns: "Enter what it sends: its list of tools (roster), its own tools together with the model's " +
			"one-off tool prompt (dispatcher), and one search without the tools found (discovery).",
	},
}

func anthropicLacks(s measure.Setup) string {
	if s.Model.Vendor != model.Anthropic || s.Client.ID != "" {
		return "only in direct calls to Claude"
	}
	return ""
}

func openAILacks(s measure.Setup) string {
	if s.Model.Vendor != model.OpenAI || s.Model.Series == model.GPT4 || s.Model.Chat || s.Client.ID != "" {
		return "only in direct Responses calls to GPT-5.4 and later"
	}
	return ""
}

// alreadyRouted rules a proxy out where the client would defer the proxy's own
// menu, which the formulas do not cover.
func alreadyRouted(s measure.Setup) string {
	if s.Client.Loading(s.Model) == client.Deferred && s.Client.Loads.Search.ToolLine == nil {
		return "not worked out, as " + s.Client.Name + " would defer this router's tools too"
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

// The error of the parts against four that were run, in percent. A test holds them to the measurements.
const (
	FixedErrorPercent  = 3
	SearchErrorPercent = 10
)
