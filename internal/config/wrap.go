package config

import (
	"path"
	"strings"
)

// Wrap is the flags of tare wrap in an entry.
type Wrap struct {
	// Off names the tools that it hides.
	Off    []string
	NoTrim bool
}

// isTare reports whether a program is Tare, under its own name or a release's.
func isTare(program string) bool {
	name := strings.ToLower(path.Base(strings.ReplaceAll(program, `\`, "/")))
	rest, found := strings.CutPrefix(name, "tare")
	return found && (rest == "" || strings.IndexAny(rest, ".-_ ") == 0)
}

// unwrapped splits a command line into the flags of tare wrap and the inner
// command. Any other command line comes back whole, with nil.
func unwrapped(line []string) (*Wrap, []string) {
	if len(line) < 3 || !isTare(line[0]) || line[1] != "wrap" {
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
