// Package descent solves least squares again and again as features are added,
// from a few of them to many more than there are samples. That sweep is the
// double descent of the paper's introduction.
//
// With a row of F for each feature and a column for each sample, the weights W
// minimize ‖FᵀW − Y‖² + ridge·‖W‖² and, among ties, ‖W‖. Nothing is computed
// twice: each new feature updates the Gram matrix FᵀF and an orthogonal
// factorization of F. The factorization gives the rank, and gives the weights
// for as long as F is nearly square. FᵀF, whose condition number is the square
// of F's, is too inexact there, and takes over afterwards.
package descent

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"example.com/polylab/internal/dense"
	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/linalg"
)

// Features writes the value of a feature on every sample into row.
type Features func(feature int, row []float64)

// blockSize is the most features that are held at once.
const blockSize = 128

// blocks calls visit with features from to to−1, a few rows at a time.
func (f Features) blocks(from, to, samples int, visit func(first int, rows linalg.Matrix)) {
	buffer := linalg.New(min(blockSize, to-from), samples)
	for first := from; first < to; first += blockSize {
		rows := buffer.Slice(0, min(blockSize, to-first), 0, samples)
		for i := range rows.Rows {
			f(first+i, rows.Row(i))
		}
		visit(first, rows)
	}
}

// Predict returns FᵀW, with a row for each sample, from as many features as W has rows.
func (f Features) Predict(weights mat.Matrix, samples int) *mat.Dense {
	w := dense.View(weights)
	scores := linalg.New(w.Cols, samples)
	f.blocks(0, w.Rows, samples, func(first int, rows linalg.Matrix) {
		kernel.Gemm(1, w.Slice(first, first+rows.Rows, 0, w.Cols).T(), rows, 1, scores)
	})
	return dense.From(scores.T().Clone())
}

// Path is least squares on the features that have been added so far.
type Path struct {
	features    Features
	count, rank int
	gram        linalg.Matrix // FᵀF, in its lower triangle
	basis       *basis        // nil once the Gram matrix can do without it
}

// New returns the path that has no features yet.
func New(features Features, samples int) *Path {
	if samples < 1 {
		panic("descent: there must be at least one sample")
	}
	return &Path{features: features, gram: linalg.New(samples, samples), basis: newBasis(samples)}
}

// Count returns the number of features so far.
func (p *Path) Count() int { return p.count }

// Rank returns the rank of F. Once it equals the number of samples, any labels can be fitted exactly.
func (p *Path) Rank() int { return p.rank }

// Add takes in the next n features.
func (p *Path) Add(n int) {
	if n < 0 {
		panic("descent: features cannot be taken away")
	}
	samples := p.gram.Rows
	p.features.blocks(p.count, p.count+n, samples, func(first int, rows linalg.Matrix) {
		if !kernel.Finite(rows) {
			panic("descent: a feature is not finite")
		}
		kernel.GemmLower(1, rows.T(), rows, 1, p.gram)
		if p.rank == samples && p.basis != nil && len(p.basis.dependent) > samples/8 {
			p.basis = nil
		}
		if p.basis != nil {
			p.basis.add(first, rows)
			p.rank = len(p.basis.pivots)
		}
	})
	p.count += n
}

// Solve returns the weights, with a row for each feature, for labels with a row for each sample.
// The path must have a feature, the labels must be finite, and ridge ≥ 0.
func (p *Path) Solve(labels mat.Matrix, ridge float64) *mat.Dense {
	y := dense.View(labels)
	switch {
	case p.count == 0:
		panic("descent: there are no features yet")
	case y.Rows != p.gram.Rows || !kernel.Finite(y):
		panic("descent: there must be a row of finite labels for each sample")
	case !(ridge >= 0) || math.IsInf(ridge, 1):
		panic("descent: the ridge must be finite and not negative")
	}
	w := linalg.New(p.count, y.Cols)
	if ridge == 0 && p.basis != nil {
		p.basis.solve(y, w)
		return dense.From(w)
	}
	// W = F(FᵀF + ridge·I)⁻¹Y
	g := p.gram.Clone()
	for i := range g.Rows {
		g.Set(i, i, g.At(i, i)+ridge)
	}
	alpha, _ := linalg.SolveSemidefinite(g, y)
	p.features.blocks(0, p.count, y.Rows, func(first int, rows linalg.Matrix) {
		kernel.Gemm(1, rows, alpha, 0, w.Slice(first, first+rows.Rows, 0, w.Cols))
	})
	return dense.From(w)
}
