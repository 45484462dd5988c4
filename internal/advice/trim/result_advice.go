package trim

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"tare/internal/base/jsontree"
	"tare/internal/base/phrase"
	"tare/internal/base/stdx"
	"tare/internal/client/transcript"
	"tare/internal/model"
)

// Reduction is a way for a server's author to make a result smaller.
type Reduction struct {
	Text  string
	Saves int
}

// Reductions returns those that the text which is sent has room for, the largest first.
// Each is counted before any cap.
func (s Sent) Reductions() []Reduction {
	const least = 10
	_, encoding := s.setup.Plain()
	whole := encoding.Count(s.whole)
	var all []Reduction
	try := func(text, smaller string) {
		if smaller == s.whole {
			return
		}
		if saves := whole - encoding.Count(smaller); saves >= max(least, whole/100) {
			all = append(all, Reduction{Text: text, Saves: saves})
		}
	}
	const unlessAFile = " Leave it if it is a file that the model will edit."
	switch compact, inProse := withCompactJSON(s.whole); {
	case s.isStructured:
		s.tryStrings(try)
	case inProse:
		try("Write the JSON inside its prose without indentation."+unlessAFile, compact)
	default:
		try("Write its JSON without indentation."+unlessAFile, compact)
	}
	try("Leave out the stack trace, and keep its message and first frame.", withoutStackTraces(s.whole))
	all = append(all, s.imageReductions()...)
	slices.SortStableFunc(all, func(a, b Reduction) int { return b.Saves - a.Saves })
	return all
}

// tryStrings looks at structuredContent that only wraps a text, in which every line break and quote is escaped.
func (s Sent) tryStrings(try func(text, smaller string)) {
	structured := s.result.structured
	if structured.Len() != 1 || !structured.Items[0].Is(jsontree.String) {
		return
	}
	text := structured.Items[0].Text
	try("Return the text alone: in structuredContent it is escaped as a JSON string.", text)
	if compact, _ := withCompactJSON(text); compact != text {
		try("Return the text alone, with its JSON not indented. Leave that if it is a file that the model will edit.", compact)
	}
}

// withCompactJSON takes the white space out of each JSON object or array that starts a line,
// and changes nothing else of it. It reports whether there is other text around those.
func withCompactJSON(text string) (compact string, inProse bool) {
	var b strings.Builder
	decoder := jsontext.NewDecoder(strings.NewReader(""))
	for tries := 0; text != ""; {
		const mostFailures = 20 // each may read to the end
		if stdx.HasAnyPrefix(text, "{", "[") && tries < mostFailures {
			decoder.Reset(strings.NewReader(text), jsontext.AllowDuplicateNames(true))
			if value, err := decoder.ReadValue(); err == nil {
				text, value = text[decoder.InputOffset():], value.Clone()
				_ = value.Compact() // it has just been read
				b.Write(value)
				continue
			}
			if strings.HasPrefix(text[1:], "\n") {
				tries++
			}
		}
		end := strings.IndexByte(text, '\n') + 1
		if end == 0 {
			end = len(text)
		}
		inProse = inProse || strings.TrimSpace(text[:end]) != ""
		b.WriteString(text[:end])
		text = text[end:]
	}
	return b.String(), inProse
}

// withoutStackTraces keeps the first frame of each run of them, as JavaScript, Java, .NET and
// Python print them. Line breaks may be escaped, as they are in JSON.
func withoutStackTraces(text string) string {
	for _, lineBreak := range []string{"\n", `\n`} {
		var kept []string
		inTrace, afterFile := false, false
		for line := range strings.SplitSeq(text, lineBreak) {
			body := strings.TrimLeft(strings.TrimPrefix(line, `\t`), " \t")
			isIndented := len(body) < len(line)
			isFile := isIndented && stdx.HasAnyPrefix(body, `File "`, `File \"`)
			isFrame := isFile || isIndented && (afterFile || strings.HasPrefix(body, "at ") && strings.ContainsAny(body, "(:"))
			if !isFrame || !inTrace {
				kept = append(kept, line)
			}
			inTrace, afterFile = isFrame, isFile || afterFile && isFrame
		}
		text = strings.Join(kept, lineBreak)
	}
	return text
}

// imageReductions are in the model's own tokens, where its vendor says how it prices an image.
func (s Sent) imageReductions() []Reduction {
	const worthHalving, mostListed = 400, 4
	m := s.setup.Client.Judge(s.setup.Model)
	if m.Vendor != model.Anthropic && m.Vendor != model.OpenAI {
		return nil
	}
	var all []Reduction
	for _, picture := range s.images[:min(len(s.images), mostListed)] {
		tokens := transcript.ImageTokens(m.ID, picture.width, picture.height)
		if saves := tokens - transcript.ImageTokens(m.ID, (picture.width+1)/2, (picture.height+1)/2); tokens >= worthHalving && saves > 0 {
			all = append(all, Reduction{Saves: saves, Text: "Halve the image's width and height. At " + phrase.Number(picture.width) + " × " +
				phrase.Number(picture.height) + " it costs about " + phrase.Count(tokens, "token") + " on " + m.Name + ", whatever its file size."})
		}
	}
	return all
}
