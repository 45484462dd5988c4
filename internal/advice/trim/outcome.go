package trim

import (
	"strings"

	"tare/internal/base/phrase"
	"tare/internal/client"
	"tare/internal/measure"
)

// Figure is what a trim makes smaller.
type Figure int

const (
	// EveryCall means that the total is sent on every call.
	EveryCall Figure = iota
	// OnDemand means that the client sends a definition only when it is wanted.
	OnDemand
	// EveryCallUnlessDeferred means that it is in doubt which of the two holds.
	EveryCallUnlessDeferred
)

// Outcome is what a set of changes does to a sheet's total.
type Outcome struct {
	// Before is the sheet's total, and After that of the trimmed lists.
	Before, After int
	// Lossless is what the changes that keep the meaning save, and Lossy what
	// the others save on top. They add up to Saved. Either is negative where a
	// client sends more of a trimmed tool than of the whole one.
	Lossless, Lossy int
	// LosesMeaning is set when a change that loses meaning applies to a tool.
	LosesMeaning bool
	// Repaired is how many tools get a repair.
	Repaired int
	// Shrinks says which figure the saving is in.
	Shrinks Figure
	// PerCall is the share of Saved that every call gains. For OnDemand it is
	// that of the tools which the client always loads.
	PerCall int
	// AtLeast is set when Before and After are only lower bounds.
	AtLeast bool

	// clientName is empty for a direct call, and clientShortens set if it strips schemas.
	clientName     string
	clientShortens bool
}

// saved returns the tokens saved, which is negative for a loss.
func (o Outcome) saved() int { return o.Before - o.After }

// Outcome measures the changes. It calls step, if not nil, often.
func (set Set) Outcome(sheet *measure.Sheet, step func()) Outcome {
	kept := (set & Lossless()).measure(sheet, step)
	after := set.measure(sheet, step)
	o := Outcome{
		Before: sheet.Total, After: after.Total,
		Lossless: sheet.Total - kept.Total, Lossy: kept.Total - after.Total,
		Shrinks:    figureOf(sheet.Loading()),
		clientName: sheet.Client.Name, clientShortens: sheet.Client.Shape.Shortens,
	}
	for i, row := range sheet.OnRows() {
		o.LosesMeaning = o.LosesMeaning || after.Rows[i].Tool != kept.Rows[i].Tool
		if set&Repairs != 0 && Repairs.remembered(row.Tool) != row.Tool {
			o.Repaired++
		}
		if sheet.AlwaysLoads(row) {
			o.PerCall += row.Tokens - after.Rows[i].Tokens
		}
	}
	if o.Shrinks != OnDemand {
		o.PerCall = o.saved()
	}
	for _, server := range sheet.Servers {
		o.AtLeast = o.AtLeast || server.LowerBound()
	}
	return o
}

func figureOf(loading client.Loading) Figure {
	switch loading {
	case client.Eager:
		return EveryCall
	case client.InDoubt:
		return EveryCallUnlessDeferred
	}
	return OnDemand
}

// Sentence returns Headline and Detail as one text.
func (o Outcome) Sentence() string { return strings.TrimSpace(o.Headline() + " " + o.Detail()) }

// Headline says in one sentence what is saved or lost, and in which figure.
func (o Outcome) Headline() string {
	total := func(tokens int) string {
		if o.AtLeast {
			return "at least " + phrase.Number(tokens)
		}
		return phrase.Number(tokens)
	}
	switch {
	case o.saved() == 0 && o.Shrinks == OnDemand:
		return "Trimming saves nothing: the tools that " + o.clientName + " loads on demand stay at " + total(o.Before) + "."
	case o.saved() == 0:
		return "Trimming saves nothing: the total stays the same, " + total(o.Before) + "."
	}
	amount := "costs " + phrase.Count(-o.saved(), "token") + " more"
	if o.saved() > 0 {
		amount = "saves " + phrase.Count(o.saved(), "token") + " (" + phrase.Percent(o.saved(), o.Before) + ")"
	}
	figure := "on every call"
	switch o.Shrinks {
	case OnDemand:
		figure = "across the tools that " + o.clientName + " loads on demand"
	case EveryCallUnlessDeferred:
		figure = "on every call, unless " + o.clientName + " loads tools on demand"
	}
	return "Trimming " + amount + " " + figure + ": from " + total(o.Before) + " to " + total(o.After) + "."
}

// Detail says what the Headline leaves out: what every call gains where tools
// are loaded on demand, how much meaning is lost for, and why a trim costs more.
// It may be empty.
func (o Outcome) Detail() string {
	var sentences []string
	switch {
	case o.Shrinks != OnDemand || o.saved() == 0:
	case o.PerCall == 0:
		sentences = append(sentences, "A call changes only by the tools that it loads.")
	default:
		sentences = append(sentences, "The tools that are always loaded "+save(o.PerCall)+" on every call.")
	}
	switch {
	case o.LosesMeaning:
		sentences = append(sentences,
			"The changes that keep the meaning "+save(o.Lossless)+", and those that lose meaning "+save(o.Lossy)+".")
	case o.saved() != 0:
		sentences = append(sentences, "No tool changes its meaning.")
	}
	if o.Repaired > 0 {
		sentences = append(sentences, "It repairs "+phrase.Count(o.Repaired, "tool")+" that some providers or clients reject.")
	}
	switch {
	case o.saved() == 0 && o.clientShortens:
		sentences = append(sentences, o.clientName+" shortens schemas by itself.")
	case o.Lossless >= 0 && o.Lossy >= 0, o.Repaired > 0:
	case o.clientShortens:
		sentences = append(sentences, o.clientName+" shortens large schemas by itself, and shortens a trimmed one less.")
	case o.clientName != "":
		sentences = append(sentences, o.clientName+" sends more of some tools once they are trimmed.")
	}
	return strings.Join(sentences, " ")
}

func save(tokens int) string {
	switch {
	case tokens < 0:
		return "cost " + phrase.Count(-tokens, "token") + " more"
	case tokens == 0:
		return "save nothing"
	}
	return "save " + phrase.Count(tokens, "token")
}
