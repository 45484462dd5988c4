package compare

import (
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"tare/internal/base/display"
)

// Detail is one thing that changed in a tool.
type Detail struct {
	// Text says what. For a text that was reworded, Words follows it.
	Text  string
	Words []Span
	// Breaks is set if a call that worked may now fail.
	Breaks bool
}

// Span is some words of a changed text.
type Span struct {
	Text string
	Mark Mark
}

// Mark says whether words went or came.
type Mark byte

// The marks, as a diff writes them.
const (
	Same Mark = ' '
	Went Mark = '-'
	Came Mark = '+'
)

// String writes the detail on one line, with changed words as git does: [-old-] {+new+}.
func (d Detail) String() string {
	parts := []string{d.Text}
	for _, span := range d.Words {
		switch span.Mark {
		case Went:
			parts = append(parts, "[-"+span.Text+"-]")
		case Came:
			parts = append(parts, "{+"+span.Text+"+}")
		case Same:
			parts = append(parts, span.Text)
		}
	}
	return strings.Join(parts, " ")
}

// reworded returns the changed words of a text, with a few around each, or nil if none differs.
func reworded(what, before, after string) []Detail {
	const longestSpan, mostSpans = 240, 24
	if before == after {
		return nil
	}
	wordsOf := func(text string) []byte { // masked first, so that no cut can hide a key
		return []byte(strings.Join(append(strings.Fields(display.Text(text)), ""), "\n"))
	}
	_, hunks, differs := strings.Cut(string(diff.Diff("", wordsOf(before), "", wordsOf(after))), "\n@@")
	if !differs {
		return []Detail{{Text: what + " changed, in its spacing or in a key that is masked"}}
	}
	var spans []Span
	var words []string
	lines := strings.Split(strings.TrimSuffix("@@"+hunks, "\n"), "\n")
	if strings.HasPrefix(hunks, " -1,") || strings.HasPrefix(hunks, " -0,") { // nothing is left out before the first words
		lines = lines[1:]
	}
	for i, line := range lines {
		if strings.HasPrefix(line, "@@") {
			lines[i] = " …"
		}
	}
	for i, line := range lines {
		words = append(words, line[1:])
		if i == len(lines)-1 || lines[i+1][0] != line[0] {
			spans, words = append(spans, Span{Text: display.Clip(strings.Join(words, " "), longestSpan), Mark: Mark(line[0])}), nil
		}
	}
	if len(spans) > mostSpans {
		spans = append(spans[:mostSpans], Span{Text: "… and more", Mark: Same})
	}
	return []Detail{{Text: what + ":", Words: spans}}
}
