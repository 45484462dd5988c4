package ledger

import (
	"cmp"
	"math"
	"time"

	"tare/internal/client/transcript"
	"tare/internal/model"
)

// Run is a thread's model calls that have steps, in order.
type Run struct {
	*transcript.Thread
	Calls []Call
	// Names has, by the key of each MCP call, the place of its tool's name.
	Names map[transcript.Key]int32
}

// Call is a model call. One that another run counts is only replayed.
type Call struct {
	*transcript.Event
	Counts bool
}

// Sum is tokens as they were sent, on every call that had them, and their price.
type Sum struct{ Tokens, Dollars float64 }

// Add adds another sum.
func (s *Sum) Add(other Sum) {
	s.Tokens += other.Tokens
	s.Dollars += other.Dollars
}

// Tally is the sum of some events, and how many there were.
type Tally struct {
	Sum
	Count int
}

// Account is what one source cost. Sizes has the tokens of each of its results.
type Account struct {
	Sum
	Sizes []int32
}

// Book is the accounts of some runs.
type Book struct {
	Accounts map[Source]*Account
	// Input is that of the calls that were booked. Unpriced has the part of it that went
	// to models without a price, by their ids.
	Input    int
	Unpriced map[string]int
	// OutputDollars is the price of writing the output, apart from that of carrying it.
	OutputDollars float64
	Compactions   int
	// Misses is what had to be written to the cache again, at its price above a read.
	// Pauses is the part of that which followed a pause.
	Misses, Pauses Tally
	// Cut has what each of [Caps] would have saved: on MCP tools' results, and on all.
	Cut [len(Caps)]struct{ MCP, All Tally }

	models map[string]model.Model
}

// Point is one call's context, by cause.
type Point struct {
	Causes            [transcript.Causes]float64
	Compacted, Missed bool
	Call              Call
	// Results has the places of the names of the MCP tools whose results are new in it.
	Results []int32
	// Loaded is set if a search has just added definitions.
	Loaded bool
}

// NewBook returns an empty book.
func NewBook() *Book {
	return &Book{Accounts: map[Source]*Account{}, Unpriced: map[string]int{}, models: map[string]model.Model{}}
}

// Enter books a run. It calls each, if that is not nil, for every call of the context.
func (b *Book) Enter(run Run, each func(Point)) {
	resumed, cleared := map[transcript.Key]*context{}, map[transcript.Key]bool{}
	for _, call := range run.Calls {
		resumed[call.Step.After] = nil
		for _, result := range call.Step.Cleared {
			cleared[result] = true
		}
	}
	var c context
	var estimates []lot
	var marks transcript.Marks // of calls that reported nothing, whose additions go to the next
	for _, call := range run.Calls {
		if call.Step.Marks.Has(transcript.Aside) {
			b.charge(call, context{added: []lot{{Source: Source{Cause: transcript.Unlogged}, tokens: sizeOf(call.Event)}}})
			continue
		}
		estimates = appendLots(estimates, call.Step.Added, run.Names, cleared)
		if call.Input == 0 {
			marks |= call.Step.Marks & (transcript.Compacted | transcript.Fresh | transcript.UserTurn)
			continue
		}
		if earlier := resumed[call.Step.After]; earlier != nil {
			c = earlier.clone()
		}
		call.Event = withMarks(call.Event, marks)
		before := c.call
		c.advance(call.Event, estimates)
		estimates, marks = estimates[:0], 0
		if _, isResumed := resumed[call.Key]; isResumed {
			resumed[call.Key] = new(c.clone())
		}
		b.charge(call, c)
		missed := b.noteEvents(call, before)
		if each != nil {
			each(c.point(call, missed))
		}
	}
}

func withMarks(call *transcript.Event, marks transcript.Marks) *transcript.Event {
	if marks == 0 {
		return call
	}
	marked, step := *call, *call.Step
	step.Marks |= marks
	marked.Step = &step
	return &marked
}

func appendLots(lots []lot, pieces []transcript.Piece, names map[transcript.Key]int32, cleared map[transcript.Key]bool) []lot {
	for _, p := range pieces {
		l := lot{Source: Source{Cause: p.Cause, Tool: p.Tool}, tokens: float64(p.Tokens)}
		if name, isNamed := names[p.Call]; isNamed && p.Cause == transcript.MCPResult {
			l.Tool, l.MCP = "", name+1
		}
		if cleared[p.Call] {
			l.result = p.Call
		}
		lots = append(lots, l)
	}
	return lots
}

func (c context) point(call Call, missed bool) Point {
	p := Point{Call: call, Compacted: c.call.Step.Marks.Has(transcript.Compacted), Missed: missed}
	p.Causes[transcript.Start] = c.start
	for _, l := range c.held {
		p.Causes[l.Cause] += l.tokens
	}
	for _, l := range c.added {
		p.Causes[l.Cause] += l.tokens
		p.Loaded = p.Loaded || l.Cause == transcript.Definition
		if l.MCP > 0 {
			p.Results = append(p.Results, l.MCP-1)
		}
	}
	return p
}

// prices returns those of a call's own model and day, for one token. They are zero for a
// model that the table lacks: a relative's would be a guess.
func (b *Book) prices(call *transcript.Event) model.Prices {
	m, isKnown := b.models[call.Step.Model]
	if !isKnown {
		if m, _ = model.Nearest(call.Step.Model); m.Relative != "" {
			m = model.Model{}
		}
		b.models[call.Step.Model] = m
	}
	const million = 1e6
	p := m.PricesOn(time.Unix(int64(call.Time), 0)).For(int(sizeOf(call)))
	return model.Prices{
		Input: p.Input / million, Read: p.Read / million, Output: p.Output / million,
		Write: cmp.Or(p.Write, p.Input) / million, WriteHour: cmp.Or(p.WriteHour, p.Write, p.Input) / million,
	}
}

// unreadPrice is the mean price of a call's tokens that were not read from the cache.
func unreadPrice(call *transcript.Event, p model.Prices) float64 {
	hour, short := float64(call.Step.WriteHour), float64(call.Step.Write)
	plain := max(0, float64(call.Input-call.CacheRead)-hour-short)
	return (hour*p.WriteHour + short*p.Write + plain*p.Input) / max(1, hour+short+plain)
}

// charge adds a call's context to the accounts. The cache covers it from its start on.
func (b *Book) charge(call Call, c context) {
	if !call.Counts {
		return
	}
	p := b.prices(call.Event)
	b.Input += int(call.Input)
	if p.Input == 0 {
		b.Unpriced[call.Step.Model] += int(call.Input)
	}
	b.OutputDollars += p.Output * math.Max(float64(call.Output), float64(call.Step.Said)+float64(call.Step.Thought))

	passes := float64(call.Input) / max(1, sizeOf(call.Event))
	read, unread := float64(call.CacheRead)/max(passes, 1), unreadPrice(call.Event, p)
	for _, stretch := range [][]lot{{{tokens: c.start}}, c.held, c.added} {
		size := sum(stretch)
		cached := min(read, size)
		read -= cached
		price := (cached*p.Read + (size-cached)*unread) / max(size, math.SmallestNonzeroFloat32)
		for i := range stretch {
			b.chargeLot(&stretch[i], passes, price)
		}
	}
	for i := range c.added {
		b.noteResult(&c.added[i])
	}
}

func (b *Book) chargeLot(l *lot, passes, price float64) {
	if l.account == nil {
		if b.Accounts[l.Source] == nil {
			b.Accounts[l.Source] = &Account{}
		}
		l.account = b.Accounts[l.Source]
	}
	sent := func(tokens float64) Sum { return Sum{Tokens: tokens * passes, Dollars: tokens * passes * price} }
	l.account.Add(sent(l.tokens))
	for i, over := range l.over {
		if over == 0 {
			continue
		}
		b.Cut[i].All.Add(sent(over))
		if l.Cause == transcript.MCPResult {
			b.Cut[i].MCP.Add(sent(over))
		}
	}
}

func (b *Book) noteResult(l *lot) {
	if !l.isResult() {
		return
	}
	l.account.Sizes = append(l.account.Sizes, int32(l.tokens))
	for i, over := range l.over {
		if over > 0 {
			b.Cut[i].All.Count++
		}
		if over > 0 && l.Cause == transcript.MCPResult {
			b.Cut[i].MCP.Count++
		}
	}
}

// noteEvents counts a compaction or a cache miss, and reports whether the call is a miss.
func (b *Book) noteEvents(call Call, before *transcript.Event) (missed bool) {
	switch {
	case call.Step.Marks.Has(transcript.Compacted) && call.Counts:
		b.Compactions++
		return false
	case before == nil, call.Step.Marks.Has(transcript.Compacted | transcript.Fresh), call.Step.Context > 0, before.Step.Context > 0:
		return false
	}
	cached, lasts := before.Input, 30*time.Minute // where writes are not reported
	if written := before.Step.Write + before.Step.WriteHour; written > 0 {
		cached, lasts = before.CacheRead+written, 5*time.Minute
	} else if before.CacheRead == 0 && call.CacheRead == 0 { // nothing shows that there is a cache
		return false
	}
	if before.Step.WriteHour > 0 {
		lasts = time.Hour
	}
	lost := float64(min(cached, call.Input) - call.CacheRead)
	missed = lost > max(4096, 0.05*float64(before.Input))
	if missed && call.Counts {
		p := b.prices(call.Event)
		cost := Sum{Tokens: lost, Dollars: lost * max(0, unreadPrice(call.Event, p)-p.Read)}
		b.Misses.Add(cost)
		b.Misses.Count++
		if before.Time != 0 && float64(call.Time)-float64(before.Time) > lasts.Seconds() {
			b.Pauses.Add(cost)
			b.Pauses.Count++
		}
	}
	return missed
}
