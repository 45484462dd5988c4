package inspect

import (
	"strconv"
	"strings"
	"unicode/utf8"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/app/ui"
	"tare/app/view"
	"tare/internal/advice/check"
	"tare/internal/answer"
	"tare/internal/base/display"
	"tare/internal/base/phrase"
	"tare/internal/measure"
	"tare/internal/model"
)

// detailProps is all that an open tool is drawn from.
type detailProps struct {
	allOn    *measure.Sheet
	place    int
	findings *[]check.Finding
	// page is that of a long text.
	page int
}

func toolDetail(props detailProps) g.Node {
	sheet := props.allOn
	row := sheet.Rows[props.place]
	var notes g.Group
	if props.findings != nil {
		notes = g.Map(*props.findings, func(f check.Finding) g.Node {
			return h.P(view.Badge(f), g.Text(" "), ui.Span("note", f.Field), g.Text(" "+f.Evidence))
		})
	}
	if row.Omitted != "" {
		return g.Group{h.Class("detail"), h.Td(ui.Para("", row.Omitted), notes)}
	}
	text := sheet.Render(sheet.ServerOf(row), row.Tool)
	return g.Group{h.Class("detail"), h.Td(
		facts(sheet, row),
		notes,
		ui.Warning(phrase.Sentence(row.Guess)),
		ui.Warning(answer.UnwrittenCaveat(sheet, row)),
		ui.Note(caption(sheet, row, text)),
		pagedText(sheet, text, props.page))}
}

func facts(sheet *measure.Sheet, row measure.Row) g.Node {
	var split, heaviest []string
	for part, name := range [...]string{
		model.Name: "name", model.Description: "description", model.Schema: "schema", model.Framing: "punctuation around them",
	} {
		split = append(split, phrase.Number(row.Parts[part])+" "+name)
	}
	for _, p := range sheet.Parameters(sheet.ServerOf(row), row.Tool) {
		heaviest = append(heaviest, display.Name(p.Name)+" ("+phrase.Number(p.Tokens)+")")
	}
	fact := func(term, value string) g.Node {
		return g.If(value != "", g.Group{h.Dt(g.Text(term)), h.Dd(ui.Text(value))})
	}
	return h.Dl(
		fact("Tokens", strings.Join(split, " + ")+" = "+phrase.Number(row.Tokens)),
		fact("Heaviest parameters", phrase.List(heaviest, 6)),
		fact(answer.LeftOutBy(sheet)+" leaves out", display.Clip(phrase.List(row.Dropped(), 12), 400)),
		fact("Never sent, so free", display.Clip(phrase.List(row.Tool.Unsent(), 12), 400)))
}

func caption(sheet *measure.Sheet, row measure.Row, text model.Text) string {
	s := "This is the text that was counted. Each shade is one token."
	if family := sheet.Model.Family; family.StandIn {
		s = "This is the text that was counted. The shades are " + string(family.Vocabulary) +
			" tokens, which stand in for the model's own."
	}
	if text.Merged != "" {
		s += " The first " + text.Merged + " joins the token before it and costs nothing."
	}
	if extra := sheet.ExtraArgument(row.Tool); extra > 0 {
		s += " The " + phrase.Count(extra, "token") + " of an argument that " + sheet.Client.Name +
			" adds are in the schema's figure, but not shown."
	}
	return s
}

// mostShown is how many bytes of a text a browser lays out at ease.
const mostShown = 24 << 10

// pagedText shows one page of a text. A page ends before a space where it can, and so between tokens.
func pagedText(sheet *measure.Sheet, t model.Text, page int) g.Node {
	starts := []int{0}
	for at := 0; len(t.Body)-at > mostShown; starts = append(starts, at) {
		part := phrase.Prefix(t.Body[at:], mostShown)
		if space := strings.LastIndexByte(part, ' '); space > mostShown/2 {
			part = part[:space]
		}
		at += len(part)
	}
	last := len(starts) - 1
	page = max(0, min(page, last))
	from, to := starts[page], append(starts, len(t.Body))[page+1]
	masked := display.Mask(t.Body)[from:to] // whole, so that no cut can hide a key
	t.Body = t.Body[from:to]
	if page > 0 {
		t.Merged = ""
	}
	return g.Group{
		h.Div(h.ID(view.ToolTextID+"-"+strconv.Itoa(page)), shaded(sheet, t, masked)),
		g.If(last > 0, ui.Pager(view.ToolTextID, page, last, "Part "+phrase.Number(page+1)+" of "+phrase.Number(last+1))),
	}
}

// shaded shows a text token by token, in its masked form.
func shaded(sheet *measure.Sheet, t model.Text, masked string) g.Node {
	nodes, from := g.Group{h.Class("tokens"), g.Text(t.Merged)}, 0
	for _, start := range append(sheet.TokenStarts(t), len(masked)) {
		if start > from && canEndShade(masked, start) {
			nodes = append(nodes, h.Span(ui.Text(masked[from:start])))
			from = start
		}
	}
	return ui.Listing(nodes...)
}

// canEndShade reports whether a shade may end at an offset. A character cannot be
// shaded in part, and text hidden in tag characters reads best as a run.
func canEndShade(text string, at int) bool {
	const firstTag, lastTag = 0xE0000, 0xE007F
	if at >= len(text) {
		return at == len(text)
	}
	r, _ := utf8.DecodeRuneInString(text[at:])
	return utf8.RuneStart(text[at]) && (r < firstTag || r > lastTag)
}
