package descent

import (
	"math"
	"slices"

	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/linalg"
)

// SmallestSingular returns the smallest singular value of F that is not 0, to
// about three digits, or NaN if there is none. A label can move the weights by its inverse.
func (p *Path) SmallestSingular() float64 {
	if p.rank == 0 {
		return math.NaN()
	}
	var invert func(v []float64)
	if p.basis != nil {
		invert = p.basis.inverseGram()
	}
	if invert == nil && p.rank == p.gram.Rows {
		if gram, ok := linalg.NewCholesky(p.gram); ok {
			invert = func(v []float64) { gram.Solve(linalg.Column(v)) }
		}
	}
	if invert == nil {
		return math.NaN()
	}
	start, rng := make([]float64, p.rank), seeded.New(1)
	for i := range start {
		start[i] = rng.NormFloat64()
	}
	return 1 / math.Sqrt(linalg.LargestEigenvalue(start, invert, 1e-2))
}

// inverseGram returns the product with the inverse of LᵀL + DᵀD, whose eigenvalues are the squares of F's singular values:
//
//	L⁻¹(I + CCᵀ)⁻¹L⁻ᵀ,   where C = L⁻ᵀDᵀ and (I + CCᵀ)⁻¹ = I − C(I + CᵀC)⁻¹Cᵀ.
//
// It is nil if rounding leaves that out of reach.
func (b *basis) inverseGram() func(v []float64) {
	rank, extra := len(b.pivots), len(b.d)
	c, small := linalg.New(rank, extra), linalg.New(extra, extra)
	b.eliminate(c)
	for j := range extra {
		small.Set(j, j, 1)
	}
	kernel.GemmLower(1, c.T(), c, 1, small)
	inner, ok := linalg.NewCholesky(small)
	if !ok {
		return nil
	}
	return func(v []float64) {
		for i := range slices.Backward(v) {
			v[i] /= b.l.At(i, i)
			kernel.Axpy(-v[i], b.l.Row(i)[:i], v)
		}
		if extra > 0 {
			along := make([]float64, extra)
			kernel.Gemv(1, c.T(), v, along)
			inner.Solve(linalg.Column(along))
			kernel.Gemv(-1, c, along, v)
		}
		for i := range v {
			v[i] = (v[i] - kernel.Dot(b.l.Row(i)[:i], v)) / b.l.At(i, i)
		}
	}
}
