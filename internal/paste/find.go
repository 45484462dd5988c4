package paste

import (
	"errors"
	"strings"

	"tare/internal/jsontree"
)

// Found is a value in the text.
type Found struct {
	Value jsontree.Value
	// Whole is set when the value is all that the text holds.
	Whole bool
	// Before is the text just before it on its line, such as a log's prefix.
	Before string
	// Elided is set when a comment in it stands for something left out.
	Elided bool
	// Comma is set when one follows it, as in a list.
	Comma bool
	// Torn is set when what follows shows that the value is part of a larger
	// one that could not be read. It returns the place to look at.
	Torn func() error
}

// Rest describes the text that held no value.
type Rest struct {
	// Broken is the longest value that could not be read, if any.
	Broken error
	// Cut is the place where the text starts or ends inside a value, if it does.
	Cut error
	// Lost says how text was lost, if a marker of that stands between values.
	Lost string
}

// Find calls visit for each outermost value in text; a quoted string that
// holds JSON is one such value. Noise is passed over, but Find fails rather
// than pass over any part of a tool definition. Its time is linear, since it
// goes on from where a value failed and not from where that began.
func Find(text string, visit func(Found) error) (Rest, error) {
	if strings.Contains(text, "\r") {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	}
	if strings.Contains(text[:min(len(text), 8)], "\x00") {
		return Rest{}, errors.New("the input has NUL bytes, so it is binary, or UTF-16 without a byte order mark; save it as UTF-8")
	}
	text = blankEventFields(text)
	f := finder{reader: reader{text: text}, visit: visit}
	f.first, f.last = len(text)-len(strings.TrimLeft(text, " \t\n")), len(strings.TrimRight(text, " \t\n"))
	for at := 0; at < len(text); {
		var err error
		if at, err = f.step(at); err != nil {
			return Rest{}, err
		}
		f.tried = max(f.tried, f.reach)
	}
	if err := f.passOver(len(text)); err != nil {
		return Rest{}, err
	}
	if f.longest.end > 0 {
		f.rest.Broken = f.explain(f.longest)
	}
	return f.rest, nil
}

const neverOpens = "this belongs to a list or object that never opens, so the start is cut off or a bracket is extra"

type finder struct {
	reader
	visit           func(Found) error
	first, last     int // the text less outer space
	noise           int // where the text after the last value begins
	tried           int // strings and fields are only tried, so none may start in text that a try has covered
	latest, longest failure
	rest            Rest
}

// failure is a value that could not be read.
type failure struct {
	fault
	start, end int
}

// step reads what starts at an offset and returns where to go on.
func (f *finder) step(at int) (int, error) {
	text, parse := f.text, (*reader).value
	switch c := text[at]; {
	case c == '{' || c == '[':
	case (c == '"' || c == '\'') && at >= f.tried:
		return f.quotedText(at)
	case isWordByte(c):
		f.at = at
		switch word := f.word(); {
		case at >= f.tried && startsFields(word, text[f.at:]):
			parse = (*reader).fields
		case !isUpper(c) || f.peek() != '(':
			return f.at, nil
		}
	case c == '}' && f.latest.end == 0 && f.rest.Cut == nil:
		f.rest.Cut = fault{at, neverOpens}.in(text)
		return at + 1, nil
	default:
		return at + 1, nil
	}
	v, ok := f.read(at, parse)
	end := max(f.at, at+1)
	if ok {
		return end, f.found(v, at, end)
	}
	f.latest = failure{f.fault, at, end}
	if f.fault.cause == tooDeep || mentionsTools(text, at, end, true) {
		return 0, f.explain(f.latest)
	}
	// A log's "[info]" and prose's "{that}" were never meant as values.
	meant := (at == f.first || at+1 == f.last) && (text[at] == '{' || end == len(text)) || strings.ContainsAny(text[at+1:end], `"{`)
	if meant && end-at > f.longest.end-f.longest.start {
		f.longest = f.latest
	}
	if meant && end >= f.last {
		f.rest.Cut = fault{f.last, cutOff}.in(text)
	}
	return end, nil
}

// quotedText takes a string for a value only if it looks like a message. Any
// other quote is prose, and may never close.
func (f *finder) quotedText(at int) (int, error) {
	text := f.text
	inside := strings.TrimLeft(text[at+1:min(len(text), at+40)], " \t\n"+text[at:at+1])
	framed := hasAnyPrefix(inside, "event:", "data:", "id:", "```", `\n`)
	if at > 0 && text[at-1] == '\\' || !framed && !hasAnyPrefix(inside, "{", "[") {
		return at + 1, nil
	}
	if is, powershell := shellArgument(text, at); is {
		f.at, f.elided = at, false
		if word, ok := f.shellWord(powershell); ok {
			return f.at, f.found(jsontree.NewString(word), at, f.at)
		}
		f.reach = f.at
		return at + 1, nil
	}
	start := at
	if at > 0 && (text[at-1] == 'b' || text[at-1] == 'r') {
		start--
	}
	if v, ok := f.read(start, (*reader).strings); ok {
		inner := reader{text: v.Text}
		if _, whole := inner.read(0, (*reader).value); whole || framed || inner.fault.cause == tooDeep {
			return f.at, f.found(v, at, f.at)
		}
	}
	f.reach = max(f.reach, f.at)
	return at + 1, nil
}

func (f *finder) found(v jsontree.Value, start, end int) error {
	if err := f.passOver(start); err != nil {
		return err
	}
	before := f.text[max(f.noise, start-200):start]
	found := Found{Value: v, Elided: f.elided, Whole: start <= f.first && end >= f.last, Before: before[strings.LastIndexByte(before, '\n')+1:]}
	f.noise = end

	const space = " \t\n"
	after := strings.TrimLeft(f.text[end:], space)
	rest, comma := strings.CutPrefix(after, ",")
	found.Comma = comma
	if rest = strings.TrimLeft(rest, space); hasAnyPrefix(rest, "}", "]") || comma && hasAnyPrefix(rest, `"`, "'") {
		latest := f.latest
		found.Torn = func() error {
			if latest.end > 0 && f.text[latest.start] == '{' {
				return f.explain(latest)
			}
			return fault{len(f.text) - len(rest), neverOpens}.in(f.text)
		}
	}
	return f.visit(found)
}

// passOver checks the noise that ends at an offset.
func (f *finder) passOver(end int) error {
	if end <= f.noise {
		return nil
	}
	if mentionsTools(f.text, f.noise, end, false) {
		if f.latest.end > 0 {
			return f.explain(f.latest)
		}
		return fault{f.noise, "part of a tool stands here outside any list, so the start is cut off; copy the text again from its first bracket"}.in(f.text)
	}
	if hasCutMarker(f.text[f.noise:end]) {
		f.rest.Lost = byLogger
	}
	return nil
}

func (f *finder) explain(broken failure) error {
	if cause := lostAround(f.text, broken.start, broken.at); cause != "" && broken.cause != tooDeep {
		broken.cause = cause
	} else if f.isPrefixed(broken) {
		broken.cause = "each line starts with a prefix, such as a log's, a quotation's or a line number; remove those, or save the output to a file"
	}
	return broken.in(f.text)
}

// isPrefixed reports whether a value failed on its second line, in a margin
// like the one before its start.
func (f *finder) isPrefixed(broken failure) bool {
	margin := f.text[strings.LastIndexByte(f.text[:broken.start], '\n')+1 : broken.start]
	first, second, _ := strings.Cut(f.text[broken.start:max(broken.at, broken.start)], "\n")
	return len(first) == 1 && broken.at > broken.start+1 && broken.at < len(f.text) && strings.TrimSpace(margin) != "" &&
		len(second) <= len(margin) && f.text[broken.start+2] == margin[0]
}

// MentionsTools reports whether text has the key of a tool list or schema.
func MentionsTools(text string) bool { return mentionsTools(text, 0, len(text), true) }

// mentionsTools reports whether a key that opens a tool's schema, or with
// lists a list of tools, stands in text[from:to].
func mentionsTools(text string, from, to int, lists bool) bool {
	keys := [...]string{"inputSchema", "input_schema", "parametersJsonSchema", "_json_schema", "args_schema", `parameters"`, `parameters'`, "tools"}
	for _, key := range keys {
		if key == "tools" && !lists {
			break
		}
		for at := from; at < to; {
			i := strings.Index(text[at:to], key)
			if i < 0 {
				break
			}
			at += i + len(key)
			after := strings.TrimLeft(text[at:min(len(text), at+64)], "\\\"' ")
			if hasAnyPrefix(after, ":", "=") && hasAnyPrefix(strings.TrimLeft(after[1:], " \t\n"), "{", "[") {
				return true
			}
		}
	}
	return false
}
