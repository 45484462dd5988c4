package answer

import (
	"slices"

	"tare/internal/catalog"
	"tare/internal/measure"
	"tare/internal/phrase"
)

// Growth compares tools with an older version of them.
type Growth struct {
	Before, After int
	Tools         []measure.Change
	// Caveats are those of the older version.
	Caveats []string
}

// GrowthOf compares a sheet with older servers. They pair up by name, but one
// old server and one new are two versions whatever they are called.
func GrowthOf(older []catalog.Server, sheet *measure.Sheet) Growth {
	if len(older) == 1 && len(sheet.Servers) == 1 {
		older = slices.Clone(older)
		older[0].Name = sheet.Servers[0].Name
	}
	old := sheet.Measure(older, nil)
	g := Growth{Before: old.Total, After: sheet.Total, Tools: measure.Diff(old, sheet)}
	for _, caveat := range listCaveats(older) {
		g.Caveats = append(g.Caveats, "In the old version, "+caveat)
	}
	return g
}

// Change is the growth in tokens; it is negative if the tools shrank.
func (g Growth) Change() int { return g.After - g.Before }

// Sentence gives the change in words.
func (g Growth) Sentence() string {
	if g.Change() == 0 {
		return "No change in tokens: still " + phrase.Number(g.After) + "."
	}
	size := max(g.Change(), -g.Change())
	sentence := phrase.Count(size, "token")
	if g.Before > 0 {
		sentence += " (" + phrase.Percent(size, g.Before) + ")"
	}
	if g.Change() > 0 {
		sentence += " more"
	} else {
		sentence += " fewer"
	}
	return sentence + ": from " + phrase.Number(g.Before) + " to " + phrase.Number(g.After) + "."
}
