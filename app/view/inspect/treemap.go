package inspect

import (
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/app/action"
	"tare/app/task"
	"tare/app/ui"
	"tare/app/view"
	"tare/internal/answer"
	"tare/internal/base/display"
	"tare/internal/base/phrase"
	"tare/internal/base/stdx"
)

// The treemap is laid out for half of a wide screen and stretched to any other.
const (
	mapWidth, mapHeight = 590.0, 290.0
	letterWidth         = 6.3
	// slimWidth is its width on a phone.
	slimWidth = 330.0
)

// A browser draws this many cells in an instant, and in a moment. Any others are
// too small to see until their server fills the map.
const cellsAtOnce, mostCells = 60, 1500

// cell is one thing in the treemap. A click on it takes its action, if it has one.
type cell struct {
	name   string
	tokens int
	action action.Name
	arg    string
}

// cellOwner is the server, or the part of the start, that cells belong to.
type cellOwner struct {
	// key names it for zooming, and prefix is what the labels leave out.
	key, shade, name, prefix string
	cells                    []cell
	tokens                   int
}

type treemapKey struct {
	cost *answer.Cost
	zoom string
}

// drawnMap is a whole treemap, as HTML.
type drawnMap struct{ zoom, html string }

var treemapFigure = task.Define(func(k treemapKey, pause func()) drawnMap {
	pause()
	var b strings.Builder
	_ = drawTreemap(k, mostCells).Render(&b) // a Builder takes every write
	return drawnMap{zoom: k.zoom, html: b.String()}
})

// treemap shows where the tokens go. The small cells of a large one follow the first paint.
func treemap(p view.Page) g.Node {
	key := treemapKey{cost: p.Cost, zoom: p.Zoom}
	if whole := treemapFigure.Get(p.Tasks, key); whole.Known && whole.Value.zoom == p.Zoom {
		return ui.Memo(p.Frame, h.Div, view.TreemapID, whole.Value.html, g.Raw)
	}
	return ui.Memo(p.Frame, h.Div, view.TreemapID, key, func(k treemapKey) g.Node { return drawTreemap(k, cellsAtOnce) })
}

func drawTreemap(k treemapKey, most int) g.Node {
	owners := ownersOf(k.cost)
	total := 0
	for _, o := range owners {
		total += o.tokens
	}
	hint, back := "Point at a cell for its name, and click to zoom in.", g.Node(nil)
	if at := slices.IndexFunc(owners, func(o cellOwner) bool { return o.key == k.zoom }); at >= 0 && len(owners) > 1 {
		owners, back = owners[at:at+1], ui.Button("small", "Zoom out", action.Zoom, "", h.ID(view.ZoomOutID))
	}
	if len(owners) == 0 {
		return g.Group{}
	}
	if len(owners) == 1 {
		hint = "Point at a cell for its name, and click to open it."
	}
	var areas g.Group
	smallest := smallestAmong(owners, most)
	for i, area := range squarify(box{w: mapWidth, h: mapHeight}, sizesOf(owners, func(o cellOwner) int { return o.tokens })) {
		areas = append(areas, owners[i].area(area, smallest, phrase.Percent(owners[i].tokens, total), len(owners) > 1))
	}
	return g.Group{
		h.SVG(h.ID(view.CellsID), h.Class("treemap"), h.Role("group"), h.TabIndex("0"),
			h.Aria("label", "Treemap of tokens. The arrow keys go from cell to cell."), areas),
		ui.Div("pointed", h.Span(h.ID("pointed"), h.Class("note"), h.Data("hint", hint), h.Aria("hidden", "true")), back),
	}
}

// ownersOf returns the servers or, once it is known, the whole start. Each and its cells come largest first.
func ownersOf(cost *answer.Cost) []cellOwner {
	owners := serverOwners(cost)
	if cost.Start.Known {
		owners = startOwners(cost, owners)
	}
	for i, o := range owners {
		owners[i].cells = stdx.Filter(o.cells, func(c cell) bool { return c.tokens > 0 })
		slices.SortStableFunc(owners[i].cells, func(x, y cell) int { return y.tokens - x.tokens })
		for _, c := range owners[i].cells {
			owners[i].tokens += c.tokens
		}
	}
	slices.SortStableFunc(owners, func(x, y cellOwner) int { return y.tokens - x.tokens })
	return stdx.Filter(owners[:min(len(owners), mostCells)], func(o cellOwner) bool { return o.tokens > 0 })
}

// smallestAmong returns the tokens that a cell needs to be one of the largest so many.
func smallestAmong(owners []cellOwner, most int) int {
	var sizes []int
	for _, o := range owners {
		sizes = append(sizes, sizesOf(o.cells, func(c cell) int { return c.tokens })...)
	}
	if len(sizes) <= most {
		return 0
	}
	slices.Sort(sizes)
	return sizes[len(sizes)-most-1] + 1
}

func sizesOf[T any](all []T, size func(T) int) []int {
	sizes := make([]int, len(all))
	for i, one := range all {
		sizes[i] = size(one)
	}
	return sizes
}

func (b box) place() g.Node {
	return g.Group{
		ui.At("x", b.x/mapWidth), ui.At("y", b.y/mapHeight),
		ui.At("width", b.w/mapWidth), ui.At("height", b.h/mapHeight),
	}
}

// serverOwners gives each server its tools as they are when loaded.
func serverOwners(cost *answer.Cost) []cellOwner {
	sheet, servers := cost.Sheet, cost.Workspace.Servers
	owners := make([]cellOwner, len(servers))
	for at, s := range servers {
		owners[at] = cellOwner{key: strconv.Itoa(s.ID), shade: ui.Colour(s.ID), name: display.Name(s.Name), prefix: sharedPrefix(s.Tools)}
	}
	for _, row := range sheet.Sent() {
		ref := view.Ref{Server: servers[row.Server].ID, Index: row.Index}
		tool := cell{name: row.Tool.Name, tokens: row.Tokens, action: action.ShowTool, arg: ref.String()}
		owners[row.Server].cells = append(owners[row.Server].cells, tool)
	}
	return owners
}

// startOwners has the servers beside the other parts where every tool is sent. Elsewhere
// the tools are one cell, of the size that is sent up front.
func startOwners(cost *answer.Cost, servers []cellOwner) []cellOwner {
	var owners []cellOwner
	for _, group := range cost.Start.Groups {
		owner := cellOwner{key: string(group.Kind), shade: view.Shade(group.Kind), name: group.Label}
		switch {
		case group.Kind != answer.ToolsGroup:
			owner.cells = startCells(cost, group)
		case cost.Headline.Tokens == cost.Sheet.Total:
			owners = append(owners, servers...)
			continue
		default:
			owner.cells = []cell{{name: phrase.Count(cost.Sheet.On.Tools, "tool") + ", on demand", tokens: group.Tokens}}
		}
		owners = append(owners, owner)
	}
	return owners
}

// area draws the owner's cells under a band with its name, if there is room. Beside other
// owners, a click anywhere in it zooms in.
func (o cellOwner) area(whole box, smallest int, share string, hasOthers bool) g.Node {
	const bandHeight = 20
	zooms := hasOthers && len(o.cells) > 1
	nodes := g.Group{h.Class(o.shade), g.If(zooms, ui.Act(action.Zoom, o.key)), g.El("rect", h.Class("ground"), whole.place())}
	inner := whole
	if whole.h > 1.8*bandHeight {
		band := whole
		band.h = bandHeight
		inner.y, inner.h = whole.y+bandHeight, whole.h-bandHeight
		nodes = append(nodes,
			g.El("rect", h.Class("band"), band.place(), named(o.name+": "+phrase.Count(o.tokens, "token")+", "+share)),
			h.SVG(h.Class("band"), band.place(), h.Aria("hidden", "true"),
				bandLabel("wide", band.w, o.name, share), bandLabel("slim", band.w*slimWidth/mapWidth, o.name, share)))
	}
	for i, b := range squarify(inner, sizesOf(o.cells, func(c cell) int { return c.tokens })) {
		if o.cells[i].tokens >= smallest {
			nodes = append(nodes, o.cell(b, o.cells[i], !zooms))
		}
	}
	return g.El("g", nodes, g.El("rect", h.Class("edge"), whole.place()))
}

// named lets a cell take the focus. static/treemap.js shows its name.
func named(name string) g.Node {
	return g.Group{h.Role("button"), h.TabIndex("-1"), h.Aria("label", name)}
}

func (o cellOwner) cell(b box, c cell, opens bool) g.Node {
	name, tokens := display.Name(c.name), phrase.Number(c.tokens)
	label := strings.TrimPrefix(name, o.prefix)
	rect := g.El("rect", b.place(), named(o.name+": "+name+", "+tokens+" tokens"), g.If(opens && c.action != "", ui.Act(c.action, c.arg)))
	wide := captions("wide", b.w, b.h, label, tokens)
	if wide == nil {
		return rect
	}
	return g.Group{rect, h.SVG(b.place(), h.Aria("hidden", "true"), wide, captions("slim", b.w*slimWidth/mapWidth, b.h, label, tokens))}
}
