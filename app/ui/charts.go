package ui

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

// At is an attribute that gives a length as a share of 1.
func At(name string, share float64) g.Node {
	return g.Attr(name, strconv.FormatFloat(100*share, 'f', 2, 64)+"%")
}

// Segment is a length of a bar, and the class that colours it.
type Segment struct {
	Class string
	Size  int
}

// Bar draws segments end to end, on a scale of whole.
func Bar(kind string, whole int, segments ...Segment) g.Node {
	nodes := g.Group{h.Class("bar " + kind), h.Aria("hidden", "true")}
	start := 0.0
	for _, s := range segments {
		width := min(1-start, float64(s.Size)/float64(max(whole, 1)))
		if width > 0 {
			nodes = append(nodes, g.El("rect", h.Class(s.Class), At("x", start), At("width", width), h.Height("100%")))
			start += width
		}
	}
	return h.SVG(nodes...)
}

// Shade returns the class of one of the four shades of the accent.
func Shade(part int) string { return "p" + strconv.Itoa(part) }

// Parts returns four sizes as segments in the four shades.
func Parts(sizes [4]int) []Segment {
	segments := make([]Segment, len(sizes))
	for i, size := range sizes {
		segments[i] = Segment{Class: Shade(i), Size: size}
	}
	return segments
}

// Swatch is a small square of a colour.
func Swatch(colour string) g.Node { return h.Span(h.Class("swatch "+colour), h.Aria("hidden", "true")) }

// Colour returns the steady colour of a server, or of a chart's line. Both are
// numbered from 1.
func Colour(id int) string { return "c" + strconv.Itoa((id+7)%8) }

// Point is a place in a Plot.
type Point struct{ X, Y float64 }

// Line is a line of a Plot.
type Line struct {
	Class  string
	Points []Point
}

// Plot is a chart of lines, with rings where they cross.
type Plot struct {
	// Label describes it for a screen reader, and Across names the x axis.
	Label, Across string
	Lines         []Line
	Rings         []Point
	// Tick writes a value of the y axis.
	Tick func(float64) string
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

// Draw returns the chart, or nothing if all its values are zero.
func (p Plot) Draw() g.Node {
	right, top := 1.0, 0.0
	for _, l := range p.Lines {
		for _, q := range l.Points {
			right, top = max(right, q.X), max(top, q.Y)
		}
	}
	if top == 0 {
		return nil
	}
	step := max(1, roundStep(top))
	top = math.Ceil(top/step) * step
	label := func(kind, dy, text string, place ...g.Node) g.Node {
		return g.El("text", h.Class(kind), g.Attr("dy", dy), g.Group(place), g.Text(text))
	}
	var marks, lines, rings g.Group
	for y := 0.0; y <= top; y += step {
		marks = append(marks,
			g.El("line", h.Class("grid"), At("x2", 1), At("y1", 1-y/top), At("y2", 1-y/top)),
			label("y", "4", p.Tick(y), g.Attr("x", "-8"), At("y", 1-y/top)))
	}
	for x := 0.0; x <= right; x += max(1, roundStep(right)) {
		marks = append(marks, label("x", "18", strconv.Itoa(int(x)), At("x", x/right), At("y", 1)))
	}
	for _, l := range p.Lines {
		var points []string
		for _, q := range l.Points {
			points = append(points, strconv.Itoa(int(1e4*q.X/right))+","+strconv.Itoa(int(1e4*(1-q.Y/top))))
		}
		lines = append(lines, g.El("polyline", h.Class(l.Class), g.Attr("points", strings.Join(points, " "))))
	}
	for _, q := range p.Rings {
		rings = append(rings, g.El("circle", At("cx", q.X/right), At("cy", 1-q.Y/top), g.Attr("r", "5")))
	}
	return Div("plot", h.SVG(h.Role("img"), h.Aria("label", p.Label),
		marks, label("x", "36", p.Across, At("x", 0.5), At("y", 1)),
		h.SVG(g.Attr("viewBox", "0 0 10000 10000"), g.Attr("preserveAspectRatio", "none"), lines),
		rings))
}

// LineSample shows a line's colour and dashes in a legend.
func LineSample(kind string) g.Node {
	line := g.El("polyline", h.Class(kind), g.Attr("points", "0,5 28,5"))
	return h.SVG(h.Class("sample"), h.Aria("hidden", "true"), line)
}
