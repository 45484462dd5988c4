package answer

import (
	"errors"
	"strings"

	"tare/internal/catalog"
	"tare/internal/check"
	"tare/internal/measure"
)

// Blame finds the loaded tools that a text is about, if that was refused as a
// tool list because it is the error with which a provider rejects a tool.
func Blame(sheet *measure.Sheet, text string, refused error) (check.Blamed, bool) {
	const longestError, mostLines = 4 << 10, 5 // a longer text that mentions a failure is something else
	refusal, isRefusal := errors.AsType[*catalog.Refusal](refused)
	switch {
	case len(sheet.Rows) == 0, !isRefusal:
		return check.Blamed{}, false
	case refusal.Kind == catalog.RejectedTool:
		return check.Blame(sheet, refusal.ProviderError)
	case refusal.Kind == catalog.Other && len(text) <= longestError && strings.Count(strings.TrimSpace(text), "\n") < mostLines:
		return check.Blame(sheet, text)
	}
	return check.Blamed{}, false
}
