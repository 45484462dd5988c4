package view

import (
	"tare/app/task"
	"tare/internal/answer"
	"tare/internal/bert"
	"tare/internal/route"
	"tare/internal/search"
)

// UnavailableID is the fold of the routers that this client cannot use. They
// are priced only while it is open.
const UnavailableID = "unavailable"

type routingKey struct {
	cost    *answer.Cost
	ranking *Ranking
	// These are nil until the list of requests is scored that way.
	byKeywords, byReranker *search.Outcomes
	priceUnavailable       bool
}

var routingFigure = task.Define(func(k routingKey, pause func()) answer.Routing {
	ask := answer.RoutingAsk{
		Request:          route.Request{Text: k.ranking.Request, Rows: k.ranking.Rows()},
		PriceUnavailable: k.priceUnavailable,
	}
	if k.byKeywords != nil {
		ask.Lists.Keywords = *k.byKeywords
	}
	if k.byReranker != nil {
		ask.Lists.Reranker = *k.byReranker
	}
	return answer.CompareRouters(k.cost, ask, pause)
})

func (p Page) routingKey(ranking *Ranking) routingKey {
	return routingKey{cost: p.Cost, ranking: ranking, priceUnavailable: p.IsOpen(UnavailableID, false)}
}

// anythingLLMs returns AnythingLLM's own reranker, if that is loaded.
func (p Page) anythingLLMs() (LoadedRanker, bool) {
	loaded := p.Rankers.Loaded[bert.CrossEncoder]
	return loaded, loaded.IsAnythingLLMs()
}

// Routing returns the comparison of routers. It does not wait for long work of a
// model's.
func (p Page) Routing() task.Result[answer.Routing] {
	ranking := p.Ranking()
	if !ranking.Fresh {
		return routingFigure.Last(p.Tasks)
	}
	key := p.routingKey(ranking.Value)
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

// RoutingNow is Routing for an action, with a ranking of the request.
func (p Page) RoutingNow(ranking *Ranking) answer.Routing {
	key := p.routingKey(ranking)
	if p.HasList() {
		key.byKeywords = p.scoreNow(nil)
		if reranker, loaded := p.anythingLLMs(); loaded {
			key.byReranker = p.scoreNow(reranker.Model)
		}
	}
	return routingFigure.Now(p.Tasks, key)
}
