package view

import (
	"cmp"
	"strings"

	"tare/app/task"
	"tare/internal/advice/fit"
	"tare/internal/advice/fit/need"
	"tare/internal/advice/toolfilter"
	"tare/internal/answer"
	"tare/internal/measure"
	"tare/internal/retrieval/rankers"
)

// The side figures behind Fit's preview. Only the last is worked out again for each key.

var needFigure = task.Define(func(allOn *measure.Sheet, pause func()) *need.Index {
	return need.NewIndex(allOn.Servers, pause)
})

type fittingKey struct {
	cost      *answer.Cost
	trimFirst bool
}

var fittingFigure = task.Define(func(k fittingKey, pause func()) *answer.Fitting { return k.cost.Fitting(k.trimFirst, pause) })

// Plan is what Fit would keep. Err says why that is nothing, or cannot be had.
type Plan struct {
	answer.Fit
	Err error
	// Notes are the sentences of its Basis.
	Notes []string
}

type planKey struct {
	cost    *answer.Cost
	fitting *answer.Fitting
	index   *need.Index
	wish    Fit
	ranker  Ranker
}

var planFigure = task.Define(func(k planKey, pause func()) Plan {
	pins, unknownName := fit.Pins(k.cost.Sheet, toolfilter.Names(k.wish.Keep))
	chosen, err := k.fitting.Choose(fit.Request{
		Budget:        k.wish.Budget.Or(k.cost.Window.Limit),
		Pins:          pins,
		Usage:         k.cost.Workspace.Usage,
		Lines:         strings.Split(k.wish.Work, "\n"),
		Servers:       k.wish.Servers,
		Ticks:         k.wish.Ticks,
		NoDestructive: k.wish.NoDestructive,
		Index:         k.index,
		Ranker:        k.ranker.start(rankers.Watch{Step: pause}),
	}, k.wish.IncludeOff)
	if err := cmp.Or(unknownName, err); err != nil {
		return Plan{Fit: chosen, Err: err}
	}
	return Plan{Fit: chosen, Notes: chosen.Basis()}
})

// Plan returns what Fit would keep, and how far the chosen ranker has come if
// keywords stand in for it.
func (p Page) Plan() (task.Result[Plan], task.Progress) {
	ranker := p.rankerFor(p.AllOn, p.Fit.Work) // Fit also chooses among the tools that are off
	index := needFigure.Get(p.Tasks, p.AllOn)
	fitting := fittingFigure.Get(p.Tasks, fittingKey{cost: p.Cost, trimFirst: p.Fit.Trim})
	if !ranker.Fresh || !index.Fresh || !fitting.Fresh {
		return planFigure.Last(p.Tasks), task.Progress{}
	}
	key := planKey{cost: p.Cost, fitting: fitting.Value, index: index.Value, wish: p.Fit, ranker: ranker.Value}
	return planFigure.Get(p.Tasks, key), ranker.Progress
}

// FittingNow returns what a fit is measured on, for an action.
func (p Page) FittingNow() *answer.Fitting {
	return fittingFigure.Now(p.Tasks, fittingKey{cost: p.Cost, trimFirst: p.Fit.Trim})
}
