package report

import (
	"strings"

	"tare/internal/answer"
)

// RoutingMarkdown returns the verdict on routing and what qualifies it.
func RoutingMarkdown(r answer.Routing) string {
	paragraphs := append([]string{"# Does routing pay?", r.Verdict}, r.Qualifiers()...)
	return strings.Join(paragraphs, "\n\n") + "\n"
}
