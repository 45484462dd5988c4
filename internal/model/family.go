package model

import (
	"strings"

	"tare/internal/catalog"
	"tare/internal/phrase"
	"tare/internal/tokens"
)

// Family is a set of models that are sent the same text and count it alike.
type Family struct {
	Name       string
	Vocabulary tokens.Vocabulary
	// StandIn is set when Vocabulary only approximates the model's own.
	StandIn bool
	// ToolScale and TextScale carry a figure that was measured in o200k over
	// to the family: for tool definitions, and for other text. Each is the
	// median ratio over the reference catalogs.
	ToolScale, TextScale float64

	render   func(*catalog.Tool) Text
	frame    []string // text sent once around the tools
	estimate *weights // nil counts the vocabulary's tokens
	measured measured
}

// measured is a family's error in percent; the accuracy test holds each
// figure to the reference data.
type measured struct {
	median, worst string
	rows          int
	sample        string
	caveat        string
	mostTools     int // the largest set measured, if larger ones are in doubt
}

const apiCounts = "counts reported by the API"

var (
	plainO200k  = &Family{Name: "Plain JSON, o200k", Vocabulary: tokens.O200k, ToolScale: 1, TextScale: 1, render: renderPlain}
	plainCl100k = &Family{Name: "Plain JSON, cl100k", Vocabulary: tokens.Cl100k, ToolScale: 0.98, TextScale: 0.98, render: renderPlain}

	claudeNew = &Family{
		Name: "Claude 4.7 and later", Vocabulary: tokens.O200k, StandIn: true, ToolScale: 1.74, TextScale: 1.5,
		render: renderClaude, estimate: &weights{token: 1247, letter: 62, capital: 420, backslash: 905},
		measured: measured{median: "1.6", worst: "7.2", rows: 13, sample: apiCounts, caveat: "Text that is not English is barely tested."},
	}
	claudeOld = &Family{
		Name: "Claude up to 4.6", Vocabulary: tokens.Cl100k, StandIn: true, ToolScale: 1.3, TextScale: 0.98,
		render: renderClaude, estimate: &weights{token: 982, run: 624, quote: -505},
		measured: measured{median: "0.2", worst: "1.9", rows: 67, sample: apiCounts,
			caveat: "Those sets are small; on real catalogs expect about 1%, and up to 4%. Text that is not English is barely tested."},
	}
	gpt = &Family{
		Name: "OpenAI GPT", Vocabulary: tokens.O200k, ToolScale: 0.75, TextScale: 1,
		render: renderHarmonyMerged, frame: []string{harmonyOpen, harmonyClose},
		measured: measured{median: "0.0", worst: "4.5", rows: 143, sample: apiCounts, mostTools: 34},
	}
	qwen = &Family{
		Name: "Qwen3", Vocabulary: tokens.O200kDigits, StandIn: true, ToolScale: 1.24, TextScale: 1.01, render: renderQwen,
		measured: measured{median: "0.3", worst: "5.0", rows: 18, sample: "catalogs counted with its own tokenizer", caveat: localCaveat},
	}
	llama = &Family{
		Name: "Llama 3.1", Vocabulary: tokens.O200k, StandIn: true, ToolScale: 1.51, TextScale: 1, render: renderLlama,
		measured: measured{median: "0.3", worst: "2.9", rows: 18, sample: "catalogs counted with its own tokenizer", caveat: localCaveat},
	}
)

const localCaveat = "The worst is a Chinese catalog. Some runtimes, Ollama among them, use a template of their own."

// Exact reports whether the model's counts are exact.
func (m Model) Exact() bool { return m.Vendor == Tokenizer }

// Accuracy says how far to trust a count of that many tools.
func (m Model) Accuracy(tools int) string {
	e := m.Family.measured
	switch {
	case m.Exact():
		return "Each tool as minified JSON of its name, description and schema. A provider rewrites that, so choose a model to match a bill."
	case m.Vendor == Local && m.Borrows != "":
		return "Counted by " + m.Borrows + "; the error is not measured."
	}
	s := "Measured error: median " + e.median + "%, worst " + e.worst + "%, on " + phrase.Number(e.rows) + " " + e.sample + "."
	if e.mostTools > 0 && tools > e.mostTools {
		s += " That covers sets of up to " + phrase.Count(e.mostTools, "tool") + "; for larger ones like this the error is not measured."
	}
	if m.Borrows != "" {
		s += " No reported count covers " + m.Name + ", so it borrows " + m.Borrows + "."
	}
	return s
}

// ShortAccuracy is Accuracy in a few words.
func (m Model) ShortAccuracy(tools int) string {
	e := m.Family.measured
	switch {
	case m.Exact():
		return "exact"
	case m.Vendor == Local && m.Borrows != "", e.mostTools > 0 && tools > e.mostTools:
		return "estimate, not measured"
	}
	return "estimate, " + e.worst + "% on " + phrase.Number(e.rows) + " counts"
}

// Method says how a tool's text becomes a count, and what else limits that.
func (m Model) Method() string {
	f := m.Family
	method := "A tool's text is counted in " + string(f.Vocabulary) + " tokens."
	if f.estimate != nil {
		method = "The tokenizer is not published, so a tool's text is estimated as " + f.estimate.formula(string(f.Vocabulary)) + ". The tool prompt's size is documented, but not its text."
	} else if f.frame != nil {
		method += " The tool prompt is the frame below, and a constant taken from reported counts."
	}
	return strings.TrimSpace(method + " " + f.measured.caveat)
}

// Overhead returns the tokens that having any tool costs, once a request.
func (m Model) Overhead(set *tokens.Set) int {
	n := m.prompt
	if m.Chat {
		n = m.chatPrompt
	}
	for _, text := range m.Family.frame {
		n += set.Get(m.Family.Vocabulary).Count(text)
	}
	return n
}

// Frame returns the known text of the overhead; the rest is not published.
func (m Model) Frame() []string { return m.Family.frame }

// Render returns the text that the family is sent for a tool.
func (f *Family) Render(t *catalog.Tool) Text { return f.render(t) }
