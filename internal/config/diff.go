package config

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"tare/internal/config/document"
	"tare/internal/display"
	"tare/internal/jsontree"
)

// maskedDiff masks both texts before it compares them, so that no line of a diff
// can hold a secret, however little of its surroundings shows.
func maskedDiff(before, after *File) string {
	const longestContext = 200
	name := display.Line(cmp.Or(before.Path, "config"))
	oldName, oldText := name, before.maskedText()
	if before.Missing {
		oldName, oldText = "/dev/null", ""
	}
	_, unified, _ := strings.Cut(string(diff.Diff(oldName, []byte(oldText), name, []byte(after.maskedText()))), "\n")
	lines := strings.Split(unified, "\n")
	for i, line := range lines {
		if strings.HasPrefix(line, " ") {
			lines[i] = display.Clip(line, longestContext)
		}
	}
	return display.Text(strings.Join(lines, "\n"))
}

// maskedText returns the file's lines with stars for every secret.
func (f *File) maskedText() string {
	text := f.doc.Text
	var spans []span
	if f.doc.Syntax == document.FrontMatter {
		spans = proseSecrets(text, span{Start: 0, End: len(text)})
		if tools := f.get("tools"); tools != nil {
			spans = slices.DeleteFunc(spans, func(s span) bool { return tools.Start <= s.Start && s.End <= tools.End })
		}
	} else {
		spans = valueSecrets(text, f.doc.Root, "")
		for _, comment := range f.doc.Comments() {
			spans = append(spans, proseSecrets(text, span{Start: comment.Start, End: min(comment.End, len(text))})...)
		}
	}
	return strings.ReplaceAll(strings.TrimPrefix(masked(text, spans), document.ByteOrderMark), "\r\n", "\n")
}

// valueSecrets finds the secrets in a value that stands under a parent's key.
func valueSecrets(text string, n *document.Node, parent string) []span {
	namesServer := slices.Contains(serverTables(), parent)
	namesTool := parent == "permission" || parent == "tools"
	holdsSecrets := slices.Contains([]string{
		"env", "environment", "set", "headers", "http_headers", "query_params", "oauth", "oauthAccount", "auth",
	}, n.Key)
	switch {
	case holdsSecrets && !namesServer, n.Items == nil && isSecretName(n.Key) && !namesTool:
		return wholly(n)
	case n.Is(jsontree.String):
		return stringSecrets(text, n)
	}
	var spans []span
	line := n.Strings()
	for i, item := range n.Items {
		if line != nil && isSecretArgument(line, i) {
			spans = append(spans, wholly(item)...)
		} else {
			spans = append(spans, valueSecrets(text, item, n.Key)...)
		}
	}
	return spans
}

// wholly returns the places of all strings and numbers in a value.
func wholly(n *document.Node) []span {
	switch n.Kind {
	case jsontree.String:
		return []span{{Start: n.Start + 1, End: n.End - 1}}
	case jsontree.Number:
		return []span{{Start: n.Start, End: n.End}}
	}
	var spans []span
	for _, item := range n.Items {
		spans = append(spans, wholly(item)...)
	}
	return spans
}

// stringSecrets finds the secrets in a string. One with escapes is masked as a
// whole, since its offsets are not those of the file.
func stringSecrets(text string, n *document.Node) []span {
	spans := secretSpans(n.Text)
	if len(spans) > 0 && text[n.Start+1:n.End-1] != n.Text {
		return wholly(n)
	}
	return shifted(spans, n.Start+1)
}

// proseSecrets finds the secrets in a comment, which may be an old entry: besides
// the usual ones, whatever stands in quotes after a colon, an equals sign or a
// comma, or at its start, unless it is a key.
func proseSecrets(text string, where span) []span {
	prose := text[where.Start:where.End]
	spans := secretSpans(prose)
	last := byte('/') // the last character that is not white space or a comment's mark
	for at := 0; at < len(prose); at++ {
		c := prose[at]
		if (c == '"' || c == '\'') && strings.IndexByte(":=,/", last) >= 0 {
			end := nextOf(prose, at+1, string(c)+"\n")
			isKey := strings.HasPrefix(prose[min(end+1, len(prose)):], ":")
			if !isKey {
				spans = append(spans, span{Start: at + 1, End: end})
			}
			at = end
		}
		if !strings.ContainsRune(" \t\r\n#*", rune(c)) {
			last = c
		}
	}
	return shifted(spans, where.Start)
}

func shifted(spans []span, by int) []span {
	for i := range spans {
		spans[i].Start += by
		spans[i].End += by
	}
	return spans
}
