package routing

import (
	"tare/calc"
	"tare/internal/advice/routers"
	"tare/internal/base/phrase"
	"tare/internal/measure"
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

// Averages returns the calculator's first three fields for the tools that are
// on, and a note on how they were rounded.
func Averages(sheet *measure.Sheet) (calc.Input, string) {
	in := routers.Averages(sheet)
	product := in[calc.Servers] * in[calc.ToolsPerServer] * in[calc.Average]
	note := "The first three are rounded from your tools on " + sheet.Subject() + ". Their product is " +
		distance(product, sheet.On.Tokens) + "."
	return in, note + leftOut(sheet.Overhead)
}

// Carry returns the calculator's fields for a router, and a note on how they
// were rounded.
func Carry(choice routers.Choice, sheet *measure.Sheet) (calc.Input, string) {
	carried := choice.Carry(sheet)
	in := carried.Input
	eager := in[calc.Servers] * in[calc.ToolsPerServer] * in[calc.Average]
	routed := in[calc.Servers]*in[calc.Roster] + in[calc.Dispatcher] + in[calc.Discovery] +
		in[calc.Selected]*in[calc.Average]
	note := "Rounded averages of " + choice.Name + " on your tools. Routed is " + distance(routed, carried.Routed) +
		". Eager is " + distance(eager, carried.Eager) + "." + leftOut(carried.Shared)
	if carried.Surplus != 0 {
		note += " Discovery includes " + phrase.Change(carried.Surplus) + " for how the selected tools differ from the average."
	}
	if choice.Once > 0 {
		note += " Discovery includes the " + phrase.Count(choice.Once, "token") + " that a conversation pays once."
	}
	if choice.AtLeast() {
		note += " Its unknown parts are left blank for you to measure."
	}
	return in, note + " This is one call. Route also counts searches, misses and caching, so it can come out the other way."
}

func leftOut(tokens int) string {
	if tokens == 0 {
		return ""
	}
	return " Both ways also pay " + phrase.Count(tokens, "token") + " once a call, which is left out."
}

// distance says how far a rounded figure is from a measured one.
func distance(rounded int64, measured int) string {
	if int(rounded) == measured {
		return phrase.Number(rounded) + ", as measured"
	}
	return phrase.Number(rounded) + " against the measured " + phrase.Number(measured)
}

// FromScanned returns the fields that a router's own tools give, and a note on them.
func FromScanned(s routers.Scanned) (string, map[calc.Field]int) {
	note := "The roster and dispatcher are those of " + phrase.List(s.Names, 3) + ", counted from its own tools."
	values := map[calc.Field]int{calc.Roster: 0, calc.Dispatcher: s.Dispatcher}
	if s.Servers == 0 {
		return note + " Enter the servers and tools behind it, and paste one search's result for the rest.", values
	}
	values[calc.Servers] = s.Servers
	values[calc.ToolsPerServer] = (s.Tools + s.Servers/2) / s.Servers
	values[calc.Roster] = (s.Roster + s.Servers/2) / s.Servers
	return note + " Paste one search's result for the rest.", values
}

// FromSearch returns the fields that a search's result gives, and a note on them. The
// average is that of a tool, or 0 if the search is to give that too.
func FromSearch(s routers.Search, average int) (string, map[calc.Field]int) {
	note := "That search was " + phrase.Count(s.Selected+s.Discovery, "token") + ", with " + phrase.Count(s.Tools, "whole definition") + "."
	if average <= 0 {
		average = max(1, s.Selected/s.Tools)
		note += " The average is theirs, and may differ from that of all your tools."
	}
	selected := min(s.Tools, (s.Selected+s.Discovery)/average)
	return note, map[calc.Field]int{calc.Average: average, calc.Selected: selected, calc.Discovery: s.Selected + s.Discovery - selected*average}
}
