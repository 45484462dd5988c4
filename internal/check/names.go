package check

import (
	"slices"
	"strings"
	"unicode/utf8"

	"tare/internal/catalog"
	"tare/internal/client"
	"tare/internal/display"
	"tare/internal/jsontree"
	"tare/internal/measure"
	"tare/internal/model"
	"tare/internal/phrase"
	"tare/internal/search"
)

var destructiveWords = []string{"delete", "remove", "drop", "destroy", "purge", "wipe", "truncate", "reset", "kill"}

func destructive(t *catalog.Tool) []Finding {
	if t.Effect == catalog.Destructive {
		return []Finding{{Kind: "destructive-annotation", Note: true, Evidence: "The server declares destructiveHint: true."}}
	}
	var found []Finding
	search.Words(t.Name, func(word string) {
		if word = strings.ToLower(word); found == nil && slices.Contains(destructiveWords, word) {
			found = []Finding{{Kind: "destructive-name", Note: true, Evidence: `A guess from the word "` + word + `" in its name.`}}
		}
	})
	return found
}

// names finds what is wrong with a tool's name among all the others.
type names struct {
	sheet  *measure.Sheet
	owners map[string][]int // the servers that have a name, each once
	uses   map[owned]int
	sent   map[string][]string // up to two raw names behind a name that a client sends
	// rejected holds the rejections of each row that has any.
	rejected map[int][]Rejection
}

type owned struct {
	server int
	name   string
}

func newNames(sheet *measure.Sheet) names {
	n := names{
		sheet:    sheet,
		owners:   map[string][]int{},
		uses:     map[owned]int{},
		sent:     map[string][]string{},
		rejected: map[int][]Rejection{},
	}
	for _, r := range allRejections(sheet) {
		n.rejected[r.Row] = append(n.rejected[r.Row], r)
	}
	for _, row := range sheet.Rows {
		key := owned{row.Server, row.Tool.Name}
		n.uses[key]++
		if n.uses[key] > 1 {
			continue
		}
		n.owners[key.name] = append(n.owners[key.name], key.server)
		if sent := n.clashName(row); len(n.sent[sent]) < 2 {
			n.sent[sent] = append(n.sent[sent], key.name)
		}
	}
	return n
}

// clashName returns the name by which a tool can clash with another: the one
// that is sent, but not in Codex, which keeps cleaned names apart by itself.
func (n names) clashName(row measure.Row) string {
	if n.sheet.Client.ID == client.Codex {
		return row.Tool.Name
	}
	return row.SentName
}

func quote(name string) string { return `"` + display.Clip(display.Text(name), 160) + `"` }

func (n names) findings(i int) []Finding {
	row := n.sheet.Rows[i]
	name, sent := row.Tool.Name, row.SentName
	var found []Finding
	add := func(kind string, note bool, evidence string) {
		found = append(found, Finding{Kind: kind, Note: note, Evidence: evidence})
	}
	for _, r := range n.rejected[i] {
		add("rejected", false, r.Evidence())
	}
	if fault := n.nameFault(name, sent); fault != "" {
		add("invalid-name", false, fault)
	}
	switch twins, owners := n.sent[n.clashName(row)], n.owners[name]; {
	case n.uses[owned{row.Server, name}] > 1:
		add("name-collision", false, "This server has more than one tool named "+quote(name)+".")
	case len(twins) > 1 && twins[0] != twins[1]:
		add("name-collision", false, n.sheet.Client.Name+" turns both "+quote(twins[0])+" and "+quote(twins[1])+" into "+quote(sent)+".")
	case len(owners) > 1:
		other := owners[0]
		if other == row.Server {
			other = owners[1]
		}
		add("name-collision", true, "Server "+quote(n.sheet.Servers[other].Name)+" also has a tool of this name. Most clients tell them apart by a prefix.")
	}
	for _, word := range mentions(row.Tool) {
		if owners := n.owners[word]; owners != nil && n.uses[owned{row.Server, word}] == 0 {
			add("shadowing", false, "Its text names "+quote(word)+", a tool of server "+quote(n.sheet.Servers[owners[0]].Name)+". Check that it does not steer that tool.")
			break
		}
	}
	return found
}

func (n names) nameFault(name, sent string) string {
	m, c := n.sheet.Model, n.sheet.Client
	if fault := breaksRule(name, "_-.", 128, "MCP"); fault != "" {
		return fault
	}
	if c.NameLimit > 0 && len(sent) > c.NameLimit {
		return breaksRule(sent, "_-", c.NameLimit, c.Name)
	}
	switch {
	case m.Chat:
		return breaksRule(sent, "_-", 64, "OpenAI's Chat Completions")
	case m.Vendor == model.OpenAI || m.Vendor == model.Anthropic:
		return breaksRule(sent, "_-", 128, string(m.Vendor))
	}
	return ""
}

func breaksRule(name, also string, longest int, whose string) string {
	for _, r := range name {
		if r >= utf8.RuneSelf || !isAlphanumeric(byte(r)) && !strings.ContainsRune(also, r) {
			return quote(name) + " has " + quote(string(r)) + "; " + whose + " allows letters, digits and " + strings.Join(strings.Split(also, ""), " ") + " only."
		}
	}
	if len(name) > longest {
		return quote(name) + " has " + phrase.Count(len(name), "character") + "; " + whose + " allows " + phrase.Number(longest) + "."
	}
	return ""
}

type mentionsKey struct{}

// mentions returns the words of a tool's descriptions that could be a name of
// several words.
func mentions(t *catalog.Tool) []string {
	return catalog.Memo(t, mentionsKey{}, func() []string {
		var found []string
		t.JSON.Walk(func(v *jsontree.Value) {
			if v.Key != "description" {
				return
			}
			for word := range strings.FieldsFuncSeq(v.Str(), func(r rune) bool {
				return r >= utf8.RuneSelf || !isAlphanumeric(byte(r)) && r != '_' && r != '-' && r != '.'
			}) {
				parts := 0
				if search.Words(word, func(string) { parts++ }); parts > 1 {
					found = append(found, strings.Trim(word, ".-"))
				}
			}
		})
		slices.Sort(found)
		return slices.Clone(slices.Compact(found))
	})
}

func isAlphanumeric(c byte) bool { return c-'a' < 26 || c-'A' < 26 || c-'0' < 10 }
