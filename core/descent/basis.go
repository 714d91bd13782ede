package descent

import (
	"math"

	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/linalg"
)

// basis is the factorization that Gram–Schmidt builds, feature by feature. The
// rows of Q are orthonormal. The features that raised the rank are the rows of
// L·Q, where L is lower triangular, and the others are the rows of D·Q.
// Features that are zero on every sample are left out.
type basis struct {
	q, l              linalg.Matrix
	d                 [][]float64
	pivots, dependent []int // the features behind the rows of L and of D
}

// negligible is the share of a feature's length below which what is new in it counts as rounding error.
const negligible = 1e-9

func newBasis(samples int) *basis {
	return &basis{q: linalg.New(samples, samples), l: linalg.New(samples, samples)}
}

func length(v []float64) float64 { return math.Sqrt(kernel.Dot(v, v)) }

// add takes in some features, numbered from first, and overwrites them.
func (b *basis) add(first int, rows linalg.Matrix) {
	samples, old := rows.Cols, len(b.pivots)
	var live []int
	var lengths []float64
	for i := range rows.Rows {
		if size := length(rows.Row(i)); size > 0 {
			copy(rows.Row(len(live)), rows.Row(i))
			live, lengths = append(live, first+i), append(lengths, size)
		}
	}
	rows = rows.Slice(0, len(live), 0, samples)
	coordinates := linalg.New(len(live), samples)
	// One projection leaves rounding errors along Q, and a second removes them.
	b.project(rows, coordinates, 0, old)
	b.project(rows, coordinates, 0, old)

	for i, feature := range live {
		v, c, rank := rows.Slice(i, i+1, 0, samples), coordinates.Slice(i, i+1, 0, samples), len(b.pivots)
		before := length(v.Row(0))
		b.project(v, c, old, rank)
		if length(v.Row(0)) < before/100 {
			b.project(v, c, 0, rank) // likewise
		}
		rest := length(v.Row(0))
		if rank == samples || rest <= negligible*lengths[i] {
			b.d, b.dependent = append(b.d, c.Clone().Data), append(b.dependent, feature)
			continue
		}
		kernel.Axpy(1/rest, v.Row(0), b.q.Row(rank))
		copy(b.l.Row(rank), c.Row(0))
		b.l.Set(rank, rank, rest)
		b.pivots = append(b.pivots, feature)
	}
}

// project takes from each row its parts along rows from to to−1 of Q, and adds their sizes to its coordinates.
func (b *basis) project(rows, coordinates linalg.Matrix, from, to int) {
	if rows.Rows < 4 { // too few to repay a matrix product
		for i := range rows.Rows {
			for k := from; k < to; k++ {
				along := kernel.Dot(b.q.Row(k), rows.Row(i))
				kernel.Axpy(-along, b.q.Row(k), rows.Row(i))
				coordinates.Row(i)[k] += along
			}
		}
		return
	}
	q, along := b.q.Slice(from, to, 0, rows.Cols), linalg.New(rows.Rows, to-from)
	kernel.Gemm(1, rows, q.T(), 0, along)
	kernel.Gemm(-1, along, q, 1, rows)
	for i := range rows.Rows {
		kernel.Axpy(1, along.Row(i), coordinates.Row(i)[from:])
	}
}

// eliminate writes Dᵀ into the last columns of a matrix, and multiplies all of it by L⁻ᵀ.
func (b *basis) eliminate(m linalg.Matrix) {
	for j, coordinates := range b.d {
		for i := range m.Rows {
			m.Set(i, m.Cols-len(b.d)+j, coordinates[i])
		}
	}
	for i := m.Rows - 1; i >= 0; i-- {
		kernel.Scale(1/b.l.At(i, i), m.Row(i))
		for k, entry := range b.l.Row(i)[:i] {
			kernel.Axpy(-entry, m.Row(i), m.Row(k))
		}
	}
}

// solve writes the least-squares weights of least norm into w, which is zero.
//
// The best fits are those with Lᵀw₁ + Dᵀw₂ = QY, where w₁ weighs the pivots and
// w₂ the rest. With [U C] = L⁻ᵀ[QY Dᵀ] that is w₁ = U − Cw₂, and the shortest
// minimizes ‖U − Cw₂‖² + ‖w₂‖²: a small ridge regression.
func (b *basis) solve(y, w linalg.Matrix) {
	rank, outputs := len(b.pivots), y.Cols
	both := linalg.New(rank, outputs+len(b.d))
	u, c := both.Slice(0, rank, 0, outputs), both.Slice(0, rank, outputs, both.Cols)
	kernel.Gemm(1, b.q.Slice(0, rank, 0, y.Rows), y, 0, u)
	b.eliminate(both)
	w2, _ := linalg.LeastSquares(c, u, 1)
	kernel.Gemm(-1, c, w2, 1, u)
	for i, feature := range b.pivots {
		copy(w.Row(feature), u.Row(i))
	}
	for j, feature := range b.dependent {
		copy(w.Row(feature), w2.Row(j))
	}
}
