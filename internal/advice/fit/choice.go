package fit

import (
	"tare/internal/base/display"
	"tare/internal/base/phrase"
)

// Choice is what was decided for one tool.
type Choice struct {
	// Row is its place in the sheet's Rows.
	Row    int
	Reason Reason
	// Obstacle is set if it does not stay.
	Obstacle Obstacle
	// Line is the line that it serves, if any does.
	Line string

	// word is the word that it covers, or the tool that it supplies.
	word string
	// calls is how often it was used. If byNamesake is set, the logs give its server
	// another name, so the calls may have been another tool's.
	calls      int
	byNamesake bool
}

// Reason is why a tool is wanted.
type Reason int

// The reasons.
const (
	// Usual is a tool that any job on its server needs.
	Usual Reason = iota
	Pinned
	Ticked
	Used
	// Matches is one that a ranker found for a line, and Covers one that is about a word of it.
	Matches
	Covers
	// Supplies is one that gives what another asks for.
	Supplies
	// OfAll is one of a server that is wanted whole.
	OfAll
)

// Obstacle is why a tool does not stay.
type Obstacle int

// The obstacles.
const (
	NoObstacle Obstacle = iota
	Struck
	Destructive
	SwitchedOff
	Blocked
	NoRoom
	TooMany
	// NotNeeded is a tool that comes after a list's end.
	NotNeeded
)

var obstacleWords = [...]string{
	Struck:      "struck out",
	Destructive: "is destructive",
	SwitchedOff: "you switched it off",
	Blocked:     "your config blocks it",
	NoRoom:      "does not fit",
	TooMany:     "over the limit on tools",
	NotNeeded:   "less often needed",
}

// Why gives the reason or the obstacle in a few words that are fit to show.
func (c Choice) Why() string {
	switch {
	case c.Obstacle == NoObstacle:
		return c.reason()
	case c.Reason == Used && c.Obstacle != Struck && c.Obstacle != Blocked:
		return c.reason() + ", but " + obstacleWords[c.Obstacle]
	}
	return obstacleWords[c.Obstacle]
}

func (c Choice) reason() string {
	switch c.Reason {
	case Pinned:
		return "pinned"
	case Ticked:
		return "you ticked it"
	case Used:
		if c.byNamesake {
			return "used " + phrase.Count(c.calls, "time") + " under another server's name"
		}
		return "used " + phrase.Count(c.calls, "time")
	case Matches:
		return "matches " + quote(c.Line)
	case Covers:
		return "for " + quote(c.word)
	case Supplies:
		return "needed by " + display.Name(c.word)
	case OfAll:
		return "you chose all"
	}
	return "everyday"
}

// isInsisted reports whether the user, or their logs, asked for this very tool.
func (c Choice) isInsisted() bool {
	return c.Reason == Pinned || c.Reason == Ticked || c.Reason == Used || c.Reason == Matches
}

func quote(line string) string { return `"` + display.Line(display.Clip(line, 60)) + `"` }
