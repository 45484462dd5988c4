package usage

import (
	"cmp"
	"slices"

	"tare/internal/advice/routers"
	"tare/internal/client/transcript"
	"tare/internal/usage/ledger"
)

// merged is some logs with each call counted once. It does not depend on the
// order in which they were added.
type merged struct {
	// threads and files are what must be kept to give the same counts again,
	// also together with more logs.
	threads []transcript.Thread
	files   []file

	tools         []tally // for each name
	clients       map[string]*Totals
	conversations map[conversationID]*Shape
	first, last   uint32

	runs     []ledger.Run
	booked   map[string]*ledger.Book // remembered by books
	replayed *routers.Logs           // remembered by replay
}

type conversationID struct {
	client string
	key    transcript.Key
}

// tally counts the calls of one tool. Its tokens are o200k's.
type tally struct {
	calls, failed int
	last          uint32
	result        int
	// untraced is, for usage that was saved without causes, each result's tokens times
	// the model calls that it was taken to be part of.
	untraced int
	// sent is what the ledger books to it, in the tokens of the logs' models.
	sent int
	// recorded counts the calls whose client logs results, and traced those whose client
	// logs model calls too.
	recorded, traced int
}

func (t *tally) add(other tally) {
	t.calls += other.calls
	t.failed += other.failed
	t.last = max(t.last, other.last)
	t.result += other.result
	t.untraced += other.untraced
	t.sent += other.sent
	t.recorded += other.recorded
	t.traced += other.traced
}

// merge removes the repeats, once for each value.
func (l *Logs) merge() *merged {
	if l == nil {
		return &merged{}
	}
	if l.merged != nil {
		return l.merged
	}
	var threads []transcript.Thread
	var files []file
	for link := l; link != nil; link = link.earlier {
		threads = append(threads, link.threads...)
		files = append(files, link.files...)
	}
	m := &merged{
		files:         latestFiles(files),
		tools:         make([]tally, len(l.names.List)),
		clients:       map[string]*Totals{},
		conversations: map[conversationID]*Shape{},
	}
	sortThreads(threads)
	versions := fullestVersions(threads)
	kept := map[conversationID]bool{}
	for _, t := range threads {
		m.first = transcript.Earliest(m.first, t.First)
		m.last = max(m.last, t.Last)
		id := conversationID{client: t.Client, key: t.Conversation}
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
func sortThreads(threads []transcript.Thread) {
	longest := map[transcript.Key]int{}
	for _, t := range threads {
		longest[t.Conversation] = max(longest[t.Conversation], len(t.Events))
	}
	slices.SortFunc(threads, func(a, b transcript.Thread) int {
		return cmp.Or(
			cmp.Compare(longest[a.Conversation], longest[b.Conversation]),
			cmp.Compare(a.Conversation, b.Conversation),
			cmp.Compare(len(b.Events), len(a.Events)),
			cmp.Compare(a.Events[0].Key, b.Events[0].Key),
			cmp.Compare(a.Events[len(a.Events)-1].Key, b.Events[len(b.Events)-1].Key),
			cmp.Compare(b.Last, a.Last),
			cmp.Compare(b.Project, a.Project),
		)
	})
}

// versions holds the fullest version of each event: a log that was still being
// written may lack a call's result, or the end of an answer.
type versions struct {
	all     map[transcript.Key]version
	aliases map[transcript.Key]transcript.Key
}

type version struct {
	*transcript.Event
	counted bool
}

func fullestVersions(threads []transcript.Thread) versions {
	v := versions{all: make(map[transcript.Key]version, countEvents(threads)), aliases: map[transcript.Key]transcript.Key{}}
	for _, t := range threads {
		for _, e := range t.Events {
			if e.Step != nil && e.Step.Alias != 0 {
				v.aliases[e.Step.Alias] = e.Key
			}
		}
	}
	for _, t := range threads {
		for i := range t.Events {
			e := &t.Events[i]
			known, seen := v.all[v.original(e.Key)]
			if !seen || isFuller(e, known.Event) {
				v.all[v.original(e.Key)] = version{Event: e}
			}
		}
	}
	return v
}

// original follows a call in a fork of a fork back to where it was made.
func (v versions) original(k transcript.Key) transcript.Key {
	const mostForks = 100
	for hops := 0; hops < mostForks && v.aliases[k] != 0; hops++ {
		k = v.aliases[k]
	}
	return k
}

func isFuller(a, b *transcript.Event) bool {
	if a.Failed != b.Failed {
		return a.Failed
	}
	if (a.Step == nil) != (b.Step == nil) {
		return a.Step != nil
	}
	return cmp.Or(
		cmp.Compare(a.Result, b.Result),
		cmp.Compare(a.Output, b.Output),
		cmp.Compare(a.Input, b.Input),
		cmp.Compare(a.CacheRead, b.CacheRead),
		cmp.Compare(shown(a.Step), shown(b.Step)),
		cmp.Compare(b.Time, a.Time), // a copy may bear the time when it was made
	) > 0
}

// shown is how many tokens a log shows around a call.
func shown(step *transcript.Step) int {
	if step == nil {
		return 0
	}
	tokens := int(step.Said) + int(step.Thought)
	for _, piece := range step.Added {
		tokens += int(piece.Tokens)
	}
	return tokens
}

// needs reports whether a thread holds the fullest version of any event.
func (v versions) needs(t transcript.Thread) bool {
	for i := range t.Events {
		if v.all[v.original(t.Events[i].Key)].Event == &t.Events[i] {
			return true
		}
	}
	return false
}

// count adds the events of a thread that no earlier one had, and reports whether
// there were any. A call that reported no input was not made.
func (m *merged) count(t transcript.Thread, v versions) bool {
	var totals Totals
	var shape Shape
	run := ledger.Run{Thread: &t, Names: map[transcript.Key]int32{}}
	events := make([]version, len(t.Events))
	isNew := false
	for i, own := range t.Events {
		e := v.all[v.original(own.Key)]
		events[i], isNew = e, isNew || !e.counted
		v.all[v.original(own.Key)] = version{Event: e.Event, counted: true}
		if e.Kind == transcript.ToolCall {
			run.Names[e.Key] = e.Name
		}
		if e.Step != nil {
			run.Calls = append(run.Calls, ledger.Call{Event: e.Event, Counts: !e.counted && e.Input > 0})
		}
		switch {
		case e.counted:
		case e.Kind == transcript.ModelCall && e.Input > 0:
			shape.ModelCalls++
			totals.add(Totals{ModelCalls: 1, Input: int(e.Input), CacheRead: int(e.CacheRead), Output: int(e.Output)})
		case e.Kind == transcript.ToolCall:
			shape.ToolCalls++
			shape.ResultTokens += int(e.Result)
			m.tools[e.Name].add(tallyOf(e.Event))
		}
	}
	if isNew {
		m.addThread(t, totals, shape)
		m.runs = append(m.runs, run)
		m.carryUntraced(events)
	}
	return isNew
}

// carryUntraced gives usage that was saved without causes the figures that it had then:
// a result went with each later call, until the input fell by over a quarter.
func (m *merged) carryUntraced(events []version) {
	var later int
	var nextInput int32
	for _, e := range slices.Backward(events) {
		switch {
		case e.Kind == transcript.ToolCall:
			m.tools[e.Name].untraced += int(e.Result) * later
		case e.Input > 0:
			if nextInput < e.Input-e.Input/4 {
				later = 0
			}
			if nextInput = e.Input; !e.counted && e.Step == nil {
				later++
			}
		}
	}
}

func tallyOf(e *transcript.Event) tally {
	t := tally{calls: 1, last: e.Time, result: int(e.Result)}
	if e.Failed {
		t.failed = 1
	}
	return t
}

func (m *merged) addThread(t transcript.Thread, totals Totals, shape Shape) {
	if m.clients[t.Client] == nil {
		m.clients[t.Client] = &Totals{}
	}
	m.clients[t.Client].add(totals)
	if t.Conversation == 0 {
		return
	}
	id := conversationID{client: t.Client, key: t.Conversation}
	if m.conversations[id] == nil {
		m.conversations[id] = &Shape{}
		m.clients[t.Client].Conversations++
	}
	sum := m.conversations[id]
	sum.ModelCalls += shape.ModelCalls
	sum.ToolCalls += shape.ToolCalls
	sum.ResultTokens += shape.ResultTokens
}
