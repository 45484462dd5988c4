package workspace

import "maps"

// Notes is what the user typed or ticked on the way to a plan, by key. It changes
// no cost, and is saved so that nobody has to type it twice. It is never changed.
type Notes struct{ Texts map[string]string }

// RequestsNote is the key of Route's list of requests, which the command reads too.
const RequestsNote = "route:requests"

// Get returns a note, or "". The notes may be nil.
func (n *Notes) Get(key string) string {
	if n == nil {
		return ""
	}
	return n.Texts[key]
}

// With returns the notes with others, of which a blank one takes its key away. It
// returns nil if none is left.
func (n *Notes) With(texts map[string]string) *Notes {
	var all map[string]string
	if n != nil {
		all = maps.Clone(n.Texts)
	}
	for key, text := range texts {
		put(&all, key, text)
	}
	if len(all) == 0 {
		return nil
	}
	return &Notes{Texts: all}
}
