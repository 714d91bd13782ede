package linalg

import (
	"math"

	"gonum.org/v1/gonum/blas"
	job "gonum.org/v1/gonum/lapack"

	"example.com/polylab/internal/kernel"
)

const (
	// rankCutoff is the size, relative to the largest, below which a direction
	// of a matrix counts as rounding error.
	rankCutoff = 1e-12
	// safeCondition is an estimated condition number below which no direction
	// is near that cut-off.
	safeCondition = 1e9
)

// LeastSquares returns the X that minimizes ‖A·X − B‖² + ridge·‖X‖², and the
// rank of A. Among ties it returns the X of least norm. A may have any shape,
// but must be finite, and ridge ≥ 0. Directions of A below 1e-12 of the largest
// count as zero.
//
// Orthogonal transformations, which change no norm, reduce A to a triangle of
// full rank. AᵀA, whose condition number is the square of A's, is never formed.
func LeastSquares(a, b Matrix, ridge float64) (x Matrix, rank int) {
	if a.Rows != b.Rows {
		panic("linalg: shapes do not match")
	}
	if a.Rows == 0 || a.Cols == 0 || b.Cols == 0 {
		return New(a.Cols, b.Cols), 0
	}
	if a.Rows >= a.Cols {
		r, c := reduceRows(a, b)
		return solveTriangle(r, blas.Upper, c, ridge)
	}
	l, expand := reduceColumns(a)
	x, rank = solveTriangle(l, blas.Lower, b.Clone(), ridge)
	return expand(x), rank
}

// reduceRows factors a tall A = Q·R, and returns the square R and Qᵀ·B.
func reduceRows(a, b Matrix) (r, c Matrix) {
	// LAPACK is quicker along rows, so this takes the LQ factors of [A B]ᵀ.
	m, n, k := a.Rows, a.Cols, b.Cols
	t := New(n+k, m)
	kernel.Copy(t.Slice(0, n, 0, m), a.T())
	kernel.Copy(t.Slice(n, n+k, 0, m), b.T())
	factorLQ(t)
	return lowerTriangle(t, n).T().Clone(), t.Slice(n, n+k, 0, n).T().Clone()
}

// reduceColumns factors a wide A = L·Q, and returns the square L and the map Y → Qᵀ·Y.
func reduceColumns(a Matrix) (l Matrix, expand func(y Matrix) Matrix) {
	a = a.Clone()
	tau := factorLQ(a)
	return lowerTriangle(a, a.Rows), func(y Matrix) Matrix {
		x := New(y.Cols, a.Cols)
		kernel.Copy(x.Slice(0, y.Cols, 0, y.Rows), y.T())
		lapack.Dorml2(blas.Right, blas.NoTrans, x.Rows, x.Cols, a.Rows, a.Data, a.Stride, tau, x.Data, x.Stride, make([]float64, x.Rows))
		return x.T().Clone()
	}
}

// factorLQ overwrites A with L and, above it, the reflections whose product is Q.
func factorLQ(a Matrix) (tau []float64) {
	tau = make([]float64, min(a.Rows, a.Cols))
	withWork(func(work []float64, size int) { lapack.Dgelqf(a.Rows, a.Cols, a.Data, a.Stride, tau, work, size) })
	return tau
}

func lowerTriangle(a Matrix, n int) Matrix {
	l := New(n, n)
	for i := range n {
		copy(l.Row(i), a.Row(i)[:i+1])
	}
	return l
}

// solveTriangle is LeastSquares for a square triangle. It overwrites T and B.
func solveTriangle(t Matrix, half blas.Uplo, b Matrix, ridge float64) (x Matrix, rank int) {
	n := t.Rows
	inverseCondition := lapack.Dtrcon(job.MaxColumnSum, half, blas.NonUnit, n, t.Data, t.Stride, make([]float64, 3*n), make([]int, n))
	if inverseCondition > 1/safeCondition {
		return solveFullRank(t, half, b, ridge), n
	}
	r, order := revealRank(t, b)
	x, rank = New(n, b.Cols), r.Rows
	if rank > 0 {
		l, expand := reduceColumns(r)
		y := expand(solveFullRank(l, blas.Lower, b.Slice(0, rank, 0, b.Cols), ridge))
		for i, j := range order {
			copy(x.Row(j), y.Row(i))
		}
	}
	return x, rank
}

// revealRank factors a square A, its columns taken in the given order, as Q·R
// with a falling diagonal. It returns the rows of R above the cut-off, and
// overwrites A, and B with Qᵀ·B.
func revealRank(a, b Matrix) (r Matrix, order []int) {
	n, rank := a.Rows, 0
	order, tau := make([]int, n), make([]float64, n)
	for j := range order {
		order[j] = -1 // free to move
	}
	withWork(func(work []float64, size int) { lapack.Dgeqp3(n, n, a.Data, a.Stride, order, tau, work, size) })
	lapack.Dorm2r(blas.Left, blas.Trans, n, b.Cols, n, a.Data, a.Stride, tau, b.Data, b.Stride, make([]float64, b.Cols))
	for ; rank < n && math.Abs(a.At(rank, rank)) > rankCutoff*math.Abs(a.At(0, 0)); rank++ {
		clear(a.Row(rank)[:rank])
	}
	return a.Slice(0, rank, 0, n), order
}

// solveFullRank is LeastSquares for an invertible triangle. It overwrites B.
func solveFullRank(t Matrix, half blas.Uplo, b Matrix, ridge float64) Matrix {
	if ridge > 0 { // the penalty is n more equations, √ridge·X = 0
		n := t.Rows
		tall, targets := New(2*n, n), New(2*n, b.Cols)
		// Reflections keep the small rows' digits only if the large rows come first.
		data, penalty := 0, n
		if ridge > kernel.Dot(t.Data, t.Data) {
			data, penalty = n, 0
		}
		kernel.Copy(tall.Slice(data, data+n, 0, n), t)
		kernel.Copy(targets.Slice(data, data+n, 0, b.Cols), b)
		for i := range n {
			tall.Set(penalty+i, i, math.Sqrt(ridge))
		}
		t, b = reduceRows(tall, targets)
		half = blas.Upper
	}
	if half == blas.Upper {
		SolveUpper(t, b)
	} else {
		SolveLower(t, b)
	}
	return b
}
