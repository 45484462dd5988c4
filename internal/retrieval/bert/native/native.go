// Package native is the kernel of the command: its products are gonum's. The
// page must not import it. It is slower than the page's kernel, since gonum works
// out one sum at a time where that shares each load among several.
package native

import (
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"

	"tare/internal/retrieval/bert"
)

// Kernel implements bert.Kernel. It works on one core, since whole passes side
// by side keep the cores busier than parts of one product do.
type Kernel struct{ bert.Plain }

// cachedWeights is how many weights stay in a core's first cache beside a row.
const cachedWeights = 4096

// Multiply implements bert.Kernel. It takes every row past a few outputs'
// weights at a time. Gonum's own matrix product cuts each sum into pieces of 64,
// which is slower.
func (Kernel) Multiply(out, in bert.Matrix, arranged, bias []float32) {
	for r := range out.Rows {
		copy(out.Row(r), bias)
	}
	inputs := in.Columns
	group := max(bert.Block, cachedWeights/inputs)
	for first := 0; first < out.Columns; first += group {
		outputs := min(group, out.Columns-first)
		weights := arranged[first*inputs:]
		for r := range in.Rows {
			gonum.Implementation{}.Sgemv(
				blas.NoTrans, outputs, inputs, 1, weights, inputs, in.Row(r), 1, 1, out.Row(r)[first:], 1)
		}
	}
}
