package answer

import (
	"maps"
	"slices"

	"tare/internal/base/display"
	"tare/internal/base/phrase"
	"tare/internal/client"
	"tare/internal/intake/catalog"
	"tare/internal/measure"
)

func (c *Cost) setCaveats() {
	ofModel := slices.Concat(c.relativeCaveats(), c.modelFileCaveats())
	ofTools := slices.Concat(
		c.planCaveats(), c.loadingCaveats(), c.twinCaveats(), listCaveats(c.Sheet.Servers), c.guessCaveats(), c.deferredCaveats(),
		c.unreadCaveats(), c.startCaveats(), c.routerCaveats(),
	)
	c.Dropped = droppedIn(c.Sheet)
	c.Others = slices.Concat(ofModel, ofTools)
	c.Caveats = slices.Concat(c.awaitedCaveats(), ofModel, c.Dropped.Caveats, ofTools)
}

func (c *Cost) loadingCaveats() []string {
	sheet := c.Sheet
	if sheet.Total == 0 {
		return nil
	}
	switch c.Loading {
	case client.DeferredUnknown, client.InDoubt:
		return []string{sheet.ExplainLoading()}
	case client.PicksBest:
		least, most := sheet.Picked()
		return []string{sheet.ExplainLoading() + " They come to between " + phrase.Number(least) + " and " +
			phrase.Count(most, "token") + "."}
	}
	if limit := sheet.Client.Loads.Cap; limit > 0 && len(sheet.Sent()) > limit {
		return []string{sheet.Client.Name + " sends at most " + phrase.Count(limit, "tool") +
			" in a request and groups the rest, so the total is an upper bound."}
	}
	return nil
}

func (c *Cost) twinCaveats() []string {
	var caveats []string
	servers := c.Workspace.Servers
	for _, t := range c.Workspace.Twins() {
		caveats = append(caveats, display.Name(servers[t.Server].Name)+" looks like the same server as "+
			display.Name(servers[t.Earlier].Name)+": they share "+phrase.Count(t.Shared, "tool")+". Both are counted.")
	}
	return caveats
}

// listCaveats are those about the tool lists as they were loaded.
func listCaveats(servers []catalog.Server) []string {
	var caveats []string
	for _, s := range servers {
		for _, note := range s.Notes() {
			caveats = append(caveats, display.Name(s.Name)+": "+display.Line(note))
		}
	}
	return caveats
}

// guessCaveats name the tools whose text for the model is partly a guess.
func (c *Cost) guessCaveats() []string {
	guessed := map[string][]string{}
	for _, row := range c.Sheet.Rows {
		if row.On && row.Guess != "" {
			guessed[row.Guess] = append(guessed[row.Guess], display.Name(row.Tool.Name))
		}
	}
	var caveats []string
	for _, guess := range slices.Sorted(maps.Keys(guessed)) {
		caveats = append(caveats, "In "+phrase.List(guessed[guess], 3)+", "+guess+".")
	}
	return caveats
}

// deferredCaveats gives the figure for a captured request that defers some tools.
func (c *Cost) deferredCaveats() []string {
	deferred := c.Sheet.Select(func(row measure.Row) bool { return row.Tool.Deferred })
	if deferred == nil {
		return nil
	}
	others := c.Sheet.On.Tokens - measure.Tokens(deferred)
	return []string{"The total includes " + phrase.Count(len(deferred), "tool") + " with defer_loading. " +
		"The other tools come to " + phrase.Count(others, "token") + "."}
}

func (c *Cost) unreadCaveats() []string {
	unread := c.Workspace.Settings.Unread
	var caveats []string
	for _, key := range slices.Sorted(maps.Keys(unread)) {
		caveats = append(caveats, "The workspace gives "+display.Name(key)+" as “"+display.Name(unread[key])+
			"”, which is no valid figure, so the default is used.")
	}
	return caveats
}
