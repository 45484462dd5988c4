package app

import (
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/internal/display"
	"tare/internal/measure"
	"tare/internal/phrase"
)

// The treemap is laid out for a wide screen and stretched to any other.
const (
	mapWidth, mapHeight = 1120.0, 240.0
	// Anything under this share of all tokens is merged with its like.
	smallestShare = 1.0 / 250
)

type box struct{ x, y, w, h float64 }

// squarify divides a box among sizes, largest first, into cells that are as
// near to square as a greedy choice of rows makes them.
func squarify(b box, sizes []int) []box {
	left := 0.0
	for _, size := range sizes {
		left += float64(size)
	}
	var cells []box
	for len(sizes) > 0 {
		short, long := min(b.w, b.h), max(b.w, b.h)
		n, sum, best := 0, 0.0, 0.0
		for ; n < len(sizes); n++ {
			with := sum + float64(sizes[n])
			depth := long * with / left
			worst := max(short*float64(max(sizes[0], sizes[n]))/with/depth, depth/(short*float64(min(sizes[0], sizes[n]))/with))
			if n > 0 && worst > best {
				break
			}
			sum, best = with, worst
		}
		depth, along := long*sum/left, 0.0
		for _, size := range sizes[:n] {
			length := short * float64(size) / sum
			if b.w >= b.h {
				cells = append(cells, box{b.x, b.y + along, depth, length})
			} else {
				cells = append(cells, box{b.x + along, b.y, length, depth})
			}
			along += length
		}
		if b.w >= b.h {
			b.x, b.w = b.x+depth, b.w-depth
		} else {
			b.y, b.h = b.y+depth, b.h-depth
		}
		sizes, left = sizes[n:], left-sum
	}
	return cells
}

// merged keeps the groups of rows that are large enough to see, largest first,
// and makes one group of the rest.
func merged(groups [][]measure.Row, smallest int) (kept [][]measure.Row, sizes []int) {
	var rest []measure.Row
	for _, group := range groups {
		if measure.Tokens(group) >= smallest {
			kept = append(kept, group)
		} else {
			rest = append(rest, group...)
		}
	}
	if rest != nil {
		kept = append(kept, rest)
	}
	slices.SortStableFunc(kept, func(x, y []measure.Row) int { return measure.Tokens(y) - measure.Tokens(x) })
	for _, group := range kept {
		sizes = append(sizes, measure.Tokens(group))
	}
	return kept, sizes
}

func (b box) place() g.Node {
	return g.Group{at("x", b.x/mapWidth), at("y", b.y/mapHeight), at("width", b.w/mapWidth), at("height", b.h/mapHeight)}
}

func (a *App) treemap() g.Node {
	rows := a.sheet.Sent()
	if rows == nil {
		return nil
	}
	byServer := make([][]measure.Row, len(a.servers))
	for _, row := range rows {
		byServer[row.Server] = append(byServer[row.Server], row)
	}
	smallest := 1 + int(float64(a.sheet.On.Tokens)*smallestShare)
	groups, sizes := merged(byServer, smallest)
	var cells, names g.Group
	for i, area := range squarify(box{0, 0, mapWidth, mapHeight}, sizes) {
		first := groups[i][0].Server
		shade, name := colour(a.servers[first].id), shortName(a.servers[first].Name)
		if first != groups[i][len(groups[i])-1].Server {
			shade, name = "idle", "small servers"
		}
		tools, toolSizes := merged(slices.Collect(slices.Chunk(groups[i], 1)), smallest)
		for j, b := range squarify(area, toolSizes) {
			cells = append(cells, a.treemapCell(b, shade, name, tools[j]))
		}
		cells = append(cells, g.El("rect", h.Class("edge"), area.place()))
		names = append(names, h.Span(swatch(shade), g.Text(name+" "+phrase.Percent(sizes[i], a.sheet.On.Tokens))))
	}
	return section("treemap", "Where the tokens go",
		h.SVG(h.Class("treemap"), h.Role("img"), h.Aria("label", "Treemap of tokens by server and tool. The tables give the figures."), cells),
		h.P(h.Class("legend note"), names, basis(a.sheet.Exact())))
}

func (a *App) treemapCell(b box, shade, server string, rows []measure.Row) g.Node {
	label, open := phrase.Count(len(rows), "small tool"), g.Node(nil)
	if len(rows) == 1 {
		label, open = shortName(rows[0].Tool.Name), act("show", a.ref(rows[0]))
	}
	tokens := phrase.Number(measure.Tokens(rows))
	caption := func(y, s string) g.Node {
		return g.El("text", g.If(b.w < 130, h.Class("wide")), g.Attr("x", "6"), g.Attr("y", y), g.Text(s))
	}
	const letterWidth = 6.4
	var captions g.Group
	if b.w > 56 && b.h > 22 {
		captions = g.Group{caption("16", display.Clip(label, int((b.w-18)/letterWidth))), g.If(b.h > 38, caption("31", tokens))}
	}
	return h.SVG(b.place(), open, g.El("title", g.Text(server+": "+label+", "+tokens+" tokens")),
		g.El("rect", h.Class(shade), h.Width("100%"), h.Height("100%")), captions)
}
