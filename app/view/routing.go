package view

import (
	"strings"

	"tare/app/task"
	"tare/internal/answer"
	"tare/internal/measure"
	"tare/internal/route"
	"tare/internal/search"
)

// UnavailableID is the fold of the routers that this client cannot use. They
// are priced only while it is open.
const UnavailableID = "unavailable"

type listKey struct {
	list  string
	index *search.Index
	// sheet has the switches that index follows.
	sheet *measure.Sheet
}

// listFigure ranks the user's list of requests by keywords. A list that cannot
// be read has no outcomes; its error stands beside its field.
var listFigure = task.Define(func(k listKey, pause func()) *search.Outcomes {
	requests, err := search.ReadRequests(k.list)
	if err != nil {
		return new(search.Outcomes)
	}
	return new(k.index.Check(requests, pause))
})

type routingKey struct {
	cost    *answer.Cost
	request string
	// index is nil without a request or a list, and listed without a list.
	index            *search.Index
	listed           *search.Outcomes
	priceUnavailable bool
}

var routingFigure = task.Define(func(k routingKey, pause func()) answer.Routing {
	ask := answer.RoutingAsk{Request: route.Request{Text: k.request}, PriceUnavailable: k.priceUnavailable}
	if k.request != "" {
		for _, hit := range k.index.Rank(k.request) {
			ask.Request.Rows = append(ask.Request.Rows, hit.Row)
		}
	}
	if k.listed != nil {
		ask.Lists.Keywords = *k.listed
	}
	return answer.CompareRouters(k.cost, ask, pause)
})

func (p Page) routingKey() routingKey {
	return routingKey{
		cost:             p.Cost,
		request:          strings.TrimSpace(p.Request),
		priceUnavailable: p.IsOpen(UnavailableID, false),
	}
}

func (p Page) hasList() bool { return strings.TrimSpace(p.Requests) != "" }

// Routing returns the comparison of routers.
func (p Page) Routing() task.Result[answer.Routing] {
	key := p.routingKey()
	if key.request != "" || p.hasList() {
		index := p.Index()
		if !index.Fresh {
			return routingFigure.Last(p.Tasks)
		}
		key.index = index.Value
	}
	if p.hasList() {
		listed := listFigure.Get(p.Tasks, listKey{list: p.Requests, index: key.index, sheet: p.Sheet})
		if !listed.Fresh {
			return routingFigure.Last(p.Tasks)
		}
		key.listed = listed.Value
	}
	return routingFigure.Get(p.Tasks, key)
}

// RoutingNow is Routing for an action.
func (p Page) RoutingNow() answer.Routing {
	key := p.routingKey()
	if key.request != "" || p.hasList() {
		key.index = p.IndexNow()
	}
	if p.hasList() {
		key.listed = listFigure.Now(p.Tasks, listKey{list: p.Requests, index: key.index, sheet: p.Sheet})
	}
	return routingFigure.Now(p.Tasks, key)
}
