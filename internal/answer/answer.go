// Package answer turns a workspace into what Tare has to say about it: the
// headline, the window, dollars, caveats, the verdict and what to do. The page,
// the command and the reports only print these values. Every text here is fit
// to show. docs/verdict.md has an outline.
package answer

import (
	"slices"

	"tare/internal/advice/check"
	"tare/internal/advice/routing"
)

// Answer is all there is to say about a workspace. The page works its parts out
// one by one, so that the cost is painted first.
type Answer struct {
	*Cost
	Advice
	Findings []check.Finding
	Routing  *routing.Comparison
}

// Of returns the whole answer for a cost.
func Of(cost *Cost) Answer { return answerTo(cost, routing.Ask{}) }

// Brief is Of without the warnings about routing, which can take a second count.
func Brief(cost *Cost) Answer { return answerTo(cost, routing.Ask{NoWarnings: true}) }

func answerTo(cost *Cost, ask routing.Ask) Answer {
	findings := cost.FindingsWith(check.Tools(cost.Sheet, nil))
	ask.Lists = cost.SavedLists()
	comparison := cost.Compare(ask, nil)
	return Answer{Cost: cost, Advice: Advise(cost, findings, comparison, nil), Findings: findings, Routing: comparison}
}

// FindingsWith joins the findings about each tool, which no switch changes, with those
// about the tools as a whole and the rest of the start, the most serious first.
func (c *Cost) FindingsWith(ofTools []check.Finding) []check.Finding {
	return check.BySeverity(slices.Concat(check.Count(c.Sheet), ofTools, check.Items(c.Start.Rows)))
}

// Failing returns the findings that fail a strict check: tools that are on and
// will be rejected, and text that may be unsafe.
func (a Answer) Failing() []check.Finding {
	return slices.DeleteFunc(slices.Clone(a.Findings), func(f check.Finding) bool {
		return !a.applies(f) || !f.FailsStrict()
	})
}
