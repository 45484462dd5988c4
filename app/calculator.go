package app

import (
	"errors"
	"slices"
	"strconv"

	"tare/app/action"
	"tare/app/ui"
	"tare/app/view"
	"tare/calc"
	"tare/internal/advice/routers"
	"tare/internal/advice/routing"
	"tare/internal/advice/trim"
	"tare/internal/workspace"
)

func (a *App) enter(act Action) {
	c, field := &a.state.Calculator, act.id()
	if field < 0 || field >= len(c.Texts) {
		return
	}
	if c.Origins[field] == view.Measured {
		c.Note = ""
	}
	c.Texts[field], c.Origins[field] = act.Value, view.Typed
	c.Flagged[field], c.Compared = false, false
}

func (a *App) compare(Action) {
	c := &a.state.Calculator
	c.Compared = true
	for field, fault := range c.Faults() {
		c.Flagged[field] = fault != ""
	}
	if first := slices.Index(c.Flagged[:], true); first >= 0 {
		a.reply.Focus = ui.Control{Name: action.Enter, Arg: strconv.Itoa(first)}.ID()
	}
	if _, result, err := c.Result(); err == nil {
		a.say(routing.Outcome(result))
	}
}

func (a *App) clearAll(Action) { a.state.Calculator = view.Calculator{} }

// fill sets the first fields.
func (a *App) fill(origin view.Origin, note string, values ...int64) {
	c := &a.state.Calculator
	for field, n := range values {
		c.Texts[field], c.Origins[field] = strconv.FormatInt(n, 10), origin
		c.Flagged[field] = false
	}
	c.Note, c.Compared = note, false
}

func (a *App) fillExample(act Action) {
	a.fill(view.Fictional, "", 10, 20, 200, 30, 500, 800, 4)
	a.compare(act)
}

func (a *App) fillMeasured(Action) {
	in, note := routing.Averages(a.cost().Sheet)
	a.fill(view.Measured, note, in[:calc.Roster]...)
}

func (a *App) fillRouter(act Action) {
	p := a.page()
	row, found := p.RoutingNow().Row(act.Arg)
	if !found || row.Unpriced {
		return
	}
	choice := row.Choice
	in, note := routing.Carry(choice, p.Sheet)
	a.fill(view.Measured, note, in[:]...)
	a.show(view.CalculatorTab, "origin")
	if !choice.AtLeast() {
		a.compare(act)
		return
	}
	fields := map[int]calc.Field{routers.Roster: calc.Roster, routers.Dispatcher: calc.Dispatcher, routers.Discovery: calc.Discovery}
	for part, field := range fields {
		if choice.Unknown[part] {
			a.state.Calculator.Texts[field], a.state.Calculator.Origins[field] = "", view.Typed
		}
	}
}

// fillSome sets the fields that were measured, and empties those that were fictional.
func (a *App) fillSome(note string, values map[calc.Field]int) {
	c := &a.state.Calculator
	for field, origin := range c.Origins {
		if origin == view.Fictional {
			c.Texts[field], c.Origins[field] = "", view.Typed
		}
	}
	for field, n := range values {
		c.Texts[field], c.Origins[field], c.Flagged[field] = strconv.Itoa(n), view.Measured, false
	}
	c.Note, c.Compared = note, false
	a.show(view.CalculatorTab, "origin")
}

func (a *App) fillScanned(Action) {
	if scanned := routers.Scan(a.cost().Sheet); scanned.Names != nil {
		a.fillSome(routing.FromScanned(scanned))
	}
}

// fillFromSearch takes the counts of one search from its result.
func (a *App) fillFromSearch(source *workspace.Source) error {
	setup, text := a.cost().Sheet.Setup, source.Text
	_, encoding := setup.Plain()
	if result, err := trim.Weigh(text, encoding); err == nil && result.IsResponse {
		text = result.SentBy(setup).Text
	}
	search := routers.WeighSearch(setup, text)
	if search.Tools == 0 {
		return errors.New("it has no whole tool definition; paste what the router's search, or its look-up of one tool, returned")
	}
	c := a.state.Calculator
	average, _ := strconv.Atoi(c.Texts[calc.Average])
	if c.Origins[calc.Average] == view.Fictional {
		average = 0
	}
	a.fillSome(routing.FromSearch(search, average))
	return nil
}
