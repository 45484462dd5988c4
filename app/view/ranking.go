package view

import (
	"strings"

	"tare/app/task"
	"tare/internal/measure"
	"tare/internal/retrieval/keywords"
	"tare/internal/retrieval/rankers"
)

// The side figures that rank tools. A model remembers its passes on the tools,
// so a figure that starts again, as after a switch, repeats none.

var indexFigure = task.Define(func(allOn *measure.Sheet, pause func()) *keywords.Index {
	return keywords.NewIndex(allOn.Servers, pause)
})

// Ranker is a way to rank the tools that are on in a sheet. It can be a key.
type Ranker struct {
	// Model is nil for keywords.
	Model *rankers.Model
	index *keywords.Index
	sheet *measure.Sheet
}

func (r Ranker) start(watch rankers.Watch) *rankers.Ranker {
	return rankers.New(r.Model, r.index, r.sheet.Servers, watch)
}

type prepareKey struct {
	ranker Ranker
	// requests has one on each line.
	requests string
}

func prepare(k prepareKey, pause func(), report func(done, total int)) struct{} {
	k.ranker.start(rankers.Watch{Step: pause, Progress: report}).Prepare(strings.Split(k.requests, "\n")...)
	return struct{}{}
}

// The blend reads every tool once, and a reranker once for each request.
var embedFigure, rerankFigure = task.DefineLong(prepare), task.DefineLong(prepare)

// Embedding has the chosen model read the tools, if it is the blend's, and
// returns how far it has come while it does.
func (p Page) Embedding() task.Progress {
	if p.Rankers.Chosen == nil || IsReranker(p.Rankers.Chosen) {
		return task.Progress{}
	}
	return p.rankerFor(p.AllOn, "").Progress
}

// rankerFor returns the chosen ranker once it is quick for some requests, one on
// each line. While it works on them, keywords stand in and the result has a Progress.
func (p Page) rankerFor(sheet *measure.Sheet, requests string) task.Result[Ranker] {
	index := indexFigure.Get(p.Tasks, p.AllOn)
	if !index.Fresh {
		return task.Result[Ranker]{}
	}
	ranker := Ranker{Model: p.Rankers.Chosen, index: index.Value, sheet: sheet}
	prepared := task.Result[struct{}]{Fresh: true}
	switch {
	case IsReranker(ranker.Model):
		prepared = rerankFigure.Get(p.Tasks, prepareKey{ranker: ranker, requests: requests})
	case ranker.Model != nil:
		everyTool := Ranker{Model: ranker.Model, index: index.Value, sheet: p.AllOn}
		prepared = embedFigure.Get(p.Tasks, prepareKey{ranker: everyTool})
	}
	if !prepared.Fresh && !prepared.Progress.Begun() {
		return task.Result[Ranker]{} // it may find that it has nothing to do
	}
	if !prepared.Fresh {
		ranker.Model = nil
	}
	return task.Result[Ranker]{Value: ranker, Known: true, Fresh: true, Progress: prepared.Progress}
}

// Ranking is how the tools that are on rank for the request in Route.
type Ranking struct {
	// Ranker is the one that ranked them.
	Ranker
	Request string
	// Hits has the best first. It is empty without a request.
	Hits []keywords.Hit
}

// Rows returns the places of the hits in the sheet's rows.
func (r *Ranking) Rows() []int {
	var rows []int
	for _, hit := range r.Hits {
		rows = append(rows, hit.Row)
	}
	return rows
}

// Matched returns the words of the request that a hit has.
func (r *Ranking) Matched(hit keywords.Hit) []string { return r.index.Matched(r.Request, hit.Row) }

type rankingKey struct {
	ranker  Ranker
	request string
}

var rankingFigure = task.Define(func(k rankingKey, pause func()) *Ranking {
	hits := k.ranker.start(rankers.Watch{Step: pause}).Rank(k.request)
	return &Ranking{Ranker: k.ranker, Request: k.request, Hits: hits}
})

// noRanking is the ranking without a request.
var noRanking = &Ranking{}

// Ranking returns the request's ranking by the ranker in use, for the present
// switches. It has a Progress while keywords stand in for the chosen model.
func (p Page) Ranking() task.Result[*Ranking] {
	request := strings.TrimSpace(p.Request)
	if request == "" {
		return task.Result[*Ranking]{Value: noRanking, Known: true, Fresh: true}
	}
	ranker := p.rankerFor(p.Sheet, request)
	if !ranker.Fresh {
		return rankingFigure.Last(p.Tasks)
	}
	ranking := rankingFigure.Get(p.Tasks, rankingKey{ranker: ranker.Value, request: request})
	ranking.Progress = ranker.Progress
	return ranking
}

func (p Page) rankerNow(model *rankers.Model) Ranker {
	return Ranker{Model: model, index: indexFigure.Now(p.Tasks, p.AllOn), sheet: p.Sheet}
}

// K returns how many hits are shown.
func (p Page) K() int {
	if IsReranker(p.Rankers.Chosen) {
		return rankers.Picks
	}
	return p.TopK.Or(5)
}
