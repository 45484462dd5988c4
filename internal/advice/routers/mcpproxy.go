package routers

import (
	"math"

	"tare/internal/intake/catalog"
)

// mcpProxy returns its hits as JSON text, whatever the model. The tools that a search finds
// are mostly of one server, so each run of neighbours in the list stands for one search.
func mcpProxy(p *pricing) {
	const (
		menu, query = 4746, 6
		// A result has a fixed text, and each hit its score, server and annotations.
		perResult, perHit           = 290, 47
		perResultBytes, perHitBytes = 1200, 190
		// A result is cut off at this length, in the middle of its JSON.
		mostBytes = 20_000
		// A hit must share a word with the request, as about this share of a short list does.
		matching = 0.44
	)
	sizes := p.written("json", func(t *catalog.Tool) string { return t.Sent().JSON() })
	k := min(p.places, max(1, int(math.Round(matching*float64(len(sizes))))))
	var hits, whole, wrapping int
	for first := range sizes {
		room := mostBytes
		for i := range min(k, mostBytes/perHitBytes) {
			at := (first + i) % len(sizes)
			bytes := p.rows[at].Tool.Bytes() + perHitBytes
			if bytes > room {
				wrapping += (sizes[at] + perHit) * room / bytes
				room = 0
				break
			}
			room, hits, whole, wrapping = room-bytes, hits+1, whole+sizes[at], wrapping+p.sheet.ScaleText(perHit)
		}
		wrapping += p.sheet.ScaleText(perResult) * min(room, perResultBytes) / perResultBytes // it comes last
	}
	p.K, p.sizes = max(1, rounded(hits, len(sizes))), nil
	p.Parts[Dispatcher] += p.sheet.ScaleTool(menu)
	p.Parts[Discovery] = p.sheet.ScaleText(callTokens+query) + rounded(wrapping, len(sizes))
	p.Parts[Selected] = rounded(whole, len(sizes))
}
