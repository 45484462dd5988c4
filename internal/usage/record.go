package usage

import (
	"slices"

	"tare/internal/phrase"
	"tare/internal/tokens"
)

// recorder collects what a format finds in one file.
type recorder struct {
	client string
	// path is the file's, with forward slashes.
	path     string
	encoding *tokens.Encoding
	names    names
	drafts   []*draft
	events   int
	text     []byte // reused for each result
}

// draft is a thread that is still being read.
type draft struct {
	thread
	recorder *recorder
	places   map[key]int // of the events
}

// begin starts a thread.
func (r *recorder) begin(conversation key) *draft {
	d := &draft{
		thread:   thread{client: r.client, conversation: conversation},
		recorder: r,
		places:   map[key]int{},
	}
	r.drafts = append(r.drafts, d)
	return d
}

// threads returns those in which anything happened.
func (r *recorder) threads() []thread {
	var threads []thread
	for _, d := range r.drafts {
		if len(d.events) > 0 {
			d.events = slices.Clone(d.events) // without the spare room
			threads = append(threads, d.thread)
		}
	}
	return threads
}

// offer notes that the model was offered a tool or a server.
func (r *recorder) offer(n name) int32 {
	n.client = r.client
	return r.names.place(n)
}

// count returns the tokens of a string, or of the text in a list of content
// blocks. Images and sound are not counted.
func (r *recorder) count(content value) int32 {
	total := r.countString(content)
	for block := range content.all() {
		total += r.countString(block.get("text").or(block.get("resource").get("text")))
	}
	return total
}

func (r *recorder) countString(v value) int32 {
	r.text = v.appendText(r.text[:0])
	return r.countText(r.text)
}

// countText counts a megabyte at a time, because one unbroken word takes twenty
// times its size to count. Each cut may add a token.
func (r *recorder) countText(text []byte) int32 {
	const most = 1 << 20
	total := 0
	for len(text) > 0 {
		part := string(text[:min(len(text), most+1)])
		whole := phrase.Prefix(part, most)
		if whole != "" { // it is empty only in text that is not UTF-8
			part = whole
		}
		total += r.encoding.Count(part)
		text = text[len(part):]
	}
	return int32(total)
}

// event returns the event with a key, adding it if it is new. The pointer holds
// until the next event is added.
func (d *draft) event(kind eventKind, k key, time uint32) *event {
	k = k.with([]byte(d.client)).with([]byte{byte(kind)})
	place, known := d.places[k]
	if !known {
		place = len(d.events)
		d.places[k] = place
		d.events = append(d.events, event{key: k, kind: kind})
		d.recorder.events++
	}
	d.first = earliest(d.first, time)
	d.last = max(d.last, time)
	return &d.events[place]
}

// earliest returns the earlier of two times, of which 0 is none.
func earliest(a, b uint32) uint32 {
	if a == 0 || b == 0 {
		return max(a, b)
	}
	return min(a, b)
}

// reported is the tokens that a provider reported for a model call. The input
// includes what was read from the cache.
type reported struct{ input, cacheRead, output int32 }

// modelCall records a model call, or corrects the one with that key.
func (d *draft) modelCall(k key, time uint32, tokens reported) {
	d.event(modelCall, k, time).reported = tokens
}

// endsWith reports whether the last event is a model call with those tokens.
func (d *draft) endsWith(tokens reported) bool {
	last := len(d.events) - 1
	return last >= 0 && d.events[last].kind == modelCall && d.events[last].reported == tokens
}

// toolCall records a call, or returns the one with that key.
func (d *draft) toolCall(k key, time uint32, n name) *event {
	e := d.event(toolCall, k, time)
	e.name = d.recorder.offer(n)
	e.time = max(e.time, time)
	return e
}
