package route

import (
	"math"

	"tare/internal/model"
)

// Conversation is a model of one: each turn is a user's message, a tool call,
// its result and an answer. Nothing expires from the cache.
type Conversation struct {
	Turns int
	// NewToolEvery makes turns 1, 1+n, 1+2n … need a tool that is not loaded,
	// for as long as there is one.
	NewToolEvery                          int
	System, Message, Call, Result, Answer int
	Caching                               bool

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
	// Step is "search", "tool" or "answer"; after a miss it is "search again",
	// or "no tool" for a reranker's lost turn.
	Step                       string
	Input, Read, Write, Output int
	// Share is the share of conversations that make the call: 1, or less for
	// one that follows a miss.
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
}

// play works a conversation out call by call, and gives each call to record.
func (c Conversation) play(choice Choice, missRate float64, record func(Call)) Outcome {
	r := runner{Conversation: c, choice: choice, record: record}
	r.context = c.System + choice.Parts[Roster] + choice.Parts[Dispatcher]
	if choice.atFront() {
		r.context += choice.Parts[Selected]
	}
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

// retriesAt returns the further tries that finding a tool takes on average,
// rate / (1 − rate), as whole tries and then a share of one.
func retriesAt(missRate float64) []float64 {
	const negligible = 1e-9
	var shares []float64
	for left := missRate / (1 - missRate); left > negligible; left-- {
		shares = append(shares, min(left, 1))
	}
	return shares
}

// atFront reports whether the selected tools stand once at the front of the
// prompt, and do not pile up in the conversation.
func (c Choice) atFront() bool { return c.ID == Eager || c.Reranks || c.picks }

// runner is the state of a conversation between two calls.
type runner struct {
	Conversation
	Outcome
	choice Choice
	record func(Call)

	turn    int
	context int // the next call's input
	cached  int // how much of it the cache holds
	// The definitions that searches have returned.
	loadedTools  float64
	loadedTokens int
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
	r.search("search", 1)
	if r.choice.atFront() {
		return
	}
	for _, share := range retries {
		r.sometimes(share, func() { r.search("search again", share) })
	}
}

func (r *runner) hasEveryTool() bool {
	pool := r.choice.Pool
	return pool.Tools > 0 && (r.loadedTools >= float64(pool.Tools) || r.loadedTokens >= pool.Tokens)
}

// search makes a router's extra calls and loads what they return, unless there
// is nothing left to load.
func (r *runner) search(step string, share float64) {
	if r.hasEveryTool() {
		return
	}
	choice := &r.choice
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
	found := choice.Parts[Selected]
	if choice.Pool.Tools > 0 {
		found = min(found, choice.Pool.Tokens-r.loadedTokens)
	}
	r.context += found
	r.loadedTools += share * float64(choice.K)
	r.loadedTokens += shareOf(found, share)
	if choice.Activates {
		r.cached = 0
	}
}

// call prices one call, whose output then joins the context.
func (r *runner) call(step string, output int, share float64) {
	call := Call{Turn: r.turn, Step: step, Input: r.context, Output: output, Share: share}
	if r.Caching && r.context >= r.Prices.CacheMinimum {
		call.Read = r.cached
		call.Write = r.context - r.cached
		r.cached = r.context
	}
	call.Cost = share * r.price(call)
	r.context += output
	r.Cost += call.Cost
	r.Peak = max(r.Peak, r.context)
	r.record(call)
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
