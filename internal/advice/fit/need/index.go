package need

import (
	"math"
	"slices"
	"strings"

	"tare/internal/advice/check"
	"tare/internal/advice/trim"
	"tare/internal/base/phrase"
	"tare/internal/base/stdx"
	"tare/internal/intake/catalog"
	"tare/internal/retrieval/keywords"
)

// Index holds what the names and descriptions of some servers' tools say. Switches
// do not change it. A row is a tool's place among all tools, in the order of servers.
type Index struct {
	servers []*server
	rows    []*tool
	// mentions has, for a word, how much each server's tools use it.
	mentions map[string]map[*server]float64
}

type server struct {
	place int
	tools []*tool
	// identity has the words of its name. common adds those that nearly all of its
	// tools' names have, which tell none from another.
	identity, common set
	// scopes has words such as "project", which many of its tools ask for.
	scopes set
	// subjects has the words of its tools' names, but for plain verbs.
	subjects set
}

type tool struct {
	*catalog.Tool
	row    int
	server *server
	class  class
	verb   string
	// name has the terms of its name, and words those of them that tell it from others.
	// nouns is words without the verb. heads is nouns without a tail such as "by_id".
	name, words, nouns, heads []string
	// sentence has the terms of its description's first sentence.
	sentence []string
	// required has the names of its required parameters, and asksFor their terms.
	required   []string
	asksFor    [][]string
	deprecated bool
	// usualness is how likely any job is to need it.
	usualness float64
}

// NewIndex reads servers. It calls step, if not nil, after each tool.
func NewIndex(servers []catalog.Server, step func()) *Index {
	ix, stems := &Index{mentions: map[string]map[*server]float64{}}, stemmer{}
	for place, listed := range servers {
		s := &server{place: place, identity: identityOf(listed.Name, stems)}
		for _, t := range listed.Tools {
			read := ix.read(t, s, stems)
			s.tools, ix.rows = append(s.tools, read), append(ix.rows, read)
			if step != nil {
				step()
			}
		}
		s.findCommonWords()
		for _, t := range s.tools {
			t.parseName(stems)
		}
		s.rateTools()
		ix.servers = append(ix.servers, s)
	}
	return ix
}

// longestName bounds the part of a name that is read.
const longestName = 200

func identityOf(name string, stems stemmer) set {
	name = phrase.Prefix(name, longestName)
	words := slices.Concat(stems.terms(name), stems.terms(strings.ToLower(name))) // GitHub is one word too
	return stdx.Set(stdx.Except(words, func(word string) bool { return known().filler[word] }))
}

// read takes a tool's terms, and adds them to its server's mentions.
func (ix *Index) read(listed *catalog.Tool, s *server, stems stemmer) *tool {
	const inName, inSentence, inDescription = 1, 0.5, 0.15
	description := phrase.Prefix(listed.Description.Str(), 1200)
	t := &tool{
		Tool:       listed,
		row:        len(ix.rows),
		server:     s,
		name:       stems.terms(phrase.Prefix(listed.Name, longestName)),
		sentence:   stems.terms(phrase.Prefix(trim.FirstSentence(description), 240)),
		deprecated: check.Deprecated(listed),
	}
	for parameter := range listed.Schema.Get("required").All() {
		t.required = append(t.required, parameter.Str())
		t.asksFor = append(t.asksFor, stems.terms(phrase.Prefix(parameter.Str(), longestName)))
	}
	seen := set{}
	mention := func(words []string, weight float64) {
		for _, word := range words {
			if seen[word] {
				continue
			}
			if ix.mentions[word] == nil {
				ix.mentions[word] = map[*server]float64{}
			}
			seen[word] = true
			ix.mentions[word][s] += weight
		}
	}
	mention(t.name, inName)
	mention(t.sentence, inSentence)
	mention(stems.terms(description), inDescription)
	return t
}

func (s *server) findCommonWords() {
	inNames, leading := map[string]int{}, map[string]int{}
	for _, t := range s.tools {
		for word := range stdx.Set(t.name) {
			inNames[word]++
		}
		firsts := set{}
		for _, terms := range t.asksFor {
			if terms != nil {
				firsts[terms[0]] = true
			}
		}
		for word := range firsts {
			leading[word]++
		}
	}
	s.common, s.scopes, s.subjects = set{}, set{}, set{}
	for word := range s.identity {
		s.common[word] = true
	}
	for word, n := range inNames {
		if !known().isPlainVerb(word) && !known().filler[word] && !s.identity[word] {
			s.subjects[word] = true
		}
		if len(s.tools) >= 3 && 10*n >= 8*len(s.tools) && !known().isVerb(word) {
			s.common[word] = true
		}
	}
	for word, n := range leading {
		s.scopes[word] = len(s.tools) >= 10 && 10*n >= 3*len(s.tools)
	}
}

// parseName finds a tool's verb and nouns.
func (t *tool) parseName(stems stemmer) {
	words := known()
	t.words = stdx.Except(t.name, func(word string) bool { return t.server.common[word] || words.filler[word] })
	isMethod := len(t.words) > 1 && slices.Contains([]string{"get", "post", "put"}, t.words[0])
	if isMethod && words.verbs[t.words[1]] == finds { // as in post_search, from an HTTP API
		t.words = t.words[1:]
	}
	tail := tailOf(t.Name, stems)
	for _, word := range t.words {
		c := words.verbs[word]
		isFirst := t.verb == "" && c != other
		if !tail[word] && (isFirst || c == harms && !t.class.onlyLooks()) {
			t.verb, t.class = word, c
		}
	}
	if t.verb == "" && t.sentence != nil {
		t.class = words.verbs[t.sentence[0]]
	}
	t.nouns = stdx.Except(t.words, func(word string) bool { return word == t.verb })
	t.heads = stdx.Except(t.nouns, func(word string) bool { return tail[word] })
}

// tailOf returns the words that a name has only after a preposition.
func tailOf(name string, stems stemmer) set {
	prepositions := []string{"to", "from", "for", "in", "by", "with", "of", "on"}
	before, tail, place, inTail := set{}, set{}, 0, false
	keywords.Words(phrase.Prefix(name, longestName), func(word string) {
		inTail = inTail || place >= 2 && slices.Contains(prepositions, strings.ToLower(word))
		place++
		if stem := stems.stem(word); !inTail {
			before[stem] = true
		} else if !before[stem] {
			tail[stem] = true
		}
	})
	return tail
}

// rateTools sets each tool's usualness: by its verb, by how central its nouns are to
// the server, by whether other tools are special cases of it, and by its place, since
// authors who do not sort their list put the main tools first.
func (s *server) rateTools() {
	uses, having := map[string]int{}, map[string][]*tool{}
	for _, t := range s.tools {
		for word := range stdx.Set(slices.Concat(t.nouns, slices.Concat(t.asksFor...))) {
			uses[word]++
		}
		for word := range stdx.Set(t.nouns) {
			having[word] = append(having[word], t)
		}
	}
	most := 1
	for noun := range having {
		most = max(most, uses[noun])
	}
	isSorted := slices.IsSortedFunc(s.tools, func(a, b *tool) int { return strings.Compare(a.Name, b.Name) })
	for i, t := range s.tools {
		centrality := 1.0
		if len(t.heads) > 0 {
			centrality = 0
			for _, noun := range t.heads {
				centrality += math.Log1p(float64(uses[noun])) / math.Log1p(float64(most)) / float64(len(t.heads))
			}
		}
		t.usualness = classWeights[t.class] + 0.4*centrality + 0.1*float64(t.specialCases(having))
		if !isSorted {
			t.usualness += 0.1 * (0.5 - float64(i)/float64(len(s.tools)))
		}
	}
}

// specialCases counts, up to 2, the tools that have all of a tool's nouns and more.
func (t *tool) specialCases(having map[string][]*tool) int {
	const enough, mostTried = 2, 200
	if len(t.nouns) == 0 {
		return 0
	}
	rarest := slices.MinFunc(t.nouns, func(a, b string) int { return len(having[a]) - len(having[b]) })
	found := 0
	for _, other := range having[rarest][:min(len(having[rarest]), mostTried)] {
		if found < enough && len(other.nouns) > len(t.nouns) && containsAll(other.nouns, t.nouns) {
			found++
		}
	}
	return found
}

func containsAll(words, wanted []string) bool {
	return !slices.ContainsFunc(wanted, func(word string) bool { return !slices.Contains(words, word) })
}

// OnlyReads reports whether a tool changes nothing, going by its server's hint or, without
// one, by its name. That is no safety boundary.
func (ix *Index) OnlyReads(row int) bool {
	t := ix.rows[row]
	if t.Effect == catalog.Undeclared {
		return t.class.onlyLooks() || t.class == other && t.verb == "" && !t.soundsLikeAVerb()
	}
	return t.Effect == catalog.ReadOnly || t.class == opens
}

// soundsLikeAVerb reports whether a name starts as its description does, as
// merge_branch and "Merges a branch" do. A bare noun such as maps_weather is a lookup.
func (t *tool) soundsLikeAVerb() bool {
	return t.sentence != nil && slices.Contains(t.words, t.sentence[0])
}
