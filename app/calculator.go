package app

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/calc"
	"tare/internal/answer"
	"tare/internal/phrase"
	"tare/internal/route"
)

var calculatorHints = [...]string{
	calc.Servers:        "How many MCP servers are connected.",
	calc.ToolsPerServer: "How many tools a server has, on average.",
	calc.Average:        "One tool's name, description and schema, as the model is sent them.",
	calc.Roster:         "The router's always-present summary of one server.",
	calc.Dispatcher:     "The router's own search and call tools, without the roster.",
	calc.Discovery:      "The search call and the wrapping of its result, without the definitions.",
	calc.Selected:       "How many full definitions the router loads for this call.",
}

// The calculator's own fields, beside the seven.
const (
	comparedKey = "calc:compared" // set while the result stands
	originKey   = "calc:origin"   // where the numbers came from
	fictional   = "These numbers started as a fictional example, not a measurement."
)

func calculatorKey(f calc.Field) string { return "calc:" + strconv.Itoa(int(f)) }

func (a *App) calculatorEdited(key string) {
	delete(a.fields, comparedKey)
	delete(a.faults, key)
	delete(a.faults, comparedKey)
	if origin := a.fields[originKey]; origin != fictional && (key <= calculatorKey(calc.Average) || !strings.HasPrefix(origin, "The first three")) {
		delete(a.fields, originKey)
	}
}

func (a *App) calculation() (calc.Input, calc.Result, error) {
	var texts [7]string
	for i := range texts {
		texts[i] = a.fields[calculatorKey(calc.Field(i))]
	}
	in, err := calc.Parse(texts)
	if err != nil {
		return in, calc.Result{}, err
	}
	r, err := calc.Compare(in)
	return in, r, err
}

func (a *App) fillCalculator(origin string, values ...int64) {
	for i, n := range values {
		a.fields[calculatorKey(calc.Field(i))] = strconv.FormatInt(n, 10)
	}
	a.fields[originKey] = origin
}

// distance says how far a rounded figure is from a measured one.
func distance(rounded int64, measured int) string {
	gap := int(rounded) - measured
	if gap == 0 {
		return phrase.Number(rounded) + ", the same as the measured figure"
	}
	return fmt.Sprintf("%s against the measured %s (%s, or %s)", phrase.Number(rounded), phrase.Number(measured), phrase.Change(gap), phrase.Percent(max(gap, -gap), measured))
}

// calculate handles the calculator's buttons, and a router's id from Route.
func (a *App) calculate(what string) {
	isOwn := func(key, _ string) bool { return strings.HasPrefix(key, "calc:") }
	maps.DeleteFunc(a.faults, isOwn)
	delete(a.fields, comparedKey)
	switch what {
	case "compare":
	case "clear":
		maps.DeleteFunc(a.fields, isOwn)
		return
	case "example":
		a.fillCalculator(fictional, 10, 20, 200, 30, 500, 800, 4)
	case "measured":
		in := route.Averages(a.sheet)
		origin := "The first three are rounded from the loaded tools on " + answer.Subject(a.sheet) + " (" + answer.Basis(a.sheet.Exact()) + "). Their product is " +
			distance(in[0]*in[1]*in[2], a.sheet.Total) + "."
		if a.sheet.Overhead > 0 {
			origin += " That total includes a one-off tool prompt of " + phrase.Count(a.sheet.Overhead, "token") + ", which the formula lacks."
		}
		a.fillCalculator(origin, in[:3]...)
		return
	default:
		if !a.carryRouter(what) {
			return
		}
	}
	_, r, err := a.calculation()
	if faults, ok := errors.AsType[calc.FieldErrors](err); ok {
		for _, f := range faults {
			a.faults[calculatorKey(f.Field)] = f.Cause
		}
		a.reply.Focus = "f-" + calculatorKey(faults[0].Field)
	} else if err != nil {
		a.faults[comparedKey] = err.Error()
	} else {
		a.fields[comparedKey], a.reply.Say = "1", answer.Outcome(r)
	}
}

func (a *App) carryRouter(id string) bool {
	choices := a.comparison(a.index())(nil)
	i := slices.IndexFunc(choices, func(c route.Choice) bool { return c.ID == id })
	if i < 0 {
		return false
	}
	c := choices[i]
	in := c.Averages(a.sheet)
	origin := fmt.Sprintf("Rounded averages of %s on your tools, all estimates. Routed is %s. Eager is %s.", c.Name,
		distance(in[calc.Servers]*in[calc.Roster]+in[calc.Dispatcher]+in[calc.Discovery]+in[calc.Selected]*in[calc.Average], c.Total()),
		distance(in[0]*in[1]*in[2], a.sheet.Total))
	a.fillCalculator(origin, in[:]...)
	a.fields["view"], a.reply.Focus = calculatorView, "origin"
	for part, field := range [...]calc.Field{calc.Roster, calc.Dispatcher, calc.Discovery} {
		if c.Unknown[part] {
			a.fields[calculatorKey(field)] = ""
			a.fields[originKey] = origin + " Its unknown parts are left blank for you to measure."
		}
	}
	return !c.AtLeast()
}

func (a *App) calculator(shown bool) g.Node {
	if !shown {
		return nil
	}
	var fields g.Group
	for i, hint := range calculatorHints {
		key := calculatorKey(calc.Field(i))
		fields = append(fields, textField(key, calc.Field(i).String(), a.fields[key], a.faults[key], hint, "numeric", h.Data("empties", "comparison")))
	}
	var result, waiting g.Node
	if in, r, err := a.calculation(); err == nil && a.fields[comparedKey] != "" {
		result = comparison(in, r)
	} else {
		waiting = para("lead", "Compare one model call: every definition loaded (eager), against a router that loads a few on demand (routed). Enter counts that you have measured.")
	}
	return div("top calculator",
		h.Form(h.ID("calculator-form"), act("calculator", "compare"), h.AutoComplete("off"), g.Attr("novalidate"), div("stack", fields),
			div("row", h.Button(h.Type("submit"), h.Class("primary"), g.Text("Compare")), button("", "Load fictional example", "calculator", "example"),
				button("", "Clear all", "calculator", "clear"), g.If(a.sheet.Total > 0, button("", "Fill from loaded tools", "calculator", "measured")))),
		div("",
			g.If(a.fields[originKey] != "", para("notice", a.fields[originKey], h.ID("origin"), h.TabIndex("-1"))),
			g.If(a.faults[comparedKey] != "", alert(g.Map(strings.Split(a.faults[comparedKey], "\n"), func(s string) g.Node { return para("", phrase.Sentence(s)) }))),
			h.Div(h.ID("comparison"), result), waiting,
			listing(h.Class("formula"), g.Text("eager  = servers × tools per server × average\nrouted = servers × roster + dispatcher + discovery + selected × average")),
			note("This leaves out messages, tool results, output, extra calls, caching and prices; the Route view models those. Measure both sides on the same model and client, and count no text in two parts.")))
}

func comparison(in calc.Input, r calc.Result) g.Node {
	most, sizes := int(max(r.Eager, r.Routed)), [4]int{int(r.Roster), int(r.Dispatcher), int(r.Discovery), int(r.Selected)}
	var partRows g.Group
	for i, name := range route.PartNames {
		partRows = append(partRows, h.Tr(h.Class("aside"), rowName(swatch("p"+strconv.Itoa(i)), g.Text(name)), count("", sizes[i]), h.Td()))
	}
	tools, fixed, eager := float64(in[calc.Servers]*in[calc.ToolsPerServer]), float64(r.Routed-r.Selected), float64(r.Eager)
	return g.Group{
		para("verdict", answer.Outcome(r)+" ", basis(true)), para("", answer.BreakEven(r)),
		h.Table(h.Class("totals"), h.TBody(
			h.Tr(rowName(g.Text("Eager")), count("", r.Eager), h.Td(bar("", most, segment{"idle", int(r.Eager)}))),
			h.Tr(rowName(g.Text("Routed")), count("", r.Routed), h.Td(bar("", most, parts(sizes)...))), partRows,
			h.Tr(h.Class("sum"), rowName(g.Text("Eager − routed")), count("", r.Difference), cell("", answer.Percent(r)+" of eager")))),
		g.If(r.Eager > 0, g.Group{
			plot{
				label: "Tokens against the number of tools loaded. " + answer.BreakEven(r), across: "tools selected", tick: func(y float64) string { return phrase.Number(int64(y)) },
				lines: []line{{"base", []point{{0, eager}, {tools, eager}}}, {"accent", []point{{0, fixed}, {tools, fixed + eager}}}},
				rings: []point{{float64(in[calc.Selected]), float64(r.Routed)}},
			}.draw(),
			h.P(h.Class("legend note"), h.Span(lineSample("base"), g.Text("Eager")), h.Span(lineSample("accent"), g.Text("Routed")), h.Span(g.Text("○ your call"))),
		}),
		note("The arithmetic is exact; the result is as good as your counts."),
	}
}
