package model

import (
	"math"
	"strconv"
	"strings"

	"tare/internal/base/phrase"
)

// measured is a family's error in percent; the accuracy test holds each
// figure to the reference data.
type measured struct {
	median, worst float64
	rows          int
	sample        string
	caveat        string
	mostTools     int // the largest set measured, if larger ones are in doubt
}

func (e measured) covers(tools int) bool { return e.mostTools == 0 || tools <= e.mostTools }

func (e measured) sentence() string {
	if e.rows == 1 {
		return "Measured error: " + percent(e.median) + ", on one " + e.sample + "."
	}
	return "Measured error: median " + percent(e.median) + ", worst " + percent(e.worst) +
		", on " + phrase.Number(e.rows) + " " + e.sample + "."
}

func percent(p float64) string { return strconv.FormatFloat(p, 'f', 1, 64) + "%" }

// Exact reports whether the model's counts are exact.
func (m Model) Exact() bool { return m.Vendor == Tokenizer }

// unknownModel reports whether m stands for any model, so that even its family is a guess.
func (m Model) unknownModel() bool { return m.Family == qwen && m.Borrows != "" }

// How far AnotherLocal was off at worst, in percent. A test holds both to the
// reference data.
const anotherLocalUnder, anotherLocalOver = 25, 571

// Accuracy says how far to trust a count of that many tools.
func (m Model) Accuracy(tools int) string {
	e := m.Family.measured
	switch {
	case m.Exact():
		return "Each tool as minified JSON of its name, description and schema. " +
			"A provider rewrites that, so choose a model to match a bill."
	case m.Runtime == Ollama:
		return "Each schema is reduced as Ollama reduces it. Ollama then writes the prompt with a template of its own, " +
			"for which the model's stands in. That was 2% off on one small case; the error is otherwise not measured."
	case m.HasFile():
		return "Counted with the model's own vocabulary and chat template, as the prompt with the tools less the " +
			"prompt without. A runtime may use a template of its own."
	case m.unknownModel():
		return "Counted by " + m.Borrows + ", which were from " + strconv.Itoa(anotherLocalUnder) + "% too low to " +
			strconv.Itoa(anotherLocalOver) + "% too high for other local models. For an exact count, drop the model's " +
			"GGUF file on the page, or give it to the command with --model-file."
	}
	s := e.sentence()
	if !e.covers(tools) {
		s += " That covers sets of up to " + phrase.Count(e.mostTools, "tool") +
			"; for larger ones like this the error is not measured."
	}
	if m.Relative != "" {
		s += " That is for other models than " + m.Name + "."
	} else if m.Borrows != "" {
		s += " No reported count covers " + m.Name + ", so it borrows " + m.Borrows + "."
	}
	if m.Vendor == Google {
		s += " The figure is for the Gemini API only; Vertex AI reports far fewer tokens for the same tools."
	}
	return s
}

// ErrorLabel is the shortest form of Accuracy, to stand beside a count of that
// many tools. It is "exact"; the median error to the nearest percent and at
// least one, as "typically ±2%"; that "on related models" where the rules are
// borrowed, or "on smaller sets" where no measured set was as large; a range for
// AnotherLocal; or "not measured". Whether a model from a file is exact depends
// on the tools, so its label is for when it is not.
func (m Model) ErrorLabel(tools int) string {
	e := m.Family.measured
	label := "typically ±" + strconv.Itoa(max(1, int(math.Round(e.median)))) + "%"
	switch {
	case m.Exact():
		return "exact"
	case m.unknownModel():
		return "−" + strconv.Itoa(anotherLocalUnder) + "% to +" + strconv.Itoa(anotherLocalOver) + "%"
	case m.HasFile(), m.Runtime == Ollama, m.Borrows != "" && (m.Vendor == Local || !e.covers(tools)):
		return "not measured"
	case m.Borrows != "":
		return label + " on related models"
	case !e.covers(tools):
		return label + " on smaller sets"
	}
	return label
}

// Method says how a tool's text becomes a count, and what else limits that.
func (m Model) Method() string {
	f := m.Family
	vocabulary := string(f.Vocabulary)
	method := "A tool's text is counted in " + vocabulary + " tokens."
	switch {
	case m.HasFile():
		method = "A tool's text is written by the model's chat template and counted in its own tokens. " +
			"The tool prompt is whatever else the template adds for the tools that are on."
	case m.Vendor == Google:
		method = "Google does not document a tool's text, so it is inferred from reported counts. " +
			"Tare does not have Gemini's vocabulary, so that text is estimated as " + f.estimate.formula(vocabulary) + "."
		if f == gemini3 {
			method += " Each tool adds two marker tokens."
		}
	case f.estimate != nil:
		method = "The tokenizer is not published, so a tool's text is estimated as " + f.estimate.formula(vocabulary) +
			". The tool prompt's size is documented, but not its text."
	case f.frame != nil:
		method += " The tool prompt is the frame below, and a constant taken from reported counts."
	}
	return strings.TrimSpace(method + " " + f.measured.caveat)
}
