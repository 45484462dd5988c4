package view

import (
	"maps"
	"strconv"
	"strings"

	"tare/app/ui"
	"tare/internal/advice/audit"
	"tare/internal/advice/fit"
	"tare/internal/advice/routers"
	"tare/internal/advice/trim"
	"tare/internal/workspace"
)

// Inputs is what the user has typed or ticked that changes no cost. A workspace
// saves it as notes.
type Inputs struct {
	Fit        Fit
	Exceptions Exceptions
	// Request is ranked in Route, and Requests is a list of them.
	Request, Requests string
	TopK              routers.Optional[int]
	Trims             trim.Set
	ResultCalls       routers.Optional[int]
	Calculator        Calculator
}

// Fit is what the user has said about the tools to keep.
type Fit struct {
	Budget routers.Optional[int]
	// Work has a task a line, and Keep the names of tools.
	Work, Keep                      string
	Servers                         fit.Marks[fit.Level]
	Ticks                           fit.Marks[fit.Tick]
	NoDestructive, IncludeOff, Trim bool
}

// Exceptions is what a server's author has taken out of the check, with a name on each line.
type Exceptions struct{ Skip, Accept string }

// Options returns them as the check takes them.
func (e Exceptions) Options() audit.Options { return audit.OptionsOf(e.Skip, e.Accept) }

// MostResultCalls is the most calls that can carry a result.
const MostResultCalls = 100_000

// note is an input as text. Blank text stands for its default.
type note struct {
	get func() string
	set func(text string)
}

func textNote[T ~string](value *T) note {
	return note{get: func() string { return string(*value) }, set: func(text string) { *value = T(text) }}
}

func flagNote(value *bool, atFirst bool) note {
	return tickNote(func() bool { return *value }, func(on bool) { *value = on }, atFirst)
}

func wholeNote(value *routers.Optional[int], least, most int) note {
	get := func() string {
		if !value.Set {
			return ""
		}
		return strconv.Itoa(value.Value)
	}
	return note{get: get, set: func(text string) {
		n, err := workspace.ParseWhole(text, least, most)
		*value = routers.Optional[int]{Value: n, Set: err == nil}
	}}
}

func tickNote(isTicked func() bool, tick func(bool), atFirst bool) note {
	get := func() string {
		if isTicked() == atFirst {
			return ""
		}
		return strconv.FormatBool(isTicked())
	}
	return note{get: get, set: func(text string) { tick(strings.EqualFold(text, "true")) }}
}

func (in *Inputs) notes() map[string]note {
	notes := map[string]note{
		fit.WorkNote:           textNote(&in.Fit.Work),
		fit.KeepNote:           textNote(&in.Fit.Keep),
		fit.BudgetNote:         wholeNote(&in.Fit.Budget, 0, workspace.MostTokens),
		fit.ServersNote:        textNote(&in.Fit.Servers),
		fit.TicksNote:          textNote(&in.Fit.Ticks),
		fit.NoDestructiveNote:  flagNote(&in.Fit.NoDestructive, false),
		fit.IncludeOffNote:     flagNote(&in.Fit.IncludeOff, false),
		fit.TrimNote:           flagNote(&in.Fit.Trim, true),
		audit.SkipNote:         textNote(&in.Exceptions.Skip),
		audit.AcceptNote:       textNote(&in.Exceptions.Accept),
		workspace.RequestsNote: textNote(&in.Requests),
		"route:request":        textNote(&in.Request),
		"route:hits":           wholeNote(&in.TopK, 1, ui.PageRows),
		"result:calls":         wholeNote(&in.ResultCalls, 0, MostResultCalls),
	}
	for i, change := range trim.Changes {
		notes["trim:"+change.ID] = tickNote(
			func() bool { return in.Trims.Has(i) }, func(on bool) { in.Trims = in.Trims.With(i, on) }, change.Keeps)
	}
	for field := range in.Calculator.Texts {
		notes["calculator:"+strconv.Itoa(field+1)] = textNote(&in.Calculator.Texts[field])
	}
	return notes
}

// Notes returns the inputs that are not at their default, by key.
func (in Inputs) Notes() map[string]string {
	if in.Calculator.Origins != [len(in.Calculator.Origins)]Origin{} { // some were filled in, and not typed
		in.Calculator = Calculator{}
	}
	texts := map[string]string{}
	for key, n := range in.notes() {
		texts[key] = n.get()
	}
	maps.DeleteFunc(texts, func(_, text string) bool { return text == "" })
	return texts
}

// WithNotes returns the inputs with those that the notes have.
func (in Inputs) WithNotes(saved *workspace.Notes) Inputs {
	if saved.Get("calculator:1") != "" {
		in.Calculator = Calculator{}
	}
	for key, n := range in.notes() {
		if text := saved.Get(key); text != "" {
			n.set(text)
		}
	}
	return in
}
