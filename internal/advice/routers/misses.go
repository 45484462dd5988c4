package routers

import (
	"math"
	"slices"

	"tare/internal/client"
	"tare/internal/retrieval/keywords"
)

// MostMissPercent is the highest miss rate that is priced: ten tries a tool.
const MostMissPercent = 90

const mostMissRate = MostMissPercent / 100.0

// AssumedMissPercent ends the range of a rate that nobody has measured. At that rate every
// tool takes five tries on average.
const AssumedMissPercent = 80

// Misses is how often a router's search, or its pick for a turn, lacks the tool
// that is needed.
type Misses struct {
	Source MissSource
	// Rate is the share to expect, and 0 if it is Unmeasured. Least and Most
	// bound what it may be.
	Rate, Least, Most float64
	// K is the number of tools at which a measured rate was taken.
	K int
	// Requests is how many of the user's requests a Listed rate rests on.
	Requests int
	// StandIn is set when keywords stood in for the reranker: in all of a Listed
	// rate, or in a part of a Public one.
	StandIn bool
	// ByItself is set when a Public rate is that of the router's own search.
	ByItself bool
}

// MissSource is where a miss rate comes from.
type MissSource string

// The sources. The zero one is for a choice that has every tool at hand.
const (
	CannotMiss MissSource = ""
	Unmeasured MissSource = "unknown"
	Public     MissSource = "public"
	Listed     MissSource = "requests"
	Entered    MissSource = "entered"
)

// Lists holds how the user's own requests fared when ranked by keywords, and by
// AnythingLLM's reranker. Either may be empty.
type Lists struct{ Keywords, Reranker keywords.Outcomes }

func (p *pricing) misses(lists Lists, entered Optional[float64]) Misses {
	var m Misses
	switch {
	case p.Pool.Tools == 0, p.K >= p.Pool.Tools && !p.resends:
		return Misses{}
	case entered.Set:
		rate := entered.Value / 100
		m = Misses{Source: Entered, Rate: rate, Least: rate, Most: rate}
	case p.finder == client.ByModel:
		m = Misses{Source: Unmeasured, Most: AssumedMissPercent / 100.0}
	default:
		m = measuredMisses(lists, p.finder, p.places)
		if m.Source == Public && p.ID == MCPProxy {
			m = mcpProxyMisses(p.places)
		}
	}
	m.Rate, m.Least, m.Most = min(m.Rate, mostMissRate), min(m.Least, mostMissRate), min(m.Most, mostMissRate)
	return m
}

func measuredMisses(lists Lists, finder client.Finder, k int) Misses {
	outcomes, standIn := lists.Keywords, finder == client.ByReranker
	if finder == client.ByReranker && len(lists.Reranker) > 0 {
		outcomes, standIn = lists.Reranker, false
	}
	// A request whose tool is not loaded fails without a router too.
	outcomes = slices.DeleteFunc(slices.Clone(outcomes), func(o keywords.Outcome) bool { return o.Missing })
	if len(outcomes) == 0 {
		return publicMisses(finder, k)
	}
	m := Misses{Source: Listed, K: k, Requests: len(outcomes), StandIn: standIn}
	m.Rate = float64(m.Requests-outcomes.Hits(k)) / float64(m.Requests)
	m.Least, m.Most = wilson(m.Rate, m.Requests)
	return m
}

// wilson returns the 95% Wilson interval of a rate seen in n tries, so that a
// short list is not taken at its word.
func wilson(rate float64, n int) (least, most float64) {
	const z = 1.96
	weight := z * z / float64(n)
	centre := (rate + weight/2) / (1 + weight)
	reach := math.Sqrt(weight*rate*(1-rate)+weight*weight/4) / (1 + weight)
	return min(rate, max(0, centre-reach)), max(rate, centre+reach)
}
