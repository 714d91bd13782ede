package descent

import (
	"slices"

	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/linalg"
)

// basis is the complete orthogonal factorization F = Z·L·Q, built feature by feature.
// Q has orthonormal rows and Z orthonormal columns. L is a lower triangle as
// large as the rank, and so has the singular values of F that are not 0.
//
// A feature that raises the rank adds a reflection to Q and a row to L. Any other is folded into L, which changes Z.
type basis struct {
	count  int      // the features taken in
	q      []*group // which turn a row into its coordinates along Q, followed by what Q leaves out
	l      linalg.Matrix
	pivots []int // the feature behind each row of L
	z      []fold

	waiting []int         // the features that are yet to be folded
	d       linalg.Matrix // their coordinates along Q
}

// negligible is the share of a feature's length below which what is new in it counts as rounding error.
const negligible = 1e-9

func newBasis(samples int) *basis {
	return &basis{l: linalg.New(samples, samples), d: linalg.New(groupSize, samples)}
}

// add takes in some features, none of them blank, and overwrites their rows.
func (b *basis) add(features []int, rows linalg.Matrix) {
	samples := rows.Cols
	rotate(rows, b.q)
	for from := 0; from < rows.Rows; from += groupSize {
		to, rank := min(from+groupSize, rows.Rows), len(b.pivots)
		fresh := newReflections(rank, samples, min(to-from, samples-rank))
		for i := from; i < to; i++ {
			b.addOne(features[i], rows.Row(i), &fresh)
		}
		if len(b.pivots) > rank {
			b.q = append(b.q, fresh.finish())
			rotate(rows.Slice(to, rows.Rows, 0, samples), b.q[len(b.q)-1:])
		}
	}
}

// addOne takes in a feature that has met every reflection but the fresh ones.
func (b *basis) addOne(feature int, row []float64, fresh *reflections) {
	rank := len(b.pivots)
	fresh.apply(row)
	if length(row[rank:]) > negligible*length(row) {
		copy(b.l.Row(rank), row[:rank])
		b.l.Set(rank, rank, fresh.extend(row))
		b.pivots = append(b.pivots, feature)
		return
	}
	copy(b.d.Row(len(b.waiting)), row[:rank])
	if b.waiting = append(b.waiting, feature); len(b.waiting) == b.d.Rows {
		b.triangle()
	}
}

// triangle returns L, once it has folded in the features that wait.
func (b *basis) triangle() linalg.Matrix {
	rank := len(b.pivots)
	l := b.l.Slice(0, rank, 0, rank)
	if len(b.waiting) > 0 {
		b.z = append(b.z, newFold(l, b.d.Slice(0, len(b.waiting), 0, rank), b.waiting))
		b.waiting = nil
		clear(b.d.Data)
	}
	return l
}

// solve writes the weights into w, which is zero. They are Z·U, where U = L⁻ᵀQY
// or, with a ridge, L(LᵀL + ridge·I)⁻¹QY.
func (b *basis) solve(y linalg.Matrix, ridge float64, w linalg.Matrix) {
	l, labels := b.triangle(), y.T().Clone()
	rotate(labels, b.q)
	u := labels.Slice(0, y.Cols, 0, l.Rows).T().Clone()
	if ridge == 0 {
		linalg.SolveUpper(l.T(), u)
	} else {
		gram := linalg.New(l.Rows, l.Rows)
		for from := 0; from < l.Rows; from += blockSize { // which skips most of L's zeros
			to := min(from+blockSize, l.Rows)
			rows := l.Slice(from, to, 0, to)
			kernel.GemmLower(1, rows.T(), rows, 1, gram.Slice(0, to, 0, to))
		}
		kernel.Gemm(1, l, linalg.SolveRidge(gram, u, ridge), 0, u)
	}
	for _, f := range slices.Backward(b.z) {
		f.undo(u, w)
	}
	for i, feature := range b.pivots {
		copy(w.Row(feature), u.Row(i))
	}
}
