package rankers

import (
	"slices"
	"strings"

	"tare/internal/retrieval/keywords"
)

// A model ranks every tool, however far it is from the request. These are rules
// of thumb for when it has found a likeness: a cosine, and a cross-encoder's
// score as a logit.
const (
	leastCosine = 0.15
	leastLogit  = -5
)

// Matches returns the tools that have something to do with a request, best
// first: those that share a word with it, or that the model finds close.
func (r *Ranker) Matches(request string) []keywords.Hit {
	hits, closeness := r.Rank(request), r.Closeness(request)
	if closeness == nil {
		return hits
	}
	return slices.DeleteFunc(hits, func(hit keywords.Hit) bool {
		return closeness[hit.Row] < 0 && r.Matched(request, hit.Row) == nil
	})
}

// Closeness says by how much the model finds each row close to a request, on the
// scale of a cosine. It is below 0 for a row that is not, and nil without a model.
func (r *Ranker) Closeness(request string) []float64 {
	if r.method == nil {
		return nil
	}
	request = strings.TrimSpace(request)
	r.Prepare(request)
	closeness := slices.Repeat([]float64{-1}, r.rows)
	for _, t := range r.tools {
		if c := r.method.closeness(t, request); c > -1 { // and not NaN
			closeness[t.row] = min(c, 1)
		}
	}
	return closeness
}

func (b blend) closeness(t tool, request string) float64 {
	return float64(dot(b.requests[request], b.embedding(t).vector)) - leastCosine
}

func (c crossEncoder) closeness(t tool, request string) float64 {
	const logitsPerCosine = 20
	return float64(c.readings(t).logits[request]-leastLogit) / logitsPerCosine
}
