package usage

import (
	"cmp"
	"slices"
)

// merged is some logs with each call counted once. It does not depend on the
// order in which they were added.
type merged struct {
	// threads and files are what must be kept to give the same counts again,
	// also together with more logs.
	threads []thread
	files   []file

	tools         []tally // for each name
	clients       map[string]*Totals
	conversations map[conversationID]*Shape
	first, last   uint32
}

type conversationID struct {
	client string
	key    key
}

// tally counts the calls of one tool. Its tokens are o200k's.
type tally struct {
	calls, failed int
	last          uint32
	result        int
	// sent is each result's tokens times the model calls that it was part of.
	sent int
}

func (t *tally) add(other tally) {
	t.calls += other.calls
	t.failed += other.failed
	t.last = max(t.last, other.last)
	t.result += other.result
	t.sent += other.sent
}

// merge removes the repeats, once for each value.
func (l *Logs) merge() *merged {
	if l == nil {
		return &merged{}
	}
	if l.merged != nil {
		return l.merged
	}
	var threads []thread
	var files []file
	for link := l; link != nil; link = link.earlier {
		threads = append(threads, link.threads...)
		files = append(files, link.files...)
	}
	m := &merged{
		files:         latestFiles(files),
		tools:         make([]tally, len(l.names.list)),
		clients:       map[string]*Totals{},
		conversations: map[conversationID]*Shape{},
	}
	sortThreads(threads)
	versions := fullestVersions(threads)
	kept := map[conversationID]bool{}
	for _, t := range threads {
		m.first = earliest(m.first, t.first)
		m.last = max(m.last, t.last)
		id := conversationID{client: t.client, key: t.conversation}
		if m.count(t, versions) || !kept[id] || versions.needs(t) {
			m.threads = append(m.threads, t)
			kept[id] = true
		}
	}
	l.merged = m
	return m
}

// latestFiles returns the notes on the files whose longest version has a
// problem. Damaged logs come first, since they matter more than other files.
func latestFiles(files []file) []file {
	slices.SortFunc(files, func(a, b file) int {
		return cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(b.size, a.size), cmp.Compare(a.problem, b.problem))
	})
	files = slices.CompactFunc(files, func(a, b file) bool { return a.key == b.key })
	files = slices.DeleteFunc(files, func(f file) bool { return f.problem == noProblem })
	slices.SortStableFunc(files, func(a, b file) int {
		return cmp.Or(cmp.Compare(a.problem, b.problem), cmp.Compare(a.name, b.name))
	})
	return files
}

// sortThreads decides whose a shared call is: the first thread's that has it.
// Short conversations come first, so that an original stays a conversation
// beside its fork. Within one, long threads come first, so that an earlier
// version of a log adds nothing.
func sortThreads(threads []thread) {
	longest := map[key]int{}
	for _, t := range threads {
		longest[t.conversation] = max(longest[t.conversation], len(t.events))
	}
	slices.SortFunc(threads, func(a, b thread) int {
		return cmp.Or(
			cmp.Compare(longest[a.conversation], longest[b.conversation]),
			cmp.Compare(a.conversation, b.conversation),
			cmp.Compare(len(b.events), len(a.events)),
			cmp.Compare(a.events[0].key, b.events[0].key),
			cmp.Compare(a.events[len(a.events)-1].key, b.events[len(b.events)-1].key),
			cmp.Compare(b.last, a.last),
		)
	})
}

// versions holds the fullest version of each event: a log that was still being
// written may lack a call's result, or the end of an answer.
type versions map[key]version

type version struct {
	*event
	counted bool
}

func fullestVersions(threads []thread) versions {
	all := make(versions, countEvents(threads))
	for _, t := range threads {
		for i := range t.events {
			e := &t.events[i]
			known, seen := all[e.key]
			if !seen || isFuller(e, known.event) {
				all[e.key] = version{event: e}
			}
		}
	}
	return all
}

func isFuller(a, b *event) bool {
	if a.failed != b.failed {
		return a.failed
	}
	return cmp.Or(
		cmp.Compare(a.result, b.result),
		cmp.Compare(a.output, b.output),
		cmp.Compare(a.input, b.input),
		cmp.Compare(a.cacheRead, b.cacheRead),
		cmp.Compare(b.time, a.time), // a copy may bear the time when it was made
	) > 0
}

// needs reports whether a thread holds the fullest version of any event.
func (v versions) needs(t thread) bool {
	for i := range t.events {
		if v[t.events[i].key].event == &t.events[i] {
			return true
		}
	}
	return false
}

// count adds the events of a thread that no earlier one had, and reports whether
// there were any. It goes backwards, to know how many model calls follow a
// result. A result that a fork took over is sent on the fork's calls too.
func (m *merged) count(t thread, all versions) bool {
	var totals Totals
	var shape Shape
	var later int       // new model calls that had this point in their context
	var nextInput int32 // of the model call that follows
	isNew := false
	for _, own := range slices.Backward(t.events) {
		e := all[own.key]
		if e.kind == modelCall && e.input > 0 {
			if wasCompacted(e.input, nextInput) {
				later = 0
			}
			nextInput = e.input
		}
		if e.kind == toolCall {
			m.tools[e.name].sent += int(e.result) * later
		}
		if e.counted {
			continue
		}
		all[own.key] = version{event: e.event, counted: true}
		isNew = true
		switch e.kind {
		case modelCall:
			later++
			shape.ModelCalls++
			totals.add(Totals{ModelCalls: 1, Input: int(e.input), CacheRead: int(e.cacheRead), Output: int(e.output)})
		case toolCall:
			shape.ToolCalls++
			shape.ResultTokens += int(e.result)
			m.tools[e.name].add(e.tally())
		}
	}
	if isNew {
		m.addThread(t, totals, shape)
	}
	return isNew
}

// wasCompacted reports whether the client dropped earlier messages between two
// model calls. Clients mark that in different ways or not at all, but input
// otherwise only grows.
func wasCompacted(input, nextInput int32) bool { return nextInput < input-input/4 }

func (e *event) tally() tally {
	t := tally{calls: 1, last: e.time, result: int(e.result)}
	if e.failed {
		t.failed = 1
	}
	return t
}

func (m *merged) addThread(t thread, totals Totals, shape Shape) {
	if m.clients[t.client] == nil {
		m.clients[t.client] = &Totals{}
	}
	m.clients[t.client].add(totals)
	if t.conversation == 0 {
		return
	}
	id := conversationID{client: t.client, key: t.conversation}
	if m.conversations[id] == nil {
		m.conversations[id] = &Shape{}
		m.clients[t.client].Conversations++
	}
	sum := m.conversations[id]
	sum.ModelCalls += shape.ModelCalls
	sum.ToolCalls += shape.ToolCalls
	sum.ResultTokens += shape.ResultTokens
}
