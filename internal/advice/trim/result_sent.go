package trim

import (
	"strings"

	"tare/internal/base/phrase"
	"tare/internal/client"
	"tare/internal/measure"
)

// Sent is a result as a client passes it on.
type Sent struct {
	// Text is what the model gets, and Tokens that with the client's own framing, by the
	// setup's plain tokenizer.
	Text   string
	Tokens int
	// Notes say in sentences what the client does to it.
	Notes []string

	result Result
	setup  measure.Setup
	// whole is the text before any cap, and images those that reach the model.
	whole        string
	images       []image
	isStructured bool
}

// SentBy returns the result as the setup's client passes it on.
func (r Result) SentBy(setup measure.Setup) Sent {
	s := Sent{result: r, setup: setup}
	_, encoding := setup.Plain()
	rules, name := setup.Client.Results, setup.Client.Name
	var texts []string
	for _, block := range r.blocks {
		if !block.isLink || !rules.DropsLinks {
			texts = append(texts, block.text)
		}
	}
	switch {
	case r.structured == nil:
	case rules.Structured == client.StructuredNever && texts == nil:
		s.Notes = append(s.Notes, name+" never sends structuredContent, so the model gets nothing of this result.")
	case rules.Structured == client.StructuredFirst && texts != nil:
		s.Notes = append(s.Notes, name+" sends only structuredContent, and not the text beside it.")
		fallthrough
	case texts == nil:
		texts, s.isStructured = []string{r.structured.JSON()}, true
	}
	s.whole = strings.Join(texts, "\n\n")
	s.Text, s.Tokens = s.whole, rules.Heading+rules.PerBlock*len(texts)
	var cut client.Cut
	if rules.Cap != nil {
		cut = rules.Cap(s.whole, setup.Client.Judge(setup.Model))
	}
	if cut.Over != "" {
		s.Text, texts, s.Tokens = cut.Kept, []string{cut.Kept}, s.Tokens+cut.Notice
		s.Notes = append(s.Notes, "It is over "+name+"'s cap of "+cut.Over+", so the model gets "+cut.Gets+". Whole, it would be "+
			phrase.Count(encoding.Count(s.whole), "token")+".")
	}
	for _, text := range texts {
		s.Tokens += encoding.Count(text)
	}
	s.addImages()
	if setup.Client.ID != "" && rules.Cap == nil {
		s.Notes = append(s.Notes, "What "+name+" does with a result is not known, so all of its text is counted.")
	}
	return s
}

func (s *Sent) addImages() {
	rules := s.setup.Client.Results
	if s.isStructured && rules.DropsImage && s.result.images != nil {
		s.Notes = append(s.Notes, s.setup.Client.Name+" drops an image that stands beside structuredContent.")
		return
	}
	for _, picture := range s.result.images {
		if edge := max(picture.width, picture.height); rules.LongestEdge > 0 && edge > rules.LongestEdge {
			picture = image{width: picture.width * rules.LongestEdge / edge, height: picture.height * rules.LongestEdge / edge}
		}
		s.images = append(s.images, picture)
	}
}

func (s Sent) atLeast() string {
	if s.result.AtLeast {
		return "at least "
	}
	return ""
}

// Reads says how much of a tool's result reaches the model.
func (s Sent) Reads() string {
	vocabulary, _ := s.setup.Plain()
	return "The model reads " + s.atLeast() + phrase.Number(s.Tokens) + " of " + s.atLeast() +
		phrase.Count(s.result.Whole, string(vocabulary)+" token") + "."
}

// Repeated adds the results of some calls to the tokens of the definitions. The
// caveat may be empty.
func (s Sent) Repeated(calls, definitions int) (sum, caveat string) {
	each := s.Tokens
	if !s.setup.Model.Exact() {
		each = s.setup.ScaleText(s.Tokens)
		caveat = "The payload is scaled to " + s.setup.Model.Name + ", with an error that is not measured."
	}
	sum = "Definitions " + phrase.Number(definitions) + " + " + phrase.Number(calls) + " × " + phrase.Number(each) +
		" = " + s.atLeast() + phrase.Count(definitions+calls*each, "token") + " in the window."
	return sum, caveat
}
