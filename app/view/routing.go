package view

import (
	"strings"

	"tare/app/task"
	"tare/internal/answer"
	"tare/internal/route"
	"tare/internal/search"
)

type routingKey struct {
	cost    *answer.Cost
	request string
	// index is nil without a request.
	index *search.Index
}

var routingFigure = task.Define(func(k routingKey, pause func()) answer.Routing {
	request := route.Request{Text: k.request}
	if k.index != nil {
		for _, hit := range k.index.Rank(k.request) {
			request.Rows = append(request.Rows, hit.Row)
		}
	}
	return answer.RoutingOf(k.cost, request, pause)
})

// Routing returns the comparison of routers.
func (p Page) Routing() task.Result[answer.Routing] {
	key := routingKey{cost: p.Cost, request: strings.TrimSpace(p.Request)}
	if key.request != "" {
		index := p.Index()
		if !index.Fresh {
			return routingFigure.Last(p.Tasks)
		}
		key.index = index.Value
	}
	return routingFigure.Get(p.Tasks, key)
}

// RoutingNow is Routing for an action.
func (p Page) RoutingNow() answer.Routing {
	key := routingKey{cost: p.Cost, request: strings.TrimSpace(p.Request)}
	if key.request != "" {
		key.index = p.IndexNow()
	}
	return routingFigure.Now(p.Tasks, key)
}
