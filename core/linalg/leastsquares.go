package linalg

import (
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"

	"example.com/polylab/core/kernel"
)

// rankCutoff is the size, relative to the largest, below which a direction of
// a matrix counts as rounding error.
const rankCutoff = 1e-12

// LeastSquares returns the X that minimizes ‖A·X − B‖² + ridge·‖X‖², and the
// rank of A. Among ties it returns the X of least norm. A may have any shape,
// and ridge ≥ 0. Directions of A below 1e-12 of the largest count as zero.
//
// It uses the complete orthogonal decomposition A·P = Q·L·Z, where P permutes
// columns, Q and Zᵀ have orthonormal columns and L is a rank×rank triangle.
// AᵀA, whose condition number is the square of A's, is never formed.
func LeastSquares(a, b Matrix, ridge float64) (x Matrix, rank int) {
	if a.Rows != b.Rows {
		panic("linalg: shapes do not match")
	}
	m, n, k := a.Rows, a.Cols, b.Cols
	x = New(n, k)
	if m == 0 || n == 0 || k == 0 {
		return x, 0
	}
	la := lapack()
	a, b = a.Clone(), b.Clone()
	order, tau := make([]int, n), make([]float64, min(m, n))
	for j := range order {
		order[j] = -1
	}
	withWork(func(w []float64, s int) { la.Dgeqp3(m, n, a.Data, n, order, tau, w, s) })
	for rank < len(tau) && math.Abs(a.At(rank, rank)) > rankCutoff*math.Abs(a.At(0, 0)) {
		rank++
	}
	if rank == 0 {
		return x, 0
	}
	withWork(func(w []float64, s int) {
		la.Dormqr(blas.Left, blas.Trans, m, k, rank, a.Data, n, tau[:rank], b.Data, k, w, s)
	})
	for i := range rank {
		clear(a.Row(i)[:i])
	}
	withWork(func(w []float64, s int) { la.Dgelqf(rank, n, a.Data, n, tau[:rank], w, s) })
	y := New(n, k)
	copy(y.Data, b.Data[:rank*k])
	if ridge == 0 {
		blas64.Implementation().Dtrsm(blas.Left, blas.Lower, blas.NoTrans, blas.NonUnit, rank, k, 1, a.Data, n, y.Data, k)
	} else {
		l, c := New(2*rank, rank), New(2*rank, k)
		for i := range rank {
			copy(l.Row(i), a.Row(i)[:i+1])
			l.Set(rank+i, i, math.Sqrt(ridge))
		}
		copy(c.Data, y.Data[:rank*k])
		z, _ := LeastSquares(l, c, 0)
		kernel.Copy(y.Slice(0, rank, 0, k), z)
	}
	withWork(func(w []float64, s int) {
		la.Dormlq(blas.Left, blas.Trans, n, k, rank, a.Data, n, tau[:rank], y.Data, k, w, s)
	})
	for i, j := range order {
		copy(x.Row(j), y.Row(i))
	}
	return x, rank
}
