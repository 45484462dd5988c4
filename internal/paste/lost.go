package paste

import (
	"regexp"
	"strings"
	"sync"
)

const (
	byLogger     = "a logger or viewer cut part of the text out and left a marker such as \"chars truncated\"; get the list from the server itself"
	byNode       = "Node's console.log left [Object] or [Array] in place of nested values; print the list with JSON.stringify"
	byPowerShell = "PowerShell's ConvertTo-Json left \"@{…}\" or a type name in place of nested values; run it with -Depth 100"
	byEncoding   = "some characters were lost to a wrong text encoding and read as U+FFFD; save the text as UTF-8"
	byEllipsis   = "\"...\" stands in place of text that was left out; paste the whole list"
)

var cutMarker = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)[\[(<.…] ?\+?\d[\d,]* (more )?(chars?|characters|bytes|lines|tokens) (truncated|omitted)` +
		`|(\.\.\.|…) ?[\[(<]?truncated[\])>]|[\[(<]truncated[\])>] ?(\.\.\.|…)|[\[(<.…] ?truncated \d[\d,]* (chars?|characters|bytes|lines)` +
		`|(\.\.\.|…) ?\+?\d+ more (items?|characters?|lines?)`)
})

// hasCutMarker runs the pattern only near its key words: package regexp takes
// about a second a megabyte in WebAssembly.
func hasCutMarker(s string) bool {
	for _, word := range [...]string{"runcated", "RUNCATED", " omitted", " more "} {
		for at := 0; ; {
			i := strings.Index(s[at:], word)
			if i < 0 {
				break
			}
			at += i + len(word)
			near := s[max(0, at-48):min(len(s), at+32)]
			if strings.ContainsAny(near, "0123456789])>") && cutMarker().MatchString(near) {
				return true
			}
		}
	}
	return false
}

// Lost says how text was lost, if the string s is or holds the marker of that.
func Lost(s string) string {
	switch {
	case strings.HasPrefix(s, "@{") && strings.HasSuffix(s, "}") && (s == "@{}" || strings.Contains(s, "=")),
		s == "System.Object[]", strings.HasPrefix(s, "System.Collections.") && !strings.Contains(s, " "):
		return byPowerShell
	case s == "[Object]", s == "[Array]", s == "[object Object]", s == "[Circular]":
		return byNode
	case strings.Contains(s, "\ufffd"):
		return byEncoding
	case len(s) >= len("…[truncated]") && hasCutMarker(s), strings.HasSuffix(s, "[truncated]"):
		return byLogger
	}
	return ""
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
