package answer

import (
	"tare/calc"
	"tare/internal/phrase"
)

// Percent writes a comparison's percentage, or N/A.
func Percent(r calc.Result) string {
	if percent, ok := r.Percent(); ok {
		return percent + "%"
	}
	return "N/A"
}

// Outcome says whether routing saves, ties or loses.
func Outcome(r calc.Result) string {
	switch {
	case r.Difference > 0:
		return "Routing saves " + phrase.Count(r.Difference, "token") + " on this call."
	case r.Difference < 0:
		return "Routing loses " + phrase.Count(-r.Difference, "token") + " on this call."
	}
	return "Routing ties with eager loading on this call."
}

// BreakEven says how many tools can be selected before routing stops paying.
func BreakEven(r calc.Result) string {
	if r.MostSelected < 0 {
		return "Routing never saves: its fixed overhead is at least the eager total."
	}
	return "Routing is cheaper with at most " + phrase.Count(r.MostSelected, "selected tool") + "."
}
