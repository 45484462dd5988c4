package tokens

// merger joins the bytes of a piece into tokens.
type merger struct {
	ranks table
	known map[string]int
}

// part is a run of bytes in a linked list, indexed by its first byte.
type part struct {
	prev, next int32
	rank       uint32 // of this part joined with the next
}

// starts returns the offsets of a piece's tokens. It always joins the pair of
// lowest rank, the leftmost of equals. Scanning for that pair is quadratic,
// which a megabyte of one letter turns into minutes; a heap is not.
func (m *merger) starts(piece string) []int32 {
	if m.ranks.rank(piece) != noRank {
		return []int32{0}
	}
	n := int32(len(piece))
	parts := make([]part, n)
	queue := make(pairHeap, 0, n)
	offer := func(i int32) {
		parts[i].rank = noRank
		if next := parts[i].next; next < n {
			parts[i].rank = m.ranks.rank(piece[i:parts[next].next])
		}
		if parts[i].rank != noRank {
			queue.push(uint64(parts[i].rank)<<32 | uint64(i))
		}
	}
	for i := range n {
		parts[i] = part{prev: i - 1, next: i + 1}
	}
	for i := range n {
		offer(i)
	}
	left := n
	for len(queue) > 0 {
		pair := queue.pop()
		i := int32(pair)
		if parts[i].rank != uint32(pair>>32) {
			continue // one of the two has since joined another
		}
		gone := &parts[parts[i].next]
		parts[i].next, gone.rank = gone.next, noRank
		if gone.next < n {
			parts[gone.next].prev = i
		}
		left--
		offer(i)
		if i > 0 {
			offer(parts[i].prev)
		}
	}
	starts := make([]int32, 0, left)
	for i := int32(0); i < n; i = parts[i].next {
		starts = append(starts, i)
	}
	return starts
}

// pairHeap is a min-heap of rank<<32 | offset. container/heap would allocate
// for every element and call through an interface for every comparison.
type pairHeap []uint64

func (h *pairHeap) push(v uint64) {
	*h = append(*h, v)
	s, i := *h, len(*h)-1
	for ; i > 0 && s[(i-1)/2] > v; i = (i - 1) / 2 {
		s[i] = s[(i-1)/2]
	}
	s[i] = v
}

func (h *pairHeap) pop() uint64 {
	s, last := *h, len(*h)-1
	top, v, i := s[0], s[last], 0
	for child := 1; child < last; child = 2*i + 1 {
		if child+1 < last && s[child+1] < s[child] {
			child++
		}
		if v <= s[child] {
			break
		}
		s[i], i = s[child], child
	}
	s[i], *h = v, s[:last]
	return top
}
