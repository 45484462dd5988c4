package client

import (
	"fmt"
	"hash/fnv"
	"strings"
	"unicode/utf16"

	"tare/internal/phrase"
)

// clean turns every character but ASCII letters, digits, _ and those of also
// into _.
func clean(s, also string) string {
	cleaned := make([]byte, 0, len(s))
	for _, r := range s {
		if (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && r != '_' && !strings.ContainsRune(also, r) {
			r = '_'
		}
		cleaned = append(cleaned, byte(r))
	}
	return string(cleaned)
}

// cleanUnits is clean as a JavaScript pattern does it: a character beyond
// U+FFFF is two code units, and so two underscores.
func cleanUnits(s, also string) string {
	if cleaned := clean(s, also); len(cleaned) == len(s) { // all ASCII
		return cleaned
	}
	var units []rune
	for _, unit := range utf16.Encode([]rune(s)) {
		units = append(units, rune(unit))
	}
	return clean(string(units), also)
}

func claudeCodeName(server, tool string) string { return cleanUnits("mcp__"+server+"__"+tool, "-") }

// Namespace returns the name under which Codex groups a server's tools.
func Namespace(server string) string { return clean("mcp__"+server, "") }

// codexName returns the function's name inside its namespace. Past 128 in all
// Codex ends it in a hash; this one only has the same length and kind.
func codexName(server, tool string) string {
	name, room := clean(tool, ""), 128-len(Namespace(server)+"__")
	if len(name) <= room {
		return name
	}
	h := fnv.New64a()
	h.Write([]byte(tool))
	return fmt.Sprintf("%s_%012x", name[:min(len(name), max(0, room-13))], h.Sum64()>>16)
}

func geminiName(server, tool string) string {
	name := cleanUnits("mcp_"+server+"_"+tool, ".:-")
	if len(name) > 63 {
		return name[:30] + "..." + name[len(name)-30:]
	}
	return name
}

func vsCodeName(server, tool string) string {
	name := "mcp_" + phrase.Prefix(strings.ToLower(server), 13) + "_" + tool
	return phrase.Prefix(strings.ReplaceAll(name, ".", "_"), 64)
}

func openCodeName(server, tool string) string { return cleanUnits(server+"_"+tool, "-") }

func anythingName(server, tool string) string { return server + "-" + tool }
