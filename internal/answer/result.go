package answer

import (
	"tare/internal/phrase"
	"tare/internal/trim"
)

func atLeast(r trim.Result) string {
	if r.AtLeast {
		return "at least "
	}
	return ""
}

// Reads says how much of a tool's result reaches the model.
func (c *Cost) Reads(r trim.Result) string {
	vocabulary, _ := c.Sheet.Plain()
	return "The model reads " + atLeast(r) + phrase.Number(r.Payload) + " of " + atLeast(r) +
		phrase.Count(r.Whole, string(vocabulary)+" token") + "."
}

// WithResults adds the results of some calls to the definitions. The caveat may be empty.
func (c *Cost) WithResults(r trim.Result, calls int) (sum, caveat string) {
	each := r.Payload
	if !c.Sheet.Model.Exact() {
		each = c.Sheet.ScaleText(r.Payload)
		caveat = "The payload is scaled to " + c.Sheet.Model.Name + ", with an error that is not measured."
	}
	definitions := c.Headline.Tokens
	sum = "Definitions " + phrase.Number(definitions) + " + " + phrase.Number(calls) + " × " + phrase.Number(each) +
		" = " + atLeast(r) + phrase.Count(definitions+calls*each, "token") + " in the window."
	return sum, caveat
}
