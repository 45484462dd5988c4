package rankers

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"tare/internal/client"
	"tare/internal/clients/anythingllm"
	"tare/internal/intake/catalog"
)

// embeddingText returns what the blend embeds of a tool.
func embeddingText(t *catalog.Tool) string {
	return lines(asWords(t.Name)+": "+t.Description.Str(), parameters(t))
}

// rerankerText returns what AnythingLLM gives its reranker of a tool
// (toolReranker.js at 07367a47).
func rerankerText(server string, t *catalog.Tool) string {
	name := anythingllm.Client.ToolName(client.Abridge(server), t.Name)
	return clip(lines(name, t.Description.Str(), parameters(t)))
}

// lines joins the texts that are not empty.
func lines(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "\n")
}

// parameters lists the top-level parameters with their descriptions.
func parameters(t *catalog.Tool) string {
	var list []string
	for property := range t.Schema.Get("properties").All() {
		entry := property.Key
		if description := property.Get("description").Str(); description != "" {
			entry += ": " + description
		}
		list = append(list, entry)
	}
	return strings.Join(list, ", ")
}

// asWords writes a name as words: getHTTPPage_v2 is "get HTTP Page v2".
func asWords(name string) string {
	var spaced []rune
	letters := []rune(name)
	for i, r := range letters {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) {
			r = ' '
		}
		if i > 0 && unicode.IsUpper(r) {
			afterSmall := unicode.IsLower(letters[i-1]) || unicode.IsDigit(letters[i-1])
			beforeSmall := i+1 < len(letters) && unicode.IsLower(letters[i+1])
			if afterSmall || beforeSmall && unicode.IsUpper(letters[i-1]) {
				spaced = append(spaced, ' ')
			}
		}
		spaced = append(spaced, r)
	}
	return strings.Join(strings.Fields(string(spaced)), " ")
}

// clip shortens a text as AnythingLLM does: to 1,000 UTF-16 units, and then to
// the last space if that lies past 800.
func clip(text string) string {
	const longest, earliestSpace = 1000, 801
	units, lastSpace := 0, 0
	for i, r := range text {
		if units+utf16.RuneLen(r) > longest {
			if lastSpace > 0 {
				return text[:lastSpace]
			}
			return text[:i]
		}
		if r == ' ' && units >= earliestSpace {
			lastSpace = i
		}
		units += utf16.RuneLen(r)
	}
	return text
}
