package trim

import (
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/app/action"
	"tare/app/task"
	"tare/app/ui"
	"tare/app/view"
	"tare/internal/advice/check"
	"tare/internal/advice/notation"
	"tare/internal/advice/trim"
	"tare/internal/base/jsontree"
	"tare/internal/base/phrase"
	"tare/internal/measure"
	"tare/internal/model/tokens"
	"tare/internal/workspace"
)

// Weighing is a tool result's parts, what the client sends of it, and its findings.
type Weighing struct {
	trim.Result
	sent       trim.Sent
	reductions []trim.Reduction
	findings   []check.Finding
}

type weighKey struct {
	source *workspace.Source
	// sheet gives the model and the client.
	sheet *measure.Sheet
}

var weighFigure = task.Define(func(k weighKey, _ func()) Weighing {
	_, encoding := k.sheet.Plain()
	result, _ := trim.Weigh(k.source.Text, encoding) // it was read when it was given
	sent := result.SentBy(k.sheet.Setup)
	return Weighing{Result: result, sent: sent, reductions: sent.Reductions(), findings: check.Result(&result.Value)}
})

// Weighed returns the result that the tab shows; it is zero if there is none.
func Weighed(p view.Page) Weighing {
	if p.Result == nil {
		return Weighing{}
	}
	return weighFigure.Now(p.Tasks, weighKey{source: p.Result, sheet: p.AllOn})
}

type payloadKey struct {
	data     *jsontree.Value
	encoding *tokens.Encoding
}

var payloadFormatsFigure = task.Define(func(k payloadKey, pause func()) []trim.Written {
	return trim.InFormats(k.data, notation.ForData, k.encoding, pause)
})

const resultBoxID = "result"

// ResultBox is the box for a tool result.
func ResultBox() g.Node {
	return ui.Div("box", h.ID("result-box"),
		h.Label(h.For(resultBoxID), g.Text("Tool result")),
		ui.PasteBox(resultBoxID, string(view.ResultPlace), "Paste a tools/call response, or any JSON"),
		ui.Row(ui.Submit(resultBoxID, "Weigh"), ui.FilePicker("", string(view.ResultPlace), nil, g.Text("Choose a file"))))
}

func toolResult(p view.Page) g.Node {
	w := Weighed(p)
	_, encoding := p.Sheet.Plain()
	return ui.Section("weigh", "Weigh a tool result",
		ui.Div("pair",
			ui.Div("", ResultBox(), p.ProblemsAt(view.ResultPlace)),
			h.Div(h.ID(view.WeighID), h.TabIndex("-1"), g.Iff(p.Result != nil, func() g.Node { return parts(p, w) }))),
		g.Iff(w.Data != nil, func() g.Node {
			return g.Group{
				h.H3(g.Text("The payload in other formats")),
				formats(p, action.SaveResultAs, payloadFormatsFigure.Get(p.Tasks, payloadKey{data: w.Data, encoding: encoding})),
			}
		}))
}

func parts(p view.Page, w Weighing) g.Node {
	structured := "structuredContent"
	if w.IsCopy {
		structured = "Copy in structuredContent"
	}
	part := func(label string, size int) g.Node {
		bar := ui.Bar("", w.Whole, ui.Segment{Class: "p1", Size: size})
		return h.Tr(ui.RowName(g.Text(label)), ui.Count("", size), h.Td(bar))
	}
	return g.Group{
		ui.Para("verdict", w.sent.Reads()),
		g.Map(w.sent.Notes, func(note string) g.Node { return ui.Para("", note) }),
		reductions(w),
		g.If(w.Media != nil, ui.Warning("Not counted, since a model pays for media by rules of its own: "+
			phrase.List(w.Media, 4)+".")),
		h.Table(h.Class("totals"), h.TBody(
			part("Payload", w.Payload),
			part("Escaping of the text", w.Escaping),
			part(structured, w.Structured),
			part("Envelope", w.Envelope),
			h.Tr(h.Class("sum"), ui.RowName(g.Text("Whole, minified")), ui.Count("", w.Whole), h.Td()))),
		ui.Note(remarks(w)),
		g.If(w.findings != nil, h.Ul(h.Class("findings"), g.Map(w.findings, func(f check.Finding) g.Node {
			return h.Li(ui.Row(view.Badge(f), ui.Span("note", f.Field)), ui.Para("evidence", f.Evidence))
		}))),
		inContext(p, w),
	}
}

func reductions(w Weighing) g.Node {
	if w.reductions == nil {
		return ui.Note("It has no indentation, stack trace or large image to cut.")
	}
	return h.Ul(h.ID("reductions"), g.Map(w.reductions, func(r trim.Reduction) g.Node {
		return h.Li(ui.Span("what", r.Text), ui.Span("n", "−"+phrase.Number(r.Saves)))
	}))
}

func remarks(w Weighing) string {
	all := []string{"No client sends the envelope."}
	if !w.IsResponse {
		all = []string{"This is not a tools/call response, so all of it is payload."}
	}
	if w.IsError {
		all = append(all, "The tool reported a failure.")
	}
	if w.findings == nil {
		all = append(all, "No key or hidden instruction was found in it.")
	}
	return strings.Join(all, " ")
}

// inContext adds a number of such results to the definitions.
func inContext(p view.Page, w Weighing) g.Node {
	calls := p.ResultCalls.Or(1)
	sum, scaled := w.sent.Repeated(calls, p.Headline.Tokens)
	field := ui.Input{Control: view.ResultCallsField.Control(), Label: "Number of such calls", Value: phrase.Number(calls)}
	return g.Group{ui.Div("fields", p.Field(field)), ui.Para("", sum), ui.Note(scaled)}
}
