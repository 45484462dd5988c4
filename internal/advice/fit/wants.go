package fit

import (
	"cmp"
	"math"
	"slices"

	"tare/internal/advice/fit/need"
	"tare/internal/measure"
	"tare/internal/retrieval/keywords"
)

// wants is what the lines and the ticked servers call for, whatever the budget.
type wants struct {
	sheet *measure.Sheet
	index *need.Index
	lines []askedLine
	// servers has a Server for each of the sheet's, without its rows.
	servers []Server
	// list has the tools in the order in which they get the budget. spare has the others
	// of the chosen servers, which can be offered.
	list, spare []want
	// passedOver has the best tool of each server that a line would choose, if any could stay.
	passedOver []want
}

// askedLine is a line with what the ranker says of it.
type askedLine struct {
	*need.Line
	hits      []keywords.Hit
	closeness []float64
	// choseAny is set if it chose a server.
	choseAny bool
}

// want is a tool that is called for.
type want struct {
	Choice
	priority float64
	// isCore is set for the first few of a list, which bring their suppliers.
	isCore bool
}

// The priorities outside those of the lists.
const (
	ofBestMatch = 300
	firstOfAll  = 200
	restOfAll   = -100
)

// findWants chooses servers among those with a row that can stay, and orders their tools.
func findWants(sheet *measure.Sheet, request Request, lines []string, canStay func(row int) bool) *wants {
	w := &wants{sheet: sheet, index: request.Index, servers: make([]Server, len(sheet.Servers))}
	for _, text := range lines {
		w.lines = append(w.lines, askedLine{
			Line:      need.ReadLine(text),
			hits:      request.Ranker.Matches(text),
			closeness: request.Ranker.Closeness(text),
		})
	}
	usable, levelOf := make([]bool, len(sheet.Servers)), request.Servers.lookup()
	for i, row := range sheet.Rows {
		usable[row.Server] = usable[row.Server] || canStay(i)
	}
	for at, s := range sheet.Servers {
		w.servers[at].Place, w.servers[at].asked = at, levelOf(s.Name)
	}
	w.tickServers(usable)
	w.orderTools()
	slices.SortStableFunc(w.list, func(a, b want) int { return cmp.Compare(b.priority, a.priority) })
	return w
}

// tickServers sets which servers are chosen: those of the lines, as the user has corrected them.
func (w *wants) tickServers(usable []bool) {
	for _, line := range w.lines {
		for _, match := range w.serversFor(line, func(at int) bool { return usable[at] }) {
			s := &w.servers[match.Server]
			s.IsSuggested, s.Word = true, cmp.Or(s.Word, match.Word)
		}
		if slices.Contains(usable, false) {
			w.notePassedOver(line, usable)
		}
	}
	for at := range w.servers {
		s := &w.servers[at]
		s.Level = None
		if s.asked != None && (s.IsSuggested || s.asked != AsLinesSay) {
			s.Level = Some
		}
	}
}

func (w *wants) notePassedOver(line askedLine, usable []bool) {
	for _, match := range w.serversFor(line, func(int) bool { return true }) {
		if usable[match.Server] || w.servers[match.Server].asked == None {
			continue
		}
		order := w.index.Order(match.Server, line.Line, func(row int) bool { return w.index.Permits(line.Line, row) })
		for _, entry := range order.Everyday[:min(1, len(order.Everyday))] {
			w.passedOver = append(w.passedOver, want{Choice: Choice{Row: entry.Row, Line: line.Text}})
		}
	}
}

// serversFor returns a line's servers, with that of a tool in whose words it is written.
func (w *wants) serversFor(line askedLine, isCandidate func(server int) bool) []need.Match {
	matches := w.index.Servers(line.Line, isCandidate, line.closeness)
	if row, isOwnWords := w.bestMatch(line, isCandidate); isOwnWords {
		at := w.sheet.Rows[row].Server
		if !slices.ContainsFunc(matches, func(m need.Match) bool { return m.Server == at }) {
			matches = append(matches, need.Match{Server: at, Word: w.sheet.Rows[row].Tool.Name})
		}
	}
	return matches
}

// bestMatch returns a line's best match among some servers, or -1, and whether the line is
// written in that tool's words.
func (w *wants) bestMatch(line askedLine, isCandidate func(server int) bool) (row int, isOwnWords bool) {
	for _, hit := range line.hits {
		if isCandidate(w.sheet.Rows[hit.Row].Server) && !w.index.IsDeprecated(hit.Row) {
			return hit.Row, w.index.IsOwnWords(line.Line, hit.Row)
		}
	}
	return -1, false
}

func (w *wants) isChosen(server int) bool { return w.servers[server].Level != None }

// orderTools lets each line choose again, among the chosen servers only, and lists their tools.
func (w *wants) orderTools() {
	linesOf := make([][]*need.Line, len(w.servers))
	var all []*need.Line
	for i := range w.lines {
		line := &w.lines[i]
		all = append(all, line.Line)
		for rank, match := range w.serversFor(*line, w.isChosen) {
			s := &w.servers[match.Server]
			line.choseAny, linesOf[s.Place] = true, append(linesOf[s.Place], line.Line)
			s.Word, s.rivals = cmp.Or(s.Word, match.Word), append(s.rivals, match.Rivals...)
			w.addList(s, line.Line, rank == 0)
		}
		row, isOwnWords := w.bestMatch(*line, w.isChosen)
		isByMeaning := row >= 0 && line.closeness != nil && w.index.Permits(line.Line, row)
		if (isOwnWords || isByMeaning) && w.allows(row) {
			best := Choice{Row: row, Reason: Matches, Line: line.Text}
			w.list = append(w.list, want{Choice: best, priority: ofBestMatch, isCore: true})
		}
	}
	var chosen []int
	for at := range w.servers {
		if w.isChosen(at) {
			w.settleLevel(&w.servers[at], linesOf[at], all)
			w.findRivals(at, chosen)
			chosen = append(chosen, at)
		}
	}
}

// findRivals notes which of the last few servers are much like one.
func (w *wants) findRivals(at int, others []int) {
	const mostCompared = 50
	for _, other := range others[max(0, len(others)-mostCompared):] {
		if w.index.AreAlike(at, other) {
			w.servers[other].rivals = append(w.servers[other].rivals, at)
		}
	}
}

// settleLevel gives a chosen server its level, and adds what that has beyond its own lines' lists.
func (w *wants) settleLevel(s *Server, own, all []*need.Line) {
	lines := own
	if own == nil {
		lines = all
	}
	onlyRead := lines != nil && !slices.ContainsFunc(lines, func(line *need.Line) bool { return !line.ReadOnly })
	switch {
	case slices.Contains(Choices, s.asked):
		s.Level = s.asked
	case onlyRead:
		s.Level = ReadOnly
	default:
		s.Level = Everyday
	}
	if own == nil || onlyRead && s.Level != ReadOnly {
		everyday := need.Everyday(lines)
		everyday.ReadOnly = s.Level == ReadOnly
		w.addList(s, everyday, own == nil)
	}
	if s.Level != All {
		return
	}
	rest := w.index.Order(s.Place, need.Everyday(lines), func(int) bool { return true })
	for place, entry := range slices.Concat(rest.Everyday, rest.Rest) {
		w.list = append(w.list, want{Choice: Choice{Row: entry.Row, Reason: OfAll}, priority: restOfAll - float64(place)})
	}
}

// allows reports whether the level that the user gave a row's server lets it in.
func (w *wants) allows(row int) bool {
	asked := w.servers[w.sheet.Rows[row].Server].asked
	return asked != None && (asked != ReadOnly || w.index.OnlyReads(row))
}

// addList adds a server's tools for a line. Lists are merged by how far a tool stands
// above the third of its own, so that each gets its core before any gets its tail.
func (w *wants) addList(s *Server, line *need.Line, leads bool) {
	const core, perPlace, perDoubling, usualTokens, fewestTokens = 5, 0.05, 0.1, 100, 50
	order := w.index.Order(s.Place, line, func(row int) bool {
		return w.sheet.Rows[row].Tokens > 0 && w.allows(row) && w.index.Permits(line, row)
	})
	for place, entry := range order.Everyday {
		third := order.Everyday[min(2, len(order.Everyday)-1)].Value
		price := math.Log2(float64(max(w.sheet.Rows[entry.Row].Tokens, fewestTokens)) / usualTokens)
		priority := entry.Value - third - perPlace*float64(place) - perDoubling*price
		if leads && place == 0 {
			priority = firstOfAll
		}
		w.list = append(w.list, want{Choice: choiceOf(entry, line), priority: priority, isCore: place < core})
	}
	for _, entry := range order.Rest {
		w.spare = append(w.spare, want{Choice: choiceOf(entry, line)})
	}
}

func choiceOf(entry need.Entry, line *need.Line) Choice {
	if entry.Word == "" {
		return Choice{Row: entry.Row, Reason: Usual, Line: line.Text}
	}
	return Choice{Row: entry.Row, Reason: Covers, Line: line.Text, word: entry.Word}
}
