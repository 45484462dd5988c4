package stdx

import "strings"

// ShellWord makes text one argument in a POSIX shell.
func ShellWord(text string) string {
	isSpecial := func(r rune) bool { return !IsWord(r) && !strings.ContainsRune("-./:", r) }
	if text != "" && !strings.ContainsFunc(text, isSpecial) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
