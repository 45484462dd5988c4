package model

import (
	"cmp"
	"slices"
	"strconv"

	"tare/internal/base/stdx"
)

// hostedName is what tells one of a vendor's models from another.
type hostedName struct {
	vendor Vendor
	// version is 100 × major + minor, or 0 if the name has none.
	version int
	// line is the other words, such as "flash" and "lite".
	line []string
}

// claudeNewFrom is the version in which Claude's vocabulary changed.
const claudeNewFrom = 407

var (
	brand = stdx.Pattern(`\b(claude|opus|sonnet|haiku|fable|gemini|(chat)?gpt|codex)(\b|\d)`)
	// A version has no leading zero and at most two digits a part; a date has more.
	version  = stdx.Pattern(`(?:^|[^\d])([1-9]\d?)(?:[-.](0|[1-9]\d?))?(?:$|[^\d])`)
	revision = stdx.Pattern(`[:@].*|-v\d+$|-v\d+:.*|-20\d\d-?\d\d-?\d\d`)
	word     = stdx.Pattern(`[a-z]+`)
	oSeries  = stdx.Pattern(`^o[1-9]\b`)

	// fillers are words that do not tell models apart.
	fillers = []string{"claude", "gemini", "gpt", "chatgpt", "latest", "preview", "exp"}
)

// readHosted reads a name in lower case. Its vendor is empty if it has no brand.
func readHosted(name string) hostedName {
	// OpenAI's reasoning models have the tool prompt of GPT-5, which replaced them.
	name = oSeries().ReplaceAllString(name, "gpt-5-reasoning")
	at := brand().FindStringSubmatchIndex(name)
	if at == nil {
		return hostedName{}
	}
	n := hostedName{vendor: Anthropic}
	switch name[at[2]:at[3]] {
	case "gemini":
		n.vendor = Google
	case "gpt", "chatgpt", "codex":
		n.vendor = OpenAI
	}
	name = revision().ReplaceAllString(name[at[0]:], "")
	if parts := version().FindStringSubmatch(name); parts != nil {
		major, _ := strconv.Atoi(parts[1])
		minor, _ := strconv.Atoi(parts[2]) // 0 if there is none
		n.version = 100*major + minor
	}
	n.line = slices.DeleteFunc(word().FindAllString(name, -1), func(w string) bool { return slices.Contains(fillers, w) })
	return n
}

// matchHosted returns the row for the name of a model of Anthropic, OpenAI or
// Google. A line without a version means its newest model.
func matchHosted(name string) (Model, kinship) {
	asked := readHosted(name)
	var nearest Model
	var least []int
	for _, m := range known {
		if m.Vendor != asked.vendor {
			continue
		}
		if d := asked.distance(readHosted(m.ID)); least == nil || slices.Compare(d, least) < 0 {
			nearest, least = m, d
		}
	}
	if least == nil {
		return Model{}, unrelated
	}
	found := readHosted(nearest.ID)
	isNewest := asked.version == 0 && len(asked.line) > 0
	if slices.Equal(asked.line, found.line) && (asked.version == found.version || isNewest) {
		return nearest, same
	}
	return nearest, related
}

// distance says how unlike n another name is, weightiest difference first.
func (n hostedName) distance(other hostedName) []int {
	const newest = 100 * 100
	wanted := cmp.Or(n.version, newest)
	vocabulary := 0
	if n.vendor == Anthropic && (wanted < claudeNewFrom) != (other.version < claudeNewFrom) {
		vocabulary = 1
	}
	shared := 0
	for _, w := range other.line {
		if slices.Contains(n.line, w) {
			shared++
		}
	}
	extra, versions := len(other.line)-shared, max(wanted-other.version, other.version-wanted)
	if shared == 0 { // the line is unknown, so the version decides
		return []int{0, vocabulary, versions, extra}
	}
	return []int{-shared, vocabulary, extra, versions}
}
