package config

import (
	"slices"
	"strings"

	"tare/internal/filename"
)

// Wrap is the flags of tare wrap in an entry.
type Wrap struct {
	// Off names the tools that it hides.
	Off    []string
	NoTrim bool
}

// Trims reports whether an entry gets the trims. Its Wrap is nil if it runs directly.
func (w *Wrap) Trims() bool { return w != nil && !w.NoTrim }

// IsTare reports whether a program is Tare, under its own name or a release's.
func IsTare(program string) bool {
	name := strings.ToLower(filename.Base(program))
	rest, found := strings.CutPrefix(name, "tare")
	return found && (rest == "" || strings.IndexAny(rest, ".-_ ") == 0)
}

// unwrapped splits a command line into the flags of tare wrap and the inner
// command. Any other command line comes back whole, with nil.
func unwrapped(line []string) (*Wrap, []string) {
	if len(line) < 3 || !IsTare(line[0]) || line[1] != "wrap" {
		return nil, line
	}
	var w Wrap
	for i := 2; i < len(line); i++ {
		word := line[i]
		hasNext := i+1 < len(line)
		switch {
		case word == "--no-trim":
			w.NoTrim = true
		case word == "--off" && hasNext:
			i++
			w.Off = append(w.Off, line[i])
		case strings.HasPrefix(word, "--off="):
			w.Off = append(w.Off, strings.TrimPrefix(word, "--off="))
		case word == "--" && hasNext:
			return &w, line[i+1:]
		case strings.HasPrefix(word, "-"):
			return nil, line
		default:
			return &w, line[i:]
		}
	}
	return nil, line
}

// commandLine returns the line that runs an inner command with these flags.
func (w Wrap) commandLine(program string, inner []string) []string {
	line := []string{program, "wrap"}
	for _, tool := range w.Off {
		line = append(line, "--off", tool)
	}
	if w.NoTrim {
		line = append(line, "--no-trim")
	}
	return slices.Concat(line, []string{"--"}, inner)
}

// Wrappable returns the names of the servers that could get the trims through
// Options.Wrap: those that a command starts, and that do not have them yet.
func (s Setup) Wrappable() []string {
	return s.serversThat(func(server server) bool {
		wrap, inner := unwrapped(server.commandLine())
		return len(inner) > 0 && !wrap.Trims()
	})
}
