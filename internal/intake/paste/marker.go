package paste

import (
	"strings"
	"unicode"

	"tare/internal/base/stdx"
)

// Every logger words the marker of a cut in its own way, so a marker is known
// by its build: a short note that reports a cut, set off by brackets or an
// ellipsis. A description that only speaks of cutting states a rule, as in
// "(truncated to 100 lines)", and is no marker.

// longestNote is the length in bytes beyond which a remark is no marker.
const longestNote = 160

var ellipses = []string{"...", "…"}

// hasCutMarker reports whether s holds the marker of a cut. It does without
// package regexp, whose first use would delay the first table in a browser.
func hasCutMarker(s string) bool {
	for i := nextOpening(s, 0); i < len(s); i = nextOpening(s, i+1) {
		switch rest := s[i:]; {
		case strings.HasPrefix(rest, "..."):
			if isBareMarker(rest[len("..."):]) {
				return true
			}
		case strings.HasPrefix(rest, "…"):
			if isBareMarker(rest[len("…"):]) {
				return true
			}
		case s[i] == '[' || s[i] == '(' || s[i] == '<':
			if isBracketedMarker(s[:i], rest) {
				return true
			}
		}
	}
	return false
}

// nextOpening returns the next offset at which a bracket or an ellipsis may
// start, or len(s). It is apart for the same reason as nextStop.
//
//go:noinline
func nextOpening(s string, i int) int {
	for ; i < len(s); i++ {
		if opens[s[i]] && (s[i] != '.' || i+1 < len(s) && s[i+1] == '.') {
			break
		}
	}
	return i
}

// opens has the first bytes of brackets and ellipses.
var opens = [256]bool{'[': true, '(': true, '<': true, '.': true, 0xE2: true}

// isBareMarker judges the text after an ellipsis, as in "…12 tokens truncated…".
func isBareMarker(after string) bool {
	after = after[:min(len(after), longestNote)]
	if end := strings.IndexAny(after, ".…\n\"'[]()<>{}"); end >= 0 {
		after = after[:end]
	}
	n := readNote(after)
	isShort := n.words <= 4
	return !n.isRule && isShort && (n.cut || n.number && n.unit && (n.more || n.loss))
}

// isBracketedMarker judges the brackets with which rest starts.
func isBracketedMarker(before, rest string) bool {
	window := rest[1:min(len(rest), longestNote)]
	end, hasDigit, hasLetter := 0, false, false
	for ; end < len(window) && !endsNote[window[end]]; end++ {
		hasDigit = hasDigit || stdx.IsDigit(window[end])
		hasLetter = hasLetter || window[end] >= 'A'
	}
	// Every marker has a word, unlike the [0-9] of which patterns are full.
	if !hasLetter || end == len(window) || window[end] != ']' && window[end] != ')' && window[end] != '>' {
		return false
	}
	if end > 2 && window[1] == '-' && !strings.Contains(window[:end], " ") { // and [a-z0-9] is none either
		return false
	}
	inside, after := window[:end], strings.TrimLeftFunc(rest[end+2:], isGap)
	byEllipsis := stdx.ContainsAny(inside, ellipses...) ||
		stdx.HasAnySuffix(strings.TrimRightFunc(before, isGap), ellipses...) ||
		stdx.HasAnyPrefix(after, ellipses...)
	isAside := rest[0] == '(' // prose is full of these
	endsText := !isAside && after == ""
	if !byEllipsis && !endsText && !hasDigit {
		return false
	}
	n := readNote(inside)
	sized := n.number && n.unit
	switch {
	case n.isRule:
		return false
	case byEllipsis:
		return n.cut || n.loss && n.words <= 2 || sized && n.words <= 4 || n.number && (n.more || n.loss)
	case isAside:
		return sized && n.words <= 4 && (n.cut || n.loss) && !strings.Contains(inside, ", ")
	}
	return n.cut || sized && (n.more || n.loss)
}

var endsNote = [256]bool{'[': true, ']': true, '(': true, ')': true, '<': true, '>': true, '\n': true, '"': true}

func isGap(r rune) bool { return r == ' ' || r == '\n' }

// note is what the words of a remark say.
type note struct {
	words        int
	cut          bool // a word that can hardly mean anything else
	loss         bool // a word that means a cut only beside a size
	more         bool
	number, unit bool
	isRule       bool // it says when or how far something is cut
}

func readNote(text string) note {
	var n note
	partsWords := func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) && c != ',' }
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), partsWords) {
		word = strings.Trim(word, ",")
		if word == "" {
			continue
		}
		n.words++
		n.number = n.number || stdx.IsDigit(word[0])
		switch strings.TrimLeft(word, "0123456789,") {
		case "truncated", "elided", "snip", "snipped", "abridged":
			n.cut = true
		case "omitted", "skipped", "trimmed", "clipped", "cut", "hidden", "removed", "dropped", "shortened", "abbreviated":
			n.loss = true
		case "more", "remaining":
			n.more = true
		case "char", "chars", "character", "characters", "byte", "bytes", "kb", "line", "lines", "tokens", "item", "items":
			n.unit = true
		case "if", "when", "unless", "to", "at", "after", "over", "may", "can", "will", "be", "are", "or",
			"max", "maximum", "default", "first", "longer", "otherwise", "possibly":
			n.isRule = true
		}
	}
	// A logger may add its own limit, as in "truncated to 500 of 2,310 chars".
	if n.cut && stdx.ContainsAny(text, " of ", "original", "total") && n.number {
		n.isRule = false
	}
	return n
}
