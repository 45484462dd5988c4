package model

import (
	"math"
	"strconv"

	"tare/internal/model/tokens"
)

// Prose is the count of running text, such as a memory file, a skill's
// description or a server's instructions.
type Prose struct {
	Tokens int
	Exact  bool
	// Rough is set for an estimate of text that is not English.
	Rough bool
	// Error is the error for this kind of text in a few words, to stand beside the
	// count. Accuracy gives it in full sentences, with the sample.
	Error, Accuracy string
}

// proseFit estimates one kind of text. Its weights are in thousandths.
type proseFit struct {
	o200k, cl100k int
	characters    weights
	measured      measured
}

const (
	oneEnglishText = "English document counted by the API"
	programs       = "programs counted by the API"
	translations   = "translations of one document counted by the API"
)

// Each is a least-squares fit of the relative error against ctok 1.3.0, a
// reconstruction of Claude's tokenizer. English was fitted to 108 pieces of
// documentation and licences, code to 537 pieces of documentation and source, and
// other languages to programs' messages in 95 locales. None was fitted to the
// API's counts, on which the error is measured.
var (
	claudeOldProse = [textKinds]proseFit{
		english: {
			cl100k: 998, characters: weights{run: 496, capital: 19},
			measured: measured{median: 3.0, worst: 3.0, rows: 1, sample: oneEnglishText},
		},
		code: {
			cl100k: 925, characters: weights{run: 623, quote: -258, capital: 216, newline: 218},
			measured: measured{median: 3.2, worst: 7.8, rows: 22, sample: programs},
		},
		otherLanguage: {
			o200k: 732, cl100k: 345, characters: weights{letter: 33, wide: 149},
			measured: measured{median: 9.9, worst: 50.4, rows: 11, sample: translations},
		},
	}
	claudeNewProse = [textKinds]proseFit{
		english: {
			o200k: 579, characters: weights{run: 1360, capital: 490, letter: 172},
			measured: measured{median: 4.8, worst: 4.8, rows: 1, sample: oneEnglishText},
		},
		code: {
			o200k: 755, characters: weights{run: 946, capital: 605, letter: 133, newline: 284},
			measured: measured{median: 2.7, worst: 9.0, rows: 22, sample: programs},
		},
		otherLanguage: {
			o200k: 753, cl100k: 351, characters: weights{letter: 169, wide: 141},
			measured: measured{median: 7.8, worst: 61.0, rows: 11, sample: translations},
		},
	}
)

// CountProse counts running text, in time that is linear in its size. Where Tare
// lacks the model's vocabulary, it estimates by the kind of text.
func (m Model) CountProse(set *tokens.Set, text string) Prose {
	if m.hasOwnVocabulary() {
		return Prose{
			Tokens: m.Family.CountText(set, text), Exact: true,
			Error: "exact", Accuracy: "Counted with the model's own vocabulary.",
		}
	}
	kind := kindOf(text)
	var p Prose
	if m.Family.prose == nil {
		p = Prose{Tokens: m.Family.CountText(set, text), Error: "not measured"}
		p.Accuracy = "The error on text is not measured for " + m.Name + "."
	} else {
		fit := &m.Family.prose[kind]
		p = Prose{Tokens: fit.count(set, text), Error: fit.label(kind), Accuracy: fit.measured.sentence()}
		if m.Borrows != "" {
			p.Error += " on related models"
			p.Accuracy += " Those counts are of related models."
		}
	}
	if kind == otherLanguage {
		p.Rough = true
		p.Error = "rough, " + p.Error
		p.Accuracy = "The text is not English, so the figure is rough. " + p.Accuracy
	}
	return p
}

// hasOwnVocabulary reports whether text is counted just as the model counts it.
func (m Model) hasOwnVocabulary() bool {
	if m.HasFile() {
		return m.Family.own.Doubt == ""
	}
	return !m.Family.StandIn && m.Borrows == ""
}

func (f *proseFit) count(set *tokens.Set, text string) int {
	sum := f.characters.weigh(text, 0, len(text), 0)
	if f.o200k != 0 {
		sum += f.o200k * set.Get(tokens.O200k).Count(text)
	}
	if f.cl100k != 0 {
		sum += f.cl100k * set.Get(tokens.Cl100k).Count(text)
	}
	return (sum + 500) / 1000
}

// label gives the worst error for other languages, which differ too much for a
// median to say anything of one of them.
func (f *proseFit) label(kind textKind) string {
	whole := func(p float64) string { return "±" + strconv.Itoa(int(math.Round(p))) + "%" }
	switch {
	case kind == otherLanguage:
		return "up to " + whole(f.measured.worst)
	case f.measured.rows == 1:
		return "about " + whole(f.measured.median)
	}
	return "typically " + whole(f.measured.median)
}
