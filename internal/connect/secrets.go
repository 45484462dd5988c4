package connect

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"tare/internal/ascii"
	"tare/internal/jsontree"
)

// secrecy says how sure it is that a value is secret.
type secrecy int

const (
	// setting is any value of a variable, header or query. Most are harmless.
	setting secrecy = iota + 1
	// credential is a value whose name or form says that it is a key or password.
	credential
)

const (
	// stars stand in for a secret, whatever its length.
	stars = "***"
	// A value below shortest, such as 1, stands in any text by chance.
	shortest = 4
	// A setting below distinctive could be part of a definition by chance.
	distinctive = 8
	// longestWord is the length up to which lower-case letters are taken for a word.
	longestWord = 12
)

// secrets holds each spelling of the values that must not be shown.
type secrets map[string]secrecy

// add records a value as it is, and as a server would write it in JSON or in an address.
func (s secrets) add(value string, kind secrecy) {
	value = strings.TrimSpace(value)
	if len(value) < shortest {
		return
	}
	if value == "true" || value == "false" || value == "none" { // as in USE_AUTH=true
		kind = setting
	}
	quoted := jsontree.NewString(value).JSON()
	for _, spelling := range []string{value, quoted[1 : len(quoted)-1], url.QueryEscape(value), url.PathEscape(value)} {
		s[spelling] = max(s[spelling], kind)
	}
}

// isWord reports whether a value could be an everyday word, such as production.
func isWord(value string) bool {
	return len(value) <= longestWord && strings.Trim(value, "abcdefghijklmnopqrstuvwxyz") == ""
}

func (s secrets) without(drop func(value string, kind secrecy) bool) secrets {
	kept := maps.Clone(s)
	maps.DeleteFunc(kept, drop)
	return kept
}

// withoutSettings leaves out the settings that a text could hold by chance.
// Hiding "production" in every description would falsify the count.
func (s secrets) withoutSettings() secrets {
	return s.without(func(value string, kind secrecy) bool {
		return kind == setting && (len(value) < distinctive || isWord(value))
	})
}

func (s secrets) longest() int {
	n := 0
	for value := range s {
		n = max(n, len(value))
	}
	return n
}

// hide returns text with stars in place of every secret.
func (s secrets) hide(text string) string { return s.hideFrom(text, 0) }

// hideFrom hides the secrets in text[start:], also one that begins before start.
func (s secrets) hideFrom(text string, start int) string {
	covered := s.cover(text)
	if covered == nil {
		return text[start:]
	}
	var shown strings.Builder
	for i := start; i < len(text); i++ {
		if !covered[i] {
			shown.WriteByte(text[i])
		} else if i == start || !covered[i-1] {
			shown.WriteString(stars)
		}
	}
	return shown.String()
}

// cover marks the bytes of text that belong to a secret, or returns nil if
// none do. Replacing one secret after another would miss those that overlap.
func (s secrets) cover(text string) []bool {
	var covered []bool
	for value := range s {
		for from := 0; ; {
			offset := strings.Index(text[from:], value)
			if offset < 0 {
				break
			}
			start, end := from+offset, from+offset+len(value)
			from = start + 1
			if isWord(value) && len(value) < distinctive && (isLetterAt(text, start-1) || isLetterAt(text, end)) {
				continue // "info" in "information"
			}
			if covered == nil {
				covered = make([]bool, len(text))
			}
			for i := start; i < end; i++ {
				covered[i] = true
			}
		}
	}
	return covered
}

func isLetterAt(text string, i int) bool {
	return i >= 0 && i < len(text) && ascii.IsLower(text[i])
}

// censor hides secrets in what a server says about itself, and counts the
// texts that it changes.
type censor struct {
	// inNames is for the names of tools and parameters, which switches and
	// calls depend on. It holds only what cannot be there by chance.
	inNames, inTexts secrets
	changes          int
}

func newCensor(all secrets, tools []jsontree.Value) *censor {
	names := map[string]bool{}
	for i := range tools {
		names[tools[i].Get("name").Str()] = true
	}
	// A setting such as ENABLED_TOOLS may be the name of a tool.
	inTexts := all.withoutSettings().without(func(value string, kind secrecy) bool {
		return kind == setting && names[value]
	})
	inNames := inTexts.without(func(value string, _ secrecy) bool { return isWord(value) })
	return &censor{inNames: inNames, inTexts: inTexts}
}

func (c *censor) text(text string, hidden secrets) string {
	shown := hidden.hide(text)
	if shown != text {
		c.changes++
	}
	return shown
}

// definition returns a copy of a tool's definition without its secrets.
func (c *censor) definition(tool jsontree.Value) jsontree.Value {
	tool.Items = slices.Clone(tool.Items)
	for member := range tool.All() {
		if member.Key == "name" {
			*member = c.value(*member, c.inNames)
		} else {
			*member = c.value(*member, c.inTexts)
		}
	}
	return tool
}

func (c *censor) value(v jsontree.Value, hidden secrets) jsontree.Value {
	v.Key = c.text(v.Key, c.inNames)
	if v.Kind == jsontree.String || v.Kind == jsontree.Number {
		if shown := c.text(v.Text, hidden); shown != v.Text {
			v.Kind, v.Text = jsontree.String, shown
		}
	}
	v.Items = jsontree.ArrayOf(v.Items, func(item jsontree.Value) jsontree.Value { return c.value(item, hidden) }).Items
	return v
}
