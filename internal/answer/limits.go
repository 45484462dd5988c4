package answer

import (
	"math"
	"strconv"
	"strings"

	"tare/internal/advice/routers"
	"tare/internal/base/phrase"
	"tare/internal/base/stdx"
	"tare/internal/measure"
	"tare/internal/workspace"
)

// Limits are the checks that fail a CI job. The zero Limits has none.
type Limits struct {
	Budget routers.Optional[int]
	Growth routers.Optional[MostGrowth]
	// Strict fails on a tool that will be rejected, and on a safety finding.
	Strict bool
}

// MostGrowth is by how much a total may grow.
type MostGrowth struct {
	typed     string
	amount    float64
	inPercent bool
}

// ParseGrowth reads tokens, or a percentage.
func ParseGrowth(text string) (MostGrowth, bool) {
	number, inPercent := strings.CutSuffix(text, "%")
	if !inPercent {
		tokens, err := workspace.ParseWhole(number, 0, workspace.MostTokens)
		return MostGrowth{typed: text, amount: float64(tokens)}, err == nil
	}
	percent, err := strconv.ParseFloat(number, 64)
	return MostGrowth{typed: text, amount: percent, inPercent: true}, err == nil && percent >= 0 && !math.IsInf(percent, 0)
}

// Exceeded names each limit on size that a sheet is over. The growth is nil unless there is a limit to it.
func (l Limits) Exceeded(sheet *measure.Sheet, growth *Growth) []string {
	overBudget := l.OverBudget(sheet.WithInstructions())
	if instructions := sheet.WithInstructions() - sheet.Total; overBudget != "" && instructions > 0 {
		overBudget += ", with " + phrase.Number(instructions) + " of instructions"
	}
	return phrase.Present(overBudget, l.grewTooMuch(growth))
}

// Judge returns each check that fails, and the answer with a verdict that does not deny it.
func (l Limits) Judge(a Answer, growth *Growth) (Answer, []string) {
	causes := phrase.Present(append(l.Exceeded(a.Sheet, growth), l.failsStrictly(a))...)
	if len(causes) > 0 && a.Verdict.Kind == NothingToFix {
		a.Verdict = Verdict{Kind: OverLimit, Text: "These tools fit the window, but not your limit."}
	}
	return a, causes
}

// OverBudget says that a total is over the budget, or returns "".
func (l Limits) OverBudget(total int) string {
	if !l.Budget.Set || total <= l.Budget.Value {
		return ""
	}
	return "over budget: " + phrase.Count(total, "token") + " against a budget of " + phrase.Number(l.Budget.Value)
}

func (l Limits) grewTooMuch(g *Growth) string {
	if !l.Growth.Set {
		return ""
	}
	most := l.Growth.Value
	grown, allowed := float64(g.Change()), most.amount
	if most.inPercent {
		grown, allowed = 100*grown, most.amount*float64(g.Before)
	}
	if grown <= allowed {
		return ""
	}
	return "grew by more than " + most.typed + ": " + strings.TrimSuffix(g.size(), ".")
}

func (l Limits) failsStrictly(a Answer) string {
	var kinds []string
	for _, f := range a.Failing() {
		kinds = append(kinds, f.Kind)
	}
	if !l.Strict || len(kinds) == 0 {
		return ""
	}
	return "--strict fails on " + phrase.Count(len(kinds), "finding") + ": " + strings.Join(stdx.Distinct(kinds), ", ")
}
