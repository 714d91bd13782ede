package tols

import (
	"math"

	"example.com/polylab/core/network"
	"example.com/polylab/core/ortho"
)

// These count operations for lab.Plan.Seconds. Each factor is the measured time of one operation.

// labelSeconds is for drawing a teacher and having it label n training points and the test points.
func labelSeconds(shape network.Shape, n int) float64 {
	neurons := 0
	for _, width := range shape.Widths {
		neurons += width
	}
	weights := float64(shape.Parameters())
	return 2e-8*weights + float64(n+testPoints)*(4.5e-11*weights+1.5e-9*float64(neurons))
}

// fitSeconds is for building and factoring Ξ on n points, and predicting at the test points.
func (s setting) fitSeconds(n, degree int) float64 {
	rows, columns := float64(n), ortho.Count(s.law, s.dim, degree)
	return columns * (3.5e-11*rows*min(rows, columns) + 1.5e-8*rows + 1e-9*testPoints)
}

// sweepSeconds is for one fit at each degree up to top.
func (s setting) sweepSeconds(n, top int) (seconds float64) {
	for degree := 1; degree <= top; degree++ {
		seconds += s.fitSeconds(n, degree)
	}
	return seconds
}

// expandSeconds is for multiplying out a teacher whose activation has degree k.
// Each weight scales and adds a whole polynomial of the layer before.
func (s setting) expandSeconds(width, depth, k int) (seconds float64) {
	for layer := 1; layer < depth; layer++ {
		terms := ortho.Count(s.law, s.dim, int(math.Pow(float64(k), float64(layer))))
		seconds += float64(width*width) * terms * (1e-7 + 6e-9*float64(s.dim))
	}
	return seconds
}
