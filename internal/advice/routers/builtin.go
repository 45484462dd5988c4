package routers

import (
	"tare/internal/client"
	"tare/internal/clients"
	"tare/internal/measure"
)

// builtInRouters returns the clients' own ways to find tools. Each has its client's id.
func builtInRouters() []Router {
	var rows []Router
	for _, c := range clients.All {
		search := c.Loads.Search
		if search == nil {
			continue
		}
		r := Router{
			ID: c.ID, Name: search.Name, About: search.About, Where: "It is built in.",
			Source: search.Source, Date: search.Date, Unknowns: search.Unknowns,
			K: search.Hits, Calls: 1, Advice: "Turn on " + search.Name, Effort: ASetting,
			finder: search.Finder, client: c.ID, price: builtInSearch,
			lacks: func(s measure.Setup) string { return builtInLacks(c, s) },
		}
		if c.Shape.DiffersOnDemand != nil {
			r.selected = (*measure.Sheet).OnDemand
		}
		if search.Finder == client.ByReranker {
			r.Calls, r.Reranks, r.picks, r.price = 0, true, true, builtInReranker
		}
		rows = append(rows, r)
	}
	return rows
}

func builtInLacks(owner client.Client, s measure.Setup) string {
	if s.Client.ID != owner.ID {
		return "only in " + owner.Name
	}
	switch loading := owner.Loading(s.Model); {
	case loading == client.Eager:
		return owner.Name + " does not use it with " + s.Model.Name
	case loading == client.InDoubt && s.Model.Chat && s.Model.Vendor == owner.UsualFor:
		return "may not work over Chat Completions"
	case loading == client.InDoubt:
		return "may not work with " + s.Model.Name
	}
	return ""
}

func builtInSearch(p *pricing) {
	search := p.sheet.Client.Loads.Search
	if p.sheet.IsSearchOff() {
		p.spared = p.sheet.ScaleTool(search.OwnDeferred)
	}
	p.Parts[Roster] += sum(p.each(func(row measure.Row) int { return rosterLine(p.sheet, row) }))
	if search.ServerLine != nil {
		for _, i := range servers(p.rows) {
			p.Parts[Roster] += p.sheet.Text(search.ServerLine(p.sheet.Servers[i]))
		}
	}
	p.Parts[Dispatcher] += p.sheet.ScaleText(search.Heading)
	if search.ResourceLines > 0 && p.sheet.OffersResources() { // those tools are deferred too
		p.Parts[Dispatcher] += p.sheet.ScaleText(search.ResourceLines) - p.sheet.ScaleTool(p.sheet.Client.ResourceTools)
	}
	p.Parts[Discovery] = p.sheet.ScaleText(callTokens + search.PerHit*p.K)
	if search.PerServer > 0 {
		p.Parts[Discovery] += p.serversInResult(search.PerServer)
	}
	if search.Scripts != nil && search.Scripts(p.sheet.Model) {
		p.Unknown[Discovery] = true
		p.finder = client.ByModel
		p.About = "The model finds tools by writing a script."
	}
}

// rosterLine returns the tokens of the line on which the client lists a tool, if it does.
func rosterLine(sheet *measure.Sheet, row measure.Row) int {
	line := sheet.Client.Loads.Search.ToolLine
	if line == nil {
		return 0
	}
	return counted(sheet, row, sheet.Client.ID, func() string { return line(row.SentName, row.Tool) })
}

// serversInResult returns what a result spends on the servers of its tools: a frame
// and the instructions of each.
func (p *pricing) serversInResult(frame int) int {
	all, tokens := servers(p.rows), 0
	for _, i := range all {
		tokens += p.sheet.ScaleText(frame) + p.sheet.Instructions[i]
	}
	return rounded(tokens*min(p.K, len(all)), len(all))
}

func builtInReranker(p *pricing) { p.Reranks = p.K < len(p.rows) }
