package routers

import "cmp"

// Logs are real conversations, as far as pricing them under another way of loading needs.
type Logs struct {
	Threads []Thread
	// Conversations is how many the threads belong to.
	Conversations int
	// Carried has, by client, what the tools added to each of its calls.
	Carried map[string]int
	// Rows has the sheet's row for each name that a call uses, or -1.
	Rows []int
}

// Thread is the calls of a conversation or of one of its subagents, less those that only
// searched for tools.
type Thread struct {
	Client string
	// Conversation counts from 0.
	Conversation int
	Calls        []LoggedCall
}

// LoggedCall is a model call.
type LoggedCall struct {
	// Input is as reported, less the definitions that searches had loaded.
	Input, Output int32
	// Expired is set if it did not find the call before it in the cache. Read is then
	// what it did find there, such as a prompt that other conversations share.
	Expired bool
	Read    int32
	// Restarts is set when the context is new or compacted, and UserTurn after a user's message.
	Restarts, UserTurn bool
	// ForAnHour is set if it wrote to the cache at the price for an hour.
	ForAnHour bool
	// Uses has the names of the MCP tools that it called.
	Uses []int32
}

// replay returns the cost of each logged conversation under a choice.
func (c Conversation) replay(choice Choice, missRate float64) []float64 {
	c.CacheMissPercent = 0 // the logs say when
	costs, retries := make([]float64, c.Logs.Conversations), retriesAt(missRate)
	for _, thread := range c.Logs.Threads {
		r := replayer{runner: runner{Conversation: c, choice: choice}, retries: retries, average: choice.Parts[Selected]}
		r.play(thread)
		costs[thread.Conversation] += r.Cost
	}
	return costs
}

// replayer is a runner that follows a log.
type replayer struct {
	runner
	retries []float64
	average int
	loaded  map[int]bool
	// logged is the part of the context that the log accounts for.
	logged int
}

func (r *replayer) play(thread Thread) {
	carried := r.Logs.Carried[thread.Client]
	if carried >= int(thread.Calls[0].Input) { // it cannot have had these tools
		carried = 0
	}
	usual := r.Prices.Write
	for i, call := range thread.Calls {
		if i == 0 || call.Restarts {
			r.context, r.logged, r.searches, r.loaded = r.choice.EveryCall(), 0, 0, nil
		}
		rest := max(0, int(call.Input)-carried)
		r.context, r.logged = r.context+rest-r.logged, rest+int(call.Output)
		if call.Expired {
			r.cached = 0
		}
		if call.Expired && call.Read > 0 && int(call.Read) >= carried { // the tools come first in a prompt
			r.cached = r.choice.EveryCall() + int(call.Read) - carried
		}
		r.Prices.Write = usual
		if call.ForAnHour {
			r.Prices.Write = cmp.Or(r.Prices.WriteHour, usual)
		}
		if r.choice.Reranks && (call.UserTurn || i == 0) {
			r.cached = 0
		}
		r.findTools(call)
		r.call("", int(call.Output), 1)
	}
}

// findTools searches for each tool that a call is the first to use.
func (r *replayer) findTools(call LoggedCall) {
	for _, name := range call.Uses {
		row := r.Logs.Rows[name]
		if row < 0 || r.loaded[row] {
			continue
		}
		if r.loaded == nil {
			r.loaded = map[int]bool{}
		}
		r.loaded[row] = true
		if r.choice.Reranks {
			for _, share := range r.retries {
				r.loseTurn(share)
			}
			continue
		}
		if r.choice.sizes != nil && !r.choice.atFront() {
			r.choice.Parts[Selected], r.choice.resends = cmp.Or(r.choice.sizes[row], r.average), true
		}
		r.findTool(r.retries)
	}
}
