package app

import (
	"math"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"
)

// Charts are SVG sized by attributes, since the page's policy forbids style
// attributes. Places are percentages, so text keeps its size at any width.
// Every chart has its figures as text beside it.

// percent writes a share of 1 as a length.
func percent(share float64) string {
	n := int(math.Round(share * 10_000))
	return strconv.Itoa(n/100) + "." + strconv.Itoa(100 + n%100)[1:] + "%"
}

func at(name string, share float64) g.Node { return g.Attr(name, percent(share)) }

// segment is a length of a bar, and the class that colours it.
type segment struct {
	class string
	size  int
}

// bar draws segments end to end, on a scale of whole.
func bar(kind string, whole int, segments ...segment) g.Node {
	nodes, start := g.Group{h.Class("bar " + kind), h.Aria("hidden", "true")}, 0.0
	for _, s := range segments {
		if width := min(1-start, float64(s.size)/float64(max(whole, 1))); width > 0 {
			nodes = append(nodes, g.El("rect", h.Class(s.class), at("x", start), at("width", width), h.Height("100%")))
			start += width
		}
	}
	return h.SVG(nodes...)
}

// parts returns four sizes as segments in the four shades of the accent.
func parts(sizes [4]int) []segment {
	return []segment{{"p0", sizes[0]}, {"p1", sizes[1]}, {"p2", sizes[2]}, {"p3", sizes[3]}}
}

func swatch(colour string) g.Node { return h.Span(h.Class("swatch "+colour), h.Aria("hidden", "true")) }

func legend(names [4]string) g.Node {
	var items g.Group
	for i, name := range names {
		items = append(items, h.Span(swatch("p"+strconv.Itoa(i)), g.Text(name)))
	}
	return h.P(h.Class("legend note"), items)
}

// colour returns the steady colour of a server, or of a chart's line.
func colour(id int) string { return "c" + strconv.Itoa((id+7)%8) }

type point struct{ x, y float64 }

type line struct {
	class  string
	points []point
}

// plot is a chart of lines, with rings where they cross.
type plot struct {
	label, across string
	lines         []line
	rings         []point
	tick          func(float64) string
}

// roundStep returns 1, 2 or 5 times a power of ten, for about four steps.
func roundStep(top float64) float64 {
	step := math.Pow(10, math.Floor(math.Log10(top/4)))
	for _, factor := range [...]float64{1, 2, 5} {
		if top/(step*factor) <= 5 {
			return step * factor
		}
	}
	return 10 * step
}

func (p plot) draw() g.Node {
	right, top := 1.0, 0.0
	for _, l := range p.lines {
		for _, q := range l.points {
			right, top = max(right, q.x), max(top, q.y)
		}
	}
	if top == 0 {
		return nil
	}
	step := max(1, roundStep(top))
	top = math.Ceil(top/step) * step
	var marks, lines, rings g.Group
	for y := 0.0; y <= top; y += step {
		marks = append(marks, g.El("line", h.Class("grid"), at("x2", 1), at("y1", 1-y/top), at("y2", 1-y/top)),
			g.El("text", h.Class("y"), g.Attr("x", "-8"), at("y", 1-y/top), g.Attr("dy", "4"), g.Text(p.tick(y))))
	}
	for x := 0.0; x <= right; x += max(1, roundStep(right)) {
		marks = append(marks, g.El("text", h.Class("x"), at("x", x/right), at("y", 1), g.Attr("dy", "18"), g.Text(strconv.Itoa(int(x)))))
	}
	for _, l := range p.lines {
		var points []string
		for _, q := range l.points {
			points = append(points, strconv.Itoa(int(1e4*q.x/right))+","+strconv.Itoa(int(1e4*(1-q.y/top))))
		}
		lines = append(lines, g.El("polyline", h.Class(l.class), g.Attr("points", strings.Join(points, " "))))
	}
	for _, q := range p.rings {
		rings = append(rings, g.El("circle", at("cx", q.x/right), at("cy", 1-q.y/top), g.Attr("r", "5")))
	}
	return div("plot", h.SVG(h.Role("img"), h.Aria("label", p.label), marks,
		g.El("text", h.Class("x"), at("x", 0.5), at("y", 1), g.Attr("dy", "36"), g.Text(p.across)),
		h.SVG(g.Attr("viewBox", "0 0 10000 10000"), g.Attr("preserveAspectRatio", "none"), lines), rings))
}

// lineSample shows a line's colour and dashes in a legend.
func lineSample(kind string) g.Node {
	return h.SVG(h.Class("sample"), h.Aria("hidden", "true"), g.El("polyline", h.Class(kind), g.Attr("points", "0,5 28,5")))
}
