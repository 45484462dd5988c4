package usage

import (
	"slices"

	"tare/internal/advice/routers"
	"tare/internal/client/transcript"
	"tare/internal/measure"
	"tare/internal/usage/ledger"
)

// Replay returns the conversations for pricing under other ways of loading, or nil if no log
// has the calls for that. The sheet has the tools as they were on while the logs were written.
func (l *Logs) Replay(sheet *measure.Sheet) *routers.Logs {
	if l.Empty() || l.merge().replay().Conversations == 0 {
		return nil
	}
	logs := *l.merge().replay()
	b := builder{Report: &Report{}, logs: l, merged: l.merge(), sheet: sheet, isUnused: make([]bool, len(sheet.Rows))}
	logs.Carried = map[string]int{}
	for id := range b.merged.clients {
		logs.Carried[id] = b.carrying(id).all
	}
	for _, m := range l.match(sheet) {
		if m.row == notLoaded && m.namesakes != nil {
			m.row = m.namesakes[0]
		}
		logs.Rows = append(logs.Rows, m.row)
	}
	return &logs
}

// replay returns what does not depend on the tools, once for each value.
func (m *merged) replay() *routers.Logs {
	if m.replayed != nil {
		return m.replayed
	}
	m.replayed = &routers.Logs{}
	places := map[conversationID]int{}
	for _, run := range m.runs {
		calls := loggedCalls(run)
		if calls == nil {
			continue
		}
		id := conversationID{client: run.Client, key: run.Conversation}
		if _, isKnown := places[id]; !isKnown {
			places[id] = len(places)
		}
		m.replayed.Threads = append(m.replayed.Threads, routers.Thread{Client: run.Client, Conversation: places[id], Calls: calls})
	}
	m.replayed.Conversations = len(places)
	return m.replayed
}

func loggedCalls(run ledger.Run) []routers.LoggedCall {
	showsCache := slices.ContainsFunc(run.Calls, func(call ledger.Call) bool { return call.CacheRead > 0 })
	var calls []routers.LoggedCall
	var before ledger.Call
	ledger.NewBook().Enter(run, func(p ledger.Point) {
		event := p.Call.Event
		call := routers.LoggedCall{
			Input:     event.Input - int32(p.Causes[transcript.Definition]),
			Output:    max(event.Output, event.Step.Said+event.Step.Thought),
			Expired:   !before.Counts || hasExpired(before.Event, event, showsCache),
			Read:      event.CacheRead,
			Restarts:  event.Step.Marks.Has(transcript.Compacted | transcript.Fresh),
			UserTurn:  event.Step.Marks.Has(transcript.UserTurn),
			ForAnHour: event.Step.WriteHour > 0,
		}
		last := len(calls) - 1
		switch {
		case !before.Counts:
		case p.Loaded && p.Results == nil && p.Call.Counts: // the last call only searched, so this one takes its place
			search := calls[last]
			if !call.Expired {
				call.Expired, call.Read = search.Expired, search.Read
			}
			call.Restarts, call.UserTurn = call.Restarts || search.Restarts, call.UserTurn || search.UserTurn
			calls = calls[:last]
		default:
			calls[last].Uses = p.Results
		}
		if before = p.Call; p.Call.Counts {
			calls = append(calls, call)
		}
	})
	return calls
}

// hasExpired goes by what a call read from the cache or, where a log reports no reads, by the pause.
func hasExpired(before, call *transcript.Event, showsCache bool) bool {
	const shortestLife = 5 * 60
	if showsCache {
		return 10*int64(call.CacheRead) < 9*int64(before.Input)
	}
	return before.Time != 0 && int64(call.Time)-int64(before.Time) > shortestLife
}
