package need

import (
	"cmp"
	"slices"
)

// Entry is a tool, and what it is worth to a line beside those before it.
type Entry struct {
	Row   int
	Value float64
	// Word is the word of the line that it covers, or empty for a tool that any job needs.
	Word string
}

// Order is a server's tools for a line.
type Order struct {
	// Everyday has those that the line needs, best first, and Rest the others that it permits.
	Everyday, Rest []Entry
}

// candidate is a tool on its way into an Order.
type candidate struct {
	*tool
	score float64
	// covers says how far it serves each term of the line.
	covers []float64
}

// Order returns the tools of a server that keep accepts, in the order in which a line needs them.
func (ix *Index) Order(server int, line *Line, keep func(row int) bool) Order {
	const mostWeighed, least, most, worthKeeping = 80, 5, 20, 0.5
	s := ix.servers[server]
	weights := s.weightsIn(line)
	covered := make([]float64, len(line.terms))
	var waiting []candidate
	for _, t := range s.tools {
		if keep(t.row) {
			waiting = append(waiting, candidate{tool: t, score: t.score(line, weights), covers: t.cover(line)})
		}
	}
	values := make([]float64, len(ix.rows))
	for _, c := range waiting {
		values[c.row] = c.entry(line, covered).Value
	}
	slices.SortStableFunc(waiting, func(a, b candidate) int { return cmp.Compare(values[b.row], values[a.row]) })

	var order Order
	for len(waiting) > 0 && len(order.Everyday) < most {
		at, best := 0, waiting[0].entry(line, covered)
		for i, c := range waiting[:min(len(waiting), mostWeighed)] {
			if e := c.entry(line, covered); e.Value > best.Value {
				at, best = i, e
			}
		}
		if len(order.Everyday) >= least && best.Value < worthKeeping {
			break
		}
		for i, cover := range waiting[at].covers {
			covered[i] = max(covered[i], cover)
		}
		order.Everyday, waiting = append(order.Everyday, best), slices.Delete(waiting, at, at+1)
	}
	for _, c := range waiting {
		order.Rest = append(order.Rest, c.entry(line, covered))
	}
	slices.SortStableFunc(order.Rest, func(a, b Entry) int { return cmp.Compare(b.Value, a.Value) })
	return order
}

// entry adds to a tool's score what it covers beyond the tools before it.
func (c candidate) entry(line *Line, covered []float64) Entry {
	const mostGain, worthNaming = 1.5, 0.3
	e, gain, widest := Entry{Row: c.row}, 0.0, worthNaming
	for i, cover := range c.covers {
		gain += max(0, cover-covered[i])
		if cover > widest {
			e.Word, widest = line.terms[i].word, cover
		}
	}
	e.Value = c.score + min(gain, mostGain)
	return e
}

// weightsIn returns the weight of each word that a line says or implies, but for those
// that every tool of the server has.
func (s *server) weightsIn(line *Line) map[string]float64 {
	weights := map[string]float64{}
	for _, t := range line.terms {
		for _, v := range t.variants {
			if !s.common[v.stem] {
				weights[v.stem] = max(weights[v.stem], v.weight)
			}
		}
	}
	return weights
}

// score is what a tool is worth to a line on its own.
func (t *tool) score(line *Line, weights map[string]float64) float64 {
	const mentioned = 0.3
	unmentioned, isAllScope := 0, true
	for _, noun := range t.nouns {
		if weights[noun] < mentioned {
			unmentioned++
		}
		isAllScope = isAllScope && t.server.scopes[noun]
	}
	match := 0.0
	if len(t.heads) == 0 && t.class != other {
		match = mentioned
	}
	for _, noun := range t.heads {
		match = max(match, weights[noun])
	}
	score := t.usualness - 0.2*float64(unmentioned) + 0.7*match + t.intent(line)
	if isAllScope && unmentioned > 0 && t.class != finds && t.class != reads {
		score-- // it administers projects or the like
	}
	return score
}

// intent rewards a tool that writes if the line asks for that, and charges it otherwise.
func (t *tool) intent(line *Line) float64 {
	switch {
	case t.class == harms && line.asks[harms]:
		return 1.5
	case t.class != makes && t.class != edits:
		return 0
	case line.asks[t.class]:
		return 0.4
	case line.asks[makes] || line.asks[edits]:
		return 0.2
	}
	return -0.3
}

func (t *tool) cover(line *Line) []float64 {
	const inName, inSentence = 0.6, 0.3
	covers := make([]float64, len(line.terms))
	for i, term := range line.terms {
		for _, v := range term.variants {
			switch {
			case t.server.common[v.stem]:
			case slices.Contains(t.heads, v.stem):
				covers[i] = max(covers[i], v.weight)
			case slices.Contains(t.name, v.stem):
				covers[i] = max(covers[i], inName*v.weight)
			case slices.Contains(t.sentence, v.stem):
				covers[i] = max(covers[i], inSentence*v.weight)
			}
		}
	}
	return covers
}
