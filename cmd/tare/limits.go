package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"tare/internal/answer"
	"tare/internal/phrase"
	"tare/internal/workspace"
)

// limits are the checks that make count fail a CI job.
type limits struct {
	// typedBudget is the flag as it was typed, and budget its number.
	typedBudget string
	budget      int
	hasBudget   bool
	strict      bool
	// maxGrowth is the flag as it was typed, and growth its number.
	maxGrowth string
	growth    float64
	inPercent bool
}

func declareLimits(flags *pflag.FlagSet) *limits {
	var l limits
	flags.StringVar(&l.typedBudget, "budget", "", "exit with status 1 if the total is over `N` tokens, such as 8000 or 8k")
	flags.StringVar(&l.maxGrowth, "max-growth", "", "with --against, exit with status 1 if the total grew by more than "+
		"`N` tokens, or N%")
	flags.BoolVar(&l.strict, "strict", false, "exit with status 1 on a tool that will be rejected, or on a safety finding")
	return &l
}

func (l *limits) parse(flags *pflag.FlagSet) error {
	return errors.Join(l.parseBudget(flags), l.parseGrowth(flags))
}

func (l *limits) parseBudget(flags *pflag.FlagSet) error {
	l.hasBudget = flags.Changed("budget")
	if !l.hasBudget {
		return nil
	}
	// Scripts may rely on any number that a flag of type uint takes.
	plain, err := strconv.ParseUint(l.typedBudget, 0, 64)
	if err == nil {
		l.budget = int(min(plain, math.MaxInt))
		return nil
	}
	l.budget, err = workspace.ParseWhole(l.typedBudget, 0, workspace.MostTokens)
	if err != nil {
		return errors.New("--budget takes tokens, such as 8000 or 8k")
	}
	return nil
}

func (l *limits) parseGrowth(flags *pflag.FlagSet) error {
	if !flags.Changed("max-growth") {
		return nil
	}
	if !flags.Changed("against") {
		return errors.New("--max-growth needs --against OLD, the version to compare with")
	}
	var number string
	var err error
	number, l.inPercent = strings.CutSuffix(l.maxGrowth, "%")
	if l.inPercent {
		l.growth, err = strconv.ParseFloat(number, 64)
	} else {
		var tokens int
		tokens, err = workspace.ParseWhole(number, 0, workspace.MostTokens)
		l.growth = float64(tokens)
	}
	if err != nil || l.growth < 0 || math.IsNaN(l.growth) || math.IsInf(l.growth, 0) {
		return errors.New("--max-growth takes tokens or a percentage, such as 500 or 5%")
	}
	return nil
}

// judge returns an outcome that names every check that failed, or nil.
func (l *limits) judge(a answer.Answer, growth *answer.Growth) error {
	return failure(l.overBudget(a.Sheet.Total), l.grewTooMuch(growth), l.failsStrictly(a))
}

// failure returns the outcome for the causes that are not empty, or nil.
func failure(causes ...string) error {
	causes = slices.DeleteFunc(causes, func(cause string) bool { return cause == "" })
	if len(causes) == 0 {
		return nil
	}
	return outcome{status: failed, cause: strings.Join(causes, "; ")}
}

func (l *limits) overBudget(total int) string {
	if !l.hasBudget || total <= l.budget {
		return ""
	}
	return fmt.Sprintf("over budget: %s against a budget of %s", phrase.Count(total, "token"), phrase.Number(l.budget))
}

func (l *limits) grewTooMuch(g *answer.Growth) string {
	if l.maxGrowth == "" {
		return ""
	}
	grown, allowed := float64(g.Change()), l.growth
	if l.inPercent {
		grown, allowed = 100*grown, l.growth*float64(g.Before)
	}
	if grown <= allowed {
		return ""
	}
	return "grew by more than " + l.maxGrowth + ": " + strings.TrimSuffix(g.Sentence(), ".")
}

func (l *limits) failsStrictly(a answer.Answer) string {
	failing := a.Failing()
	if !l.strict || len(failing) == 0 {
		return ""
	}
	var kinds []string
	for _, f := range failing {
		if !slices.Contains(kinds, f.Kind) {
			kinds = append(kinds, f.Kind)
		}
	}
	return "--strict fails on " + phrase.Count(len(failing), "finding") + ": " + strings.Join(kinds, ", ")
}
