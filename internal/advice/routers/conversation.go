package routers

import (
	"math"

	"tare/internal/model"
)

// Conversation is a model of one: each turn is a user's message, a tool call,
// its result and an answer.
type Conversation struct {
	Turns int
	// NewToolEvery makes turns 1, 1+n, 1+2n … need a tool that is not loaded,
	// for as long as there is one.
	NewToolEvery                          int
	System, Message, Call, Result, Answer int
	Caching                               bool
	// CacheMissPercent is the share of calls that find the cache gone.
	CacheMissPercent int
	// Logs, if not nil, give the cost in its place. The window is still judged on the model.
	Logs *Logs

	// Prices are used when Priced is set; otherwise the cost is the tokens
	// that must be processed.
	Prices model.Prices
	Priced bool
	// Window is 0 for none.
	Window int
}

// Call is one call to the model.
type Call struct {
	Turn int
	// Step is "skill", "search", "tool" or "answer"; after a miss it is "search again",
	// or "no tool" for a reranker's lost turn.
	Step                       string
	Input, Read, Write, Output int
	// Share is the share of conversations that make the call: 1, or less for
	// one that follows a miss, or that misses may have made needless.
	Share float64
	// Cost is the call's price times Share, in millionths of a dollar or in
	// tokens to process.
	Cost float64
}

// Outcome is what a conversation comes to, on average, at one miss rate.
type Outcome struct {
	// Cost is in the unit of a Call's.
	Cost float64
	// Peak is the most tokens in the window at once.
	Peak      int
	Overflows bool
	// Each has the cost of each logged conversation, of which Cost is then the mean.
	Each []float64
}

// play works the model out call by call, and gives each call to record, unless that is nil.
func (c Conversation) play(choice Choice, missRate float64, record func(Call)) Outcome {
	r := runner{Conversation: c, choice: choice, record: record}
	r.context = c.System + choice.EveryCall()
	retries := retriesAt(missRate)
	for r.turn = 1; r.turn <= c.Turns; r.turn++ {
		if choice.Reranks {
			for _, share := range retries {
				r.loseTurn(share)
			}
			r.cached = 0
		}
		r.context += c.Message
		if (r.turn-1)%max(c.NewToolEvery, 1) == 0 {
			r.findTool(retries)
		}
		r.call("tool", c.Call, 1)
		r.context += c.Result
		r.call("answer", c.Answer, 1)
	}
	r.Overflows = c.Window > 0 && r.Peak > c.Window
	return r.Outcome
}

// negligible is a share that only rounding leaves.
const negligible = 1e-9

// retriesAt returns the further tries that finding a tool takes on average,
// rate / (1 − rate), as whole tries and then a share of one.
func retriesAt(missRate float64) []float64 {
	var shares []float64
	for left := missRate / (1 - missRate); left > negligible; left-- {
		shares = append(shares, min(left, 1))
	}
	return shares
}

// atFront reports whether the selected tools stand once at the front of the
// prompt, and do not pile up in the conversation.
func (c Choice) atFront() bool { return c.loadsAll || c.Reranks || c.picks }

// runner is the state of a conversation between two calls.
type runner struct {
	Conversation
	Outcome
	choice Choice
	record func(Call)

	turn    int
	context int // the next call's input
	cached  int // how much of it the cache holds
	// searches counts those that have been made, with their shares.
	searches float64
}

// shareOf returns a share of some tokens, rounded.
func shareOf(tokens int, share float64) int { return int(math.Round(float64(tokens) * share)) }

// sometimes plays something that happens in a share of conversations. The
// context and the cache move by that share of what it does to them.
func (r *runner) sometimes(share float64, happen func()) {
	context, cached := r.context, r.cached
	happen()
	r.context = context + shareOf(r.context-context, share)
	r.cached = cached + shareOf(r.cached-cached, share)
}

// loseTurn is a reranker's miss: the model answers a message without the tool,
// and the user has to ask again.
func (r *runner) loseTurn(share float64) {
	r.sometimes(share, func() {
		r.cached = 0
		r.context += r.Message
		r.call("no tool", r.Answer, share)
	})
}

// findTool searches, and searches again after each miss.
func (r *runner) findTool(retries []float64) {
	if r.searches == 0 && r.choice.Once > 0 {
		r.call("skill", r.choice.Output, 1)
		r.context += r.choice.Once
	}
	r.search("search", 1)
	if r.choice.atFront() {
		return
	}
	for _, share := range retries {
		r.search("search again", share)
	}
}

// mostSearches returns how many it takes to load every tool, which may be infinite.
func (c *Choice) mostSearches() float64 {
	if c.Pool.Tools == 0 || c.atFront() || c.resends {
		return math.Inf(1)
	}
	byTools := float64(c.Pool.Tools) / float64(c.K)
	byTokens := float64(c.Pool.Tokens) / float64(max(c.Parts[Selected], 1))
	return math.Ceil(min(byTools, byTokens))
}

// loadedAfter returns the tokens that some searches return in all. A share of one
// returns that share of what the whole one would.
func (c *Choice) loadedAfter(searches float64) float64 {
	after := func(whole float64) float64 {
		tokens := whole * float64(c.Parts[Selected])
		if c.Pool.Tools > 0 && !c.resends {
			return min(tokens, float64(c.Pool.Tokens))
		}
		return tokens
	}
	whole, share := math.Modf(searches)
	return after(whole) + share*(after(whole+1)-after(whole))
}

// search makes a router's extra calls and loads what they return, in as much of
// a share of conversations as has something left to load.
func (r *runner) search(step string, share float64) {
	choice := &r.choice
	share = min(share, choice.mostSearches()-r.searches)
	if share < negligible {
		return
	}
	found := (choice.loadedAfter(r.searches+share) - choice.loadedAfter(r.searches)) / share
	r.searches += share
	r.sometimes(share, func() {
		wrapping := choice.Parts[Discovery]
		for i := range choice.Calls {
			output := (choice.Output + i) / choice.Calls
			r.call(step, output, share)
			wrapping -= output
		}
		r.context += wrapping
		if choice.atFront() {
			return
		}
		r.context += int(math.Round(found))
		if choice.Activates {
			r.cached = 0
		}
	})
}

// call prices one call, whose output then joins the context.
func (r *runner) call(step string, output int, share float64) {
	call := Call{Turn: r.turn, Step: step, Input: r.context, Output: output, Share: share}
	if r.Caching && r.context >= r.Prices.CacheMinimum {
		call.Read = min(r.cached, r.context) * (100 - r.CacheMissPercent) / 100
		call.Write = r.context - call.Read
		r.cached = r.context
	}
	call.Cost = share * r.price(call)
	r.context += output
	r.Cost += call.Cost
	r.Peak = max(r.Peak, r.context)
	if r.record != nil {
		r.record(call)
	}
}

func (c Conversation) price(call Call) float64 {
	if !c.Priced {
		return float64(call.Input - call.Read + call.Output)
	}
	p := c.Prices.For(call.Input)
	plain := call.Input - call.Read - call.Write
	input := float64(call.Read)*p.Read + float64(call.Write)*p.Write + float64(plain)*p.Input
	return input + float64(call.Output)*p.Output
}
