// Package ledger books every input token that a provider reported to its cause. It
// follows a thread's context call by call: what the log shows being added gives the
// proportions, and the reported growth gives the amount.
//
// The start is the first call's whole input. Growth of over 1.5 times the estimate is
// unexplained, unless a web search or a loaded definition accounts for it. Cleared
// results leave, and so does thinking at the user's next message if the growth shows
// it; any other fall comes off all but the start, in proportion. A compaction counts
// only where the log marks one: the start stays, and the rest is the summary. After a
// rewind the context goes on from the earlier call, and the abandoned calls stay counted.
package ledger

import (
	"slices"

	"tare/internal/client/transcript"
)

// Caps are the sizes of a result, in tokens, at which a cut is priced.
var Caps = [...]int{10_000, 2_000}

// Source is where some tokens came from. A result has its tool.
type Source struct {
	Cause transcript.Cause
	// Tool names a built-in tool. MCP is the place of an MCP tool's name, counted from 1.
	Tool string
	MCP  int32
}

func (s Source) isResult() bool {
	return s.Cause == transcript.BuiltInResult || s.Cause == transcript.MCPResult
}

// lot is some tokens in a context.
type lot struct {
	Source
	tokens float64
	// over is the part of them that each cap would have cut.
	over [len(Caps)]float64
	// result is set for one that may be cleared, and so is kept apart.
	result transcript.Key
	// account is that of its source, once it has been charged.
	account *Account
}

func (l *lot) scale(factor float64) {
	l.tokens *= factor
	for i := range l.over {
		l.over[i] *= factor
	}
}

func sum(lots []lot) float64 {
	total := 0.0
	for i := range lots {
		total += lots[i].tokens
	}
	return total
}

// shrink takes up to some tokens from lots, in proportion, and returns what is left to take.
func shrink(lots []lot, tokens float64) float64 {
	total := sum(lots)
	if total <= 0 {
		return tokens
	}
	for i := range lots {
		lots[i].scale(max(0, total-tokens) / total)
	}
	return max(0, tokens-total)
}

// context is what one model call was sent, in the order of the prompt. Its parts add
// up to the call's input.
type context struct {
	// call is nil before the first.
	call  *transcript.Event
	start float64
	// held has one lot for each source, and added those that came with this call.
	held, added []lot
}

func (c context) clone() context {
	c.held, c.added = slices.Clone(c.held), slices.Clone(c.added)
	return c
}

// sizeOf is the size of a call's context.
func sizeOf(call *transcript.Event) float64 {
	if call.Step.Context > 0 {
		return float64(min(call.Step.Context, call.Input))
	}
	return float64(call.Input)
}

// hold joins the added lots to those of their sources, so that the work for a call
// does not grow with the conversation.
func (c *context) hold() {
	const mostSources = 500
	for _, l := range c.added {
		if len(c.held) >= mostSources {
			l = lot{Source: Source{Cause: l.Cause}, tokens: l.tokens, over: l.over}
		}
		at := slices.IndexFunc(c.held, func(h lot) bool { return h.Source == l.Source && h.result == l.result })
		if at < 0 {
			c.held = append(c.held, l)
			continue
		}
		c.held[at].tokens += l.tokens
		for i := range l.over {
			c.held[at].over[i] += l.over[i]
		}
	}
	c.added = c.added[:0]
}

// drop takes held lots out, and returns their tokens.
func (c *context) drop(goes func(lot) bool) float64 {
	before := sum(c.held)
	c.held = slices.DeleteFunc(c.held, goes)
	return before - sum(c.held)
}

// advance makes this the context of the next call, for which the log shows some estimates.
func (c *context) advance(call *transcript.Event, estimates []lot) {
	c.hold()
	switch size := sizeOf(call); {
	case c.call == nil || call.Step.Marks.Has(transcript.Fresh):
		c.start, c.held = size, nil
	case call.Step.Marks.Has(transcript.Compacted):
		shrink(estimates, max(0, sum(estimates)-size))
		room := max(0, size-sum(estimates))
		c.start, c.held = min(c.start, room), nil
		c.added = append(append(c.added, lot{Source: Source{Cause: transcript.Summary}, tokens: room - c.start}), estimates...)
	default:
		c.grow(call, estimates)
	}
	c.call = call
	for i := range c.added {
		for j, most := range Caps {
			if c.added[i].isResult() {
				c.added[i].over[j] = max(0, c.added[i].tokens-float64(most))
			}
		}
	}
}

func isThinking(l lot) bool { return l.Cause == transcript.Thinking }

// webSearch stands for a search that the provider ran.
var webSearch = Source{Cause: transcript.BuiltInResult, Tool: "web_search"}

// grow takes out what left, and then books the growth.
func (c *context) grow(call *transcript.Event, estimates []lot) {
	last := c.call.Step
	output := []lot{
		{Source: Source{Cause: transcript.Thinking}, tokens: float64(last.Thought)},
		{Source: Source{Cause: transcript.Output}, tokens: float64(last.Said)},
	}
	growth := sizeOf(call) - sizeOf(c.call)
	if cleared := call.Step.Cleared; cleared != nil {
		growth += c.drop(func(l lot) bool { return l.result != 0 && slices.Contains(cleared, l.result) })
	}
	if call.Step.Marks.Has(transcript.UserTurn) {
		thinking := output[0].tokens + c.heldOf(Source{Cause: transcript.Thinking})
		if growth < sum(output)+sum(estimates)-thinking/2 {
			growth += c.drop(isThinking)
			output = output[1:]
		}
	}
	if at := slices.IndexFunc(c.held, func(l lot) bool { return l.Source == webSearch }); at >= 0 && last.Marks.Has(transcript.Searched) {
		shortfall := max(0, sum(output)+sum(estimates)-growth)
		growth += shortfall - shrink(c.held[at:at+1], shortfall)
	}

	c.added = append(append(c.added, output...), estimates...)
	guessed := c.added
	if last.Marks.Has(transcript.OutputIsReported) && growth >= sum(output) {
		guessed, growth = c.added[len(output):], growth-sum(output)
	}
	c.settle(call, guessed, growth)
}

func (c *context) heldOf(source Source) float64 {
	if at := slices.IndexFunc(c.held, func(l lot) bool { return l.Source == source }); at >= 0 {
		return c.held[at].tokens
	}
	return 0
}

// settle makes the guessed lots, which are among the added ones, account for some growth.
func (c *context) settle(call *transcript.Event, guessed []lot, growth float64) {
	const leeway = 50
	estimate := sum(guessed)
	surplus := func(source Source) { c.added = append(c.added, lot{Source: source, tokens: growth - estimate}) }
	unread := float64(c.call.Input - call.CacheRead)
	cacheBroke := unread > max(2048, 0.02*float64(c.call.Input))
	switch {
	case growth > estimate && call.Step.Marks.Has(transcript.Searched):
		surplus(webSearch)
	case growth > estimate && slices.ContainsFunc(guessed, func(l lot) bool { return l.Cause == transcript.Definition }):
		surplus(Source{Cause: transcript.Definition})
	case growth > 1.5*estimate+leeway, estimate == 0 && growth >= 0:
		surplus(Source{Cause: transcript.Unlogged})
	case growth < 0, growth < estimate/2-leeway && cacheBroke: // the client removed something without a word
		c.start = max(0, c.start-shrink(c.added, shrink(c.held, estimate-growth)))
	default:
		for i := range guessed {
			guessed[i].scale(growth / estimate)
		}
	}
}
