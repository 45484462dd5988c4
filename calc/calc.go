// Package calc compares two ways to give a model its tools in one call:
// sending every definition (eager), or a menu and the few that were asked
// for (routed).
//
//	eager  = servers × tools per server × average
//	routed = servers × roster + dispatcher + discovery + selected × average
//
// All arithmetic is in integers.
package calc

import (
	"errors"
	"fmt"
)

const maxTotal = 100_000_000

// Each total, on its own, may not exceed 100,000,000 tokens.
var (
	ErrEagerTooLarge = errors.New("the eager total (servers × tools per server × average) " +
		"exceeds the limit of 100,000,000 tokens")
	ErrRoutedTooLarge = errors.New("the routed total (its four parts together) exceeds the limit of 100,000,000 tokens")
)

// Result holds the tokens of one call under both ways of loading.
type Result struct {
	Eager, Routed int64

	// The four parts of Routed.
	Roster, Dispatcher, Discovery, Selected int64

	// Difference is Eager − Routed; it is negative when routing loses.
	Difference int64

	// MostSelected is the most tools that can be selected while routing
	// still saves, or -1 if it never saves.
	MostSelected int64
}

// Compare computes both totals. The error is a [FieldErrors], or wraps
// [ErrEagerTooLarge], [ErrRoutedTooLarge] or both; there is no partial result.
func Compare(in Input) (Result, error) {
	if err := in.check(); err != nil {
		return Result{}, err
	}
	// Three factors of at most 1e6 stay below 2^63.
	r := Result{
		Eager:        in[Servers] * in[ToolsPerServer] * in[Average],
		Roster:       in[Servers] * in[Roster],
		Dispatcher:   in[Dispatcher],
		Discovery:    in[Discovery],
		Selected:     in[Selected] * in[Average],
		MostSelected: -1,
	}
	fixed := r.Roster + r.Dispatcher + r.Discovery
	r.Routed = fixed + r.Selected
	r.Difference = r.Eager - r.Routed

	var errs []error
	if r.Eager > maxTotal {
		errs = append(errs, ErrEagerTooLarge)
	}
	if r.Routed > maxTotal {
		errs = append(errs, ErrRoutedTooLarge)
	}
	if errs != nil {
		return Result{}, errors.Join(errs...)
	}
	if fixed < r.Eager {
		r.MostSelected = (r.Eager - fixed - 1) / in[Average]
	}
	return r, nil
}

// Percent returns Difference as a percentage of Eager, rounded half away from
// zero to two decimals: "12.35", "-0.50", or "94" when both decimals are
// zero. It reports false when Eager is 0.
func (r Result) Percent() (string, bool) {
	if r.Eager == 0 {
		return "", false
	}
	size := max(r.Difference, -r.Difference)
	hundredths := (size*20_000 + r.Eager) / (2 * r.Eager)
	sign := ""
	if r.Difference < 0 && hundredths > 0 {
		sign = "-"
	}
	if hundredths%100 == 0 {
		return fmt.Sprintf("%s%d", sign, hundredths/100), true
	}
	return fmt.Sprintf("%s%d.%02d", sign, hundredths/100, hundredths%100), true
}
