package need

import (
	"math"
	"slices"
)

// Match is a server that a line calls for.
type Match struct {
	Server int
	// Word is the word of the line that did most to choose it. It is empty if a model did.
	Word string
	// Rivals are the other servers that the line fits nearly as well, in the same words.
	Rivals []int
}

// fitting is how well each term of a line fits a server. The last figure is a model's.
type fitting []float64

// beyond adds up what a fitting has above another.
func (f fitting) beyond(served fitting) float64 {
	sum := 0.0
	for i, score := range f {
		sum += max(0, score-served[i])
	}
	return sum
}

// Servers returns the servers for a line, best first. After the first, one is taken only
// for what those before it do not serve. Where the best server is no candidate, another
// must be half as good. Closeness is a model's for each row, or nil.
func (ix *Index) Servers(line *Line, isCandidate func(server int) bool, closeness []float64) []Match {
	const most, enough = 6, 0.7
	fittings := ix.fittings(line, closeness)
	served := make(fitting, len(line.terms)+1)
	best := 0.0
	for _, f := range fittings {
		best = max(best, f.beyond(served))
	}
	var matches []Match
	for len(matches) < most {
		next, gain := -1, 0.0
		for place, f := range fittings {
			if adds := f.beyond(served); adds > gain && isCandidate(place) {
				next, gain = place, adds
			}
		}
		if next < 0 || gain < min(enough, best/2) {
			break
		}
		matches = append(matches, Match{
			Server: next,
			Word:   line.wordFor(fittings[next], served),
			Rivals: ix.rivalsOf(next, fittings),
		})
		for i, score := range fittings[next] {
			served[i] = max(served[i], score)
		}
	}
	return matches
}

func (l *Line) wordFor(f, served fitting) string {
	word, most := "", 0.0
	for i, t := range l.terms {
		if gain := f[i] - served[i]; gain > most {
			word, most = t.word, gain
		}
	}
	if f[len(l.terms)] > 4*most {
		return ""
	}
	return word
}

// rivalsOf returns the servers that have somewhat similar tools, and fit most of what a server fits.
func (ix *Index) rivalsOf(place int, fittings []fitting) []int {
	const leastShare, leastLikeness = 0.5, 0.2
	own := fittings[place]
	whole := own.beyond(make(fitting, len(own)))
	var rivals []int
	for other, f := range fittings {
		if other != place && whole-own.beyond(f) >= leastShare*whole && ix.likeness(place, other) >= leastLikeness {
			rivals = append(rivals, other)
		}
	}
	return rivals
}

// AreAlike reports whether two servers have much the same tools, whatever the line.
func (ix *Index) AreAlike(a, b int) bool { return ix.likeness(a, b) >= 0.4 }

// likeness is the cosine of two servers' subjects. One shared word is chance.
func (ix *Index) likeness(a, b int) float64 {
	one, other, shared := ix.servers[a].subjects, ix.servers[b].subjects, 0
	for word := range one {
		if other[word] {
			shared++
		}
	}
	if shared < 2 {
		return 0
	}
	return float64(shared) / math.Sqrt(float64(len(one)*len(other)))
}

func (ix *Index) fittings(line *Line, closeness []float64) []fitting {
	const named = 1.5
	fittings := make([]fitting, len(ix.servers))
	for place, s := range ix.servers {
		fittings[place] = make(fitting, len(line.terms)+1)
		fittings[place][len(line.terms)] = s.closeness(closeness)
	}
	for i, t := range line.terms {
		scores := make([][]float64, len(ix.servers))
		for _, v := range t.variants {
			for place, score := range ix.scoresOf(v) {
				scores[place] = append(scores[place], score)
			}
		}
		for place, s := range ix.servers {
			slices.Sort(scores[place])
			for _, score := range scores[place] { // the best counts whole, the next half, and so on
				fittings[place][i] = fittings[place][i]/2 + score
			}
			if s.identity[t.variants[0].stem] && !t.isChatter {
				fittings[place][i] += named
			}
		}
	}
	return fittings
}

// scoresOf returns how well a word fits each server: by how much of the server is about
// it, and by how few others are.
func (ix *Index) scoresOf(v variant) []float64 {
	const ofPlainVerb = 0.3
	weight := v.weight
	if known().isPlainVerb(v.stem) {
		weight *= ofPlainVerb
	}
	scores, sum, mentions := make([]float64, len(ix.servers)), 0.0, ix.mentions[v.stem]
	for place, s := range ix.servers {
		scores[place] = mentions[s] / (mentions[s] + 0.5 + 0.04*float64(len(s.tools)))
		if s.identity[v.stem] {
			scores[place] = 1
		}
		sum += scores[place]
	}
	for place, presence := range scores {
		if presence > 0 {
			scores[place] = weight * presence * math.Sqrt(presence/sum)
		}
	}
	return scores
}

// closeness weighs the mean of a server's three closest tools as a term.
func (s *server) closeness(ofRows []float64) float64 {
	if ofRows == nil || len(s.tools) == 0 {
		return 0
	}
	own := slices.Sorted(slices.Values(ofRows[s.tools[0].row:][:len(s.tools)]))
	closest, sum := own[max(0, len(own)-3):], 0.0
	for _, c := range closest {
		sum += c
	}
	return max(0, 3*sum/float64(len(closest)))
}
