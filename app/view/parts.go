package view

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/app/action"
	"tare/app/ui"
	"tare/internal/advice/check"
	"tare/internal/answer"
	"tare/internal/base/display"
	"tare/internal/base/phrase"
	"tare/internal/intake/catalog"
	"tare/internal/measure"
	"tare/internal/workspace"
)

// ToolLink leads to a tool's row in Inspect.
func (p Page) ToolLink(row measure.Row) g.Node {
	label := display.Name(p.Sheet.ServerOf(row)) + "/" + display.Name(row.Tool.Name)
	return ui.NameLink(label, action.ShowTool, p.RefOf(row).String())
}

// GoButton opens a tab, and moves the focus to an element there.
func GoButton(kind, label string, tab Tab, focus string) g.Node {
	return ui.Button(kind, label, action.Go, string(tab), h.Value(focus))
}

// NeedsTools is what a tab shows while it has no tool to work on.
func (p Page) NeedsTools(purpose string) g.Node {
	if p.Sheet.All.Tools > 0 {
		return ui.Div("empty", ui.Para("", purpose+" No tool is on."),
			ui.Row(GoButton("primary", "Switch tools on in Inspect", Inspect, ToolsID+"-title")))
	}
	return ui.Div("empty", ui.Para("", purpose+" It needs a tool list."),
		ui.Row(
			GoButton("primary", "Paste one in Inspect", Inspect, BoxID),
			ui.Button("", "Load fictional catalog", action.Fictional, ""),
		))
}

// Scope says what the tools that a tab is about leave out. It may be empty.
func (p Page) Scope() string {
	var sentences []string
	if p.Sheet.On.Tools < p.Sheet.All.Tools {
		sentences = append(sentences, "This is for the "+phrase.Count(p.Sheet.On.Tools, "tool")+" switched on.")
	}
	if p.Headline.Bound == answer.LowerBound {
		sentences = append(sentences, "The input lacks some tools or text, so the real figures are higher.")
	}
	if slices.ContainsFunc(p.Sheet.Servers, func(s catalog.Server) bool { return s.Fictional }) {
		sentences = append(sentences, "The example's servers are fictional.")
	}
	return strings.Join(sentences, " ")
}

// Basis says, once in a view, whether its figures are exact, and opens into how
// far they can be trusted. The measured error may be empty.
func (p Page) Basis(id string, exact bool, measuredError string, details func() g.Node) g.Node {
	summary := ui.Span("tag exact", answer.Basis(exact))
	switch {
	case !exact:
		summary = ui.Span("tag estimate", strings.TrimSuffix(answer.Basis(exact)+", "+measuredError, ", "))
	case p.Sheet.Model.HasFile():
		summary = ui.Span("tag exact", answer.ErrorOf(p.Sheet))
	}
	return ui.Div("basis", p.Disclosure(id+"-basis", summary, details))
}

// Badge names a finding's kind.
func Badge(f check.Finding) g.Node {
	if f.Note {
		return ui.Span("tag", f.Label())
	}
	return ui.Span("tag alarm", f.Label())
}

// WholeSetting is the field of a setting that is a whole number. Emptied, it
// gives the default back.
func (p Page) WholeSetting(key workspace.Key, label string, value int) g.Node {
	number := phrase.Number(value)
	return p.Field(ui.Input{Control: Setting(key), Label: label, Value: number, Placeholder: number})
}

// PriceFields are the fields of the model's prices, if it has any. Without caching, or
// without output, those prices change nothing and are left out.
func (p Page) PriceFields(caching, output bool) g.Node {
	if !p.Dollars.Priced {
		return nil
	}
	field := func(key workspace.Key, label string, dollars float64) g.Node {
		text := workspace.FormatPrice(dollars)
		label += ", $ per million"
		return p.Field(ui.Input{Control: Setting(key), Label: label, Value: text, Placeholder: text, Mode: "decimal"})
	}
	keys, prices := workspace.KeysOfModel(p.Sheet.Model.ID), p.Dollars.Prices
	return g.Group{
		field(keys.Input, "Input", prices.Input),
		g.If(caching, field(keys.Read, "Cached read", prices.Read)),
		g.If(caching && output, field(keys.Write, "Cache write", prices.Write)),
		g.If(output, field(keys.Output, "Output", prices.Output)),
	}
}

// ProblemsAt shows why the inputs given at a place were refused.
func (p Page) ProblemsAt(place Place) g.Node {
	const most = 10
	problems := p.Problems[place]
	if len(problems) == 0 {
		return nil
	}
	var nodes g.Group
	for i, problem := range problems[:min(len(problems), most)] {
		nodes = append(nodes, p.problem(string(place)+"-commands-"+strconv.Itoa(i), problem))
	}
	if len(problems) > most {
		nodes = append(nodes, ui.Para("", "And "+phrase.Count(len(problems)-most, "more file")+" were not loaded."))
	}
	return ui.Alert(nodes, ui.Row(ui.Button("small", "Dismiss", action.Dismiss, string(place))))
}

func (p Page) problem(id string, problem Problem) g.Node {
	refusal, isRefusal := errors.AsType[*catalog.Refusal](problem.Err)
	if !isRefusal {
		refusal = &catalog.Refusal{Cause: problem.Err.Error()}
	}
	var lead g.Node
	if problem.File != "" {
		lead = h.Strong(ui.Text(display.Name(problem.File) + " was not loaded. "))
	}
	if blamed, isError := p.blame(problem); isError {
		links := g.Map(blamed.Rows, func(row int) g.Node { return p.ToolLink(p.Sheet.Rows[row]) })
		return g.Group{h.P(lead, ui.Text(blamed.Sentence)), g.If(len(links) > 0, ui.Row(links))}
	}
	weigh := ui.Button("small", "Weigh it in Trim", action.Weigh, "", h.Data("empties", BoxID))
	return g.Group{
		h.P(lead, ui.Text(phrase.Sentence(refusal.Cause))),
		g.If(problem.IsWithheld, ui.Note("A config may hold keys, so it is not left in the box. Paste it again once it is right.")),
		g.If(refusal.Commands != nil, ui.Snippet(id, "commands", display.Text(strings.Join(refusal.Commands, "\n")))),
		g.If(refusal.Kind == catalog.CallResult, ui.Row(weigh)),
	}
}

// blame finds the loaded tools that a refused text, if it is an error, is about.
func (p Page) blame(problem Problem) (check.Blamed, bool) {
	if problem.Source == nil {
		return check.Blamed{}, false
	}
	return check.BlameRefusal(p.Sheet, problem.Source.Text, problem.Err)
}
