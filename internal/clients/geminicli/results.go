package geminicli

import (
	"tare/internal/client"
	"tare/internal/model"
)

var results = client.Results{Structured: client.StructuredNever, PerBlock: 10, Cap: capResult}

func capResult(text string, _ model.Model) client.Cut {
	const most = 40_000
	if kept, isCut := client.Ends(text, most/5, most*4/5); isCut {
		return client.Cut{Kept: kept, Over: "40,000 characters", Gets: "its start and end, and a file's path"}
	}
	return client.Cut{}
}
