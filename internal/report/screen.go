package report

import (
	"fmt"
	"slices"
	"strings"

	"tare/internal/advice/check"
	"tare/internal/advice/routing"
	"tare/internal/answer"
	"tare/internal/base/display"
	"tare/internal/base/phrase"
	"tare/internal/measure"
)

// Answer returns as much of an answer as fits the screen. commandFor gives the command
// that takes an action, or "".
func (s Screen) Answer(a answer.Answer, commandFor func(answer.Action) string) string {
	end := s.wrap(faint, "", "Add --all-tools for every tool, finding and assumption.")
	const mostItems = 3
	var items []string
	if rows := itemRows(a.Start.Heaviest()); rows != nil {
		items = []string{""}
		for _, row := range rows[:min(len(rows), mostItems)] {
			items = append(items, clip(row, s.Columns))
		}
	}
	top, room := s.lead(a, commandFor, len(items)+len(end))
	return lines(top, items, s.heaviest(a.Sheet, room), end)
}

// lead returns what stands above a list, and the rows that are left for that beside
// so many others. On a full screen it leaves out the asides, and then cuts the caveats short.
func (s Screen) lead(a answer.Answer, commandFor func(answer.Action) string, others int) (rows []string, room int) {
	const forPrompt, shortList = 2, 6
	top := slices.Concat(s.figure(a), []string{""}, s.verdict(a.Verdict), s.actions(a.Actions, commandFor))
	findings := s.findings(a.Findings)
	var clipped []string
	for _, caveat := range a.Caveats {
		clipped = append(clipped, clip(caveat, s.Columns-len("! ")))
	}
	for _, remarks := range [][]string{
		slices.Concat(s.caveats(a.Caveats), findings, s.asides(a)),
		slices.Concat(s.caveats(a.Caveats), findings),
		slices.Concat(s.caveats(clipped), findings),
	} {
		rows = slices.Concat(top, remarks)
		room = s.Rows - s.height(rows) - others - forPrompt
		if room >= shortList {
			break
		}
	}
	return rows, room
}

// Verdict returns the figure and the verdict alone, for someone who has the page for the rest.
func (s Screen) Verdict(a answer.Answer) string {
	return lines(s.figure(a), s.verdict(a.Verdict), s.caveats(a.Caveats))
}

// Growth is Answer for a comparison: the tools that changed take the place of the heaviest.
func (s Screen) Growth(a answer.Answer, g answer.Growth) string {
	noCommand := func(answer.Action) string { return "" }
	const otherRows, least = 3, 3
	top, room := s.lead(a, noCommand, otherRows)
	rows := strings.Split(strings.TrimSuffix(Changes(g), "\n"), "\n")
	end := "Add --all-tools for every finding and assumption."
	if shown := otherRows - 1 + max(room, least); len(rows) > shown {
		rows, end = rows[:shown], "Add --all-tools for more changes, and every finding."
	}
	for i := range rows {
		rows[i] = clip(rows[i], s.Columns)
	}
	return lines(top, rows, s.wrap(faint, "", end))
}

// Rescan says which tools have changed, and whether the plan gave what it promised.
func (s Screen) Rescan(r answer.Rescan) string {
	const mostNamed = 3
	var names []string
	for _, change := range r.Changes {
		names = append(names, change.Name())
	}
	changed := r.Changed()
	if names != nil {
		changed += " (" + phrase.List(names, mostNamed) + ")"
	}
	return lines(s.wrap(plain, "", changed), s.wrap(bold, "", r.Kept()))
}

func lines(parts ...[]string) string { return strings.Join(slices.Concat(parts...), "\n") + "\n" }

func (s Screen) figure(a answer.Answer) []string {
	h := a.Headline
	label := "exact"
	if !h.Exact {
		label = "estimate, " + strings.Replace(h.Error, "not measured", "error not measured", 1)
	}
	if a.Start.Known {
		return slices.Concat(
			s.wrap(bold, "", phrase.Capital(a.Start.Figure())+" before you type a word"),
			s.wrap(faint, "", a.Sheet.Subject()+" (estimate)"),
			[]string{s.windowBar(a.Cost)},
			s.wrap(plain, "", a.Start.Share()+" "+a.Start.Breakdown()),
			s.wrap(plain, "", strings.Join(phrase.Present(a.Switched(), a.Planned()), " ")))
	}
	return slices.Concat(
		s.wrap(bold, "", phrase.Capital(h.Figure())+" "+h.When+" for "+phrase.Count(a.Sheet.On.Tools, "tool")),
		s.wrap(faint, "", a.Sheet.Subject()+" ("+label+")"),
		[]string{s.windowBar(a.Cost)},
		s.wrap(plain, "", strings.Join(phrase.Present(a.AllLoaded(), a.Switched(), a.Planned()), " ")))
}

// windowBar draws the client's own prompt, the tools and what is left. Each has a
// character of its own, so that it reads without colour.
func (s Screen) windowBar(c *answer.Cost) string {
	w := c.Window
	own, legend := 0, " "+c.Share()
	if c.Start.Known {
		w.Tools = c.Start.Yours
	}
	if w.ReserveIsClients {
		own = w.Reserve
		legend += "; ▒ " + c.Sheet.Client.Name + " itself"
	}
	width := min(max(s.Columns-length(legend), 10), 40)
	whole := max(w.Size, own+w.Tools, 1)
	ownCells := min((own*width+whole-1)/whole, width-1)
	toolCells := min((w.Tools*width+whole-1)/whole, width-ownCells)
	look := cyan
	switch {
	case w.Overflows:
		look = red
	case w.Crowded:
		look = yellow
	}
	return s.paint(faint, strings.Repeat("▒", ownCells)) + s.paint(look, strings.Repeat("█", toolCells)) +
		s.paint(faint, strings.Repeat("·", width-ownCells-toolCells)) + legend
}

func (s Screen) verdict(v answer.Verdict) []string {
	look := yellow
	switch v.Kind {
	case answer.NothingToFix:
		look = green
	case answer.DoNotFit, answer.Rejected:
		look = red
	}
	return s.wrap(bold+";"+look, "", v.Text)
}

func (s Screen) actions(actions []answer.Action, commandFor func(answer.Action) string) []string {
	var rows []string
	offered := map[string]bool{"": true}
	for i, action := range actions {
		rows = append(rows, s.wrap(plain, fmt.Sprintf("  %d. ", i+1), withSaving(action))...)
		if command := commandFor(action); !offered[command] {
			offered[command] = true
			rows = append(rows, "     "+s.paint(cyan, command)) // unbroken, to be copied
		}
	}
	return rows
}

// asides has the dollars, where they could change a decision.
func (s Screen) asides(a answer.Answer) []string {
	var rows []string
	isFine := a.Verdict.Kind == answer.NothingToFix
	// A desktop app's tokens are mostly paid for by the month.
	client := a.Sheet.Client
	if a.Dollars.Priced && (client.ID == "" || !isFine && !client.Config.IsDesktopApp) {
		rows = append(rows, s.wrap(plain, "", a.Dollars.Sentence())...)
	}
	return rows
}

func (s Screen) caveats(caveats []string) []string {
	const most = 2
	var rows []string
	for _, caveat := range caveats[:min(len(caveats), most)] {
		rows = append(rows, s.wrap(yellow, "! ", caveat)...)
	}
	if more := len(caveats) - most; more > 0 {
		rows = append(rows, s.paint(yellow, "! And "+phrase.Count(more, "more warning")+"."))
	}
	return rows
}

// findings has a row for each kind that is more than a note.
func (s Screen) findings(findings []check.Finding) []string {
	const most = 3
	var kinds []string
	alike := map[string][]check.Finding{}
	for _, f := range findings {
		if f.Note || f.Server == "" { // the verdict has those about the tools as a whole
			continue
		}
		if alike[f.Label()] == nil {
			kinds = append(kinds, f.Label())
		}
		alike[f.Label()] = append(alike[f.Label()], f)
	}
	var rows []string
	for i, kind := range kinds {
		if i == most-1 && len(kinds) > most {
			return append(rows, s.paint(yellow, clip("! Also: "+strings.Join(kinds[i:], "; "), s.Columns)))
		}
		first, count := alike[kind][0], ":"
		if n := len(alike[kind]); n > 1 {
			count = ", " + phrase.Number(n) + " times, as in"
		}
		rows = append(rows, s.paint(yellow, clip("! "+phrase.Capital(kind)+count+" "+toolPath(first.Server, first.Tool), s.Columns)))
	}
	return rows
}

// heaviest lists servers and then tools, in at most so many rows.
func (s Screen) heaviest(sheet *measure.Sheet, room int) []string {
	const mostTools, mostServers = 5, 10
	servers := slices.DeleteFunc(answer.ServersByCost(sheet), func(at int) bool { return sheet.Tallies[at].On.Tools == 0 })
	slices.SortStableFunc(servers, func(a, b int) int { return sheet.Tallies[b].On.Tokens - sheet.Tallies[a].On.Tokens })
	if len(servers) == 0 || room < 3 {
		return nil
	}
	row := func(tokens int, text string) string {
		return clip(fmt.Sprintf("%9s  %s", phrase.Number(tokens), text), s.Columns)
	}
	shown := min(len(servers), mostServers, max(room-4, 1))
	if shown == len(servers)-1 { // the last takes no more room than a line about it
		shown++
	}
	rows := []string{""}
	for _, at := range servers[:shown] {
		on := sheet.Tallies[at].On
		rows = append(rows, row(on.Tokens, display.Name(sheet.Servers[at].Name)+", "+phrase.Count(on.Tools, "tool")))
	}
	if rest := servers[shown:]; len(rest) > 0 {
		tokens := 0
		for _, at := range rest {
			tokens += sheet.Tallies[at].On.Tokens
		}
		rows = append(rows, row(tokens, phrase.Count(len(rest), "more server")))
	}
	tools := measure.Heaviest(slices.Clone(sheet.OnRows()))
	tools = tools[:min(len(tools), mostTools, max(room-len(rows)-1, 0))]
	if len(tools) > 0 {
		rows = append(rows, s.paint(faint, "Heaviest tools:"))
	}
	for _, tool := range tools {
		rows = append(rows, row(tool.Tokens, toolPath(sheet.ServerOf(tool), tool.Tool.Name)))
	}
	return rows
}

// Routing returns the recommendation and its table.
func (s Screen) Routing(c *answer.Cost, r *routing.Comparison) string {
	table := routingTable(r)
	for rows := strings.Split(aligned(table), "\n"); s.height(rows) > len(rows) && len(table[0]) > 3; {
		for i, cells := range table { // it is too wide, and the columns matter more from left to right
			table[i] = slices.Delete(cells, 1, 2)
		}
		rows = strings.Split(aligned(table), "\n")
	}
	footnote := ""
	if len(table[0]) > len(r.Columns()) {
		footnote = routing.Footnote(r.Rows) + " "
	}
	return lines(
		s.wrap(bold, "", r.Verdict),
		s.wrap(plain, "", strings.Join(r.Qualifiers(), " ")),
		[]string{"", aligned(table)},
		s.wrap(faint, "", strings.TrimSpace(footnote+routingSubject(c)+" Add --details for each way's figures and the assumptions.")))
}
