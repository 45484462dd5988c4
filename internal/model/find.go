package model

import (
	"fmt"
	"slices"
	"strings"

	"tare/internal/base/display"
)

// Examples is a few ids, for a message.
const Examples = "opus, claude-sonnet-5-6, gpt-6.3-astra, gemini-3.8-flash, qwen3, local or cl100k"

// known is every row of the table.
var known = slices.Concat(All, older)

// aliases are the names that Claude Code and Gemini CLI have for a line of models.
var aliases = map[string]string{
	"default":  "claude-opus",
	"opusplan": "claude-sonnet", // Opus only in plan mode

	"auto":       "gemini-pro",
	"pro":        "gemini-pro",
	"flash":      "gemini-flash",
	"flash-lite": "gemini-flash-lite",

	"auto-gemini-2.5": "gemini-2.5-pro",
	"auto-gemini-3":   "gemini-3.1-pro",
}

// Find returns the model that [Nearest] gives for an id. The api is "chat",
// "responses" or empty, and matters only to OpenAI's models.
func Find(id, api string) (Model, error) {
	if api != "" && api != "chat" && api != "responses" {
		return Model{}, fmt.Errorf("unknown API %q; choose responses or chat", api)
	}
	m, found := Nearest(id)
	if !found {
		return Model{}, fmt.Errorf("unknown model %q; give an id such as %s", id, Examples)
	}
	m.Chat = m.Vendor == OpenAI && api == "chat"
	return m, nil
}

// Nearest returns the row that an id means, however a client or a provider spells
// it. If the table lacks the model, it returns the nearest one under the given id,
// with Relative set. It reports false if the id is like no model.
func Nearest(id string) (Model, bool) {
	if m, found := row(id); found {
		return m, true
	}
	id = strings.TrimSpace(id)
	spelled, longWindow := strings.CutSuffix(strings.ToLower(id), "[1m]")
	if line, isAlias := aliases[spelled]; isAlias {
		spelled = line
	}
	m, how := match(spelled)
	if how == unrelated {
		return Model{}, false
	}
	if how == related {
		m = m.lentTo(id)
	}
	if longWindow {
		m.Window = max(m.Window, million)
	}
	return m, true
}

func row(id string) (Model, bool) {
	at := slices.IndexFunc(known, func(m Model) bool { return m.ID == id })
	if at < 0 {
		return Model{}, false
	}
	return known[at], true
}

// kinship is how an id stands to a row.
type kinship uint8

const (
	unrelated kinship = iota
	related
	same
)

// match returns the row that is nearest to an id in lower case.
func match(id string) (Model, kinship) {
	if _, isFile := FileName(id); isFile {
		return Model{}, unrelated
	}
	last := strings.LastIndex(id, "/") + 1
	provider, name := id[:last], id[last:]
	if m, found := row(name); found {
		return m, same
	}
	if m, how := matchOpen(name); how != unrelated {
		return m, how
	}
	if m, how := matchHosted(name); how != unrelated {
		return m, how
	}
	if name != "" && (localProvider().MatchString(provider) || parameterCount().MatchString(name)) {
		return localRow(AnotherLocal), related
	}
	return Model{}, unrelated
}

// lentTo returns m as the stand-in for a model that the table lacks.
func (m Model) lentTo(id string) Model {
	m.Relative = m.Name
	if m.ID == AnotherLocal {
		m.Relative = strings.ToLower(m.Name)
	}
	if m.Borrows == "" {
		m.Borrows = m.Name + "'s rules"
	}
	m.ID, m.Name = id, display.Name(id)
	return m
}
