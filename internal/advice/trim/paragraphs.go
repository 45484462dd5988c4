package trim

import "strings"

// paragraphs finds the passages that the descriptions of several tools share. It holds, for
// each sentence, who has it.
type paragraphs map[string]holders

// holders tells one set of tools from another.
type holders struct{ count, sum, last int }

// sentences cuts a text after each line and each full stop. The parts add up to it.
func sentences(text string) []string {
	var all []string
	for line := range strings.Lines(text) {
		all = append(all, strings.SplitAfter(line, ". ")...)
	}
	return all
}

// add notes the sentences of a description in a tool. Tools come in order, and count from 1.
func (p paragraphs) add(description string, tool int) {
	for _, sentence := range sentences(description) {
		sentence = strings.TrimSpace(sentence)
		if h := p[sentence]; h.last != tool && sentence != "" {
			p[sentence] = holders{count: h.count + 1, sum: h.sum + tool, last: tool}
		}
	}
}

// sharedIn returns each run of sentences that the same several tools have, if it is long enough.
func (p paragraphs) sharedIn(description string) []string {
	var shared []string
	var current holders
	start, at := 0, 0
	end := func() {
		if run := strings.TrimSpace(description[start:at]); current.count > 1 && len(run) >= smallestRepeat {
			shared = append(shared, run)
		}
	}
	for _, sentence := range sentences(description) {
		if h := p[strings.TrimSpace(sentence)]; h != current && strings.TrimSpace(sentence) != "" {
			end()
			current, start = h, at
		}
		at += len(sentence)
	}
	end()
	return shared
}
