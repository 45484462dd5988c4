// Package catalog recognises servers and their tools in pasted text.
package catalog

import (
	"errors"
	"path"
	"slices"
	"strconv"
	"strings"

	"tare/internal/base/display"
	"tare/internal/base/jsontree"
	"tare/internal/base/phrase"
	"tare/internal/base/stdx"
)

// MaxTools is the most tools that can be loaded together.
const MaxTools = 20_000

// ErrTooManyTools reports more than MaxTools.
var ErrTooManyTools = errors.New("that makes more than the limit of 20,000 tools in all")

// Server is a named list of tools and the user's switches on them. Copies
// share their slices, so a change makes a new slice.
type Server struct {
	Name string
	// MadeUp is set when neither the input nor a file gave the name.
	MadeUp       bool
	Fictional    bool
	Instructions string
	// HasResources is set if it says that it offers resources.
	HasResources bool
	// Partial is set when the last page has a nextCursor.
	Partial  bool
	Warnings []string
	Tools    []*Tool
	// Off is nil, or says for each tool whether it is switched off.
	Off []bool
	// Blocked is nil, or says for each tool whether a rule of the user's own keeps
	// it off, so that no choice among tools may switch it on.
	Blocked []bool
	// Withheld has the names of those that are off because tare wrap hides them, so
	// that the client never sees them.
	Withheld map[string]bool
	// Stopped is set when the client does not start the server, whose tools are all off.
	Stopped bool
	// AlwaysLoaded is set when its entry keeps the client from deferring its tools.
	AlwaysLoaded bool
}

// On reports whether the i-th tool is switched on.
func (s Server) On(i int) bool { return s.Off == nil || !s.Off[i] }

// IsBlocked reports whether a rule of the user's own keeps the i-th tool off.
func (s Server) IsBlocked(i int) bool { return s.Blocked != nil && s.Blocked[i] }

// Switched returns s with the listed tools set on or off.
func (s Server) Switched(on bool, tools ...int) Server {
	off := make([]bool, len(s.Tools))
	copy(off, s.Off)
	for _, i := range tools {
		off[i] = !on
	}
	s.Off = off
	return s
}

// OffTools returns the indices of the tools that are switched off.
func (s Server) OffTools() []int {
	var off []int
	for i := range s.Tools {
		if !s.On(i) {
			off = append(off, i)
		}
	}
	return off
}

// Notes returns everything that qualifies the server's count.
func (s Server) Notes() []string {
	notes := slices.Clone(s.Warnings)
	if s.Partial {
		notes = append(notes, "The list ends with a nextCursor, so the server has more tools "+
			"and the total is a lower bound. Fetch the next page with that cursor and add it.")
	}
	seen := make(map[string]int, len(s.Tools))
	var repeated []string
	for _, t := range s.Tools {
		if seen[t.Name]++; seen[t.Name] == 2 {
			repeated = append(repeated, display.Clip(t.Name, 80))
		}
	}
	if repeated != nil {
		notes = append(notes, "More than one tool is named "+phrase.List(repeated, 3)+
			". All are counted, but a client can call only one of each name.")
	}
	return notes
}

// CountTools returns the number of tools, on or off.
func CountTools(servers []Server) int {
	n := 0
	for _, s := range servers {
		n += len(s.Tools)
	}
	return n
}

// Append adds servers to a copy of a list, numbering any name that is taken.
func Append(servers []Server, added ...Server) []Server {
	servers = slices.Clone(servers)
	uses := make(map[string]int, len(servers))
	for _, s := range servers {
		uses[s.Name] = 1
	}
	for _, s := range added {
		for base := s.Name; uses[s.Name] > 0; s.MadeUp = true {
			uses[base]++
			s.Name = base + "-" + strconv.Itoa(uses[base])
		}
		uses[s.Name] = 1
		servers = append(servers, s)
	}
	return servers
}

// nameAfter returns the name of a server that has only a file's, and whether
// it had to be made up.
func nameAfter(file string) (string, bool) {
	base := stdx.BaseName(file)
	if name := strings.TrimSuffix(base, path.Ext(base)); file != "" && name != "" {
		return strings.ToValidUTF8(name, "\ufffd"), false
	}
	return "server", true
}

// List returns tools as a tools/list result.
func List(tools []*Tool) jsontree.Value {
	return jsontree.NewObject(jsontree.ArrayOf(tools, func(t *Tool) jsontree.Value {
		if t.Schema == nil { // the protocol requires one
			return t.JSON.With(jsontree.NewObject(jsontree.NewString("object").As("type")).As("inputSchema"))
		}
		return t.JSON
	}).As("tools"))
}

// AllOn returns servers without their switches.
func AllOn(servers []Server) []Server {
	servers = slices.Clone(servers)
	for i := range servers {
		servers[i].Off, servers[i].Blocked, servers[i].Stopped = nil, nil, false
	}
	return servers
}
