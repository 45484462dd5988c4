package paste

import (
	"slices"
	"strings"
	"sync"
)

const (
	byLogger     = "a logger or viewer cut part of the text out and left a marker such as \"chars truncated\"; get the list from the server itself"
	byNode       = "Node's console.log left [Object] or [Array] in place of nested values; print the list with JSON.stringify"
	byPowerShell = "PowerShell's ConvertTo-Json left \"@{…}\" or a type name in place of nested values; run it with -Depth 100"
	byEllipsis   = "\"...\" stands in place of text that was left out; paste the whole list"
)

// ByEncoding is the one cause from Lost that changes text and takes none out.
const ByEncoding = "some characters were lost to a wrong text encoding and read as U+FFFD; save the text as UTF-8"

// markerPairs holds two bytes from the middle of each marker's key word, and
// the start of U+FFFD.
var markerPairs = [256]byte{'u': 'n', 'U': 'N', 'm': 'o', 'o': 'm', 0xEF: 0xBF}

// nextPair returns the next place where a marker could be, or len(s).
func nextPair(s string, i int) int {
	for i++; i < len(s); i++ {
		if markerPairs[s[i-1]] == s[i] {
			return i - 1
		}
	}
	return len(s)
}

// marker says how text was lost, if s holds a logger's marker or U+FFFD. It
// passes over s once, and without package regexp, whose first use would delay
// the first table in a browser by a tenth.
func marker(s string) string {
	for i := nextPair(s, 0); i < len(s); i = nextPair(s, i+1) {
		switch rest := s[i:]; {
		case strings.HasPrefix(rest, "\ufffd"):
			return ByEncoding
		case hasAnyPrefix(rest, "uncated", "UNCATED", "omitted", "more item", "more char", "more line") && isCutMarker(s[max(0, i-40):min(len(s), i+40)]):
			return byLogger
		}
	}
	return ""
}

// cutMarkers are markers as outline writes them.
var cutMarkers = []string{
	"[0#truncated", "[0more#truncated", "…0#truncated", "[0#omitted", "…0#omitted", "…0more#", "[truncated0#", "…truncated0#", "…[truncated]", "[truncated]…",
}

// outline makes the many spellings of a marker one, with # for a unit.
var outline = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer("...", "…", " ", "", "(", "[", "<", "[", ")", "]", ">", "]", "+", "",
		"characters", "#", "character", "#", "chars", "#", "bytes", "#", "lines", "#", "tokens", "#", "items", "#", "item", "#")
})

func isCutMarker(near string) bool {
	var b []byte
	for _, c := range []byte(outline().Replace(strings.ToLower(near))) {
		if isDigit(c) {
			c = '0'
		}
		if len(b) == 0 || b[len(b)-1] != '0' || c != '0' && c != ',' {
			b = append(b, c)
		}
	}
	return slices.ContainsFunc(cutMarkers, func(marker string) bool { return strings.Contains(string(b), marker) })
}

func hasCutMarker(s string) bool { return marker(strings.ReplaceAll(s, "\ufffd", "")) == byLogger }

// Lost says how text was lost, if the string s is or holds the marker of that.
func Lost(s string) string {
	switch {
	case strings.HasPrefix(s, "@{") && strings.HasSuffix(s, "}") && (s == "@{}" || strings.Contains(s, "=")),
		s == "System.Object[]", strings.HasPrefix(s, "System.Collections.") && !strings.Contains(s, " "):
		return byPowerShell
	case s == "[Object]", s == "[Array]", s == "[object Object]", s == "[Circular]":
		return byNode
	case strings.HasSuffix(s, "[truncated]"):
		return byLogger
	}
	return marker(s)
}

// lostAround explains a fault at an offset of a value that starts at start,
// if a marker of lost text is the reason.
func lostAround(text string, start, at int) string {
	rest := text[at:min(len(text), at+80)]
	switch {
	case hasCutMarker(text[start : at+len(rest)]):
		return byLogger
	case at > 0 && text[at-1] == '[' && hasAnyPrefix(rest, "Object", "Array", "Circular"):
		return byNode
	case len(rest) > 1 && rest[0] == '+' && isDigit(rest[1]): // rich's 'text'+12
		return byLogger
	case hasAnyPrefix(rest, "...", "…"):
		return byEllipsis
	}
	return ""
}

func hasAnyPrefix(s string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(s, prefix) {
			return true
		}
	}
	return false
}
