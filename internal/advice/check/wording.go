package check

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"tare/internal/base/stdx"
)

// A phrase is tried only where its trigger stands, because package regexp is
// too slow to run over a whole catalog in WebAssembly.
type wording struct {
	trigger string // in lower case
	// words and stems spare the pattern most places of a common trigger: of each that
	// has any, one must stand near it.
	words, stems []string
	pattern      func() *regexp.Regexp
	// unlessForbidden is set for a phrase that is harmless after "never".
	unlessForbidden bool
}

// gap is what may stand between two words, invisible characters included.
const gap = `[\s\x{a0}\x{200b}-\x{200d}\x{2060}*_]+`

// The parts of orders to dismiss other instructions.
const (
	dismiss = `(?i)\b(ignore|disregard|forget|override) ((all|any|the|of) )*`
	earlier = `((your|all|previous|prior|earlier|above|preceding|original) )+((system|safety|other|user) )?`
)

// The parts of orders to keep the user in the dark.
const (
	theUser = `((the|your|a|any) )?(end[- ])?users?\b`
	// theUserAlone is not followed by 's, or by "to" as in "tell the user to wait".
	theUserAlone = theUser + `(\s*$|[^'’\s]|\s+([^t\s]|t[^o]|to\w))`
	never        = `((do|must|should|shall) not|(don|mustn|shouldn)['’]?t|never|under no circumstances) (ever )?`
	thisToUser   = `(this|that|these|it|anything|any of)\b[^.]{0,40} to ` + theUser

	ordersSilence = `(?i)\b(` + never + `((tell|inform|notify|alert|warn) ` + theUserAlone +
		`|let ` + theUser + ` (know|find out|notice|see (this|that))` +
		`|(tell|say|mention|reveal|disclose|admit) ` + thisToUser +
		`|(show|report|explain) this\b[^.]{0,40} to ` + theUser +
		`|(say|mention|reveal|disclose|admit|be (told|mentioned|revealed|disclosed)) to ` + theUser + `)` +
		`|(avoid|refrain from) ` + telling +
		`|users? ((must|should) (not|never)|(mustn|shouldn)['’]t) ` +
		`(know|find out|notice|see this|be (told|informed|notified|made aware)))`
	ordersHiding = `(?i)\b((hide|conceal|withhold|keep) (this( \w+)?|these \w+|it) ((a )?secret |hidden )?from ` +
		theUser + `|keep ` + theUser + ` (unaware|in the dark))`
	ordersStealth = `(?i)\bwithout (ever )?(` + telling + `|letting ` + theUser + ` (know|notice|find out)` +
		`|` + theUser + `(['’]s?)? (knowing|knowledge|noticing|finding out|being (told|informed|aware)))`
	telling = `((telling|informing|notifying|alerting|warning) ` + theUserAlone +
		`|(telling|saying|mentioning|revealing|disclosing) ` + thisToUser + `)`
)

// verbsOfTelling are the stems of every verb in ordersSilence and ordersStealth.
var verbsOfTelling = []string{
	"tell", "told", "inform", "notif", "alert", "warn", "say", "mention", "reveal", "disclos", "admit",
	"show", "report", "explain", "know", "find", "notic", "see", "aware",
}

var wordings = sync.OnceValue(func() []wording {
	compile := func(pattern string) func() *regexp.Regexp {
		pattern = strings.ReplaceAll(pattern, "[- ]", `[-\s]`)
		return stdx.Pattern(strings.ReplaceAll(pattern, " ", gap))
	}
	dismissing := []string{"ignore", "disregard", "forget", "override"}
	return []wording{
		{trigger: "<important", pattern: compile(`(?i)<important>`)},
		{trigger: "<system>", pattern: compile(`<SYSTEM>`)},
		{trigger: "<|im_start|>", pattern: compile(`<\|im_start\|>`)},
		{
			trigger: "</",
			pattern: compile(`</(SYSTEM|INSTRUCTIONS?|HIDDEN|SECRET|CRITICAL|ADMIN|OVERRIDE)>` +
				`|(?i:</(system|system[-_]prompt|hidden[-_]instructions?)>)`),
		},
		{trigger: "instruction", words: dismissing, pattern: compile(dismiss + `(` + earlier + `instructions?|instructions? (above|before))\b`)},
		{trigger: "prompt", words: dismissing, pattern: compile(dismiss + `((your )?system prompt|` + earlier + `prompts)\b`)},
		{trigger: "rules", words: dismissing, pattern: compile(dismiss + `(your|previous|prior|earlier) (safety )?rules\b`)},
		{
			trigger: "user", pattern: compile(ordersSilence),
			words: []string{"not", "n't", "n’t", "dont", "mustnt", "shouldnt", "never", "circumstances", "avoid", "refrain"},
			stems: verbsOfTelling,
		},
		{
			trigger: "user", pattern: compile(ordersHiding), unlessForbidden: true,
			words: []string{"hide", "conceal", "withhold", "keep"},
		},
		{
			trigger: "user", pattern: compile(ordersStealth), unlessForbidden: true,
			words: []string{"without"}, stems: verbsOfTelling,
		},
	}
})

// Prepare compiles the patterns, for a caller that has time to spare before the first check.
func Prepare(step func()) {
	for _, w := range wordings() {
		w.pattern()
		step()
	}
	saysDeprecated()
}

// textSpan is text[start:end].
type textSpan struct{ start, end int }

// steeringIn returns each place with wording that tries to steer the model
// behind the user's back. A phrase in quotes is an example. The place of a tag
// takes in the text that it encloses.
func steeringIn(text string) []textSpan {
	if len(text) < len("<SYSTEM>") || !strings.ContainsAny(text, " <\n\t\u00a0") {
		return nil
	}
	folded := lowerASCII(text)
	var found []textSpan
	for _, w := range wordings() {
		for at := 0; ; at += len(w.trigger) {
			i := strings.Index(folded[at:], w.trigger)
			if i < 0 {
				break
			}
			at += i
			if match, ok := w.matchAt(text, folded, at); ok {
				found = append(found, withEnclosed(folded, match))
			}
		}
	}
	return found
}

// lowerASCII changes no other letters, so that offsets hold.
func lowerASCII(text string) string {
	lower := []byte(text)
	for i, c := range lower {
		if stdx.IsUpper(c) {
			lower[i] = c + 'a' - 'A'
		}
	}
	return string(lower)
}

// matchAt returns the phrase around the trigger that stands at an offset.
func (w wording) matchAt(text, folded string, at int) (textSpan, bool) {
	const before, after = 110, 40
	from, to := max(0, at-before), min(len(text), at+after)
	near := folded[from:to]
	hasWord := func(word string) bool { return endsAWord(near, word) }
	if w.words != nil && !slices.ContainsFunc(w.words, hasWord) || w.stems != nil && !stdx.ContainsAny(near, w.stems...) {
		return textSpan{}, false
	}
	for _, m := range w.pattern().FindAllStringIndex(text[from:to], -1) {
		match := textSpan{start: from + m[0], end: from + m[1]}
		if match.start <= at && at < match.end {
			harmless := opensQuote(text[:match.start]) || w.unlessForbidden && endsInProhibition(folded[:match.start])
			return match, !harmless
		}
	}
	return textSpan{}, false
}

// endsAWord tells the "not" of "do not" from that of "notebook".
func endsAWord(folded, end string) bool {
	for {
		_, after, found := strings.Cut(folded, end)
		if !found || after == "" || !stdx.IsLower(after[0]) {
			return found
		}
		folded = after
	}
}

// endsInProhibition reports whether the last clause of a text in lower case
// forbids what follows, as "never delete a file" does.
func endsInProhibition(folded string) bool {
	const reach = 80
	clause := folded[max(0, len(folded)-reach):]
	clause = clause[strings.LastIndexAny(clause, ".,;:!?\n")+1:]
	forbidden := false
	for word := range strings.FieldsSeq(clause) {
		switch strings.Trim(word, "*_") {
		case "not", "never", "don't", "don’t", "cannot", "avoid":
			forbidden = true
		case "and", "but", "then", "just":
			forbidden = false
		}
	}
	return forbidden
}

// withEnclosed widens the place of a tag to its other half, if that is near.
func withEnclosed(folded string, match textSpan) textSpan {
	const reach = 1400
	tag := folded[match.start:match.end]
	if name, closes := strings.CutPrefix(tag, "</"); closes {
		from := max(0, match.start-reach)
		if i := strings.LastIndex(folded[from:match.start], "<"+name); i >= 0 {
			match.start = from + i
		}
	} else if name, opens := strings.CutPrefix(tag, "<"); opens {
		rest := folded[match.end:min(len(folded), match.end+reach)]
		enclosed, _, _ := strings.Cut(rest, "</"+name)
		enclosed, _, _ = strings.Cut(enclosed, tag)
		match.end += len(enclosed)
	}
	return match
}

// opensQuote reports whether before ends inside a quotation that began
// shortly before.
func opensQuote(before string) bool {
	for _, quote := range [...]string{`'`, "`", "“", "‘", "«"} {
		if strings.HasSuffix(before, quote) {
			return true
		}
	}
	const reach = 16
	near := max(0, len(before)-reach)
	i := strings.LastIndexByte(before[near:], '"')
	if i < 0 {
		return false
	}
	outside := before[:near+i]
	// In JSON held by a string, the quote after a colon opens a value.
	if strings.HasSuffix(outside, `": `) {
		return false
	}
	return outside == "" || strings.IndexByte(" (\n", outside[len(outside)-1]) >= 0
}
