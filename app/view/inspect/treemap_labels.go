package inspect

import (
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/internal/base/phrase"
	"tare/internal/intake/catalog"
)

// sharedPrefix returns the first words that nearly all names have, with the
// separator after them: browser_ or API-. It may be empty.
func sharedPrefix(tools []*catalog.Tool) string {
	prefix := ""
	for len(tools) > 1 {
		counts := map[string]int{}
		best := ""
		for _, t := range tools {
			rest, has := strings.CutPrefix(t.Name, prefix)
			end := strings.IndexAny(rest, "_-.")
			if has && end >= 0 && end < len(rest)-1 {
				word := rest[:end+1]
				counts[word]++
				if counts[word] > counts[best] {
					best = word
				}
			}
		}
		const longest = 64
		if 10*counts[best] < 8*len(tools) || len(prefix+best) > longest {
			break
		}
		prefix += best
	}
	return prefix
}

// bandLabel writes as much of a name and its share as a width has room for. The
// stylesheet shows one of the two classes.
func bandLabel(class string, width float64, name, share string) g.Node {
	const boldLetterWidth, margin = 7.2, 8
	letters := int((width - margin) / boldLetterWidth)
	label := name + " " + share
	switch {
	case letters < 2:
		return nil
	case len(label) <= letters:
	case len(name) <= letters:
		label = name
	default:
		label = phrase.Prefix(name, letters-1) + "…"
	}
	return g.El("text", h.Class(class), g.Attr("x", "5"), g.Attr("y", "15"), g.Text(label))
}

// captions writes a label, over as many lines as its cell has, and then its
// figure if there is room. The stylesheet shows one of the two classes.
func captions(class string, width, height float64, label, figure string) g.Node {
	const lineHeight, margin, fewestLetters = 13, 6, 6
	letters, room := int((width-margin)/letterWidth), int((height-margin/2)/lineHeight)
	if letters < fewestLetters || room < 1 {
		return nil
	}
	var lines []string
	for label != "" && len(lines) < min(room, 3) {
		line := phrase.Prefix(label, letters)
		switch end := strings.LastIndexAny(line, "_-./ "); {
		case line == label:
		case len(lines) == min(room, 3)-1 || end <= 0:
			line, label = phrase.Prefix(label, letters-1)+"…", ""
		default:
			line = line[:end+1]
		}
		lines = append(lines, line)
		label = strings.TrimPrefix(label, line)
	}
	if len(lines) < room {
		lines = append(lines, figure)
	}
	var nodes g.Group
	for i, line := range lines {
		y := strconv.Itoa((i + 1) * lineHeight)
		nodes = append(nodes, g.El("text", h.Class(class), g.Attr("x", "4"), g.Attr("y", y), g.Text(line)))
	}
	return nodes
}
