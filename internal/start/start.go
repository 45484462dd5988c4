// Package start is what a client sends before the first word besides its own prompt
// and the servers' tools: memory files, and the lists of skills and subagents. It has
// the items, the means to read them and their weight. Where a client looks for them
// is in that client's package. docs/start.md has an outline, and the measured error.
package start

import (
	"cmp"
	"math"

	"tare/internal/config"
	"tare/internal/model"
	"tare/internal/model/tokens"
)

// Set is all the items of one client in one folder. It never changes.
type Set struct {
	// Client is the id of the client that it was read for.
	Client string
	Items  []Item
	// Headings has the o200k tokens that stand once around the items of a kind.
	Headings map[config.ItemKind]int
	Budget   Budget
	// Notes say what is not counted. Partial is set if that is a file past a limit.
	Notes   []string
	Partial bool
}

// Item is one thing that is sent.
type Item struct {
	config.Item
	// Where is its file, by a path that starts in the project or at ~.
	Where string
	// Text is what the model gets of it. It is private, and empty in a saved workspace.
	Text string
	// Size includes what the client puts around it. Body is what a skill or a subagent
	// adds when it is used.
	Size, Body Size
	// Short is the size of a skill's name alone, and Characters how many its description adds.
	Short      Size
	Characters int
	// Uses is how often the client itself has counted it as used.
	Uses int

	// Needs has the items without which it is not sent.
	Needs []config.Item
	// Grows is what it gains once any of GrowsWithout is off.
	Grows        Size
	GrowsWithout []config.Item
	// Servers is how the names of a plugin's servers start.
	Servers string

	// CanSwitch is set if a switch is known to work, and Block says whether it is off.
	CanSwitch bool
	Block     config.Block
	// Lifted is how often Tare had lifted the user's block on it.
	Lifted int

	// Twice is the part of a memory file that the file named by TwiceWith has too.
	Twice     Size
	TwiceWith string
	// Flags has the safety findings in its text, without that text.
	Flags []Flag
}

// Flag is a kind of finding, and the line of an item's text on which it is, or 0.
type Flag struct {
	Kind string
	Line int
}

// Budget is how many characters a list of skills may have before descriptions are
// dropped. The zero Budget is none.
type Budget struct {
	// Share is of the window, unless Characters is set. Taken is what the client's own use.
	Share             float64
	Characters, Taken int
}

// characters returns the room for the user's skills.
func (b Budget) characters(m model.Model) int {
	perToken, window := 3, m.Window
	if m.Family.Prose == model.OlderClaude { // those get a small window unless it is asked for
		perToken, window = 4, 200_000
	}
	return cmp.Or(b.Characters, int(b.Share*float64(window*perToken))) - b.Taken
}

// Size is the tokens of a text for each vocabulary in which it is estimated on its own.
// So a workspace can leave the text out, and still be counted for any model.
type Size struct {
	O200k int
	// Older and Newer are for Claude's two tokenizers. They are 0 for one of the client's tools.
	Older, Newer int
	// Rough is set for text that is not English.
	Rough bool
}

// SizeOf counts a text, and the o200k tokens of what stands around it.
func SizeOf(set *tokens.Set, text string, around int) Size {
	older, newer := model.ProseSamples()
	estimate := newer.CountProse(set, text)
	return Size{
		O200k: set.Get(tokens.O200k).Count(text) + around,
		Older: older.CountProse(set, text).Tokens + scaled(around, older.Family.TextScale),
		Newer: estimate.Tokens + scaled(around, newer.Family.TextScale),
		Rough: estimate.Rough,
	}
}

// On returns the size in a model's tokens.
func (s Size) On(m model.Model) int {
	switch {
	case s.Newer == 0:
		return scaled(s.O200k, m.Family.ToolScale)
	case m.Family.Prose == model.OlderClaude:
		return s.Older
	case m.Family.Prose == model.NewerClaude:
		return s.Newer
	}
	return scaled(s.O200k, m.Family.TextScale)
}

func scaled(tokens int, scale float64) int { return int(math.Round(float64(tokens) * scale)) }

// Keys returns each item as a config knows it.
func (s *Set) Keys() []config.Item {
	keys := make([]config.Item, len(s.Items))
	for i, item := range s.Items {
		keys[i] = item.Item
	}
	return keys
}
