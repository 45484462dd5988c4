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
	tries = 5
)

// cost is the processor time that a step took, and the bytes that it allocated.
type cost struct {
	time  time.Duration
	bytes uint64
}

// Meter measures the steps of some work.
type Meter struct {
	steps []string
	costs map[string]cost
}

func newMeter() *Meter { return &Meter{costs: map[string]cost{}} }

// Step runs a step, and adds what it has cost. The collector rests meanwhile,
// since its work depends on what else is in memory. Free memory is given back
// first, or only the larger size would pay for fresh pages.
func (m *Meter) Step(name string, step func()) {
	debug.FreeOSMemory()
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	before := spent()
	step()
	after := spent()
	sum, repeated := m.costs[name]
	if !repeated {
		m.steps = append(m.steps, name)
	}
	m.costs[name] = cost{time: sum.time + after.time - before.time, bytes: sum.bytes + after.bytes - before.bytes}
}

// keepLeast lowers each step's cost to that of an earlier try, which may be empty.
func (m *Meter) keepLeast(earlier *Meter) {
	for step, c := range earlier.costs {
		m.costs[step] = cost{time: min(c.time, m.costs[step].time), bytes: min(c.bytes, m.costs[step].bytes)}
	}
}

func spent() cost {
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only on bad arguments
	return cost{time: time.Duration(usage.Utime.Nano() + usage.Stime.Nano()), bytes: memory.TotalAlloc}
}

// Run does work on the inputs of every dimension, at two sizes. It prints each
// step's ratios of time and memory, and fails if one is over 13.
//
// A try does the smaller size ten times, and takes the mean. Both sizes are then
// timed for equally long: on a shared machine, the best of several short runs is
// far luckier than the best of as many long ones.
func Run(b *testing.B, work func(*testing.B, Inputs, *Meter)) {
	for _, d := range dimensions() {
		b.Run(d.name, func(b *testing.B) {
			smallInputs, largeInputs := d.inputs(d.size), d.inputs(factor*d.size)
			try := func(in Inputs, runs int, earlier *Meter) *Meter {
				m := newMeter()
				for range runs {
					work(b, in, m)
				}
				m.keepLeast(earlier)
				return m
			}
			small, large := newMeter(), newMeter()
			var table string
			var steep []string
			for range tries {
				// The larger goes first, so that start-up never flatters a ratio.
				large = try(largeInputs, 1, large)
				small = try(smallInputs, factor, small)
				table, steep = compare(small, large)
				if steep == nil {
					break
				}
			}
			fmt.Printf("\n%s, from %d to %d\n%s", d.name, d.size, factor*d.size, table)
			if steep != nil {
				b.Errorf("more than %d times the cost: %q", mostRatio, steep)
			}
		})
	}
}

// compare returns a line for each step, and the steps that grow too steeply. The
// smaller cost is taken as at least 2 ms and 100 kB, below which it is noise.
func compare(small, large *Meter) (table string, steep []string) {
	for _, step := range large.steps {
		from, to := small.costs[step], large.costs[step]
		timeRatio := float64(to.time) / float64(max(from.time/factor, 2*time.Millisecond))
		memoryRatio := float64(to.bytes) / float64(max(from.bytes/factor, 100e3))
		mark := ""
		if max(timeRatio, memoryRatio) > mostRatio {
			steep = append(steep, step)
			mark = "  too steep"
		}
		table += fmt.Sprintf("  %-18s time ×%-5.1f %6d ms   memory ×%-5.1f %5d MB%s\n",
			step, timeRatio, to.time.Milliseconds(), memoryRatio, to.bytes/1e6, mark)
	}
	return table, steep
}
