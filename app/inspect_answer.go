package app

import (
	"fmt"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/internal/answer"
	"tare/internal/check"
	"tare/internal/measure"
	"tare/internal/model"
	"tare/internal/phrase"
	"tare/internal/route"
)

// lead is the figure that the page leads with: what goes into every call.
type lead struct {
	sent          int
	exact, defers bool
	up            route.Choice // what a client that defers sends up front
}

func leadOf(sheet *measure.Sheet) lead {
	if up, defers := route.Upfront(sheet); defers {
		return lead{sent: up.Total(), defers: true, up: up}
	}
	return lead{sent: sheet.Total, exact: sheet.Exact()}
}

// answer is the headline and what it means for the window and the bill.
func (a *App) answer(l lead, shown bool) g.Node {
	sheet := a.sheet
	if len(a.servers) == 0 {
		return g.Group{
			h.P(h.Class("headline"), h.Output(h.ID("total"))),
			para("lead", "Unless a client defers them, the tool definitions of every connected server go into every model call. Paste a list to see what they cost, and what to do about it."),
			div("row", a.undoButton()),
		}
	}
	unit := " tokens on every call "
	if l.defers {
		unit = " tokens up front on every call "
	}
	headline := h.P(h.Class("headline"), g.If(sheet.Partial(), span("unit", "At least ")), h.Output(h.ID("total"), g.Text(phrase.Number(l.sent))), span("unit", unit), basis(l.exact))
	if !shown {
		return headline
	}
	limits := "Edit window and reserve"
	if sheet.Model.Priced() {
		limits = "Edit window, reserve and prices"
	}
	warnings := sheet.Warnings()
	if len(warnings) > 6 {
		warnings = append(warnings[:5], phrase.Number(len(warnings)-5)+" more warnings are in the Markdown report.")
	}
	return g.Group{
		headline,
		para("", a.whatIsOn()),
		g.If(l.defers, g.Group{
			note(fmt.Sprintf("%s defers tools by default: it sends a roster of %s and a dispatcher of %s, and loads the rest on demand. The error of that is not measured.",
				sheet.Client.Name, phrase.Count(l.up.Parts[route.Roster], "token"), phrase.Number(l.up.Parts[route.Dispatcher]))),
			g.If(l.up.Lacks != "", warning("With "+sheet.Model.Name+", "+sheet.Client.Name+" may not defer at all, and then sends everything. Choose the model that you run it with.")),
			h.P(h.Class("second"), h.Strong(g.Text(phrase.Number(sheet.Total))), g.Text(" tokens with everything loaded "), basis(sheet.Exact())),
		}),
		note(sheet.Accuracy()),
		g.Map(warnings, func(w string) g.Node { return warning(w) }),
		a.windowShare(l.sent), a.dollars(l.sent), a.nextSteps(), a.asPasted(),
		g.If(sheet.Client.ID == "", note("Claude Code and Codex defer tools by default and pay less: choose one as the client.")),
		note(sheet.Client.Changes),
		a.disclosure("limits", sheet.Model.Vendor == model.Local, g.Text(limits), a.limits),
		a.disclosure("formula", false, g.Text("How the total is counted"), a.formula),
	}
}

// nextSteps leads from the answer to what is further down the page.
func (a *App) nextSteps() g.Node {
	alarms := len(check.Count(a.sheet))
	for _, f := range a.findings().value {
		if !f.Note {
			alarms++
		}
	}
	jump := func(label, id string) g.Node { return button("small", label, "go", inspectView, h.Value(id)) }
	return div("row", jump("See the heaviest tools", "tools-list-title"), g.If(a.sheet.On != a.sheet.All, jump("Get the config", "export-title")),
		g.If(alarms > 0, jump("Review "+phrase.Count(alarms, "finding"), "findings-title")), a.undoButton())
}

func (a *App) formula() g.Node {
	sheet := a.sheet
	return g.Group{
		para("", fmt.Sprintf("%s for %s + %s for the one-off tool prompt = %s. Open a tool below to see its text.",
			phrase.Number(sheet.On.Tokens), phrase.Count(sheet.On.Tools, "tool"), phrase.Number(sheet.Overhead), phrase.Number(sheet.Total))),
		note(sheet.Model.Method()),
		g.If(sheet.Model.Frame() != nil, listing(g.Text(strings.Join(sheet.Model.Frame(), "…\n\n")))),
	}
}

func (a *App) whatIsOn() string {
	sheet := a.sheet
	servers := phrase.Count(len(a.servers), "server")
	if a.hasFictional() {
		servers += " (fictional ones included)"
	}
	if sheet.On == sheet.All {
		return phrase.Count(sheet.All.Tools, "tool") + " from " + servers + ", on " + answer.Subject(sheet) + "."
	}
	saved := sheet.Full - sheet.Total
	s := fmt.Sprintf("%s of %s on, from %s. That saves %s of %s (%s)", phrase.Number(sheet.On.Tools), phrase.Count(sheet.All.Tools, "tool"), servers,
		phrase.Number(saved), phrase.Count(sheet.Full, "token"), phrase.Percent(saved, sheet.Full))
	if sheet.Client.Defers {
		s += " when everything is loaded"
	}
	return s + "."
}

func (a *App) undoButton() g.Node {
	return g.If(a.undo.label != "", button("quiet small", "Undo "+a.undo.label, "undo", "", h.ID("undo")))
}

// room returns the tokens that the window leaves for tools.
func (a *App) room() int { return max(0, a.window().int()-a.reserve().int()) }

func (a *App) windowShare(sent int) g.Node {
	if !faultless(a.window(), a.reserve()) {
		return warning("Correct the window or the reserve to see the tools' share.")
	}
	window, reserve, trouble := a.window().int(), a.reserve().int(), ""
	switch {
	case sent > window:
		trouble = "The tools overflow the " + phrase.Number(window) + "-token window by " + phrase.Count(sent-window, "token") + ". "
	case sent > a.room():
		trouble = "The tools crowd the window: they leave " + phrase.Count(window-sent, "token") + ", less than the reserve of " + phrase.Number(reserve) + ". "
	case 2*sent > window:
		trouble = "The tools fit, but crowd the window: they take more than half of it. "
	}
	var fit g.Node
	if sent > a.room() && !a.sheet.Client.Defers {
		fit = button("small", "Switch off the "+phrase.Count(len(a.sheet.OverBudget(a.room())), "heaviest tool")+" to fit", "bulk", "fit")
	}
	return div("share",
		bar("track", max(window, sent), segment{"p1", min(sent, window)}, segment{"over", sent - window}, segment{"none", window - sent - reserve}, segment{"idle", reserve}),
		h.P(h.Strong(g.Text(phrase.Percent(sent, window))), g.Text(" of a "+phrase.Number(window)+"-token window, with "+phrase.Number(reserve)+" in reserve")),
		g.If(trouble != "", warning(trouble, fit)))
}

func (a *App) dollars(sent int) g.Node {
	prices, fields := a.prices()
	switch {
	case a.sheet.Model.Vendor == model.Local:
		return note("A local model has no price per token. Set the window to what your runtime is configured for.")
	case !a.sheet.Model.Priced():
		return note("Choose a model to see dollars.")
	case !faultless(fields...):
		return warning("Correct the prices to see dollars.")
	}
	p := prices.For(sent)
	perThousand := func(price float64) g.Node { return h.Strong(g.Text(phrase.Dollars(float64(sent) * price / 1000))) }
	caveat := " " + a.priceDate()
	if a.sheet.Client.Defers {
		caveat += ", for what is sent up front"
	}
	if p != prices {
		caveat += ", at the long-prompt rate"
	} else if sent < p.CacheMinimum {
		caveat += "; only prompts of " + phrase.Count(p.CacheMinimum, "token") + " or more are cached"
	}
	return h.P(perThousand(p.Input), g.Text(" per 1,000 calls, "), perThousand(p.Read), g.Text(" when cached "), basis(false), span("note", caveat))
}

func (a *App) limits() g.Node {
	window := a.window()
	_, prices := a.prices()
	return g.Group{
		div("fields", window.input(), a.reserve().input()),
		div("row", span("note", "Local windows:"), g.Map([]int{4096, 8192, 16_384, 32_768, 65_536, 131_072, 262_144}, func(n int) g.Node {
			return button("small", phrase.Number(n), "set", window.key, h.Value(phrase.Number(n)))
		})),
		g.If(a.sheet.Model.Priced(), div("fields", g.Map(prices, setting.input))),
	}
}

// asPasted sets the tokens of the raw text beside the total.
func (a *App) asPasted() g.Node {
	var inputs []*input
	seen := map[int]bool{}
	for _, s := range a.servers {
		for _, from := range s.sources {
			if !seen[from.input] {
				seen[from.input], inputs = true, append(inputs, a.input(from.input))
			}
		}
	}
	name, encoding := a.sheet.Plain()
	return awaited(later(a, "pasted-"+string(name), "", func(pause func()) (total int) {
		for _, in := range inputs {
			if _, counted := in.counts[name]; !counted {
				in.counts[name] = encoding.CountPaced(in.text, pause)
			}
			total += in.counts[name]
		}
		return total
	}), func(total int) g.Node {
		why := "without the envelope or your layout."
		if !a.sheet.Model.Exact() {
			why = "rewritten and tokenized for this model."
		}
		return note("The text as pasted is " + phrase.Count(total, string(name)+" token") + " (exact). The two differ because only names, descriptions and input schemas are sent, " + why)
	})
}
