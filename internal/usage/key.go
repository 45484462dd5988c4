package usage

// key is a hash that stands for an id. Keys are saved, so the function must
// never change. At 48 bits, two of a million calls are taken for one in about
// one set of logs in 500.
type key uint64

const keyBytes = 6

// with returns the key of k followed by some bytes. It is FNV-1a, written out
// because hash/fnv cannot go on from an earlier value.
func (k key) with(data []byte) key {
	const basis, prime = 14695981039346656037, 1099511628211
	h := uint64(k) ^ basis
	h *= prime
	for _, b := range data {
		h = (h ^ uint64(b)) * prime
	}
	return key((h ^ h>>(8*keyBytes)) & (1<<(8*keyBytes) - 1))
}

// keyOf returns the key of some strings or numbers.
func keyOf(values ...value) key {
	var k key
	for _, v := range values {
		k = k.with(v.raw())
	}
	return k
}

// idKey returns the key of a call's id. Providers make ids long and random.
// Local servers and proxies may count "call_1", "call_2" anew in every
// conversation, so a short id is told apart by something that a copy keeps and
// another conversation does not, such as its time.
func idKey(id, place value) key {
	if isUnique(id) {
		return keyOf(id)
	}
	return keyOf(id, place)
}

// isUnique reports whether an id is too long to come up twice by chance.
func isUnique(id value) bool { return len(id.raw()) >= 20 }
