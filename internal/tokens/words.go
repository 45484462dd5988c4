package tokens

import (
	"hash/maphash"
	"math/bits"
)

// Words is a list of short texts, such as a vocabulary, in two flat arrays.
// Half a million Go strings would be slow to make, and would be scanned by
// every garbage collection. The zero Words is empty.
type Words struct {
	text []byte
	ends []uint32
}

// Add appends a copy of word.
func (w *Words) Add(word []byte) {
	w.text = append(w.text, word...)
	w.ends = append(w.ends, uint32(len(w.text)))
}

// Len returns the number of words.
func (w *Words) Len() int { return len(w.ends) }

// At returns a word, which must not be changed.
func (w *Words) At(i int) []byte {
	if i == 0 {
		return w.text[:w.ends[0]]
	}
	return w.text[w.ends[i-1]:w.ends[i]]
}

// wordIndex finds a word's place in a list. Its hash is seeded, because the
// words come from a stranger's file.
type wordIndex struct {
	words Words
	seed  maphash.Seed
	slots []uint32 // place+1, or 0
}

func newWordIndex(words Words) *wordIndex {
	x := &wordIndex{words: words, seed: maphash.MakeSeed(), slots: make([]uint32, 2<<bits.Len(uint(words.Len())))}
	for i := range words.Len() {
		slot := x.slot(words.At(i))
		if *slot == 0 {
			*slot = uint32(i + 1)
		}
	}
	return x
}

// slot returns the slot that holds a word, or the empty one where it belongs.
func (x *wordIndex) slot(word []byte) *uint32 {
	mask := uint64(len(x.slots) - 1)
	for i := maphash.Bytes(x.seed, word); ; i++ {
		slot := &x.slots[i&mask]
		if *slot == 0 || string(x.words.At(int(*slot-1))) == string(word) {
			return slot
		}
	}
}

// find returns the first place of a word, or never.
func (x *wordIndex) find(word []byte) uint32 {
	slot := x.slot(word)
	if *slot == 0 {
		return never
	}
	return *slot - 1
}
