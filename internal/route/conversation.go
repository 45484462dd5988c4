package route

import "tare/internal/model"

// Conversation is a model of one: each turn is a user's message, a tool call,
// its result and an answer. Nothing expires from the cache.
type Conversation struct {
	Turns int
	// NewToolEvery makes turns 1, 1+n, 1+2n … need a tool that is not loaded.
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
	run := Run{Choice: choice}
	context, cached := c.System+choice.Parts[Roster]+choice.Parts[Dispatcher], 0
	atFront := choice.ID == Eager || choice.Reranks
	if atFront {
		context += choice.Parts[Selected]
	}
	call := func(turn int, step string, output, result int) {
		k := Call{Turn: turn, Step: step, Input: context, Output: output}
		if c.Caching && context >= c.Prices.CacheMinimum {
			k.Read, k.Write, cached = cached, context-cached, context
		}
		k.Cost = float64(k.Input - k.Read + k.Output)
		if p := c.Prices.For(k.Input); c.Priced {
			k.Cost = float64(k.Read)*p.Read + float64(k.Write)*p.Write + float64(k.Input-k.Read-k.Write)*p.Input + float64(k.Output)*p.Output
		}
		run.Log, run.Cost, run.Peak = append(run.Log, k), run.Cost+k.Cost, max(run.Peak, context+output)
		context += output + result
	}
	for turn := 1; turn <= c.Turns; turn++ {
		if context += c.Message; choice.Reranks {
			cached = 0
		}
		if (turn-1)%max(c.NewToolEvery, 1) == 0 {
			left := choice.Parts[Discovery]
			for i := range choice.Calls {
				output := (choice.Output + i) / choice.Calls
				call(turn, "search", output, 0)
				left -= output
			}
			if context += left; !atFront {
				context += choice.Parts[Selected]
			}
		}
		call(turn, "tool", c.Call, c.Result)
		call(turn, "answer", c.Answer, 0)
		run.Running = append(run.Running, run.Cost)
	}
	run.Overflows = c.Window > 0 && run.Peak > c.Window
	return run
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
