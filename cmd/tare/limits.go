package main

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"tare/internal/answer"
	"tare/internal/workspace"
)

// declareLimits returns the function that reads the flags once they are parsed.
func declareLimits(flags *pflag.FlagSet) func() (answer.Limits, error) {
	budget := flags.String("budget", "", "exit with status 1 if the tools and instructions are over `N` tokens, such as 8000 or 8k")
	growth := flags.String("max-growth", "", "with --against, exit with status 1 if they grew by more than "+
		"`N` tokens, or N%")
	return func() (answer.Limits, error) {
		var limits answer.Limits
		if flags.Changed("budget") {
			limits.Budget.Value, limits.Budget.Set = parseBudget(*budget)
		}
		if flags.Changed("max-growth") {
			limits.Growth.Value, limits.Growth.Set = answer.ParseGrowth(*growth)
		}
		switch {
		case flags.Changed("budget") && !limits.Budget.Set:
			return limits, errors.New("--budget takes tokens, such as 8000 or 8k")
		case flags.Changed("max-growth") && !flags.Changed("against"):
			return limits, errors.New("--max-growth needs --against OLD, the version to compare with")
		case flags.Changed("max-growth") && !limits.Growth.Set:
			return limits, errors.New("--max-growth takes tokens or a percentage, such as 500 or 5%")
		}
		return limits, nil
	}
}

// parseBudget reads digits as decimal, also after a zero. Scripts may rely on any
// other number that a flag of type uint takes, such as 0x100.
func parseBudget(text string) (int, bool) {
	base := 0
	if strings.Trim(text, "0123456789") == "" {
		base = 10
	}
	plain, err := strconv.ParseUint(text, base, 64)
	if err == nil {
		return int(min(plain, math.MaxInt)), true
	}
	tokens, err := workspace.ParseWhole(text, 0, workspace.MostTokens)
	return tokens, err == nil
}

// failure returns the outcome for some causes, or nil if they say nothing.
func failure(causes ...string) error {
	cause := strings.Join(causes, "; ")
	if cause == "" {
		return nil
	}
	return outcome{status: failed, cause: cause}
}
