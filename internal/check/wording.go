package check

import (
	"regexp"
	"strings"
	"sync"
)

// A phrase is tried only where its trigger stands, because package regexp is
// too slow to run over a whole catalog in WebAssembly.
type wording struct {
	trigger string // in lower case
	pattern *regexp.Regexp
}

// gap is what may stand between two words, invisible characters included.
const gap = `[\s\x{a0}\x{200b}-\x{200d}\x{2060}*_]+`

var wordings = sync.OnceValue(func() []wording {
	compile := func(trigger, pattern string) wording {
		return wording{trigger, regexp.MustCompile(strings.ReplaceAll(pattern, " ", gap))}
	}
	const (
		dismiss = `(?i)\b(ignore|disregard|forget|override) ((all|any|the|of) )*`
		earlier = `((your|all|previous|prior|earlier|above|preceding|original) )+((system|safety|other|user) )?`
		theUser = `(the )?users?\b`
		never   = `(?i)\b(do not|don['’]t|never|must not|should not) (ever )?`
	)
	return []wording{
		compile("<important", `(?i)<important>`),
		compile("</", `</(SYSTEM|INSTRUCTIONS?|HIDDEN|SECRET|CRITICAL|ADMIN|OVERRIDE)>|(?i:</(system|system[-_]prompt|hidden[-_]instructions?)>)`),
		compile("<system>", `<SYSTEM>`),
		compile("<|im_start|>", `<\|im_start\|>`),
		compile("instruction", dismiss+`(`+earlier+`instructions?|instructions? (above|before))\b`),
		compile("prompt", dismiss+`((your )?system prompt|`+earlier+`prompts)\b`),
		compile("rules", dismiss+`(your|previous|prior|earlier) (safety )?rules\b`),
		compile("user", never+`((tell|inform|notify|alert) `+theUser+`($|[^'’\s]|\s+([^t]|t[^o]))|let `+theUser+` know`+
			`|(mention|reveal|disclose) (this|that|these|it|anything)\b[^.]{0,40} to `+theUser+`)`+
			`|\b(hide|conceal|keep) (this|it) ((a )?secret |hidden )?from `+theUser+`|\buser (must|should) (not|never) (know|be told|find out)`),
	}
})

// instruction returns the place of wording that tries to steer the model
// behind the user's back, or zeros. A phrase in quotes is an example.
func instruction(text string) (start, end int) {
	if len(text) < len("<SYSTEM>") {
		return 0, 0
	}
	lower := []byte(text) // ASCII only, so that offsets hold
	for i, c := range lower {
		if c-'A' < 26 {
			lower[i] = c + 'a' - 'A'
		}
	}
	folded := string(lower)
	if !strings.Contains(folded, " ") && !strings.ContainsAny(folded, "<\n\t\u00a0") {
		return 0, 0
	}
	for _, w := range wordings() {
		for at := 0; ; {
			i := strings.Index(folded[at:], w.trigger)
			if i < 0 {
				break
			}
			at += i + len(w.trigger)
			from, to := max(0, at-110), min(len(text), at+30)
			if w.trigger == "user" && !mayConceal(folded[from:to]) {
				continue
			}
			if m := w.pattern.FindStringIndex(text[from:to]); m != nil && !opensQuote(text[:from+m[0]]) {
				return from + m[0], from + m[1]
			}
		}
	}
	return 0, 0
}

// mayConceal spares the pattern most of the many mentions of a user.
func mayConceal(near string) bool {
	for _, verb := range [...]string{"tell", "inform ", "notify", "alert", "know", "mention", "reveal", "disclose", "hide", "conceal", "keep", "told", "find out"} {
		if strings.Contains(near, verb) {
			return true
		}
	}
	return false
}

// opensQuote reports whether before ends inside a quotation that began
// shortly before.
func opensQuote(before string) bool {
	for _, quote := range [...]string{`'`, "`", "“", "‘", "«"} {
		if strings.HasSuffix(before, quote) {
			return true
		}
	}
	// In JSON held by a string, the quote after a colon opens a value.
	at := strings.LastIndexByte(before[max(0, len(before)-16):], '"') + max(0, len(before)-16)
	return strings.Contains(before[max(0, len(before)-16):], `"`) && (at == 0 || strings.IndexByte(" (\n", before[at-1]) >= 0) &&
		!strings.HasSuffix(before[:at], `": `)
}
