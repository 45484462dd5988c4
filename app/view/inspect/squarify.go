package inspect

type box struct{ x, y, w, h float64 }

// squarify divides a box among sizes, largest first, into cells that are as
// near to square as a greedy choice of rows makes them.
func squarify(b box, sizes []int) []box {
	left := 0.0
	for _, size := range sizes {
		left += float64(size)
	}
	var cells []box
	for len(sizes) > 0 {
		short, long := min(b.w, b.h), max(b.w, b.h)
		n, sum, best := 0, 0.0, 0.0
		for ; n < len(sizes); n++ {
			with := sum + float64(sizes[n])
			depth := long * with / left
			longest := short * float64(max(sizes[0], sizes[n])) / with
			shortest := short * float64(min(sizes[0], sizes[n])) / with
			worst := max(longest/depth, depth/shortest)
			if n > 0 && worst > best {
				break
			}
			sum, best = with, worst
		}
		depth, along := long*sum/left, 0.0
		for _, size := range sizes[:n] {
			length := short * float64(size) / sum
			if b.w >= b.h {
				cells = append(cells, box{x: b.x, y: b.y + along, w: depth, h: length})
			} else {
				cells = append(cells, box{x: b.x + along, y: b.y, w: length, h: depth})
			}
			along += length
		}
		if b.w >= b.h {
			b.x, b.w = b.x+depth, b.w-depth
		} else {
			b.y, b.h = b.y+depth, b.h-depth
		}
		sizes, left = sizes[n:], left-sum
	}
	return cells
}
