package descent

import (
	"math"

	"example.com/polylab/internal/linalg"
)

// SmallestSingular returns the smallest singular value of F that is not 0, to
// about three digits, or NaN if there is none. A label can move the weights by its inverse.
func (p *Path) SmallestSingular() float64 {
	if len(p.live) == 0 {
		return math.NaN()
	}
	// The largest eigenvalue of the inverse of FᵀF, or of LᵀL, is 1/σ².
	fromInverse := func(n int, invert func(v []float64)) float64 {
		return 1 / math.Sqrt(linalg.LargestEigenvalue(randomVector(n), invert, 1e-3))
	}
	if gram := p.factoredGram(); gram != nil {
		return fromInverse(p.samples, func(v []float64) { gram.Solve(linalg.Column(v)) })
	}
	l := p.updatedBasis().triangle()
	return fromInverse(l.Rows, func(v []float64) {
		linalg.SolveUpper(l.T(), linalg.Column(v))
		linalg.SolveLower(l, linalg.Column(v))
	})
}
