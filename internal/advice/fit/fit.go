// Package fit chooses which tools to keep within a budget of tokens, by what
// the user needs and not by what the tools weigh.
package fit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tare/internal/advice/check"
	"tare/internal/advice/fit/need"
	"tare/internal/base/phrase"
	"tare/internal/base/stdx"
	"tare/internal/client"
	"tare/internal/intake/catalog"
	"tare/internal/measure"
	"tare/internal/retrieval/keywords"
	"tare/internal/usage"
)

// Request is what to fit to. A row is a place in the sheet's Rows.
type Request struct {
	// Budget bounds the sheet's Total, overhead included.
	Budget int
	// Pins are the rows that must stay.
	Pins []int
	// Usage may be nil.
	Usage *usage.Logs
	// Lines each describe some of the user's work. Blank ones are passed over.
	Lines []string
	// Servers and Ticks correct what the lines choose. Ticks goes by [NameOf], and a
	// row that is struck out goes even if it is pinned.
	Servers Marks[Level]
	Ticks   Marks[Tick]
	// SwitchedOff marks the rows that stay off unless they are pinned or ticked. It may be nil.
	SwitchedOff []bool
	// NoDestructive leaves out the tools that declare themselves destructive,
	// unless they are pinned or ticked.
	NoDestructive bool

	// Index and Ranker are those of the sheet's servers, with every tool on.
	Index  *need.Index
	Ranker Ranker
}

// Ranker ranks rows for a line; a *rankers.Ranker is one.
type Ranker interface {
	// Matches returns the rows that match, best first.
	Matches(line string) []keywords.Hit
	// Closeness returns how close a model finds each row, or nil without a model.
	Closeness(line string) []float64
}

// The errors for a request by which every tool would be switched off.
var (
	ErrNothingToGoOn = errors.New("there is nothing to choose by; describe your work, choose servers, name tools to keep, or add logs")
	ErrNoMatch       = errors.New("no tool was called in the logs or matches your work; " +
		"describe it in other words, choose servers, or name tools to keep")
	ErrBlocked     = errors.New("your config blocks the tools that you need, and a fit lifts no block; choose others")
	ErrSwitchedOff = errors.New("you switched off the tools that you need; include those that are off, or name tools to keep")
	ErrNothingFits = errors.New("none of the tools that you need can stay; raise the budget, or name tools to keep")
)

// PinsError reports pinned tools that are too much by themselves.
type PinsError struct {
	// Tokens is what they need, overhead included.
	Tokens, Budget int
	// limit is set if it is their number that is too much.
	limit string
}

func (e *PinsError) Error() string {
	if e.limit != "" {
		return "the tools to keep are too many: " + e.limit + "; keep fewer"
	}
	return fmt.Sprintf("the tools to keep do not fit: they need %s, and the budget is %s; raise it, or keep fewer",
		phrase.Count(e.Tokens, "token"), phrase.Number(e.Budget))
}

// Choose keeps the pinned and ticked tools, then those that were used, the most often
// first, then what the lines and the chosen servers call for. A tool that does not fit is
// passed over for the next, and budget that is left over stays unspent. It changes nothing.
//
// The plan comes with an error too, for its servers and the tools on offer.
func Choose(sheet *measure.Sheet, request Request) (*Plan, error) {
	lines := stdx.DistinctTrimmed(strings.Split(strings.Join(request.Lines, "\n"), "\n"))
	c := newChooser(sheet, request)
	c.wants = findWants(sheet, request, lines, func(row int) bool { return !sheet.Rows[row].Blocked && !c.isSwitchedOff(row) })
	c.startWithPins()
	err := c.pinsError()
	if err == nil {
		c.fill()
		c.keepUnsent()
		err = c.whyNothing()
	}
	c.group()
	return c.Plan, err
}

// chooser fills a Plan in.
type chooser struct {
	*Plan
	sheet    *measure.Sheet
	request  Request
	wants    *wants
	overhead int
	// Of each row:
	calls, namesakeCalls []int
	ticks                []Tick
	// room is the budget, less any margin for an overhead that is not constant.
	room int
	// mostTools is 0 without a limit, and sent counts the kept tools that the model gets.
	mostTools, sent int
	toolLimit       string
	// judged marks the rows that are in Kept or Missed.
	judged []bool
}

func newChooser(sheet *measure.Sheet, request Request) *chooser {
	c := &chooser{
		sheet:         sheet,
		request:       request,
		overhead:      sheet.Full - sheet.All.Tokens,
		calls:         request.Usage.Calls(sheet),
		namesakeCalls: request.Usage.NamesakeCalls(sheet),
	}
	tickOf := request.Ticks.lookup()
	for _, row := range sheet.Rows {
		c.ticks = append(c.ticks, tickOf(NameOf(sheet, row)))
	}
	if sheet.Loading() != client.PicksBest { // such a client keeps within its limit by itself
		c.mostTools, c.toolLimit = check.MostTools(sheet)
	}
	if c.mostTools > 0 && sheet.Client.ID != "" {
		const ownTools = 25 // assumed: the number differs by client and release
		c.mostTools -= ownTools
		c.toolLimit += ", and " + phrase.Number(ownTools) + " places are left for its own tools"
	}
	return c
}

// startWithPins begins a plan anew.
func (c *chooser) startWithPins() {
	rows := len(c.sheet.Rows)
	c.Plan = &Plan{Budget: c.request.Budget, On: make([]bool, rows), sheet: c.sheet, toolLimit: c.toolLimit}
	c.judged, c.sent = make([]bool, rows), 0
	for _, row := range c.request.Pins {
		switch pin := (Choice{Row: row, Reason: Pinned}); {
		case c.judged[row]:
		case c.sheet.Rows[row].Blocked:
			c.miss(pin, Blocked)
		case c.ticks[row] == StruckOut:
			c.miss(pin, Struck)
		default:
			c.keep(pin)
		}
	}
}

func (c *chooser) pinsError() error {
	pinned := c.trueTotal()
	switch {
	case pinned > max(c.Budget, 0):
		return &PinsError{Tokens: pinned, Budget: c.Budget}
	case c.mostTools > 0 && c.sent > c.mostTools:
		return &PinsError{Tokens: pinned, Budget: c.Budget, limit: c.toolLimit}
	}
	return nil
}

// trueTotal measures the plan as a whole.
func (c *chooser) trueTotal() int { return c.sheet.TotalWith(func(row int) bool { return c.On[row] }) }

// fill adds to the pins, which must fit. Choosing takes the overhead as constant, which a
// model's own template need not keep to. So a plan that proves too large is made again
// with less room, and the margin at least doubles, which keeps the tries few.
func (c *chooser) fill() {
	c.room = c.Budget
	for margin := 0; ; {
		c.keepTicked()
		c.keepUsed()
		c.keepWanted()
		c.keepTaskMatches()
		total := c.trueTotal()
		if total <= max(c.Budget, 0) {
			c.Total = total
			return
		}
		margin = max(total-c.Budget, 2*margin)
		c.room = min(c.room, c.Total) - margin
		c.startWithPins()
	}
}

// totalWith returns the total with one more row. The first that is sent brings the overhead.
func (c *chooser) totalWith(row int) int {
	tokens := c.sheet.Rows[row].Tokens
	if c.Total == 0 && tokens > 0 {
		return c.overhead + tokens
	}
	return c.Total + tokens
}

func (c *chooser) isSwitchedOff(row int) bool {
	return c.request.SwitchedOff != nil && c.request.SwitchedOff[row] && c.ticks[row] != TickedOn
}

// obstacle returns what keeps a row out.
func (c *chooser) obstacle(row int) Obstacle {
	switch r := c.sheet.Rows[row]; {
	case r.Blocked:
		return Blocked
	case c.ticks[row] == StruckOut:
		return Struck
	case c.isSwitchedOff(row):
		return SwitchedOff
	case c.request.NoDestructive && r.Tool.Effect == catalog.Destructive && c.ticks[row] != TickedOn:
		return Destructive
	case c.totalWith(row) > c.room:
		return NoRoom
	case c.mostTools > 0 && c.sent >= c.mostTools && r.Tokens > 0:
		return TooMany
	}
	return NoObstacle
}

// offer keeps a row if it can stay, and notes why otherwise. Only its first offer counts.
func (c *chooser) offer(choice Choice) {
	if c.judged[choice.Row] {
		return
	}
	if obstacle := c.obstacle(choice.Row); obstacle != NoObstacle {
		c.miss(choice, obstacle)
		return
	}
	c.keep(choice)
}

func (c *chooser) keep(choice Choice) {
	c.Total = c.totalWith(choice.Row)
	c.On[choice.Row], c.judged[choice.Row] = true, true
	if c.sheet.Rows[choice.Row].Tokens > 0 {
		c.sent++
	}
	c.Kept = append(c.Kept, choice)
}

func (c *chooser) miss(choice Choice, obstacle Obstacle) {
	choice.Obstacle, c.judged[choice.Row] = obstacle, true
	c.Missed = append(c.Missed, choice)
}

func (c *chooser) keepTicked() {
	for row, tick := range c.ticks {
		if tick == TickedOn {
			c.offer(Choice{Row: row, Reason: Ticked})
		}
	}
}

func (c *chooser) keepUsed() {
	var used []Choice
	for row := range c.sheet.Rows {
		// A call under another server's name gets the benefit of the doubt.
		if calls := cmp.Or(c.calls[row], c.namesakeCalls[row]); calls > 0 {
			used = append(used, Choice{Row: row, Reason: Used, calls: calls, byNamesake: c.calls[row] == 0})
		}
	}
	slices.SortStableFunc(used, func(a, b Choice) int {
		return cmp.Or(b.calls-a.calls, c.sheet.Rows[a.Row].Tokens-c.sheet.Rows[b.Row].Tokens)
	})
	for _, choice := range used {
		c.offer(choice)
	}
}

func (c *chooser) keepWanted() {
	supplied := make([]bool, len(c.sheet.Rows))
	for _, w := range slices.Concat(c.wants.list, c.wants.passedOver) {
		c.offer(w.Choice)
		if w.isCore {
			c.keepSuppliers(w.Choice, supplied)
		}
	}
}

// keepSuppliers offers the tools without which a kept one is of little use, and theirs.
func (c *chooser) keepSuppliers(of Choice, supplied []bool) {
	if !c.On[of.Row] || supplied[of.Row] {
		return
	}
	supplied[of.Row] = true
	for _, row := range c.request.Index.Suppliers(of.Row) {
		if c.sheet.Rows[row].Tokens > 0 && c.wants.allows(row) {
			supplier := Choice{Row: row, Reason: Supplies, Line: of.Line, word: c.sheet.Rows[of.Row].Tool.Name}
			c.offer(supplier)
			c.keepSuppliers(supplier, supplied)
		}
	}
}

// keepTaskMatches gives the lines that are whole tasks their matches in turn, until
// none has one left that fits. Such a line has too many steps for a few servers.
func (c *chooser) keepTaskMatches() {
	tasks := stdx.Filter(c.wants.lines, func(line askedLine) bool { return line.IsTask() })
	for kept := -1; kept < len(c.Kept); {
		kept = len(c.Kept)
		for i, task := range tasks {
			next := slices.IndexFunc(task.hits, func(hit keywords.Hit) bool {
				return !c.judged[hit.Row] && c.sheet.Rows[hit.Row].Tokens > 0 && c.obstacle(hit.Row) == NoObstacle &&
					c.wants.allows(hit.Row) && c.request.Index.Permits(task.Line, hit.Row)
			})
			tasks[i].hits = nil
			if next >= 0 {
				c.keep(Choice{Row: task.hits[next].Row, Reason: Matches, Line: task.Text})
				tasks[i].hits = task.hits[next+1:]
			}
		}
	}
}

// keepUnsent leaves on the tools that the client hides from the model. They cost nothing,
// and an app may need them.
func (c *chooser) keepUnsent() {
	stranded := c.sheet.Stranded(func(row int) bool { return c.On[row] })
	for i, row := range c.sheet.Rows {
		if row.On && row.Tokens == 0 && !c.On[i] && !stranded[i] && c.obstacle(i) == NoObstacle {
			c.On[i] = true
			c.unsent++
		}
	}
}

// whyNothing returns why no tool stays, or nil if any does.
func (c *chooser) whyNothing() error {
	missedBy := func(obstacle Obstacle) bool {
		return slices.ContainsFunc(c.Missed, func(choice Choice) bool { return choice.Obstacle == obstacle })
	}
	switch {
	case len(c.Kept) > 0:
		return nil
	case missedBy(NoRoom):
		return ErrNothingFits
	case missedBy(Blocked):
		return ErrBlocked
	case missedBy(SwitchedOff):
		return ErrSwitchedOff
	case len(c.Missed) > 0:
		return ErrNothingFits
	case c.wants.lines == nil && c.request.Usage.Empty():
		return ErrNothingToGoOn
	}
	return ErrNoMatch
}
