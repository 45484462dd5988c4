package view

import (
	"tare/app/task"
	"tare/internal/advice/routing"
	"tare/internal/answer"
	"tare/internal/retrieval/bert"
	"tare/internal/retrieval/keywords"
)

// UnavailableID is the fold of the routers that this client cannot use. They
// are priced only while it is open.
const UnavailableID = "unavailable"

type routingKey struct {
	cost *answer.Cost
	// These are nil until the list of requests is scored that way.
	byKeywords, byReranker *keywords.Outcomes
	priceUnavailable       bool
	// isForVerdict is set outside Route, where only the recommendation is needed.
	isForVerdict bool
}

var routingFigure = task.Define(func(k routingKey, pause func()) *routing.Comparison {
	ask := routing.Ask{PriceUnavailable: k.priceUnavailable, NoWarnings: k.isForVerdict}
	if k.byKeywords != nil {
		ask.Lists.Keywords = *k.byKeywords
	}
	if k.byReranker != nil {
		ask.Lists.Reranker = *k.byReranker
	}
	return k.cost.Compare(ask, pause)
})

func (p Page) routingKey() routingKey {
	isShown := p.Tab == Route
	return routingKey{cost: p.Cost, priceUnavailable: isShown && p.IsOpen(UnavailableID, false), isForVerdict: !isShown}
}

// anythingLLMs returns AnythingLLM's own reranker, if that is loaded.
func (p Page) anythingLLMs() (LoadedRanker, bool) {
	loaded := p.Rankers.Loaded[bert.CrossEncoder]
	return loaded, loaded.IsAnythingLLMs()
}

// Routing returns the comparison of routers. It does not wait for long work of a
// model's.
func (p Page) Routing() task.Result[*routing.Comparison] {
	key := p.routingKey()
	if !p.HasList() {
		return routingFigure.Get(p.Tasks, key)
	}
	listed := p.Score(LoadedRanker{}).Outcomes
	if !listed.Fresh {
		return routingFigure.Last(p.Tasks)
	}
	key.byKeywords = listed.Value
	if reranker, loaded := p.anythingLLMs(); loaded {
		score := p.Score(reranker)
		switch {
		case score.Outcomes.Fresh:
			key.byReranker = score.Outcomes.Value
		case !score.Asks && !score.Outcomes.Progress.Begun():
			return routingFigure.Last(p.Tasks)
		}
	}
	return routingFigure.Get(p.Tasks, key)
}

// RoutingNow is Routing for an action.
func (p Page) RoutingNow() *routing.Comparison {
	key := p.routingKey()
	if p.HasList() {
		key.byKeywords = p.scoreNow(nil)
		if reranker, loaded := p.anythingLLMs(); loaded {
			key.byReranker = p.scoreNow(reranker.Model)
		}
	}
	return routingFigure.Now(p.Tasks, key)
}
