package trim

import (
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/app/action"
	"tare/app/task"
	"tare/app/ui"
	"tare/app/view"
	"tare/internal/display"
	"tare/internal/jsontree"
	"tare/internal/measure"
	"tare/internal/notation"
	"tare/internal/phrase"
	"tare/internal/tokens"
)

// written is a value in a format.
type written struct {
	notation.Format
	// fits is unset if the value is nested too deeply for the format.
	fits    bool
	tokens  int
	preview string
}

func write(v *jsontree.Value, formats []notation.Format, encoding *tokens.Encoding, pause func()) []written {
	const previewBytes = 8 << 10
	all := make([]written, len(formats))
	for i, f := range formats {
		pause()
		all[i] = written{Format: f, fits: f.Fits(v)}
		if all[i].fits {
			text := f.Write(v)
			all[i].tokens = encoding.CountPaced(text, pause)
			all[i].preview = strings.Clone(display.Clip(text, previewBytes))
		}
	}
	return all
}

// SentTools returns the tools whose formats are compared.
func SentTools(sheet *measure.Sheet) *jsontree.Value {
	return new(jsontree.ArrayOf(sheet.Sent(), func(r measure.Row) jsontree.Value { return r.Tool.Sent() }))
}

var toolFormatsFigure = task.Define(func(sheet *measure.Sheet, pause func()) []written {
	_, encoding := sheet.Plain()
	return write(SentTools(sheet), notation.ForTools, encoding, pause)
})

func toolFormats(p view.Page) g.Node {
	return p.Disclosure("formats", g.Text("The same tools in other formats, such as TOON"), func() g.Node {
		return g.Group{
			ui.Note("A provider's API takes tools only as JSON Schema. Other formats are for tools listed in a prompt."),
			formats(p, action.SaveToolsAs, toolFormatsFigure.Get(p.Tasks, p.Sheet)),
		}
	})
}

// formats compares the ways to write a value, each of which save downloads.
func formats(p view.Page, save action.Name, result task.Result[[]written]) g.Node {
	name, _ := p.Sheet.Plain()
	return ui.Awaited(result, func(all []written) g.Node {
		most := 0
		for _, w := range all {
			most = max(most, w.tokens)
		}
		return g.Group{
			ui.Note("In " + string(name) + " tokens, against minified JSON."),
			h.Ul(h.Class("compared"), g.Map(all, func(w written) g.Node { return format(p, save, w, all[notation.Base], most) })),
		}
	})
}

func format(p view.Page, save action.Name, w, base written, most int) g.Node {
	id := string(save) + "-" + w.ID
	if !w.fits {
		return h.Li(h.ID(id), ui.Div("who", h.Strong(g.Text(w.Name)), ui.Note(notation.TooDeep)))
	}
	change := ui.Span("soft", "the base")
	if gap := w.tokens - base.tokens; gap > 0 {
		change = ui.Span("loss", phrase.Percent(gap, base.tokens)+" more")
	} else if w.ID != base.ID {
		change = ui.Span("soft", phrase.Percent(-gap, base.tokens)+" fewer")
	}
	loses := "Loses nothing."
	if w.Loses != "" {
		loses = "Loses: " + w.Loses
	}
	return h.Li(h.ID(id),
		ui.Div("who", h.Strong(g.Text(w.Name)), g.Text(" "), change, g.If(w.Loses != "", ui.Span("tag alarm", "loses meaning"))),
		ui.Bar("", most, ui.Segment{Class: "p1", Size: w.tokens}),
		ui.Span("n", phrase.Number(w.tokens)),
		p.Disclosure(id+"-text", g.Group{ui.Span("note", loses+" Show the text"), ui.Unseen(" in " + w.Name)}, func() g.Node {
			return g.Group{ui.Listing(ui.Text(w.preview)), ui.Row(ui.Button("small", "Download all of it", save, w.ID))}
		}))
}
