package view

import (
	"errors"

	g "maragu.dev/gomponents"

	"tare/app/action"
	"tare/app/ui"
	"tare/calc"
	"tare/internal/advice/routers"
	"tare/internal/base/phrase"
)

// Calculator is the calculator's form.
type Calculator struct {
	Texts [7]string
	// Origins says where each field's number came from.
	Origins [7]Origin
	// Note says how the numbers that were filled in from the tools were rounded.
	// It holds only while none of those has been edited.
	Note string
	// Compared is set from Compare until the next edit.
	Compared bool
	// Flagged marks the fields that were at fault at the last Compare, and have
	// not been edited since.
	Flagged [7]bool
}

// Origin is where a number came from.
type Origin int

// The origins.
const (
	Typed Origin = iota
	Fictional
	Measured
)

// Result compares the fields as they stand.
func (c Calculator) Result() (calc.Input, calc.Result, error) {
	in, err := calc.Parse(c.Texts)
	if err != nil {
		return in, calc.Result{}, err
	}
	result, err := calc.Compare(in)
	return in, result, err
}

// Faults returns what is wrong with each field now.
func (c Calculator) Faults() [7]string {
	var faults [7]string
	_, _, err := c.Result()
	fields, _ := errors.AsType[calc.FieldErrors](err)
	for _, f := range fields {
		faults[f.Field] = f.Cause
	}
	return faults
}

// ScannedButton offers the calculator what the loaded routers measure.
func ScannedButton(scanned routers.Scanned) g.Node {
	return ui.Button("", "Fill the calculator from "+phrase.List(scanned.Names, 2), action.FillScanned, "")
}
