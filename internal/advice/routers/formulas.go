package routers

import (
	"tare/internal/advice/notation"
	"tare/internal/intake/catalog"
	"tare/internal/measure"
)

// Each formula adds a router's own parts to a pricing that already holds the
// tool prompt and the selected tools. All constants are o200k tokens.

// callTokens is the call that the model writes to search, and fetchTokens one that names a tool.
const callTokens, fetchTokens = 20, 12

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

// docker loads an average server, and echoes its tools in the result.
func docker(p *pricing) {
	const menu = 650
	n := len(servers(p.rows))
	echo := sum(p.written("indented", func(t *catalog.Tool) string { return notation.Indented(new(t.Sent())) }))
	p.K, p.sizes = rounded(len(p.rows), n), nil
	p.Parts[Dispatcher] += p.sheet.ScaleTool(menu)
	p.Parts[Discovery] = p.sheet.ScaleText(2*callTokens) + rounded(echo, n)
	p.Parts[Selected] = rounded(measure.Tokens(p.rows), n)
	p.Unknown[Discovery] = true
}

func ownRouter(p *pricing) { p.Unknown = [4]bool{Roster: true, Dispatcher: true, Discovery: true} }
