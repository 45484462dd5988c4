package trim

import (
	"strings"

	"tare/internal/base/display"
	"tare/internal/base/phrase"
)

// subject is the part of a definition that a Waste is about.
type subject string

const (
	aDescription   subject = "description"
	aParagraph     subject = "paragraph"
	unused         subject = "unused definitions"
	anEnum         subject = "enum"
	aSubSchema     subject = "sub-schema"
	defs           subject = "$defs"
	oldDefinitions subject = "definitions"
)

// Title says in plain words what the waste is and where. It is fit to show.
func (w Waste) Title() string {
	where := phrase.Count(len(w.Rows), "tool")
	if len(w.Rows) == 1 {
		where = display.Name(w.Rows[0].Tool.Name)
	}
	var what string
	switch w.subject {
	case defs, oldDefinitions:
		return "The same definitions in " + where
	case unused:
		return "Unused definitions in " + where
	case aParagraph:
		return "The same paragraph in " + where + ": “" + display.Line(display.Clip(strings.Join(strings.Fields(w.Value.Text), " "), 50)) + "”"
	case anEnum:
		what = "list of " + phrase.Count(w.Value.Len(), "value")
	case aSubSchema:
		what = "schema"
	case aDescription:
		what = "description"
	}
	if w.Name != "" {
		what += " for “" + display.Name(w.Name) + "”"
	}
	if w.repeated {
		return "The same " + what + " in " + where
	}
	return "A long " + what + " in " + where
}

// Fix tells a server's author in one sentence what to do about the waste.
func (w Waste) Fix() string {
	switch {
	case w.subject == unused:
		return "Give each tool only the definitions that it refers to; tare trim does that without loss."
	case w.subject == defs || w.subject == oldDefinitions:
		return "Tools cannot share definitions, so shorten them, or merge the tools that take the same input."
	case w.subject == aSubSchema:
		return "Every copy is paid for, so shorten it, or leave it out of the tools that rarely need it."
	case w.subject == anEnum:
		return "Take a plain string, name the common values, and list the rest in the error for a wrong one."
	case w.repeated:
		return "Say it once in the server's instructions, and leave a few words in each tool."
	}
	return "Keep what the model needs to choose and call the tool, and move the rest into its results or errors."
}
