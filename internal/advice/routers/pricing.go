package routers

import (
	"math"

	"tare/internal/clients"
	"tare/internal/intake/catalog"
	"tare/internal/measure"
)

// pricing is what a router's formula works on.
type pricing struct {
	Choice
	sheet *measure.Sheet
	rows  []measure.Row // that the router can load
	// places is how many tools a search asks for, of which it may return fewer.
	places int
	// routerOf names, for each server, the router that it is.
	routerOf []string
	step     func()
}

func (r Router) choice(sheet *measure.Sheet, options Options, step func()) Choice {
	override := options.Overrides[r.ID]
	p := pricing{
		Choice:   Choice{Router: r, Lacks: r.lacksIn(sheet.Setup), Edited: override != Override{}},
		sheet:    sheet,
		step:     step,
		routerOf: catalog.Routers(sheet.Servers),
	}
	if r.client != "" && r.client != sheet.Client.ID {
		setup := sheet.Setup
		setup.Client, _ = clients.Find(r.client)
		p.sheet = setup.Measure(sheet.Servers, step)
	}
	p.rows = p.sheet.Select(p.canLoad)
	p.places = min(override.K.Or(r.K), len(p.rows))
	p.returns(p.places, p.each(p.size))
	if p.sheet.Total > 0 {
		p.Parts[Roster] = p.sheet.On.Tokens - measure.Tokens(p.rows) // what it cannot load is always sent
		// The tool prompt is the chosen client's in every row, so that it cancels out.
		p.Parts[Dispatcher] = sheet.ToolPrompt()
		if !r.byShell {
			p.Parts[Dispatcher] += p.sheet.ServerTools()
		}
		r.price(&p)
	}
	for part, tokens := range override.Fixed {
		if tokens.Set {
			p.Parts[part] = tokens.Value
			p.Unknown[part] = false
		}
	}
	p.Once, p.Calls, p.Reranks = override.Once.Or(p.Once), override.Calls.Or(p.Calls), override.Reranks.Or(p.Reranks)
	p.Output = min(p.Parts[Discovery], p.Calls*sheet.ScaleText(callTokens))
	p.Misses = p.misses(options.Lists, override.MissPercent)
	return p.Choice
}

// returns makes a search return k average tools, given the size of each that it can load.
func (p *pricing) returns(k int, sizes []int) {
	p.K, p.Pool = k, measure.Sum{Tools: len(sizes), Tokens: sum(sizes)}
	p.Parts[Selected] = rounded(k*p.Pool.Tokens, p.Pool.Tools)
	if k != 1 {
		return
	}
	p.sizes = make([]int, len(p.sheet.Rows))
	next := 0
	for place, row := range p.sheet.Rows {
		if next < len(p.rows) && row.Server == p.rows[next].Server && row.Index == p.rows[next].Index {
			p.sizes[place], next = sizes[next], next+1
		}
	}
}

// canLoad passes over the tools of a server that is a router itself, unless the client defers those too.
func (p *pricing) canLoad(row measure.Row) bool {
	if p.client != "" {
		return row.On && row.Tokens > 0 && !p.sheet.AlwaysLoads(row)
	}
	return row.On && row.Tokens > 0 && p.routerOf[row.Server] == ""
}

// size returns the tokens of a tool when a search returns it.
func (p *pricing) size(row measure.Row) int {
	if p.selected != nil {
		return p.selected(p.sheet, row)
	}
	return row.Tokens
}

// each returns a size for each row that the router can load.
func (p *pricing) each(size func(measure.Row) int) []int {
	sizes := make([]int, len(p.rows))
	for i, row := range p.rows {
		sizes[i] = size(row)
		if p.step != nil {
			p.step()
		}
	}
	return sizes
}

func sum(sizes []int) int {
	total := 0
	for _, size := range sizes {
		total += size
	}
	return total
}

// written returns, for each row that the router can load, the tokens of a text that it makes
// of the tool's whole definition. Counting megabytes again for every router would hold the
// verdict up. So of a large list it counts an even sample, and scales the rest by their size.
func (p *pricing) written(kind string, write func(*catalog.Tool) string) []int {
	const mostBytes, sampledBytes = 300 << 10, 100 << 10
	bytes := p.each(func(row measure.Row) int { return row.Tool.Bytes() })
	every := 1
	if total := sum(bytes); total > mostBytes {
		every = total / sampledBytes
	}
	counted, sampled, place := 0, 0, 0
	sizes := p.each(func(row measure.Row) int {
		if place++; (place-1)%every != 0 {
			return -1
		}
		tokens := p.counted(row, kind, write)
		counted, sampled = counted+tokens, sampled+row.Tool.Bytes()
		return tokens
	})
	for i, size := range sizes {
		if size < 0 {
			sizes[i] = rounded(bytes[i]*counted, sampled)
		}
	}
	return sizes
}

func (p *pricing) counted(row measure.Row, kind string, write func(*catalog.Tool) string) int {
	return counted(p.sheet, row, kind, func() string { return write(row.Tool) })
}

// lines returns the tokens of a short text for each row that the router can load.
func (p *pricing) lines(kind string, write func(*catalog.Tool) string) []int {
	return p.each(func(row measure.Row) int { return p.counted(row, kind, write) })
}

// textKey names a text that a router writes for a tool.
type textKey struct {
	measure.Key
	kind, sentName string
}

// counted returns the tokens of a kind of text for a tool, which is written once.
func counted(sheet *measure.Sheet, row measure.Row, kind string, write func() string) int {
	key := textKey{Key: sheet.Key(sheet.ServerOf(row)), kind: kind, sentName: row.SentName}
	return catalog.Memo(row.Tool, key, func() int { return sheet.Text(write()) })
}

// rounded divides, and gives 0 for none.
func rounded(total, n int) int { return int(math.Round(float64(total) / float64(max(n, 1)))) }

// servers returns the servers that rows belong to, each once.
func servers(rows []measure.Row) []int {
	var all []int
	seen := map[int]bool{}
	for _, row := range rows {
		if !seen[row.Server] {
			seen[row.Server] = true
			all = append(all, row.Server)
		}
	}
	return all
}
