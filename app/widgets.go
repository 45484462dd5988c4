package app

import (
	"io"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/internal/display"
	"tare/internal/phrase"
)

// The elements that views are made of. The shim turns data-act into an action
// of that name, with data-arg and the element's value.

// text is text in which keys are masked and hidden characters visible.
// Anything that may hold a user's words goes through it.
func text(s string) g.Node { return g.Text(display.Text(s)) }

func shortName(name string) string { return display.Clip(display.Line(name), 160) }

func class(name string) g.Node { return g.If(name != "", h.Class(name)) }

func div(name string, children ...g.Node) g.Node { return h.Div(class(name), g.Group(children)) }

func span(name, s string) g.Node { return h.Span(class(name), g.Text(s)) }

func para(name, s string, more ...g.Node) g.Node { return h.P(class(name), text(s), g.Group(more)) }

func note(s string) g.Node { return g.If(s != "", para("note", s)) }

func warning(s string, more ...g.Node) g.Node { return para("warning", s, more...) }

func alert(children ...g.Node) g.Node { return div("error", h.Role("alert"), g.Group(children)) }

func unseen(s string) g.Node { return span("unseen", s) }

// basis marks a figure as exact or an estimate.
func basis(exact bool) g.Node {
	if exact {
		return span("tag exact", "exact")
	}
	return span("tag estimate", "estimate")
}

func act(name, arg string) g.Node {
	return g.Group{h.Data("act", name), g.If(arg != "", h.Data("arg", arg))}
}

func button(kind, label, name, arg string, more ...g.Node) g.Node {
	return h.Button(h.Type("button"), class(kind), act(name, arg), g.Text(label), g.Group(more))
}

// noTyping keeps the browser from remembering or sending what is typed.
var noTyping = g.Group{h.AutoComplete("off"), g.Attr("spellcheck", "false"), g.Attr("autocapitalize", "off")}

func textField(key, label, value, fault, hint, mode string, more ...g.Node) g.Node {
	id := "f-" + key
	var described []string
	if hint != "" {
		described = append(described, id+"-hint")
	}
	if fault != "" {
		described = append(described, id+"-fault")
	}
	return div("field", h.ID(id+"-field"),
		h.Label(h.For(id), g.Text(label)),
		h.Input(h.ID(id), h.Type("text"), g.Attr("inputmode", mode), h.Value(value), act("set", key), noTyping, g.Group(more),
			g.If(fault != "", h.Aria("invalid", "true")), g.If(described != nil, h.Aria("describedby", strings.Join(described, " ")))),
		g.If(hint != "", para("note", hint, h.ID(id+"-hint"))),
		g.If(fault != "", para("fault", fault, h.ID(id+"-fault"), h.Role("alert"))),
	)
}

func checkbox(on bool, more ...g.Node) g.Node {
	return h.Input(h.Type("checkbox"), h.AutoComplete("off"), g.If(on, h.Checked()), g.Group(more))
}

func tick(key, label string, on bool) g.Node {
	return h.Label(h.Class("tick"), checkbox(on, h.ID("f-"+key), act("set", key)), h.Span(g.Text(label)))
}

func option(value, label, chosen string) g.Node {
	return h.Option(h.Value(value), g.If(value == chosen, h.Selected()), g.Text(label))
}

func picker(key, label string, options ...g.Node) g.Node {
	return div("picker", h.ID("f-"+key+"-field"), h.Label(h.For("f-"+key), g.Text(label)),
		h.Select(h.ID("f-"+key), h.AutoComplete("off"), act("set", key), g.Group(options)))
}

// filePicker loads files into a box; over is passed on to load.
func filePicker(kind, box, over string, several bool, label ...g.Node) g.Node {
	return h.Label(h.Class("button "+kind), g.Group(label),
		h.Input(h.Type("file"), h.Class("unseen"), h.Data("files", box), g.If(over != "", h.Data("over", over)), g.If(several, h.Multiple())))
}

// disclosure renders its content only while it is open.
func (a *App) disclosure(id string, openAtFirst bool, summary g.Node, content func() g.Node) g.Node {
	open := a.flag("open:"+id, openAtFirst)
	return h.Details(h.ID("d-"+id), h.Data("arg", "open:"+id), g.If(open, g.Attr("open")), h.Summary(summary),
		g.Iff(open, func() g.Node { return div("disclosed", content()) }))
}

func section(id, title string, children ...g.Node) g.Node {
	return h.Section(h.ID(id), h.H2(h.ID(id+"-title"), h.TabIndex("-1"), g.Text(title)), g.Group(children))
}

// listing is text that may scroll, and so must take the focus.
func listing(children ...g.Node) g.Node { return h.Pre(h.TabIndex("0"), h.Code(children...)) }

// snippet is text to copy, exactly as given.
func snippet(id, name, code string, more ...g.Node) g.Node {
	return div("snippet", listing(h.ID(id), g.Text(code)),
		div("row", h.Button(h.Type("button"), h.Class("small"), h.Data("copy", id), g.Text("Copy"), unseen(" "+name)), g.Group(more)))
}

// columns writes a table's head. A name may start with classes in braces.
func columns(names ...string) g.Node {
	return h.THead(h.Tr(g.Map(names, func(name string) g.Node {
		kind := ""
		if rest, ok := strings.CutPrefix(name, "{"); ok {
			kind, name, _ = strings.Cut(rest, "}")
		}
		return h.Th(h.Scope("col"), class(kind), g.Text(name))
	})))
}

func cell(kind, s string) g.Node { return h.Td(class(kind), text(s)) }

func count[T ~int | ~int64](kind string, n T) g.Node {
	return h.Td(h.Class(strings.TrimSpace("n "+kind)), g.Text(phrase.Number(n)))
}

func rowName(children ...g.Node) g.Node { return h.Th(h.Scope("row"), g.Group(children)) }

// pageRows is the most rows that a table shows at a time.
const pageRows = 200

// paged returns the rows of a list's current page, and the means to turn it.
func paged[T any](a *App, key string, all []T) ([]T, g.Node) {
	if len(all) <= pageRows {
		return all, nil
	}
	page, _ := strconv.Atoi(a.fields[key])
	last := (len(all) - 1) / pageRows
	page = max(0, min(page, last))
	from, to := page*pageRows, min(len(all), (page+1)*pageRows)
	turn := func(label string, to int) g.Node {
		return button("small", label, "set", key, h.Value(strconv.Itoa(to)), g.If(to < 0 || to > last, h.Disabled()))
	}
	return all[from:to], div("row pager", turn("Previous", page-1),
		span("", phrase.Number(from+1)+" to "+phrase.Number(to)+" of "+phrase.Number(len(all))), turn("Next", page+1))
}

// awaited shows a figure, or that it is still being worked out.
func awaited[T any](f figure[T], show func(T) g.Node) g.Node {
	if !f.known {
		return div("awaited", h.Aria("busy", "true"), para("note", "Counting…"))
	}
	return div("awaited", g.If(!f.fresh, h.Aria("busy", "true")), show(f.value))
}

// keyed is an element whose content is built only when its key has changed.
func (a *App) keyed(element func(...g.Node) g.Node, id, key string, content func() g.Node) g.Node {
	if a.next[id] = key; a.sent[id] == key {
		return element(h.ID(id), g.Attr("data-same"))
	}
	return element(h.ID(id), content())
}

// unhurried is keyed for a costly chart. Beside a long table it follows one
// step later, so that the switch itself is painted first.
func (a *App) unhurried(id, key string, content func() g.Node) g.Node {
	if old, drawn := a.sent[id]; old != key && !a.stepping && len(a.sheet.Rows) > pageRows {
		if key, a.behind = old, true; !drawn {
			key, content = "blank", func() g.Node { return nil }
		}
	}
	return a.keyed(h.Div, id, key, content)
}

// region is a part of the page that is sent only when it has changed.
func (a *App) region(id string, children ...g.Node) g.Node {
	return g.NodeFunc(func(w io.Writer) error {
		var b strings.Builder
		b.Grow(len(a.sent[id]))
		if err := h.Div(h.ID(id), g.Group(children)).Render(&b); err != nil {
			return err
		}
		if a.next[id] = b.String(); a.sent[id] == b.String() {
			return h.Div(h.ID(id), g.Attr("data-same")).Render(w)
		}
		_, err := io.WriteString(w, b.String())
		return err
	})
}
