package opencode

import (
	"strings"

	"tare/internal/base/phrase"
	"tare/internal/client"
	"tare/internal/model"
)

var results = client.Results{DropsLinks: true, LongestEdge: 2000, Cap: capResult}

func capResult(text string, _ model.Model) client.Cut {
	const mostBytes, mostLines = 51_200, 2000
	lines := strings.SplitAfterN(phrase.Prefix(text, mostBytes), "\n", mostLines+1)
	if kept := strings.Join(lines[:min(len(lines), mostLines)], ""); len(kept) < len(text) {
		return client.Cut{Kept: kept, Notice: 90, Over: "51,200 bytes or 2,000 lines", Gets: "its start and a file's path"}
	}
	return client.Cut{}
}
