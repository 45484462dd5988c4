package route

import (
	"tare/internal/measure"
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
	// Step is "search", "tool" or "answer".
	Step                       string
	Input, Read, Write, Output int
	// Cost is in millionths of a dollar, or in tokens to process.
	Cost float64
}

// Run is a conversation under one choice.
type Run struct {
	Choice
	Log []Call
	// Running is the cost after each turn; its last element is Cost.
	Running []float64
	Cost    float64
	// Peak is the most tokens in the window at once.
	Peak      int
	Overflows bool
}

// Run works a conversation out call by call.
func (c Conversation) Run(choice Choice) Run {
	r := runner{Conversation: c, run: Run{Choice: choice}}
	r.context = c.System + choice.Parts[Roster] + choice.Parts[Dispatcher]
	if choice.atFront() {
		r.context += choice.Parts[Selected]
	}
	for turn := 1; turn <= c.Turns; turn++ {
		r.context += c.Message
		if choice.Reranks {
			r.cached = 0
		}
		if (turn-1)%max(c.NewToolEvery, 1) == 0 && !r.hasEveryTool() {
			r.search(turn)
		}
		r.call(turn, "tool", c.Call)
		r.context += c.Result
		r.call(turn, "answer", c.Answer)
		r.run.Running = append(r.run.Running, r.run.Cost)
	}
	r.run.Overflows = c.Window > 0 && r.run.Peak > c.Window
	return r.run
}

// atFront reports whether the selected tools stand once at the front of the
// prompt, and do not pile up in the conversation.
func (c Choice) atFront() bool { return c.ID == Eager || c.Reranks || c.picks }

// runner is the state of a conversation between two calls.
type runner struct {
	Conversation
	run     Run
	context int         // the next call's input
	cached  int         // how much of it the cache holds
	loaded  measure.Sum // the definitions that searches have returned
}

func (r *runner) hasEveryTool() bool {
	pool := r.run.Pool
	return pool.Tools > 0 && (r.loaded.Tools >= pool.Tools || r.loaded.Tokens >= pool.Tokens)
}

// search makes a router's extra calls, and loads what they return.
func (r *runner) search(turn int) {
	choice := r.run.Choice
	wrapping := choice.Parts[Discovery]
	for i := range choice.Calls {
		output := (choice.Output + i) / choice.Calls
		r.call(turn, "search", output)
		wrapping -= output
	}
	r.context += wrapping
	if choice.atFront() {
		return
	}
	found := choice.Parts[Selected]
	if choice.Pool.Tools > 0 {
		found = min(found, choice.Pool.Tokens-r.loaded.Tokens)
	}
	r.context += found
	r.loaded.Tools += choice.K
	r.loaded.Tokens += found
	if choice.Activates {
		r.cached = 0
	}
}

// call prices one call, whose output then joins the context.
func (r *runner) call(turn int, step string, output int) {
	call := Call{Turn: turn, Step: step, Input: r.context, Output: output}
	if r.Caching && r.context >= r.Prices.CacheMinimum {
		call.Read = r.cached
		call.Write = r.context - r.cached
		r.cached = r.context
	}
	call.Cost = r.cost(call)
	r.context += output
	r.run.Log = append(r.run.Log, call)
	r.run.Cost += call.Cost
	r.run.Peak = max(r.run.Peak, r.context)
}

func (c Conversation) cost(call Call) float64 {
	if !c.Priced {
		return float64(call.Input - call.Read + call.Output)
	}
	p := c.Prices.For(call.Input)
	plain := call.Input - call.Read - call.Write
	return float64(call.Read)*p.Read + float64(call.Write)*p.Write + float64(plain)*p.Input + float64(call.Output)*p.Output
}

// Ranked reports whether a run can win: it exists, fits and is fully known.
func (r Run) Ranked() bool { return r.Lacks == "" && !r.Overflows && !r.AtLeast() }

// Cheapest returns the index of the cheapest ranked run other than except, or
// -1. The earliest wins a tie, so that a router has to beat loading everything.
func Cheapest(runs []Run, except int) int {
	best := -1
	for i, r := range runs {
		if i != except && r.Ranked() && (best < 0 || r.Cost < runs[best].Cost) {
			best = i
		}
	}
	return best
}

// Crossings returns the turns after which r and other have changed places.
func (r Run) Crossings(other Run) []int {
	var turns []int
	before := 0.0
	for i, cost := range r.Running {
		gap := cost - other.Running[i]
		if gap*before < 0 {
			turns = append(turns, i+1)
		}
		if gap != 0 {
			before = gap
		}
	}
	return turns
}
