package keywords

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"

	"tare/internal/base/stdx"
)

// Words calls each for the words of text, which end at punctuation and where
// the case changes: getHTTPPage has three. A run of Chinese, Japanese or
// Korean gives overlapping pairs of characters.
func Words(text string, each func(word string)) {
	const none, small, capital, wide = 0, 1, 2, 3
	start, last, before, run := 0, 0, none, 0
	flush := func(end int) {
		if before != none && (before != wide || run == 1) {
			each(text[start:end])
		}
		start, run = end, 0
	}
	for i, r := range text {
		kind := none
		switch {
		case stdx.IsLower(r) || stdx.IsDigit(r):
			kind = small
			if before == small {
				continue
			}
		case r >= 0x4E00 && r <= 0x9FFF, r == 'ー', r == 'ｰ': // Unicode gives the long vowel's mark no script
			kind = wide
		case r < utf8.RuneSelf && !stdx.IsUpper(r):
		case unicode.IsUpper(r):
			kind = capital
		case r >= 0x1100 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul):
			kind = wide
		case unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r):
			kind = small
		}
		switch {
		case kind == wide && before == wide:
			each(text[last : i+utf8.RuneLen(r)])
		case kind == before:
		case kind == small && before == capital:
			// The last capital begins the next word, but the s of URLs is a plural.
			plural := r == 's' && (i+1 == len(text) || !stdx.IsLower(text[i+1]))
			if run > 1 && r > '9' && !plural {
				flush(last)
			}
		default:
			flush(i)
		}
		before, last = kind, i
		run++
	}
	flush(len(text))
}

// stopWords are English function words, which say nothing about a tool.
const stopWords = `
	a about above after again against all am an and any are as at be because been before being below between both
	but by can did do does doing don down during each few for from further had has have having he her here hers
	herself him himself his how i if in into is it its itself just me more most my myself no nor not now of off on
	once only or other our ours ourselves out over own s same she should so some such t than that the their theirs
	them themselves then there these they this those through to too under until up very was we were what when where
	which while who whom why will with you your yours yourself yourselves`

var stopSet = sync.OnceValue(func() map[string]bool { return stdx.Set(strings.Fields(stopWords)) })

// IsStopWord reports whether a lower-case word is an English function word.
func IsStopWord(word string) bool { return stopSet()[word] }

// Stem returns a lower-case word's Snowball stem.
func Stem(word string) string {
	// Stemming is most of the time to index, and only these letters end a suffix.
	if len(word) < 3 || strings.IndexByte("cdegilmnrsty", word[len(word)-1]) < 0 {
		return word
	}
	env := snowballstem.NewEnv(word)
	english.Stem(env)
	return env.Current()
}

// term returns the postings of a word's stem, or nil for a stop word. With add
// unset, a stem that no tool has is nil too.
func (ix *Index) term(word string, add bool) *[]posting {
	postings, seen := ix.words[word]
	if seen {
		return postings
	}
	lower := strings.ToLower(word)
	if lower != word {
		postings, seen = ix.words[lower]
	}
	if !seen {
		root := Stem(lower)
		postings = ix.stems[root]
		if postings == nil && add {
			postings = new([]posting)
			ix.stems[root] = postings
		}
	}
	if add {
		ix.words[word] = postings
		if lower != word {
			ix.words[lower] = postings
		}
	}
	return postings
}
