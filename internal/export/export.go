// Package export writes the fragment of a client's config that switches off
// the tools that are off in Tare.
package export

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"

	"tare/internal/catalog"
	"tare/internal/display"
	"tare/internal/jsontree"
)

// Target is a client or API that has a syntax for switching a tool off.
type Target struct {
	ID, Name string
	// File is where the fragment belongs; Download is a name to save it under.
	File, Download string
	// Merge says how to put it there.
	Merge string
	// Caveat says where switching off saves little, or is known only from
	// documentation.
	Caveat string

	write func(*writer) string
}

// Fragment is a piece of config.
type Fragment struct {
	// Text is empty when there is nothing to write.
	Text string
	// Refused says which switches the fragment could not express, and why.
	Refused []string
}

// Write returns the fragment for the servers' switches.
func (t Target) Write(servers []catalog.Server) Fragment {
	w := writer{servers: servers}
	text := t.write(&w)
	if !w.wrote {
		text = ""
	}
	return Fragment{text, w.refused}
}

type writer struct {
	servers []catalog.Server
	refused []string
	wrote   bool
}

func (w *writer) refuse(s catalog.Server, tool, why string) {
	subject := fmt.Sprintf("Server %q", display.Clip(s.Name, 160))
	if tool != "" {
		subject = fmt.Sprintf("%q of server %q", display.Clip(tool, 160), display.Clip(s.Name, 160))
	}
	w.refused = append(w.refused, subject+" "+why+".")
}

// spelling gives the name by which a config knows a tool, and the scope in
// which that name must be unique.
type spelling func(server, tool string) (scope, name string)

func rawName(server, tool string) (scope, name string) { return server, tool }

// denied calls each for every server with the names to switch off. A name
// that would also catch a tool that is on is refused.
func (w *writer) denied(spell spelling, each func(s catalog.Server, names []string)) {
	on, written := map[[2]string]bool{}, map[[2]string]bool{}
	key := func(s catalog.Server, t *catalog.Tool) [2]string {
		scope, name := spell(s.Name, t.Name)
		return [2]string{scope, name}
	}
	for _, s := range w.servers {
		for _, i := range s.OffTools() {
			on[key(s, s.Tools[i])] = false
		}
	}
	for _, s := range w.servers {
		for i, t := range s.Tools {
			k := key(s, t)
			if _, contested := on[k]; contested && s.On(i) {
				on[k] = true
			}
		}
	}
	for _, s := range w.servers {
		var names []string
		for _, i := range s.OffTools() {
			switch k := key(s, s.Tools[i]); {
			case on[k]:
				w.refuse(s, s.Tools[i].Name, "stays on: this client gives the same name to a tool that is on")
			case !written[k]:
				written[k], names = true, append(names, k[1])
			}
		}
		if names != nil {
			w.wrote = true
			each(s, names)
		}
	}
}

// kept returns the names of a server's tools that are on, each once.
func kept(s catalog.Server) []string {
	var names []string
	seen := map[string]bool{}
	for i, t := range s.Tools {
		if s.On(i) && !seen[t.Name] {
			seen[t.Name], names = true, append(names, t.Name)
		}
	}
	return names
}

// allOff reports whether a server can be switched off as a whole: not if it
// has further pages, whose tools nobody chose to lose.
func allOff(s catalog.Server) bool { return len(s.Tools) > 0 && kept(s) == nil && !s.Partial }

// escapeUnseen writes what a reader could not see as \u escapes, which JSON,
// TOML and YAML share inside double quotes. Only JSON needs, and takes, a pair
// of them for a character beyond U+FFFF.
func escapeUnseen(text string, pairs bool) string {
	var b strings.Builder
	for _, r := range text {
		switch high, low := utf16.EncodeRune(r); {
		case unicode.IsPrint(r) || r == '\n':
			b.WriteRune(r)
		case r <= 0xFFFF:
			fmt.Fprintf(&b, `\u%04x`, r)
		case pairs:
			fmt.Fprintf(&b, `\u%04x\u%04x`, high, low)
		default:
			fmt.Fprintf(&b, `\U%08x`, r)
		}
	}
	return b.String()
}

// quoted writes a string of TOML or YAML.
func quoted(s string) string { return escapeUnseen(jsontree.NewString(s).JSON(), false) }

func document(members ...jsontree.Value) string {
	v := jsontree.NewObject(members...)
	return escapeUnseen(jsontree.Indented.Format(&v), true) + "\n"
}

func object(key string, members ...jsontree.Value) jsontree.Value {
	return jsontree.NewObject(members...).As(key)
}

func text(key, value string) jsontree.Value { return jsontree.NewString(value).As(key) }

func list(key string, names []string) jsontree.Value {
	return jsontree.ArrayOf(names, jsontree.NewString).As(key)
}
