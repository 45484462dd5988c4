package claudecode

import (
	"unicode/utf8"

	"tare/internal/base/phrase"
	"tare/internal/client"
	"tare/internal/model"
)

var results = client.Results{Structured: client.StructuredFirst, LongestEdge: 1932, Cap: capResult}

// capResult saves a long result to a file. A tool can raise the first cap in its _meta.
func capResult(text string, _ model.Model) client.Cut {
	switch length := utf8.RuneCountInString(text); {
	case length > 100_000:
		return client.Cut{Notice: 380, Over: "25,000 tokens", Gets: "only the path of a file that holds it"}
	case length > 50_000:
		return client.Cut{Kept: phrase.Prefix(text, 2000), Notice: 70, Over: "50,000 characters", Gets: "its first 2 kB and a file's path"}
	}
	return client.Cut{}
}
