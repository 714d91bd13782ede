package descent

import (
	"slices"

	"gonum.org/v1/gonum/mat"

	"example.com/polylab/internal/dense"
	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/linalg"
)

// Features writes the value of a feature on every sample into row.
type Features func(feature int, row []float64)

// The most features that are held at once: for a product of two large matrices, and for
// one with a few columns, which is only as quick as its features can be read.
const (
	blockSize = 256
	thinBlock = 16
)

// blocks calls visit with some features, as many at a time as the buffer has rows.
func (f Features) blocks(features []int, buffer linalg.Matrix, visit func(features []int, rows linalg.Matrix)) {
	for some := range slices.Chunk(features, buffer.Rows) {
		for i, feature := range some {
			f(feature, buffer.Row(i))
		}
		visit(some, buffer.Slice(0, len(some), 0, buffer.Cols))
	}
}

// Predict returns FᵀW, with a row for each sample, from as many features as W has rows.
func (f Features) Predict(weights mat.Matrix, samples int) *mat.Dense {
	w := dense.View(weights)
	all := make([]int, w.Rows)
	for feature := range all {
		all[feature] = feature
	}
	scores := linalg.New(w.Cols, samples)
	f.blocks(all, linalg.New(thinBlock, samples), func(some []int, rows linalg.Matrix) {
		kernel.Gemm(1, w.Slice(some[0], some[0]+len(some), 0, w.Cols).T(), rows, 1, scores)
	})
	return dense.From(scores.T().Clone())
}
