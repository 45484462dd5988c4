package need

import (
	"slices"
	"strings"
	"unicode"

	"tare/internal/base/phrase"
	"tare/internal/base/stdx"
	"tare/internal/retrieval/keywords"
)

// Line is a line about someone's work.
type Line struct {
	Text string
	// ReadOnly is set if it says that nothing is to be changed.
	ReadOnly bool

	terms        []term
	asks         [classes]bool
	isParticular bool
}

// term is a distinct word of a line.
type term struct {
	// word is as it was typed.
	word      string
	isChatter bool
	// variants has its own stem first, and then the words that tools have for it.
	variants []variant
}

type variant struct {
	stem   string
	weight float64
}

// longestLine bounds the part of a line that is read.
const longestLine = 4000

// ReadLine reads a line.
func ReadLine(text string) *Line {
	line := &Line{Text: text}
	text = phrase.Prefix(text, longestLine)
	line.ReadOnly = saysReadOnly(text)
	stems, seen := stemmer{}, set{"": true}
	add := func(word string) {
		stem := stems.stem(word)
		if !seen[stem] && !slices.Contains([]string{"m", "ve", "ll", "re", "d"}, stem) {
			seen[stem] = true
			line.add(word, stem)
		}
	}
	addresses := kindsOfAddress(text)
	line.isParticular = addresses != nil
	for _, word := range slices.Concat(wholeWords(text), addresses) {
		add(word)
	}
	keywords.Words(text, add)
	line.findAsks(text, stems)
	return line
}

func (l *Line) add(word, stem string) {
	const ofChatter, ofRelated = 0.2, 0.6
	words, weight := known(), 1.0
	if words.chatter[stem] {
		weight = ofChatter
	}
	t := term{word: word, isChatter: words.chatter[stem], variants: []variant{{stem: stem, weight: weight}}}
	for _, related := range words.related[stem] {
		t.variants = append(t.variants, variant{stem: related, weight: ofRelated * weight})
	}
	l.terms = append(l.terms, t)
}

// findAsks notes which kinds of change a text asks for. "File a bug" asks to make
// something, but not "read a file" or "read files".
func (l *Line) findAsks(text string, stems stemmer) {
	determiners, before := []string{"a", "an", "the", "my", "our", "your", "their"}, ""
	keywords.Words(text, func(word string) {
		lower := strings.ToLower(word)
		isNoun := slices.Contains(determiners, before) || strings.HasSuffix(lower, "s") && before != ""
		for c, asking := range known().asks {
			l.asks[c] = l.asks[c] || asking[stems.stem(word)] && !isNoun
		}
		before = lower
	})
}

// wholeWords returns the words that splitting would lose: GitHub, sign up, to-do.
func wholeWords(text string) []string {
	var whole []string
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
	for i, word := range words {
		lower, parts := strings.ToLower(word), 0
		keywords.Words(word, func(string) { parts++ })
		if parts > 1 && lower != word {
			whole = append(whole, word)
		}
		if i > 0 && slices.Contains([]string{"up", "in", "out"}, lower) &&
			slices.Contains([]string{"sign", "log", "roll", "check"}, strings.ToLower(words[i-1])) {
			whole = append(whole, words[i-1]+lower)
		}
	}
	if strings.Contains(strings.ToLower(text), "to-do") {
		whole = append(whole, "todo")
	}
	return whole
}

// kindsOfAddress returns "url" for each link in a text, and "file" for each path.
func kindsOfAddress(text string) []string {
	var kinds []string
	for word := range strings.FieldsSeq(text) {
		word = strings.TrimLeft(word, "(\"'`")
		switch {
		case strings.Contains(word, "://"), strings.HasPrefix(word, "www."):
			kinds = append(kinds, "url")
		case len(word) > 2 && stdx.HasAnyPrefix(word, "/", "~/", "./", "../"), strings.Contains(word, `:\`):
			kinds = append(kinds, "file")
		}
	}
	return kinds
}

func saysReadOnly(text string) bool {
	text = strings.NewReplacer("-", " ", "’", "'").Replace(strings.ToLower(text))
	for _, not := range []string{"without ", "never ", "don't ", "do not "} {
		if stdx.ContainsAny(text, not+"chang", not+"edit", not+"modif", not+"touch", not+"writ") {
			return true
		}
	}
	return stdx.ContainsAny(text, "read only", "readonly")
}

// Everyday returns the line for a server that was chosen by hand: all that some lines
// say, with leave to make and edit things.
func Everyday(lines []*Line) *Line {
	joined, seen := &Line{}, set{}
	for _, line := range lines {
		for _, t := range line.terms {
			if stem := t.variants[0].stem; !seen[stem] {
				seen[stem] = true
				joined.add(t.word, stem)
			}
		}
	}
	joined.asks[makes], joined.asks[edits], joined.asks[harms] = true, true, false
	return joined
}

// IsTask reports whether a line is one task with many steps, and no description of someone's
// work: it is long, or fairly long and about a particular file or link.
func (l *Line) IsTask() bool { return len(l.terms) > 12 || len(l.terms) > 8 && l.isParticular }

// Permits reports whether a tool may be kept for a line without being asked for by name.
func (ix *Index) Permits(line *Line, row int) bool {
	t := ix.rows[row]
	switch {
	case t.deprecated:
		return false
	case line.ReadOnly:
		return ix.OnlyReads(row) || t.class == acts && hasAny(t.nouns, known().statements)
	}
	return t.class != harms || line.asks[harms]
}

// IsOwnWords reports whether a line is written in a tool's words: it has every word of
// the tool's name, or the tool's name and first sentence have every word of the line.
func (ix *Index) IsOwnWords(line *Line, row int) bool {
	t := ix.rows[row]
	var said, telling []string
	for _, term := range line.terms {
		said = append(said, term.variants[0].stem)
		if stem := term.variants[0].stem; !term.isChatter && !t.server.identity[stem] {
			telling = append(telling, stem)
		}
	}
	isNamed := len(t.words) > 1 && containsAll(said, t.words) && 2*len(t.name) >= len(telling)
	return isNamed || telling != nil && containsAll(slices.Concat(t.name, t.sentence), telling)
}

// IsDeprecated reports whether a tool says that it is.
func (ix *Index) IsDeprecated(row int) bool { return ix.rows[row].deprecated }
