package ui

import (
	"io"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"
)

// Frame renders the page again and again, and leaves out what the browser has
// already: such a part becomes an empty element marked data-same. The zero
// Frame has sent nothing.
type Frame struct {
	// sent holds, by id, what each part of the last page was drawn from, and
	// next the same for the page being drawn.
	sent, next map[string]any
}

// Render returns the HTML of the page that draw builds.
func (f *Frame) Render(draw func() g.Node) string {
	f.next = make(map[string]any, len(f.sent))
	var b strings.Builder
	_ = draw().Render(&b) // a Builder takes every write
	f.sent = f.next
	return b.String()
}

// Has reports whether the browser has a region or a memo already.
func (f *Frame) Has(id string) bool { return f.sent[id] != nil }

func same(element func(...g.Node) g.Node, id string) g.Node {
	return element(h.ID(id), g.Attr("data-same"))
}

// Region is a div that is sent only when its HTML has changed.
func (f *Frame) Region(id string, children ...g.Node) g.Node {
	return g.NodeFunc(func(w io.Writer) error {
		var b strings.Builder
		if err := h.Div(h.ID(id), g.Group(children)).Render(&b); err != nil {
			return err
		}
		f.next[id] = b.String()
		if f.sent[id] == f.next[id] {
			return same(h.Div, id).Render(w)
		}
		_, err := io.WriteString(w, b.String())
		return err
	})
}

// Memo is an element that is not even drawn while its props stay the same. The
// draw function must be a plain one that reads nothing but the props.
func Memo[P comparable](f *Frame, element func(...g.Node) g.Node, id string, props P, draw func(P) g.Node) g.Node {
	f.next[id] = props
	if f.sent[id] == f.next[id] {
		return same(element, id)
	}
	return element(h.ID(id), draw(props))
}
