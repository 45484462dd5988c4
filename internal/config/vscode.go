package config

import (
	"slices"
	"strings"
	"unicode/utf16"

	"tare/internal/config/document"
)

// agentSwitches are VS Code's: a list of what to keep in an agent's file.
type agentSwitches struct{}

// agentFile returns the last agent's file, or nil.
func agentFile(r reading) *File {
	for _, f := range slices.Backward(r.Files) {
		if f.doc.Syntax == document.FrontMatter {
			return f
		}
	}
	return nil
}

// agentPrefix returns how the names of a server's tools start in an agent's list.
func agentPrefix(server string) string {
	return strings.Join(strings.Fields(strings.ToLower(server)), "-") + "/"
}

// agentName returns the name of a tool in an agent's list.
func agentName(server, tool string) string {
	name := []byte(agentPrefix(server))
	for _, unit := range utf16.Encode([]rune(tool)) {
		if !isWordCharacter(rune(unit)) && unit != '-' {
			unit = '_'
		}
		name = append(name, byte(unit))
	}
	return string(name)
}

func (agentSwitches) stopped(reading, server) bool { return false }

func (agentSwitches) hides(r reading, s server) func(string) bool {
	f := agentFile(r)
	if f == nil || f.get("tools").Strings() == nil {
		return func(string) bool { return false }
	}
	kept := setOf(f.get("tools").Strings())
	return func(tool string) bool { return !kept[agentPrefix(s.name)+"*"] && !kept[agentName(s.name, tool)] }
}
