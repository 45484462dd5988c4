package config

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"tare/internal/base/display"
	"tare/internal/base/jsontree"
	"tare/internal/base/secret"
	"tare/internal/base/stdx"
	"tare/internal/config/document"
)

// maskedDiff masks both texts before it compares them, so that no line of a diff
// can hold a secret, however little of its surroundings shows.
func maskedDiff(before, after *File) string {
	const longestContext = 200
	name := display.Line(cmp.Or(before.Path, "config"))
	oldName, oldText, newText := name, before.maskedText(before.Clients), after.maskedText(before.Clients)
	if before.Missing {
		oldName, oldText, newText = "/dev/null", "", after.doc.Text // all of it is Tare's
	}
	_, unified, _ := strings.Cut(string(diff.Diff(oldName, []byte(oldText), name, []byte(newText))), "\n")
	lines := strings.Split(unified, "\n")
	for i, line := range lines {
		if strings.HasPrefix(line, " ") {
			lines[i] = display.Clip(line, longestContext)
		}
	}
	return display.Text(strings.Join(lines, "\n"))
}

// maskedText returns the file's lines with stars for all that is not known to be harmless.
func (f *File) maskedText(clients Dialects) string {
	m := masker{text: f.doc.Text, entries: map[*document.Node]bool{}}
	m.nameKeys = clients.gather(func(d *Dialect) []string { return d.NameKeys })
	if f.doc.Syntax == document.FrontMatter {
		m.agentFile(f.Get("tools"))
	} else {
		for _, s := range f.slots(AnyProject) {
			m.entries[f.Get(s.Path...)] = true
		}
		m.object(f.doc.Root)
		for _, comment := range f.doc.Comments() {
			m.comment(comment.Start, min(comment.End, len(m.text)))
		}
	}
	return strings.ReplaceAll(strings.TrimPrefix(secret.Mask(m.text, m.spans), document.ByteOrderMark), "\r\n", "\n")
}

var (
	// secretTables are the keys of the tables in which no value is shown.
	secretTables = []string{
		"env", "environment", "set", "headers", "http_headers", "query_params", "oauth", "oauthAccount", "auth",
	}
)

// builtInRule matches a rule that only names one of a client's own tools, or a subagent.
var builtInRule = stdx.Pattern(`^(?:(?:[A-Z][a-z]+)+|Agent\([a-z][a-z0-9:_-]*\))$`)

// masker gathers the places of a file that a diff does not show.
type masker struct {
	text string
	// entries holds the servers' entries, whose keys are names and mean nothing.
	entries map[*document.Node]bool
	// nameKeys are the keys whose values name tools, servers or rules.
	nameKeys []string
	spans    []secret.Span
}

func (m *masker) hide(start, end int) { m.spans = append(m.spans, secret.Span{Start: start, End: end}) }

func (m *masker) object(n *document.Node) {
	line := m.commandLine(n)
	for _, member := range n.Items {
		isAction := slices.Contains([]string{"allow", "ask", "deny"}, member.Str())
		switch {
		case line && (member == n.Get("command") || member == n.Get("args")):
		case n.Key == "permission" && isAction: // its key is a tool, such as get_token
		default:
			m.value(member, member.Key)
		}
	}
}

func (m *masker) value(n *document.Node, key string) {
	switch {
	case slices.Contains(secretTables, key) && !m.entries[n]:
		m.wholly(n)
	case n.Is(jsontree.Object):
		m.object(n)
	case n.Is(jsontree.Array):
		for _, item := range n.Items {
			m.value(item, key)
		}
	case slices.Contains(m.nameKeys, key) && builtInRule().MatchString(n.Text):
	case slices.Contains(m.nameKeys, key):
		m.scalar(n, secret.InRule(n.Text))
	default:
		m.scalar(n, secret.InSetting(key, n.Text))
	}
}

// commandLine masks an object's command and arguments, and reports whether it has any.
func (m *masker) commandLine(n *document.Node) bool {
	command, args := n.Get("command"), n.Get("args")
	var words []*document.Node
	switch {
	case command.Is(jsontree.Object), args != nil && !args.Is(jsontree.Array), command == nil && args == nil:
		return false
	case command.Is(jsontree.Array):
		words = slices.Clone(command.Items)
	default: // another file may hold the command of these arguments
		words = append(words, cmp.Or(command, &document.Node{}))
	}
	if args != nil {
		words = append(words, args.Items...)
	}
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = word.Text
	}
	for i, spans := range secret.InCommand(texts) {
		if words[i].Items != nil {
			m.wholly(words[i])
		}
		m.scalar(words[i], spans)
	}
	return true
}

// scalar hides parts of a value. One with escapes is hidden whole, since its
// offsets are not those of the file.
func (m *masker) scalar(n *document.Node, spans []secret.Span) {
	if len(spans) == 0 {
		return
	}
	if !n.Is(jsontree.String) || m.text[n.Start+1:n.End-1] != n.Text {
		m.wholly(n)
		return
	}
	for _, s := range spans {
		m.hide(n.Start+1+s.Start, n.Start+1+s.End)
	}
}

// wholly hides all strings and numbers in a value.
func (m *masker) wholly(n *document.Node) {
	switch n.Kind {
	case jsontree.String:
		m.hide(n.Start+1, n.End-1)
	case jsontree.Number:
		m.hide(n.Start, n.End)
	default:
		for _, item := range n.Items {
			m.wholly(item)
		}
	}
}

// comment hides all but the marks of a comment, which may be an old entry or a note of a password.
func (m *masker) comment(start, end int) {
	words := strings.TrimLeft(m.text[start:end], "#/* \t")
	m.hide(end-len(words), end-len(words)+len(strings.TrimRight(words, "*/ \t\r\n")))
}

// agentFile hides all of an agent's file but its list of tools and the keys of its front matter.
func (m *masker) agentFile(tools *document.Node) {
	start, fences := 0, 0
	for line := range strings.Lines(m.text) {
		content := strings.TrimRight(line, " \r\n")
		end := start + len(content)
		key, _, hasKey := strings.Cut(content, ": ")
		switch {
		case strings.TrimPrefix(content, document.ByteOrderMark) == "---":
			fences++
		case tools != nil && start < tools.End && tools.Start < end:
			if before, _, found := strings.Cut(content, " #"); found {
				m.comment(start+len(before), end)
			}
		case fences == 1 && content == "tools:":
		case fences == 1 && hasKey && !strings.ContainsAny(key, " #"):
			m.hide(start+len(key)+len(": "), end)
		default:
			m.hide(start, end)
		}
		start += len(line)
	}
}
