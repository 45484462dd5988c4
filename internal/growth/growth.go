//go:build unix

// Package growth is for benchmarks that show time and memory to grow in line
// with size. It makes inputs that grow in one dimension, and compares the cost
// of work on one with that on another ten times as large.
package growth

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"syscall"
	"testing"
	"time"
)

const (
	factor = 10
	// mostRatio is how many times as much the larger input may cost.
	mostRatio = 13
	// tries is how often work is measured before a high ratio is believed.
	tries = 4
)

// cost is the processor time that a step took, and the bytes that it allocated.
type cost struct {
	time  time.Duration
	bytes uint64
}

// Meter measures the steps of some work at one size.
type Meter struct {
	steps []string
	least map[string]cost
}

// Step runs a step, and keeps the least that it has cost. The collector rests
// meanwhile, since its work depends on what else is in memory. Free memory is
// given back first, or only the larger size would pay for fresh pages.
func (m *Meter) Step(name string, step func()) {
	debug.FreeOSMemory()
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	before := spent()
	step()
	after := spent()
	c := cost{time: after.time - before.time, bytes: after.bytes - before.bytes}
	earlier, repeated := m.least[name]
	if repeated {
		c = cost{time: min(c.time, earlier.time), bytes: min(c.bytes, earlier.bytes)}
	} else {
		m.steps = append(m.steps, name)
	}
	m.least[name] = c
}

func spent() cost {
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only on bad arguments
	return cost{time: time.Duration(usage.Utime.Nano() + usage.Stime.Nano()), bytes: memory.TotalAlloc}
}

// Run does work on the inputs of every dimension, at two sizes. It prints each
// step's ratios of time and memory, and fails if one is over 13 or, for a squared
// dimension, 130.
func Run(b *testing.B, work func(*testing.B, Inputs, *Meter)) {
	for _, d := range dimensions() {
		b.Run(d.name, func(b *testing.B) {
			small, large := &Meter{least: map[string]cost{}}, &Meter{least: map[string]cost{}}
			smallInputs, largeInputs := d.inputs(d.size), d.inputs(factor*d.size)
			most := float64(mostRatio)
			if d.squared {
				most *= factor
			}
			var table string
			var steep []string
			for range tries {
				// The larger goes first, so that start-up never flatters a ratio.
				work(b, largeInputs, large)
				work(b, smallInputs, small)
				table, steep = compare(small, large, most)
				if steep == nil {
					break
				}
			}
			fmt.Printf("\n%s, from %d to %d\n%s", d.name, d.size, factor*d.size, table)
			if steep != nil {
				b.Errorf("more than %.0f times the cost: %q", most, steep)
			}
		})
	}
}

// compare returns a line for each step, and the steps that grow too steeply. The
// smaller cost is taken as at least 2 ms and 100 kB, below which it is noise.
func compare(small, large *Meter, most float64) (table string, steep []string) {
	for _, step := range large.steps {
		from, to := small.least[step], large.least[step]
		timeRatio := float64(to.time) / float64(max(from.time, 2*time.Millisecond))
		memoryRatio := float64(to.bytes) / float64(max(from.bytes, 100e3))
		mark := ""
		if max(timeRatio, memoryRatio) > most {
			steep = append(steep, step)
			mark = "  too steep"
		}
		table += fmt.Sprintf("  %-18s time ×%-5.1f %6d ms   memory ×%-5.1f %5d MB%s\n",
			step, timeRatio, to.time.Milliseconds(), memoryRatio, to.bytes/1e6, mark)
	}
	return table, steep
}
