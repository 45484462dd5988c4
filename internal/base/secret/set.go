package secret

import (
	"encoding/base64"
	"iter"
	"maps"
	"net/url"
	"strconv"
	"strings"

	"tare/internal/base/jsontree"
	"tare/internal/base/stdx"
)

const (
	// A value below shortest, such as 1, stands in any text by chance.
	shortest = 4
	// A setting below distinctive could be part of a definition by chance.
	distinctive = 8
	// longestWord is the length up to which lower-case letters are taken for a word.
	longestWord = 12
	// shortestPart is how much of either end of a key gives it away. Issuers' prefixes are shorter.
	shortestPart = 16
)

// choices are no passwords, even in USE_AUTH=true or -p default.
var choices = setOf(`true false none null auto default enabled disabled basic bearer oauth oauth2`)

// Set holds each spelling of the values that a server was given, to hide them
// where it repeats one. The zero Set can be read, but not added to.
type Set map[string]secrecy

// AddCredential adds a key or password.
func (s Set) AddCredential(value string) { s.AddVariable("password", value) }

// AddVariable adds the value of a variable or header that a server's entry sets.
func (s Set) AddVariable(name, value string) {
	as := max(setting, secrecyOf(name))
	s.addSpans(value, spansOf(value, func(p piece) {
		p.opaque(name, as)
		p.flagsInside()
		for _, line := range p.split("\n") {
			line.hide(as)
		}
	}))
}

// AddInherited adds a variable of the user's own environment if its name says
// that it is secret, and else the credentials inside its value.
func (s Set) AddInherited(name, value string) {
	if IsVariable(name) {
		s.AddVariable(name, value)
		return
	}
	for _, span := range spansOf(value, piece.credentials) {
		if span.secrecy == credential {
			s.add(value[span.Start:span.End], credential)
		}
	}
}

// AddCommand adds all that [InCommand] masks.
func (s Set) AddCommand(words []string) {
	for i, spans := range InCommand(words) {
		s.addSpans(words[i], spans)
	}
}

// AddURL adds all that [InURL] masks, and its user and password as HTTP sends them.
func (s Set) AddURL(address string) {
	s.addSpans(address, InURL(address))
	parsed, err := url.Parse(address)
	if err == nil && parsed.User != nil {
		password, _ := parsed.User.Password()
		s.add(base64.StdEncoding.EncodeToString([]byte(parsed.User.Username()+":"+password)), credential)
	}
}

// AddAll adds the values of another set.
func (s Set) AddAll(other Set) {
	for value, as := range other {
		s[value] = max(s[value], as)
	}
}

func (s Set) addSpans(text string, spans []Span) {
	for _, span := range spans {
		s.add(text[span.Start:span.End], span.secrecy)
		// A short word is hidden only where no letter touches it, and in -pX one does.
		if span.Start >= 2 && text[span.Start-2] == '-' && stdx.IsLower(text[span.Start-1]) {
			s.add(text[span.Start-2:span.End], span.secrecy)
		}
	}
}

// add records a value as it is, as a server would read it, and as it would
// write either in JSON or in an address.
func (s Set) add(value string, as secrecy) {
	value = strings.TrimSpace(value)
	if choices[strings.ToLower(value)] {
		as = min(as, setting)
	}
	if as == credential && len(value) > shortestPart && isMixed(value) {
		s[base64.RawStdEncoding.EncodeToString([]byte(value))] = credential
	}
	for _, reading := range readingsOf(value) {
		if len(reading) < shortest {
			continue
		}
		quoted := jsontree.NewString(reading).JSON()
		for _, spelling := range []string{reading, quoted[1 : len(quoted)-1], url.QueryEscape(reading), url.PathEscape(reading)} {
			s[spelling] = max(s[spelling], as)
		}
	}
}

func readingsOf(value string) []string {
	fromURL, _ := url.PathUnescape(value) // each is empty if the value is not of that kind
	fromJSON, _ := strconv.Unquote(`"` + value + `"`)
	readings := []string{value, fromURL, fromJSON}
	encoded, isBasic := strings.CutPrefix(value, "Basic ")
	decoded, err := base64.StdEncoding.DecodeString(encoded)
	if isBasic && err == nil {
		_, password, _ := strings.Cut(string(decoded), ":")
		readings = append(readings, password)
	}
	return readings
}

// isWord reports whether a value could be an everyday word, such as production.
func isWord(value string) bool {
	return len(value) <= longestWord && strings.Trim(value, lowerCase) == ""
}

func (s Set) without(drop func(value string, as secrecy) bool) Set {
	kept := maps.Clone(s)
	maps.DeleteFunc(kept, drop)
	return kept
}

// ForTexts leaves out the values that a definition could hold by chance: hiding
// "production" in every description would falsify the count. A setting such as
// ENABLED_TOOLS may also be the name of one of the tools.
func (s Set) ForTexts(tools map[string]bool) Set {
	return s.without(func(value string, as secrecy) bool {
		return as == unknown || as == setting && (len(value) < distinctive || isWord(value) || tools[value])
	})
}

// ForNames is ForTexts less every plain word, for the names that switches and calls depend on.
func (s Set) ForNames(tools map[string]bool) Set {
	return s.ForTexts(tools).without(func(value string, _ secrecy) bool { return isWord(value) })
}

// ForCommands keeps only the credentials that are no plain word, so that the
// password "postgres" does not hide the package of that name.
func (s Set) ForCommands() Set {
	return s.without(func(value string, as secrecy) bool { return as < credential || isWord(value) })
}

// Longest returns the length of the longest value.
func (s Set) Longest() int {
	n := 0
	for value := range s {
		n = max(n, len(value))
	}
	return n
}

// Hide returns text with stars in place of every value.
func (s Set) Hide(text string) string { return s.HideFrom(text, 0) }

// HideFrom hides the values in text[start:], also one that begins before start.
func (s Set) HideFrom(text string, start int) string {
	covered := s.cover(text)
	if covered == nil {
		return text[start:]
	}
	var shown strings.Builder
	for i := start; i < len(text); i++ {
		if !covered[i] {
			shown.WriteByte(text[i])
		} else if i == start || !covered[i-1] {
			shown.WriteString(Stars)
		}
	}
	return shown.String()
}

// cover marks the bytes of text that belong to a secret, or returns nil if
// none do. Replacing one secret after another would miss those that overlap.
func (s Set) cover(text string) []bool {
	var covered []bool
	mark := func(start, end int) {
		if covered == nil {
			covered = make([]bool, len(text))
		}
		for i := start; i < end; i++ {
			covered[i] = true
		}
	}
	for value, as := range s {
		if as == credential && len(value) > shortestPart && len(text) >= shortestPart && isMixed(value) {
			markEnds(text, value, mark)
			continue
		}
		for start := range occurrences(text, value) {
			end := start + len(value)
			isInWord := isWord(value) && len(value) < distinctive && (isLetterAt(text, start-1) || isLetterAt(text, end))
			if !isInWord { // as "info" is in "information"
				mark(start, end)
			}
		}
	}
	return covered
}

// markEnds marks a key where it stands whole, or shortened to its start or its end.
func markEnds(text, key string, mark func(start, end int)) {
	for start := range occurrences(text, key[:shortestPart]) {
		n := shortestPart
		for n < len(key) && start+n < len(text) && text[start+n] == key[n] {
			n++
		}
		mark(start, start+n)
	}
	for start := range occurrences(text, key[len(key)-shortestPart:]) {
		end, n := start+shortestPart, shortestPart
		for n < len(key) && n < end && text[end-n-1] == key[len(key)-n-1] {
			n++
		}
		mark(end-n, end)
	}
}

// occurrences yields each offset of a value in a text, also of those that overlap.
func occurrences(text, value string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for from := 0; ; from++ {
			offset := strings.Index(text[from:], value)
			from += offset
			if offset < 0 || !yield(from) {
				return
			}
		}
	}
}

func isLetterAt(text string, i int) bool {
	return i >= 0 && i < len(text) && stdx.IsLower(text[i])
}
