package paste

import "strings"

// blankEventFields overwrites the framing of server-sent events with spaces.
// A message spread over data: lines then reads as one value, and every line
// and column stays where it was.
func blankEventFields(text string) string {
	if !strings.HasPrefix(strings.TrimLeft(text, " "), "data:") && !strings.Contains(text, "\ndata:") && !strings.Contains(text, " event: message\n") {
		return text
	}
	blanked := []byte(text)
	at, inEvent := 0, false
	for line := range strings.Lines(text) {
		field := strings.TrimLeft(line, " ")
		width := 0
		switch name, _, _ := strings.Cut(field, ":"); {
		case name == "data" && (inEvent || len(field) == len(line) || at == 0):
			width, inEvent = len(line)-len(field)+len("data:"), true
		case name == "event" && (len(field) == len(line) || field == "event: message\n"),
			inEvent && (name == "" || name == "id" || name == "retry"):
			width, inEvent = len(strings.TrimSuffix(line, "\n")), true
		default:
			inEvent = false
		}
		for i := range width {
			blanked[at+i] = ' '
		}
		at += len(line)
	}
	return string(blanked)
}
