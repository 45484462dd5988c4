package trim

import (
	"slices"
	"strings"

	"tare/internal/jsontree"
	"tare/internal/schema"
)

var abbreviations = []string{"e.g", "i.e", "vs", "etc", "approx", "incl", "max", "min", "no"}

// firstSentence cuts at the end of a sentence or paragraph, or before a list.
// A single line break is only a wrapped line.
func firstSentence(text string) string {
	text = strings.TrimSpace(text)
	for i, r := range text {
		switch r {
		case '。', '！', '？':
			return text[:i+len("。")]
		case '\n':
			if next := strings.TrimLeft(text[i+1:], " \t\r"); next[0] == '\n' || strings.HasPrefix(next, "- ") || strings.HasPrefix(next, "* ") {
				return strings.TrimSpace(text[:i])
			}
		case '.', '!', '?':
			if i+1 < len(text) && text[i+1] <= ' ' {
				word := strings.ToLower(text[strings.LastIndexAny(text[:i], " (\n")+1 : i])
				if !slices.Contains(abbreviations, word) && strings.Trim(word, "0123456789") != "" {
					return text[:i+1]
				}
			}
		}
	}
	return text
}

func cutDescriptions(tool jsontree.Value) jsontree.Value {
	cut := func(v jsontree.Value, _ schema.Place) jsontree.Value {
		if whole := v.Get("description").Str(); firstSentence(whole) != whole {
			return v.With(jsontree.NewString(firstSentence(whole)).As("description"))
		}
		return v
	}
	return onSchema(func(s jsontree.Value) jsontree.Value { return schema.Rewrite(s, cut) })(cut(tool, schema.Place{}))
}

func dropParameterDescriptions(root jsontree.Value) jsontree.Value {
	return schema.Rewrite(root, func(s jsontree.Value, _ schema.Place) jsontree.Value { return s.Drop("description") })
}

func dropExamples(root jsontree.Value) jsontree.Value {
	return schema.Rewrite(root, func(s jsontree.Value, _ schema.Place) jsontree.Value { return s.Drop("examples", "example") })
}
