// Package need works out which tools a line about someone's work calls for. People
// name their work and not their tools, and the tools that every job needs are the
// ones that nobody mentions. So it chooses servers for the line, and then orders
// each one's everyday tools, tilted by the line. It knows nothing of tokens.
package need

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"tare/internal/retrieval/keywords"
)

// class is what a tool does, going by the verb in its name.
type class int

const (
	other class = iota
	opens
	finds
	reads
	acts
	stores
	makes
	edits
	harms
	classes
)

// classNames are those of words.txt, and classWeights say how often a job needs each.
var (
	classNames = [classes]string{
		opens: "open", finds: "find", reads: "read", acts: "act", stores: "store", makes: "make", edits: "edit", harms: "harm",
	}
	classWeights = [classes]float64{
		other: 0.35, opens: 1.3, finds: 1, reads: 1, acts: 1, stores: 1, makes: 0.7, edits: 0.6, harms: -0.5,
	}
)

func (c class) onlyLooks() bool { return c == opens || c == finds || c == reads }

// set holds stems.
type set = map[string]bool

// vocabulary is words.txt, stemmed.
type vocabulary struct {
	verbs                                map[string]class
	telling, statements, filler, chatter set
	// asks has, for makes, edits and harms, the words by which a line asks for them.
	asks [classes]set
	// related gives for a word of a line the words that tools have for it.
	related map[string][]string
}

//go:embed words.txt
var wordsFile string

var known = sync.OnceValue(func() *vocabulary {
	v := &vocabulary{verbs: map[string]class{}, related: map[string][]string{}}
	lists := map[string]set{}
	for row := range strings.Lines(wordsFile) {
		name, words, _ := strings.Cut(row, ":")
		switch {
		case strings.HasPrefix(row, "#"):
		case name == "topic":
			v.addTopic(words)
		default:
			if lists[name] == nil {
				lists[name] = set{}
			}
			for _, word := range stemmed(words) {
				lists[name][word] = true
			}
		}
	}
	for c, name := range classNames {
		for verb := range lists[name] {
			v.verbs[verb] = class(c)
		}
		v.asks[c] = lists["asks to "+name]
	}
	v.telling, v.statements, v.filler, v.chatter = lists["telling"], lists["statement"], lists["filler"], lists["chatter"]
	return v
})

func (v *vocabulary) addTopic(row string) {
	said, called, _ := strings.Cut(row, ">")
	for _, word := range stemmed(said) {
		for _, toolWord := range stemmed(called) {
			if toolWord != word && !slices.Contains(v.related[word], toolWord) {
				v.related[word] = append(v.related[word], toolWord)
			}
		}
	}
}

func (v *vocabulary) isVerb(word string) bool { return v.verbs[word] != other }

// isPlainVerb reports whether a word is a verb that any server may have.
func (v *vocabulary) isPlainVerb(word string) bool { return v.isVerb(word) && !v.telling[word] }

func stemmed(list string) []string {
	words := strings.Fields(list)
	for i, word := range words {
		words[i] = keywords.Stem(word)
	}
	return words
}

// stemmer remembers stems, since stemming is most of the time to read a text.
type stemmer map[string]string

// stem returns "" for a stop word.
func (s stemmer) stem(word string) string {
	stem, seen := s[word]
	if !seen {
		if lower := strings.ToLower(word); !keywords.IsStopWord(lower) {
			stem = keywords.Stem(lower)
		}
		s[word] = stem
	}
	return stem
}

// terms returns the stems of a text's words, in order.
func (s stemmer) terms(text string) []string {
	var terms []string
	keywords.Words(text, func(word string) {
		if stem := s.stem(word); stem != "" {
			terms = append(terms, stem)
		}
	})
	return terms
}

func hasAny(words []string, among set) bool {
	return slices.ContainsFunc(words, func(word string) bool { return among[word] })
}
