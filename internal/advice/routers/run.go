package routers

import (
	"cmp"
	"slices"
	"sort"
)

// Run is a conversation under one choice.
type Run struct {
	Choice
	// Outcome and Log are at the choice's miss rate, or without misses where that
	// is unknown. Log is the modelled conversation's.
	Outcome
	Log []Call
	// Low and High are the ends of its range: at its least and its most misses, and
	// for High with an allowance for each unknown part.
	Low, High Outcome

	conversation Conversation
	step         func()
}

// Allowance is the most tokens that an unknown part is taken to have.
const Allowance = 1000

// Run works a conversation out under a choice. It calls step, if not nil, often.
func (c Conversation) Run(choice Choice, step func()) Run {
	run := Run{Choice: choice, conversation: c, step: step}
	c.play(choice, choice.Misses.Rate, func(call Call) { run.Log = append(run.Log, call) })
	run.Outcome = run.At(choice.Misses.Rate)
	run.Low, run.High = run.Outcome, run.Outcome
	if choice.Misses.Source == CannotMiss && !choice.AtLeast() {
		return run
	}
	allowed := run
	for part, isUnknown := range choice.Unknown {
		if isUnknown {
			allowed.Parts[part] += Allowance
		}
	}
	// More misses can cost less, by lifting a prompt over the cache's minimum.
	ends := []Outcome{run.At(choice.Misses.Least), run.Outcome, allowed.At(choice.Misses.Most)}
	run.Low, run.High = slices.MinFunc(ends, byCost), slices.MaxFunc(ends, byCost)
	run.High.Overflows = ends[2].Overflows
	return run
}

func byCost(a, b Outcome) int { return cmp.Compare(a.Cost, b.Cost) }

// At returns the outcome at another miss rate.
func (r Run) At(missRate float64) Outcome {
	if r.step != nil {
		r.step()
	}
	c := r.conversation
	outcome := c.play(r.Choice, missRate, nil)
	if c.Logs != nil {
		outcome.Each, outcome.Cost = c.replay(r.Choice, missRate), 0
		for _, cost := range outcome.Each {
			outcome.Cost += cost / float64(len(outcome.Each))
		}
	}
	return outcome
}

// Pausing returns the run with another function to call between its passes.
func (r Run) Pausing(step func()) Run {
	r.step = step
	return r
}

// With works the model out with so many tokens of tools on every call.
func (c Conversation) With(tools int) Outcome {
	return c.play(Choice{Router: Router{loadsAll: true}, Parts: [4]int{Selected: tools}}, 0, nil)
}

// LowerBound reports whether Cost leaves something out: a part, or the misses.
func (r Run) LowerBound() bool { return r.AtLeast() || r.Misses.Source == Unmeasured }

// Beats reports whether an outcome fits the window, and either costs less than
// another or is the only one of the two that fits.
func (o Outcome) Beats(other Outcome) bool {
	return !o.Overflows && (other.Overflows || o.Cost < other.Cost)
}

// SurelyBeats reports whether a run beats another over the whole of both ranges.
func (r Run) SurelyBeats(other Run) bool { return r.High.Beats(other.Low) }

// StopsBeating returns the whole percentage of misses, nearest to the run's own
// rate, from which it no longer beats an outcome. That is 0 if it does not even
// without misses, and above MostMissPercent if it always does.
func (r Run) StopsBeating(other Outcome) int {
	own := int(100*r.Misses.Rate + 1e-9)
	from, to := 0, own
	if r.Beats(other) {
		from, to = own+1, MostMissPercent+1
	}
	return from + sort.Search(to-from, func(i int) bool { return !r.At(float64(from+i) / 100).Beats(other) })
}
