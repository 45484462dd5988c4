package catalog

import (
	"strconv"
	"strings"

	"tare/internal/display"
)

// toolPaths are the ways in which providers' errors point at a tool.
var toolPaths = []string{"tools.", "tools[", "function_declarations[", "schema for function", "schema for tool"}

// rejectsATool reports whether an error's text is that of a model's API about
// a tool in the request.
func rejectsATool(said string) bool {
	said = strings.ToLower(said)
	for _, path := range toolPaths {
		if strings.Contains(said, path) {
			return true
		}
	}
	return false
}

func rejectedTool(said string) *Refusal {
	return &Refusal{
		Kind: RejectedTool,
		Cause: "this is an error from a model's API, which rejected a tool: " + strconv.Quote(display.Clip(said, 300)) +
			". Load the server's tool list to find which one",
		ProviderError: said,
		rank:          rankError,
	}
}
