// Package descent solves least squares again and again as features are added,
// from a few of them to many more than there are samples. That sweep is the
// double descent of the paper's introduction.
//
// With a row of F for each feature and a column for each sample, the weights W
// minimize ‖FᵀW − Y‖² + ridge·‖W‖² and, among ties, ‖W‖. Nothing is computed
// twice: new features update an orthogonal factorization of F, or the Gram
// matrix FᵀF, when it is next needed. The factorization gives the rank, and gives
// the weights for as long as F is nearly square. FᵀF, whose condition number is
// the square of F's, is too inexact there, and takes over afterwards.
package descent

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/dense"
	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/linalg"
)

// worstCondition is the largest condition number of a Gram matrix that is solved with. It leaves about seven digits.
const worstCondition = 1e9

// Path is least squares on the features that have been added so far.
type Path struct {
	features       Features
	samples, count int
	live           []int // the features that are not zero on every sample
	spanned        bool  // the rank is known to equal the samples
	buffer         linalg.Matrix

	basis  *basis        // nil while the Gram matrix can do without it
	gram   linalg.Matrix // FᵀF in its lower triangle, for the first live features
	summed int           // and how many those are

	cholesky *linalg.Cholesky // of FᵀF, or nil if that is too inexact
	factored int              // the live features when that was tried
}

// New returns the path that has no features yet.
func New(features Features, samples int) *Path {
	if samples < 1 {
		panic("descent: there must be at least one sample")
	}
	return &Path{features: features, samples: samples, buffer: linalg.New(min(blockSize, samples), samples)}
}

// Count returns the number of features so far.
func (p *Path) Count() int { return p.count }

// Rank returns the rank of F. Once it equals the number of samples, any labels can be fitted exactly.
func (p *Path) Rank() int {
	if p.spanned {
		return p.samples
	}
	return len(p.updatedBasis().pivots)
}

// Add takes in the next n features.
func (p *Path) Add(n int) {
	if n < 0 {
		panic("descent: features cannot be taken away")
	}
	row := p.buffer.Row(0)
	for range n {
		p.features(p.count, row)
		size := length(row)
		if size*0 != 0 {
			panic("descent: a feature is not finite")
		}
		if size > 0 {
			p.live = append(p.live, p.count)
		}
		p.count++
	}
	if len(p.live) > 2*p.samples && len(p.live)-p.summed >= blockSize { // it will be needed, and so no later call is long
		p.updatedGram()
	}
}

func (p *Path) updatedBasis() *basis {
	if p.basis == nil {
		p.basis = newBasis(p.samples)
	}
	p.features.blocks(p.live[p.basis.count:], p.buffer, p.basis.add)
	p.basis.count = len(p.live)
	p.spanned = p.spanned || len(p.basis.pivots) == p.samples
	return p.basis
}

func (p *Path) updatedGram() linalg.Matrix {
	if p.gram.Rows == 0 {
		p.gram = linalg.New(p.samples, p.samples)
	}
	p.features.blocks(p.live[p.summed:], p.buffer, func(_ []int, rows linalg.Matrix) { kernel.AddGramSparse(rows, p.gram) })
	p.summed = len(p.live)
	return p.gram
}

// factoredGram returns the Cholesky factors of FᵀF, or nil where the basis is quicker or they are too inexact.
func (p *Path) factoredGram() *linalg.Cholesky {
	if p.factored == len(p.live) {
		return p.cholesky
	}
	p.factored, p.cholesky = len(p.live), nil
	if len(p.live) < p.samples || p.basis != nil && len(p.live)-p.basis.count <= p.samples/16 {
		return nil
	}
	gram := p.updatedGram()
	cholesky, ok := linalg.NewCholesky(gram)
	if !ok {
		return nil
	}
	// The trace bounds the largest eigenvalue, and a random vector grows by about the inverse of the smallest.
	trace, probe := 0.0, randomVector(p.samples)
	for i := range p.samples {
		trace += gram.At(i, i)
	}
	cholesky.Solve(linalg.Column(probe))
	if trace*length(probe) < worstCondition {
		p.cholesky, p.basis, p.spanned = cholesky, nil, true
	}
	return p.cholesky
}

// randomVector returns the same standard normal numbers each time.
func randomVector(n int) []float64 {
	v, rng := make([]float64, n), seeded.New(1)
	for i := range v {
		v[i] = rng.NormFloat64()
	}
	return v
}

// Solve returns the weights, with a row for each feature, for labels with a row for each sample.
// The path must have a feature, the labels must be finite, and ridge ≥ 0.
func (p *Path) Solve(labels mat.Matrix, ridge float64) *mat.Dense {
	y := dense.View(labels)
	switch {
	case p.count == 0:
		panic("descent: there are no features yet")
	case y.Rows != p.samples || !kernel.Finite(y):
		panic("descent: there must be a row of finite labels for each sample")
	case !(ridge >= 0) || math.IsInf(ridge, 1):
		panic("descent: the ridge must be finite and not negative")
	}
	w := linalg.New(p.count, y.Cols)
	switch {
	case ridge > 0 && 4*len(p.live) > 3*p.samples: // with fewer, the basis has a much smaller system
		p.weigh(linalg.SolveRidge(p.updatedGram(), y, ridge), w)
	case ridge == 0 && p.factoredGram() != nil:
		alpha := y.Clone()
		p.cholesky.Solve(alpha)
		p.weigh(alpha, w)
	default:
		p.updatedBasis().solve(y, ridge, w)
	}
	return dense.From(w)
}

// weigh sets W = F·α, which are the weights if α = (FᵀF + ridge·I)⁻¹Y.
func (p *Path) weigh(alpha, w linalg.Matrix) {
	var packed kernel.Packed[float64]
	packed.Pack(alpha)
	some := linalg.New(min(thinBlock, p.buffer.Rows), w.Cols)
	p.features.blocks(p.live, p.buffer.Slice(0, some.Rows, 0, p.samples), func(features []int, rows linalg.Matrix) {
		kernel.GemmPacked(1, rows, &packed, 0, some.Slice(0, rows.Rows, 0, w.Cols))
		for i, feature := range features {
			copy(w.Row(feature), some.Row(i))
		}
	})
}
