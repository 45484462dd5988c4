package app

import (
	"strings"
	"unicode/utf8"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/internal/check"
	"tare/internal/display"
	"tare/internal/measure"
	"tare/internal/model"
	"tare/internal/phrase"
)

func (a *App) toolDetail(row measure.Row, findings []check.Finding) g.Node {
	sheet, server := a.sheet, a.sheet.ServerOf(row)
	if sheet.Client.Hides(row.Tool) {
		return para("", "This tool is meant for an app's own interface, so "+sheet.Client.Name+" does not send it.")
	}
	var split, heaviest []string
	for i, n := range row.Parts {
		split = append(split, phrase.Number(n)+" "+strings.ToLower(partNames[i]))
	}
	for _, p := range sheet.Parameters(server, row.Tool) {
		heaviest = append(heaviest, shortName(p.Name)+" ("+phrase.Number(p.Tokens)+")")
	}
	family, rendered := sheet.Model.Family, sheet.Render(server, row.Tool)
	caption := "The exact text counted; each shade is one token."
	if family.StandIn {
		caption = "The exact text counted. The shades are tokens of " + string(family.Vocabulary) + ", a stand-in for the model's own tokenizer, from which the row is estimated."
	}
	if rendered.Merged != "" {
		caption += " The first // joins the token before it and costs nothing."
	}
	if sheet.Client.Extra > 0 {
		caption += " The " + phrase.Count(sheet.ScaleTool(sheet.Client.Extra), "token") + " of the client's extra argument are in the schema's figure, but not in this text."
	}
	fact := func(term, value string) g.Node {
		return g.If(value != "", g.Group{h.Dt(g.Text(term)), h.Dd(text(value))})
	}
	return g.Group{
		h.Dl(fact("Server", shortName(server)), fact("Tokens", strings.Join(split, " + ")+" = "+phrase.Number(row.Tokens)),
			fact("Heaviest parameters", phrase.List(heaviest, 6)), fact("Never sent, so free", display.Clip(phrase.List(row.Tool.Unsent(), 12), 400))),
		g.Map(findings, func(f check.Finding) g.Node { return h.P(badge(f), g.Text(" "+f.Evidence)) }),
		g.If(row.Guess != "", warning(phrase.Sentence(row.Guess))), note(caption), a.shaded(rendered),
	}
}

// shaded shows a text token by token, as far as a browser lays that out at ease.
func (a *App) shaded(t model.Text) g.Node {
	const mostShaded, mostShown = 24 << 10, 512 << 10
	masked := phrase.Prefix(display.Mask(t.Body), mostShown)
	nodes, from := g.Group{h.Class("tokens"), g.Text(t.Merged)}, 0
	head := phrase.Prefix(t.Body, mostShaded)
	starts := a.tokens.Get(a.sheet.Model.Family.Vocabulary).Starts(head)
	if len(head) == len(t.Body) {
		starts = append(starts, len(head))
	} else {
		starts = starts[:max(0, len(starts)-16)] // the cut may have changed the last ones
	}
	for _, start := range starts {
		// A character cannot be shaded in part, and hidden tags read best as a run.
		if r, _ := utf8.DecodeRuneInString(masked[start:]); start > from && (start == len(masked) || utf8.RuneStart(masked[start]) && r>>7 != 0xE0000>>7) {
			nodes, from = append(nodes, h.Span(text(masked[from:start]))), start
		}
	}
	return g.Group{
		listing(append(nodes, text(masked[from:]))...),
		g.If(from < len(t.Body), note("Only the start of a long text is shaded, and at most 512 kB is shown. All of it is counted.")),
	}
}
