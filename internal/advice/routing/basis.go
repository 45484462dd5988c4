package routing

import (
	"cmp"
	"slices"
	"sort"

	"tare/internal/advice/routers"
	"tare/internal/base/phrase"
	"tare/internal/usage"
	"tare/internal/workspace"
)

// Basis is all that a comparison of routers assumes, besides each
// router's own figures.
type Basis struct {
	Conversation routers.Conversation
	// Conversations is how many each of the Developers has in a month.
	Developers, Conversations int
	// Logged is how many logged conversations are replayed or gave the shape of this one, or 0.
	Logged int
	// CouldReplay is set if the logs would be replayed but for a figure that the user entered.
	CouldReplay bool
	// tooFew is set if the logs are too few to judge by, and callsNoTool if they use no loaded tool.
	tooFew, callsNoTool bool
	// Assumptions has the whole numbers that the cost depends on, each with its origin.
	Assumptions []Assumption
}

// Assumption is a figure of the modelled conversation, and where it comes from.
type Assumption struct {
	// Key is the setting that changes it.
	Key   workspace.Key
	Label string
	Value int
	// Origin is "entered", "your logs", "the window", "default" or a client's name.
	Origin string
}

// Measured reports whether the figure comes from the user's logs or client.
func (a Assumption) Measured() bool { return a.Origin != entered && a.Origin != fromDefault }

// The origins that are no client's name.
const (
	entered     = "entered"
	fromLogs    = "your logs"
	fromWindow  = "the window"
	fromDefault = "default"
)

// preset is a figure that holds until the user enters one.
type preset struct {
	value  int
	origin string
}

func usual(value int) preset { return preset{value: value, origin: fromDefault} }

// shape is the part of a conversation that logs can tell.
type shape struct{ turns, newToolEvery, result preset }

// usualCacheMissPercent is from public logs: 702 of 23,280 calls of Claude Code and Codex.
const usualCacheMissPercent = 3

func (c Subject) basis() Basis {
	var b Basis
	assume := func(key workspace.Key, label string, own routers.Optional[int], otherwise preset) int {
		if own.Set {
			otherwise = preset{value: own.Value, origin: entered}
		}
		assumption := Assumption{Key: key, Label: label, Value: otherwise.value, Origin: otherwise.origin}
		b.Assumptions = append(b.Assumptions, assumption)
		return otherwise.value
	}
	typical := shape{turns: usual(10), newToolEvery: usual(3), result: usual(400)}
	if report := c.Usage; report != nil {
		logged := typical.from(report.Typical)
		if logged != typical {
			typical, b.Logged, b.tooFew = logged, report.Conversations, report.TooFew
			b.callsNoTool = !slices.ContainsFunc(report.Tools, func(t usage.Tool) bool { return t.Loaded() && (t.Calls > 0 || t.MayBeCalled) })
		}
	}
	system := usual(500)
	if own := c.Sheet.Own(); own.Known {
		system = preset{value: own.Tokens, origin: c.Sheet.Client.Name}
	}
	talk, team := c.Workspace.Settings.Talk, c.Workspace.Settings.Team
	b.Conversation = routers.Conversation{
		Turns:        assume(workspace.TurnsKey, "Turns", talk.Turns, typical.turns),
		NewToolEvery: assume(workspace.NewToolEveryKey, "Turns between new tools", talk.NewToolEvery, typical.newToolEvery),
		System:       assume(workspace.SystemKey, "System prompt, tokens", talk.System, system),
		Message:      assume(workspace.MessageKey, "Message, tokens", talk.Message, usual(100)),
		Call:         assume(workspace.CallKey, "Tool call, tokens", talk.Call, usual(50)),
		Result:       assume(workspace.ResultKey, "Tool result, tokens", talk.Result, typical.result),
		Answer:       assume(workspace.AnswerKey, "Answer, tokens", talk.Answer, usual(150)),
		Caching:      talk.Caching.Or(true),
		Prices:       c.Prices,
		Priced:       c.Priced,
		Window:       c.Window,
	}
	if b.Conversation.Caching {
		b.Conversation.CacheMissPercent = assume(workspace.CacheMissKey, "Calls that miss the cache, %",
			talk.CacheMissPercent, usual(usualCacheMissPercent))
	}
	b.Developers, b.Conversations = team.Developers.Or(1), team.Conversations.Or(100)
	if !talk.Turns.Set {
		b.shortenToFit(c)
	}
	logs := c.Workspace.Usage.Replay(cmp.Or(c.Configured, c.Sheet))
	b.CouldReplay = logs != nil && talk.IsShaped()
	if logs != nil && !b.CouldReplay {
		b.Conversation.Logs, b.Logged, b.Assumptions = logs, logs.Conversations, nil
	}
	b.callsNoTool = b.callsNoTool && b.Conversation.Logs != nil
	return b
}

// shortenToFit ends the conversation where the window is full, beside the present tools or, if
// those crowd it, as many as would not. A client would compact it there, so more turns say
// nothing against the tools.
func (b *Basis) shortenToFit(c Subject) {
	present, isKnown := routers.Present(c.Sheet, routers.Options{Overrides: c.Workspace.Settings.Routers}, nil)
	overflows := func(turns int) bool {
		shorter := b.Conversation
		shorter.Turns = turns
		if isKnown && c.EveryCall <= c.Comfortable {
			return shorter.Run(present, nil).Overflows
		}
		return shorter.With(min(c.EveryCall, c.Comfortable)).Overflows
	}
	if turns := b.Conversation.Turns; overflows(turns) {
		fitting := max(1, sort.Search(turns, func(i int) bool { return overflows(i + 1) }))
		b.Conversation.Turns, b.Assumptions[0].Value, b.Assumptions[0].Origin = fitting, fitting, fromWindow
	}
}

// from returns the shape of the median logged conversation. A turn is two model
// calls. Logs count only MCP calls, so the other turns keep the usual result, and
// as many MCP calls go to a new tool as the usual shape has turns.
func (s shape) from(logged usage.Shape) shape {
	turns := (logged.ModelCalls + 1) / 2
	if turns == 0 {
		turns = logged.ToolCalls // some clients record no model calls
	}
	if turns == 0 {
		return s
	}
	results := logged.ResultTokens + max(0, turns-logged.ToolCalls)*s.result.value
	every := s.newToolEvery.value * turns / max(logged.ToolCalls, 1)
	return shape{
		turns:        preset{value: min(turns, workspace.MostTurns), origin: fromLogs},
		newToolEvery: preset{value: max(1, min(every, workspace.MostTurns)), origin: fromLogs},
		result:       preset{value: results / turns, origin: fromLogs},
	}
}

// Length says how long a conversation is, as in "a conversation of …".
func (b Basis) Length() string {
	turns := phrase.Count(b.Conversation.Turns, "turn")
	switch {
	case b.Conversation.Logs != nil:
		return "the size of your " + phrase.Count(b.Logged, "logged conversation")
	case b.Assumptions[0].Origin == fromWindow:
		return turns + " (what the window holds)"
	case b.Logged > 0:
		return turns + ", shaped like your " + phrase.Count(b.Logged, "logged conversation")
	}
	return turns
}

// Scale says in a sentence what the costs are for.
func (b Basis) Scale() string {
	turns := b.Length()
	if b.Conversation.Logs != nil && !b.Conversation.Priced {
		return "Costs are the tokens to process in your " + phrase.Count(b.Logged, "logged conversation") + "."
	}
	if !b.Conversation.Priced {
		return "Costs are the tokens to process in a conversation of " + turns + "."
	}
	return "Each developer has " + phrase.Count(b.Conversations, "conversation") + " a month, of " + turns + "."
}

// Label says in a few words how far to trust the figures.
func (b Basis) Label() string {
	parts := "routers within " + phrase.Number(routers.SearchErrorPercent) + "%"
	if b.Conversation.Logs != nil {
		return parts + "; your logs, replayed"
	}
	return parts + "; the conversation is a model"
}

// Method says how a conversation and its misses are priced, to someone who has never seen Tare.
func (b Basis) Method() []string {
	conversation := "The conversation is a model, and its error is not measured. Each turn is a message, a tool call, its result " +
		"and an answer."
	if b.Conversation.Logs != nil {
		conversation = "Each logged conversation is priced again under each way, with its own calls and its own first use of each " +
			"tool. The cache expires where it did. The prices are those of the chosen model."
	}
	return []string{
		conversation,
		"A router keeps tool definitions out of the prompt, and loads one when the model needs it. A miss is a try that does not " +
			"find the right tool. It is repeated, and all that it returned stays in the conversation. The time that people lose is not priced.",
		"Each range runs from the router's fewest misses to its most. Where nobody has measured them, that is 0 to " +
			phrase.Number(routers.AssumedMissPercent) + "%. A part whose size is not published counts as 0 to " +
			phrase.Count(routers.Allowance, "token") + ".",
		"MCPProxy, mcp-compressor, mcptoon and mcporter were run on two sets of servers. Tare's figures were within " +
			phrase.Number(routers.FixedErrorPercent) + "% of what they always send, and within " + phrase.Number(routers.SearchErrorPercent) +
			"% of a search, in o200k tokens. Its formulas were set on those same runs. The other routers were not measured.",
	}
}
