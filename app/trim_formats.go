package app

import (
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/internal/display"
	"tare/internal/jsontree"
	"tare/internal/measure"
	"tare/internal/notation"
	"tare/internal/phrase"
)

// written is a value in a format.
type written struct {
	notation.Format
	tokens  int
	preview string
}

const previewBytes = 8 << 10

func sentTools(sheet *measure.Sheet) *jsontree.Value {
	return new(jsontree.ArrayOf(sheet.Sent(), func(r measure.Row) jsontree.Value { return r.Tool.Sent() }))
}

func (a *App) catalogFormats() g.Node {
	sheet := a.sheet
	return section("formats", "Compare formats",
		note("A provider's tools field takes JSON Schema only. These apply to tools listed in a prompt, or through a command line."),
		a.formats(toolsBox, strconv.Itoa(a.edits), notation.ForTools, func() *jsontree.Value { return sentTools(sheet) }))
}

// formats compares the ways to write what a box holds.
func (a *App) formats(box, key string, formats []notation.Format, value func() *jsontree.Value) g.Node {
	name, encoding := a.sheet.Plain()
	return awaited(later(a, "formats-"+box, key+string(name), func(pause func()) (all []written) {
		v := value()
		for _, f := range formats {
			pause()
			text := f.Write(v)
			preview := display.Clip(display.Mask(phrase.Prefix(text, 2*previewBytes)), previewBytes)
			all = append(all, written{f, encoding.CountPaced(text, pause), strings.Clone(preview)})
		}
		return all
	}), func(all []written) g.Node {
		base, most := all[notation.Base].tokens, slices.MaxFunc(all, func(x, y written) int { return x.tokens - y.tokens }).tokens
		return g.Group{
			h.P(h.Class("note"), g.Text("In "+string(name)+" tokens, against minified JSON. "), basis(true)),
			h.Ul(h.Class("routers"), g.Map(all, func(w written) g.Node {
				change, kind, loses := "the base", "soft", "Loses nothing."
				if gap := w.tokens - base; gap > 0 {
					change, kind = phrase.Percent(gap, base)+" more", "loss"
				} else if w.ID != all[notation.Base].ID {
					change = phrase.Percent(-gap, base) + " fewer"
				}
				if w.Loses != "" {
					loses = "Loses: " + w.Loses
				}
				id := box + "-" + w.ID
				return h.Li(h.ID("format-"+id), div("who", h.Strong(g.Text(w.Name)), g.Text(" "), span(kind, change), g.If(w.Loses != "", span("tag alarm", "! lossy"))),
					bar("", most, segment{"p1", w.tokens}), span("n", phrase.Number(w.tokens)),
					a.disclosure(id, false, g.Group{span("note", loses+" Show the text"), unseen(" in " + w.Name)}, func() g.Node {
						return g.Group{listing(text(w.preview)), div("row", button("small", "Download all of it", "download", "format:"+id))}
					}))
			})),
		}
	})
}

// formatText returns the whole of a text that formats shows the start of.
func (a *App) formatText(id string) (file, text string) {
	box, format, _ := strings.Cut(id, "-")
	value := sentTools(a.sheet)
	if box == resultBox {
		r, _ := a.weighed()
		value = r.Data
	}
	for _, f := range notation.ForTools {
		if f.ID == format && value != nil {
			return id + ".txt", f.Write(value)
		}
	}
	return "", ""
}
