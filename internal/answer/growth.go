package answer

import (
	"slices"
	"strings"

	"tare/internal/advice/compare"
	"tare/internal/base/phrase"
	"tare/internal/base/stdx"
	"tare/internal/intake/catalog"
	"tare/internal/measure"
)

// Growth compares servers with an older version of them.
type Growth struct {
	// Before and After are the tools and the instructions together.
	Before, After int
	compare.Versions
	// Old is the older version, as it was measured.
	Old *measure.Sheet
	// Caveats are those of the older version.
	Caveats []string
}

// GrowthOf compares a sheet with older servers. They pair up by name, but one
// old server and one new are two versions whatever they are called. It calls step, if not nil, often.
func GrowthOf(older []catalog.Server, sheet *measure.Sheet, step func()) Growth {
	if len(older) == 1 && len(sheet.Servers) == 1 {
		older = slices.Clone(older)
		older[0].Name = sheet.Servers[0].Name
	}
	old := sheet.Measure(older, step)
	g := Growth{Before: old.WithInstructions(), After: sheet.WithInstructions(), Versions: compare.Of(old, sheet, step), Old: old}
	for _, caveat := range listCaveats(older) {
		g.Caveats = append(g.Caveats, "In the old version, "+caveat)
	}
	return g
}

// Change is the growth in tokens; it is negative if the tools shrank.
func (g Growth) Change() int { return g.After - g.Before }

// Sentence gives the change in words.
func (g Growth) Sentence() string { return strings.TrimSpace(g.size() + " " + alarms(g.Versions)) }

// alarms counts what breaks callers and the new findings. It is empty without either.
func alarms(v compare.Versions) string {
	var sentences []string
	if breaking := stdx.Filter(v.Changes, compare.Change.Breaks); len(breaking) > 0 {
		sentences = append(sentences, "Callers of "+phrase.Count(len(breaking), "tool")+" may break.")
	}
	if len(v.NewFindings) > 0 {
		sentences = append(sentences, "It has "+phrase.Count(len(v.NewFindings), "new finding")+".")
	}
	return strings.Join(sentences, " ")
}

func (g Growth) size() string {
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

// SinceReplaced compares the servers that were last replaced with their new
// versions, with every tool on. It calls step, if not nil, often.
func (c *Cost) SinceReplaced(step func()) Growth {
	now := make(map[int]catalog.Server, len(c.Workspace.Servers))
	for _, s := range c.Workspace.Servers {
		now[s.ID] = s.Server
	}
	var before, after []catalog.Server
	for _, previous := range c.Workspace.Previous {
		was, is := previous.Server, now[previous.ID]
		was.Name, was.Off, is.Off, was.Blocked, is.Blocked = is.Name, nil, nil, nil, nil
		before, after = append(before, was), append(after, is)
	}
	return GrowthOf(before, c.Sheet.Measure(after, step), step)
}

// AsListed measures every tool as its server lists it, whatever the plan or the config does.
func (c *Cost) AsListed(step func()) *measure.Sheet {
	servers := catalog.AllOn(c.Workspace.Catalog())
	for at, s := range c.Workspace.Servers {
		servers[at].Tools, servers[at].Withheld = s.Listed, nil
	}
	return c.Sheet.Measure(servers, step)
}
