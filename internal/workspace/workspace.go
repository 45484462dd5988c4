// Package workspace holds all that a user has loaded and chosen, as one value,
// and the rules by which it changes. A Workspace is never changed in place:
// every method returns a new one that shares what it can with the old, so that
// undo and running side figures can keep the old.
package workspace

import (
	"errors"
	"slices"
	"strings"

	"tare/internal/catalog"
	"tare/internal/usage"
)

// Workspace is the loaded servers, their switches and the settings.
type Workspace struct {
	Servers  []Server
	Settings Settings
	// Usage is what was kept of the clients' logs, or nil.
	Usage *usage.Logs
	// Waiting holds lists that are not counted until the user has answered a
	// question about them; see [Workspace.Questions].
	Waiting []Server
	// Previous holds the old versions of the servers that were last replaced.
	Previous []Server

	lastID int
}

// Server is a loaded server.
type Server struct {
	catalog.Server
	// ID stays the same while the server is renamed, replaced or joined.
	ID int
	// Sources are the inputs that it came from; pages give more than one.
	Sources []*Source

	// versionOf is the ID of the server that a waiting list was given for.
	versionOf int
}

// Source is an input as the user gave it.
type Source struct {
	// File is empty for pasted text.
	File, Text string

	isWorkspace bool
	size        size
}

// The faults of a server's new name.
var (
	ErrNoName    = errors.New("a server needs a name")
	ErrNameTaken = errors.New("another server has that name")
)

// Catalog returns the loaded servers as the engine counts them.
func (w Workspace) Catalog() []catalog.Server { return catalogOf(w.Servers) }

func catalogOf(servers []Server) []catalog.Server {
	plain := make([]catalog.Server, len(servers))
	for i, s := range servers {
		plain[i] = s.Server
	}
	return plain
}

// Place returns the index in Servers of the server with an ID, or -1.
func (w Workspace) Place(id int) int {
	return slices.IndexFunc(w.Servers, func(s Server) bool { return s.ID == id })
}

// Rename gives a server the name that the user's config has for it.
func (w Workspace) Rename(id int, name string) (Workspace, error) {
	name = strings.TrimSpace(name)
	if name == "" {
		return w, ErrNoName
	}
	if slices.ContainsFunc(w.Servers, func(s Server) bool { return s.Name == name && s.ID != id }) {
		return w, ErrNameTaken
	}
	at := w.Place(id)
	if at < 0 {
		return w, nil
	}
	next := w
	next.Servers = slices.Clone(w.Servers)
	next.Servers[at].Name = name
	next.Servers[at].MadeUp = false
	return w.orWithinLimit(next.admit())
}

// Remove takes a server out. A list that waited only because of it is added.
func (w Workspace) Remove(id int) Workspace {
	isIt := func(s Server) bool { return s.ID == id }
	w.Servers = slices.DeleteFunc(slices.Clone(w.Servers), isIt)
	w.Previous = slices.DeleteFunc(slices.Clone(w.Previous), isIt)
	return w.admit()
}

// Tool is the place of a tool: its server's index in Servers, and its own in
// that server's tools.
type Tool struct{ Server, Index int }

// Switch sets tools on or off.
func (w Workspace) Switch(on bool, tools []Tool) Workspace {
	byServer := map[int][]int{}
	for _, t := range tools {
		byServer[t.Server] = append(byServer[t.Server], t.Index)
	}
	w.Servers = slices.Clone(w.Servers)
	for at, indices := range byServer {
		w.Servers[at].Server = w.Servers[at].Switched(on, indices...)
	}
	return w
}

// Sources returns the inputs behind the loaded servers, each once.
func (w Workspace) Sources() []*Source { return sourcesOf(w.Servers) }

func sourcesOf(servers []Server) []*Source {
	var all []*Source
	seen := map[*Source]bool{}
	for _, s := range servers {
		for _, source := range s.Sources {
			if !seen[source] {
				seen[source] = true
				all = append(all, source)
			}
		}
	}
	return all
}
