package codex

import (
	"tare/internal/base/phrase"
	"tare/internal/client"
	"tare/internal/model"
)

var results = client.Results{Structured: client.StructuredFirst, Heading: 12, DropsImage: true, Cap: capResult}

// capResult was seen with gpt-5.5 and gpt-5.4-mini, which stand for the later and the earlier models.
func capResult(text string, m model.Model) client.Cut {
	most := 48_000
	if m.Series == model.GPT4 || m.Series == model.GPT5 {
		most = 12_000
	}
	if kept, isCut := client.Ends(text, most/2, most/2); isCut {
		return client.Cut{Kept: kept, Over: "about " + phrase.Number(most) + " characters", Gets: "its start and end"}
	}
	return client.Cut{}
}
