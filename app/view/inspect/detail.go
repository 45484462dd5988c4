package inspect

import (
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
		shaded(sheet, text))}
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

// shaded shows the start of a text token by token.
func shaded(sheet *measure.Sheet, t model.Text) g.Node {
	const unsure = 16 // tokens before a cut, which it may have changed
	head := phrase.Prefix(t.Body, mostShown)
	masked := phrase.Prefix(display.Mask(t.Body), len(head))
	shown := t
	shown.Body = head
	starts := sheet.TokenStarts(shown)
	if len(head) == len(t.Body) {
		starts = append(starts, len(masked))
	} else {
		starts = starts[:max(0, len(starts)-unsure)]
	}
	nodes, from := g.Group{h.Class("tokens"), g.Text(t.Merged)}, 0
	for _, start := range starts {
		if start > from && canEndShade(masked, start) {
			nodes = append(nodes, h.Span(ui.Text(masked[from:start])))
			from = start
		}
	}
	return g.Group{
		ui.Listing(nodes...),
		g.If(from < len(t.Body), ui.Note("Only the first 24 kB of a long text is shown. All of it is counted.")),
	}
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
