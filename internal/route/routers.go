package route

import (
	"strings"

	"tare/internal/catalog"
	"tare/internal/client"
	"tare/internal/jsontree"
	"tare/internal/measure"
	"tare/internal/model"
)

// callTokens is a search call, in o200k tokens like every constant here.
const callTokens = 20

// Own is the id of the router whose numbers are the user's.
const Own = "own"

var routers = []Router{
	{
		ID: "mcpproxy", Name: "MCPProxy", K: 15, Calls: 1, price: mcpProxy, lacks: alreadyRouted,
		Source: "Its source code, smart-mcp-proxy/mcpproxy-go 20a3e509", Date: "2026-08-22",
		Unknowns: "The menu is that of HTTP; over stdio it is about 275 tokens more. It cuts and pages a result over 20,000 characters, which is not modelled. That it keeps the cache is inferred.",
	},
	{
		ID: client.ClaudeCode, Name: "Claude Code's tool search", K: 5, Calls: 1, client: client.ClaudeCode, price: claudeCode, lacks: claudeCodeLacks,
		Source: "Its documentation, v2.1.240", Date: "2026-08-22",
		Unknowns: "The roster's format and the dispatcher's size are second-hand, from extracted prompts. It may load a single tool by name.",
	},
	{
		ID: "anthropic", Name: "Anthropic's tool search", K: 5, Calls: 1, price: anthropic, lacks: anthropicLacks,
		Source: "The API's documentation", Date: "2026-08-22",
		Unknowns: "The search tool's size and the wrapping of its result are not published. Enter both if you have measured them.",
	},
	{
		ID: client.Codex, Name: "Codex's tool search", K: 8, Calls: 1, client: client.Codex, price: codex, lacks: codexLacks,
		Source: "Requests observed from Codex 0.177.3 on gpt-5.5, and openai/codex 339e981b", Date: "undated; see the version",
		Unknowns: "It repeats a server's instructions in each result, and they are counted only if they were pasted. On GPT-6 Astra it uses code mode, which this does not cover.",
	},
	{
		ID: client.AnythingLLM, Name: "AnythingLLM's reranker", K: 15, Reranks: true, client: client.AnythingLLM, price: anythingLLM, lacks: needs(client.AnythingLLM),
		Source: "Its source code, Mintplex-Labs/anything-llm 72aabbd15", Date: "2026-08-21",
		Unknowns: "It ranks with a neural model, so it will choose other tools. Its built-in skills take some of the places. The choice is assumed to change every turn.",
	},
	compressor("low", func(t *catalog.Tool) string { return signature(t) + ": " + t.Description.Str() }),
	compressor("medium", func(t *catalog.Tool) string {
		line, _, _ := strings.Cut(t.Description.Str(), "\n")
		sentence, _, _ := strings.Cut(line, ".")
		return signature(t) + ": " + sentence
	}),
	compressor("high", signature),
	compressor("max", func(t *catalog.Tool) string { return t.Name }),
	{
		ID: Own, Name: "Your own router", K: 5, Calls: 1, price: func(p *pricing) { p.Unknown = [4]bool{true, true, true} },
		Source: "Your numbers", Unknowns: "Roster, dispatcher and discovery are unknown until you enter them. Include the one-off tool prompt in the dispatcher.",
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

func isFrom(s measure.Setup, vendor model.Vendor) bool {
	return s.Model.Vendor == vendor || s.Model.Exact()
}

func claudeCodeLacks(s measure.Setup) string {
	if s.Client.ID == client.ClaudeCode && !isFrom(s, model.Anthropic) {
		return "off by default with this model"
	}
	return needs(client.ClaudeCode)(s)
}

func codexLacks(s measure.Setup) string {
	if s.Client.ID == client.Codex && (!isFrom(s, model.OpenAI) || s.Model.Chat || strings.HasPrefix(s.Model.ID, "gpt-4")) {
		return "not with this model or API"
	}
	return needs(client.Codex)(s)
}

func anthropicLacks(s measure.Setup) string {
	if s.Model.Vendor != model.Anthropic || s.Client.ID != "" {
		return "only in direct calls to Claude"
	}
	return ""
}

// alreadyRouted rules a proxy out where the client would defer the proxy's own
// menu, which the formulas do not cover.
func alreadyRouted(s measure.Setup) string {
	if s.Client.ID == client.Codex && codexLacks(s) == "" {
		return "not modelled behind Codex's own search"
	}
	return ""
}

func mcpProxy(p *pricing) {
	const typicalQuery = 6
	query := p.sheet.ScaleText(typicalQuery)
	if p.Hits {
		query = p.sheet.Text(p.request)
	}
	p.Parts[Dispatcher] += p.sheet.ScaleTool(4746)
	p.Parts[Discovery] = query + p.sheet.ScaleText(callTokens+290+24*p.K)
}

// lineKey remembers the tokens of a text that a router writes for a tool.
type lineKey struct {
	measure.Key
	router string
}

func counted(sheet *measure.Sheet, row measure.Row, router string, write func() string) int {
	return catalog.Memo(row.Tool, lineKey{sheet.Key(sheet.ServerOf(row)), router}, func() int { return sheet.Text(write()) })
}

func claudeCode(p *pricing) {
	alwaysLoaded := p.sheet.On.Tokens - measure.Tokens(p.rows)
	p.Parts[Roster] = alwaysLoaded + p.sum(p.rows, func(row measure.Row) int {
		return rosterLine(p.sheet, row)
	})
	p.Parts[Discovery] = p.sheet.ScaleText(callTokens)
}

func anthropic(p *pricing) {
	p.Parts[Discovery] = p.sheet.ScaleText(callTokens)
	p.Unknown[Dispatcher], p.Unknown[Discovery] = true, true
}

func codex(p *pricing) {
	perHit := func(list []int) (tokens int) {
		for _, i := range list {
			tokens += p.sheet.ScaleText(17) + p.sheet.Instructions[i]
		}
		return tokens
	}
	all := servers(p.rows)
	for _, i := range all {
		s := p.sheet.Servers[i]
		line := "- " + client.Namespace(s.Name)
		if summary, _, _ := strings.Cut(strings.TrimSpace(s.Instructions), "\n"); summary != "" {
			if runes := []rune(summary); len(runes) > 250 {
				summary = string(runes[:247]) + "..."
			}
			line += ": " + summary
		}
		p.Parts[Roster] += p.sheet.Text(line + "\n")
	}
	namespaces := rounded(perHit(all)*min(p.K, len(all)), len(all))
	if p.Hits {
		namespaces = perHit(servers(p.hits))
	}
	p.Parts[Dispatcher] += p.sheet.ScaleText(10)
	p.Parts[Discovery] = p.sheet.ScaleText(callTokens+13*p.K) + namespaces
}

func anythingLLM(p *pricing) {
	// It always fills its places, whether or not a word matches.
	if p.K < p.places {
		rest := measure.Tokens(p.rows) - p.Parts[Selected]
		p.Parts[Selected] += rounded(rest*(p.places-p.K), len(p.rows)-p.K)
		p.K = p.places
	}
	p.Reranks = p.K < len(p.rows)
}

func signature(t *catalog.Tool) string {
	var names []string
	for p := range t.Schema.Get("properties").All() {
		names = append(names, p.Key)
	}
	return t.Name + "(" + strings.Join(names, ", ") + ")"
}

func compressor(level string, line func(*catalog.Tool) string) Router {
	return Router{
		ID: "compressor-" + level, Name: "mcp-compressor (" + level + ")", K: 1, Calls: 1, lacks: alreadyRouted,
		Source: "Its source code, atlassian-labs/mcp-compressor d664676", Date: "2026-06-28",
		Unknowns: "It has no search: the model picks from the roster, and a terser roster gives it less to go by. That it keeps the cache is inferred.",
		price: func(p *pricing) {
			perServer := 176
			if level == "max" {
				perServer += 26
			}
			p.Parts[Roster] = p.sum(p.rows, func(row measure.Row) int {
				return counted(p.sheet, row, p.ID, func() string { return "<tool>" + line(row.Tool) + "</tool>\n" })
			})
			p.Parts[Dispatcher] += p.sheet.ScaleTool(perServer * len(servers(p.rows)))
			p.Parts[Discovery] = p.sheet.ScaleText(callTokens * p.K)
		},
		selected: func(sheet *measure.Sheet, row measure.Row) int {
			return counted(sheet, row, "compressor", func() string {
				text := "<tool>" + signature(row.Tool) + ": " + row.Tool.Description.Str() + "</tool>\n\n"
				if row.Tool.Schema != nil {
					text += jsontree.Indented.Format(row.Tool.Schema)
				}
				return text
			})
		},
	}
}

func rosterLine(sheet *measure.Sheet, row measure.Row) int {
	return counted(sheet, row, client.ClaudeCode, func() string { return sheet.Client.ToolName(sheet.ServerOf(row), row.Tool.Name) + "\n" })
}
