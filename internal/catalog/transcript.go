package catalog

import (
	"cmp"
	"slices"
	"strings"

	"tare/internal/jsontree"
	"tare/internal/phrase"
)

// message is a list of tools, or a server's account of itself.
type message struct {
	Server
	isList bool
	key    string // its name in a map of servers
	stream string // its server's tag in a log that several share
}

func (m message) unkeyedList() bool { return m.isList && m.key == "" }

// logTag returns NAME from Claude Desktop's "[NAME] [info] Message from server:".
func logTag(before string) string {
	if !strings.Contains(before, "Message from server") {
		return ""
	}
	_, rest, _ := strings.Cut(before, "[")
	tag, _, _ := strings.Cut(rest, "]")
	return tag
}

// identity records an initialize or server/discover result.
func (r *recogniser) identity(v *jsontree.Value) {
	info := v.First("serverInfo", "server_info")
	if v.First("supportedVersions", "supported_versions") != nil {
		info = cmp.Or(v.First("_meta", "meta").Get("io.modelcontextprotocol/serverInfo"), v)
	}
	if info != nil {
		s := Server{Name: info.Get("name").Str(), Instructions: v.Get("instructions").Str()}
		r.messages = append(r.messages, message{Server: s, stream: r.stream})
	}
}

// servers makes servers of the messages: it joins pages, gives each list the
// identity that came before it, and drops lists that only repeat another.
func (r *recogniser) servers() ([]Server, error) {
	type source struct{ key, stream string }
	type progress struct {
		identity Server
		last     *message
		pages    map[string]bool // of the last list
	}
	sources := map[source]*progress{}
	var lists []*message
	several := len(r.messages) > 1
	for i := range r.messages {
		m := &r.messages[i]
		p := sources[source{m.key, m.stream}]
		if p == nil {
			p = &progress{}
			sources[source{m.key, m.stream}] = p
		}
		if !m.isList {
			if p.last != nil && p.last.Name == "" { // the answers came out of order
				p.last.Name, p.last.Instructions = m.Name, m.Instructions
			}
			p.identity, p.last = m.Server, nil
			continue
		}
		m.Name, m.Instructions = cmp.Or(m.key, m.Name, p.identity.Name), p.identity.Instructions
		switch {
		case p.last == nil || !p.last.Partial || p.last.Name != m.Name:
			p.last, p.pages, lists = m, map[string]bool{}, append(lists, m)
		case p.pages[fingerprint(m.Tools)] && len(m.Tools) > 0:
			continue
		default:
			p.last.Tools, p.last.Warnings, p.last.Partial = append(p.last.Tools, m.Tools...), append(p.last.Warnings, m.Warnings...), m.Partial
		}
		if several && m.Partial {
			p.pages[fingerprint(m.Tools)] = true
		}
	}
	if r.loose != nil {
		s, err := readList(r.loose)
		if err != nil {
			return nil, err
		}
		lists = append(lists, &message{Server: s})
	}
	return r.distinct(lists), nil
}

func fingerprint(tools []*Tool) string { return List(tools).JSON() }

// distinct drops repeats and empty lists that are only noise.
func (r *recogniser) distinct(lists []*message) []Server {
	if len(lists) == 1 {
		return []Server{lists[0].Server}
	}
	var servers []Server
	byName := map[string]int{}
	for _, m := range lists {
		m.Name = cmp.Or(m.Name, m.stream)
		byName[m.Name]++
	}
	anyTools := slices.ContainsFunc(lists, func(m *message) bool { return len(m.Tools) > 0 })
	seen, kept := map[[2]string]bool{}, map[string]int{}
	for _, m := range lists {
		if len(m.Tools) == 0 && m.key == "" && anyTools {
			continue
		}
		if byName[m.Name] > 1 {
			id := [2]string{m.Name, fingerprint(m.Tools)}
			if seen[id] {
				r.warn("The same list stands more than once in the input. It is counted once.")
				continue
			}
			seen[id] = true
		}
		if kept[m.Name]++; kept[m.Name] == 2 || m.Name == "" && len(servers) > 0 {
			r.warn("The input holds " + phrase.Count(len(lists), "list") + " that nothing marks as pages of one, so each is counted as a server. Remove any that is an older list of the same server.")
		}
		servers = append(servers, m.Server)
	}
	return servers
}
