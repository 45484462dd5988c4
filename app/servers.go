package app

import (
	"maps"
	"slices"
	"strings"

	"tare/internal/catalog"
	"tare/internal/phrase"
)

// The changes to the list of servers.

// numbered returns the loaded servers and new ones, with ids and free names.
func (a *App) numbered(loaded, added []server) []server {
	all := slices.Concat(loaded, added)
	for i, named := range catalog.Append(plain(loaded), plain(added)...) {
		if all[i].Server = named; i >= len(loaded) {
			a.lastID++
			all[i].id = a.lastID
		}
	}
	return all
}

func (a *App) add(servers []server) error {
	tools := catalog.CountTools(plain(servers))
	if a.toolCount()+tools > catalog.MaxTools {
		return catalog.ErrTooManyTools
	}
	if servers != nil {
		a.change("adding "+phrase.Count(len(servers), "server"), a.numbered(a.servers, servers))
		a.reply.Say = "Added " + phrase.Count(len(servers), "server") + " with " + phrase.Count(tools, "tool") + "."
	}
	return nil
}

// replace puts new versions over the servers with their ids. Names and
// switches carry over.
func (a *App) replace(versions []server, label string) error {
	servers, old := slices.Clone(a.servers), map[int]server{}
	for _, s := range versions {
		at := a.place(s.id)
		was, wasOff := a.servers[at], map[string]bool{}
		for _, i := range was.OffTools() {
			wasOff[was.Tools[i].Name] = true
		}
		var off []int
		for i, t := range s.Tools {
			if wasOff[t.Name] {
				off = append(off, i)
			}
		}
		s.Name, s.MadeUp = was.Name, was.MadeUp
		s.Server = s.Switched(false, off...)
		servers[at], old[at] = s, was
	}
	if catalog.CountTools(plain(servers)) > catalog.MaxTools {
		return catalog.ErrTooManyTools
	}
	a.change(label, servers)
	a.loads++ // what it is compared with is new, even if the tools are not
	a.replaced, a.reply.Focus = nil, "changes"
	for _, at := range slices.Sorted(maps.Keys(old)) {
		a.replaced = append(a.replaced, old[at])
	}
	return nil
}

// join adds the waiting servers to theirs as further pages.
func (a *App) join() error {
	if a.toolCount()+catalog.CountTools(plain(a.waiting)) > catalog.MaxTools {
		return catalog.ErrTooManyTools
	}
	servers := slices.Clone(a.servers)
	for _, page := range a.waiting {
		s := &servers[a.place(page.id)]
		s.Server, s.sources = s.Joined(page.Server), slices.Concat(s.sources, page.sources)
	}
	a.change("adding a page", servers)
	return nil
}

// settle carries out the user's choice for the waiting servers.
func (a *App) settle(choice string) {
	if len(a.waiting) == 0 {
		return
	}
	var err error
	a.reply.Focus = toolsBox
	switch choice {
	case "replace":
		err = a.replace(a.waiting, "replacing "+phrase.Count(len(a.waiting), "server"))
	case "both":
		err = a.add(a.waiting)
	case "join":
		err = a.join()
	}
	if a.problems[toolsBox] = nil; err != nil {
		a.problems[toolsBox] = []problem{{err: err}}
	} else {
		a.waiting = nil
	}
}

func (a *App) rename(id, name string) {
	at, name := a.find(id), strings.TrimSpace(name)
	key := "name:" + id
	delete(a.faults, key)
	switch {
	case at < 0:
	case name == "":
		a.faults[key] = "A server needs a name."
	case slices.ContainsFunc(a.servers, func(s server) bool { return s.Name == name && s.id != a.servers[at].id }):
		a.faults[key] = "Another server has that name."
	default:
		servers := slices.Clone(a.servers)
		servers[at].Name, servers[at].MadeUp = name, false
		a.change("renaming a server", servers)
	}
}

func (a *App) remove(id string) {
	if at := a.find(id); at >= 0 {
		label := "removing " + shortName(a.servers[at].Name)
		a.change(label, slices.Delete(slices.Clone(a.servers), at, at+1))
		a.reply.Say, a.reply.Focus = "Done "+label+".", "undo"
	}
}
