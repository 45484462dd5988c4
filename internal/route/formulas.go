package route

import (
	"strings"

	"tare/internal/catalog"
	"tare/internal/client"
	"tare/internal/measure"
	"tare/internal/notation"
)

// Each formula adds a router's own parts to a pricing that already holds the
// tool prompt and the selected tools. All constants are o200k tokens.

// callTokens is the call that the model writes to search.
const callTokens = 20

func mcpProxy(p *pricing) {
	const menu, perResult, perHit, typicalQuery = 4746, 290, 24, 6
	query := p.sheet.ScaleText(typicalQuery)
	if p.Hits {
		query = p.sheet.Text(p.request)
	}
	p.Parts[Dispatcher] += p.sheet.ScaleTool(menu)
	p.Parts[Discovery] = query + p.sheet.ScaleText(callTokens+perResult+perHit*p.K)
}

func claudeCode(p *pricing) {
	alwaysLoaded := p.sheet.On.Tokens - measure.Tokens(p.rows)
	p.Parts[Roster] = alwaysLoaded + p.sum(p.rows, func(row measure.Row) int { return rosterLine(p.sheet, row) })
	p.Parts[Discovery] = p.sheet.ScaleText(callTokens)
}

// rosterLine returns the tokens of the line on which Claude Code lists a tool.
func rosterLine(sheet *measure.Sheet, row measure.Row) int {
	return counted(sheet, row, client.ClaudeCode, func() string { return row.SentName + "\n" })
}

func providerSearch(p *pricing) {
	p.Parts[Discovery] = p.sheet.ScaleText(callTokens)
	p.Unknown[Dispatcher] = true
	p.Unknown[Discovery] = true
}

func openAISearch(p *pricing) {
	providerSearch(p)
	for _, i := range servers(p.rows) {
		p.Parts[Roster] += p.sheet.Text(p.sheet.Servers[i].Name + "\n")
	}
	p.Unknown[Roster] = true
}

func codex(p *pricing) {
	const heading, perHit, perNamespace = 10, 13, 17
	namespaces := func(servers []int) int {
		tokens := 0
		for _, i := range servers {
			tokens += p.sheet.ScaleText(perNamespace) + p.sheet.Instructions[i]
		}
		return tokens
	}
	all := servers(p.rows)
	for _, i := range all {
		p.Parts[Roster] += p.sheet.Text(codexLine(p.sheet.Servers[i]))
	}
	p.Parts[Dispatcher] += p.sheet.ScaleText(heading)
	p.Parts[Discovery] = p.sheet.ScaleText(callTokens + perHit*p.K)
	if p.Hits {
		p.Parts[Discovery] += namespaces(servers(p.hits))
	} else {
		p.Parts[Discovery] += rounded(namespaces(all)*min(p.K, len(all)), len(all))
	}
	if client.CodexScripts(p.sheet.Model) {
		p.Unknown[Discovery] = true
		p.finder = byModel
		p.About = "The model finds tools by writing a script."
	}
}

// codexLine returns the line on which Codex lists a server.
func codexLine(server catalog.Server) string {
	const longest, ellipsis = 250, "..."
	line := "- " + client.Namespace(server.Name)
	summary, _, _ := strings.Cut(strings.TrimSpace(server.Instructions), "\n")
	if summary == "" {
		return line + "\n"
	}
	if characters := []rune(summary); len(characters) > longest {
		summary = string(characters[:longest-len(ellipsis)]) + ellipsis
	}
	return line + ": " + summary + "\n"
}

func anythingLLM(p *pricing) {
	// It always fills its places, whether or not a word matches.
	if p.K < p.places {
		rest := p.Pool.Tokens - p.Parts[Selected]
		p.Parts[Selected] += rounded(rest*(p.places-p.K), len(p.rows)-p.K)
		p.K = p.places
	}
	p.Reranks = p.K < len(p.rows)
}

// docker loads the server of the best hit, or else an average server, and
// echoes its tools in the result.
func docker(p *pricing) {
	const menu = 650
	rows, n := p.rows, len(servers(p.rows))
	if p.Hits {
		rows = p.sheet.Select(func(row measure.Row) bool { return row.Server == p.hits[0].Server && p.canLoad(row) })
		n = 1
	}
	echo := p.sum(rows, func(row measure.Row) int {
		return counted(p.sheet, row, p.ID, func() string { return notation.Indented(new(row.Tool.Sent())) })
	})
	p.K = rounded(len(rows), n)
	p.Parts[Dispatcher] += p.sheet.ScaleTool(menu)
	p.Parts[Discovery] = p.sheet.ScaleText(2*callTokens) + rounded(echo, n)
	p.Parts[Selected] = rounded(measure.Tokens(rows), n)
	p.Unknown[Discovery] = true
}

func ownRouter(p *pricing) { p.Unknown = [4]bool{Roster: true, Dispatcher: true, Discovery: true} }
