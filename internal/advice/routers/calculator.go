package routers

import (
	"tare/calc"
	"tare/internal/measure"
)

// Averages returns the calculator's first three fields for the tools that
// reach the model, rounded. They stand for sheet.On.Tokens, without Overhead.
func Averages(sheet *measure.Sheet) calc.Input {
	rows := sheet.Sent()
	n := len(servers(rows))
	return calc.Input{
		calc.Servers:        int64(n),
		calc.ToolsPerServer: int64(rounded(len(rows), n)),
		calc.Average:        int64(rounded(sheet.On.Tokens, len(rows))),
	}
}

// Carried is a choice in the calculator's terms.
type Carried struct {
	Input calc.Input
	// Eager and Routed are the measured figures that Input rounds. Their
	// difference is the choice's saving.
	Eager, Routed int
	// Shared is the one-off cost that is left out of both sides, because the
	// calculator's eager side has no field for it.
	Shared int
	// Surplus is what the selected tools weigh beyond as many average ones, and
	// may be negative. It is part of the discovery field.
	Surplus int
}

// Carry returns calculator fields that give about the same saving as c.
func (c Choice) Carry(sheet *measure.Sheet) Carried {
	in := Averages(sheet)
	tools := int(in[calc.Servers] * in[calc.ToolsPerServer])
	shared := min(sheet.Overhead, c.Parts[Dispatcher])
	eager := sheet.Total - shared
	// Dividing by the rounded number of tools keeps the product near the measured total.
	average := rounded(eager, tools)

	searched := c.Parts[Discovery] + c.Parts[Selected] + c.Once
	selected := min(c.K, tools, searched/max(average, 1))
	surplus := c.Parts[Selected] - selected*average

	in[calc.Average] = int64(average)
	in[calc.Roster] = int64(rounded(c.Parts[Roster], int(in[calc.Servers])))
	in[calc.Dispatcher] = int64(c.Parts[Dispatcher] - shared)
	in[calc.Discovery] = int64(c.Parts[Discovery] + c.Once + surplus)
	in[calc.Selected] = int64(selected)
	return Carried{Input: in, Eager: eager, Routed: c.Total() - shared, Shared: shared, Surplus: surplus}
}
