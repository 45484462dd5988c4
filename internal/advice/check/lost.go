package check

import (
	"tare/internal/base/display"
	"tare/internal/base/phrase"
	"tare/internal/measure"
)

// LostParameter is the kind of finding for a parameter that a local model never learns of,
// or learns too little of.
const LostParameter = "lost-parameter"

// lostParameters says what a local model's template and runtime take from a tool.
func lostParameters(sheet *measure.Sheet, row measure.Row) []Finding {
	const most = 8
	var lost, blurred []string
	for _, p := range row.Lost() {
		name := display.Name(p.Name)
		if p.Required {
			name += " (required)"
		}
		lost = append(lost, name)
	}
	for _, p := range row.Blurred() {
		blurred = append(blurred, display.Name(p.Name)+" ("+p.Keyword+")")
	}
	var found []Finding
	if lost != nil {
		found = append(found, Finding{Kind: LostParameter, Evidence: "The chat template of " + sheet.Model.Name +
			" leaves out " + phrase.List(lost, most) + ", so the model never sees that parameter. Another name would reach it."})
	}
	if blurred != nil {
		found = append(found, Finding{Kind: LostParameter, Evidence: "Ollama drops the keyword that gives the shape of " +
			phrase.List(blurred, most) + ", so the model must guess what to send."})
	}
	return found
}
