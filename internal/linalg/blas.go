package linalg

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas32"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/blas/gonum"

	"example.com/polylab/internal/kernel"
)

var installed sync.Once

// UseKernels makes gonum, its mat package included, run on the vector kernels.
// This package's functions call it themselves. Other code calls it before each
// use of gonum's BLAS, because the first call changes a global of gonum's.
func UseKernels() {
	installed.Do(func() {
		blas32.Use(vectorBLAS{})
		blas64.Use(vectorBLAS{})
	})
}

// vectorBLAS replaces those routines of gonum's BLAS in which factorizations
// spend their time. Rare forms of their arguments are left to gonum.
type vectorBLAS struct{ gonum.Implementation }

// operand views BLAS arguments as a matrix that is rows×cols once t is applied.
func operand[T kernel.Float](t blas.Transpose, rows, cols int, data []T, stride int) kernel.Matrix[T] {
	if t != blas.NoTrans {
		return operand(blas.NoTrans, cols, rows, data, stride).T()
	}
	return kernel.Matrix[T]{Rows: rows, Cols: cols, Stride: stride, Data: data}
}

// gather returns x[0], x[step], … as a slice of n elements: x itself if step is 1.
func gather(n int, x []float64, step int) []float64 {
	if step == 1 {
		return x[:n]
	}
	return operand(blas.Trans, 1, n, x, step).Clone().Data
}

func (vectorBLAS) Sgemm(tA, tB blas.Transpose, m, n, k int, alpha float32, a []float32, lda int, b []float32, ldb int, beta float32, c []float32, ldc int) {
	kernel.Gemm(alpha, operand(tA, m, k, a, lda), operand(tB, k, n, b, ldb), beta, operand(blas.NoTrans, m, n, c, ldc))
}

func (vectorBLAS) Dgemm(tA, tB blas.Transpose, m, n, k int, alpha float64, a []float64, lda int, b []float64, ldb int, beta float64, c []float64, ldc int) {
	kernel.Gemm(alpha, operand(tA, m, k, a, lda), operand(tB, k, n, b, ldb), beta, operand(blas.NoTrans, m, n, c, ldc))
}

// Dtrmm fills in the triangle's zeros: twice the work, at ten times the rate.
func (vectorBLAS) Dtrmm(side blas.Side, half blas.Uplo, tA blas.Transpose, diag blas.Diag, m, n int, alpha float64, a []float64, lda int, b []float64, ldb int) {
	order := m
	if side == blas.Right {
		order = n
	}
	t := operand(blas.NoTrans, order, order, a, lda).Clone()
	for i := range order {
		if half == blas.Upper {
			clear(t.Row(i)[:i])
		} else {
			clear(t.Row(i)[i+1:])
		}
		if diag == blas.Unit {
			t.Set(i, i, 1)
		}
	}
	t, out := operand(tA, order, order, t.Data, order), operand(blas.NoTrans, m, n, b, ldb)
	if side == blas.Right {
		kernel.Gemm(alpha, out.Clone(), t, 0, out)
	} else {
		kernel.Gemm(alpha, t, out.Clone(), 0, out)
	}
}

func (v vectorBLAS) Dsyr2k(half blas.Uplo, t blas.Transpose, n, k int, alpha float64, a []float64, lda int, b []float64, ldb int, beta float64, c []float64, ldc int) {
	if half != blas.Lower || n <= 8 {
		v.Implementation.Dsyr2k(half, t, n, k, alpha, a, lda, b, ldb, beta, c, ldc)
		return
	}
	h, x, y := n/2, operand(t, n, k, a, lda), operand(t, n, k, b, ldb)
	lowX, lowY, corner := x.Slice(h, n, 0, k), y.Slice(h, n, 0, k), operand(blas.NoTrans, n-h, h, c[h*ldc:], ldc)
	v.Dsyr2k(half, t, h, k, alpha, a, lda, b, ldb, beta, c, ldc)
	kernel.Gemm(alpha, lowX, y.Slice(0, h, 0, k).T(), beta, corner)
	kernel.Gemm(alpha, lowY, x.Slice(0, h, 0, k).T(), 1, corner)
	v.Dsyr2k(half, t, n-h, k, alpha, lowX.Data, lda, lowY.Data, ldb, beta, c[h*ldc+h:], ldc)
}

func (v vectorBLAS) Dgemv(tA blas.Transpose, m, n int, alpha float64, a []float64, lda int, x []float64, incX int, beta float64, y []float64, incY int) {
	if incX < 1 || incY < 1 || m < 1 || n < 1 || lda < n || tA != blas.NoTrans && tA != blas.Trans {
		v.Implementation.Dgemv(tA, m, n, alpha, a, lda, x, incX, beta, y, incY)
		return
	}
	if tA != blas.NoTrans {
		m, n = n, m
	}
	update(m, beta, y, incY, func(y []float64) { kernel.Gemv(alpha, operand(tA, m, n, a, lda), gather(n, x, incX), y) })
}

func (v vectorBLAS) Dsymv(half blas.Uplo, n int, alpha float64, a []float64, lda int, x []float64, incX int, beta float64, y []float64, incY int) {
	if half != blas.Lower || incX < 1 || incY < 1 {
		v.Implementation.Dsymv(half, n, alpha, a, lda, x, incX, beta, y, incY)
		return
	}
	x = gather(n, x, incX)
	update(n, beta, y, incY, func(y []float64) {
		for i := range n {
			row := a[i*lda:][:i+1]
			y[i] += alpha * kernel.Dot(row, x)
			kernel.Axpy(alpha*x[i], row[:i], y)
		}
	})
}

// update scales the n elements y[0], y[step], … by beta, and lets add add to them.
func update(n int, beta float64, y []float64, step int, add func(y []float64)) {
	sums := gather(n, y, step)
	if beta == 0 {
		clear(sums)
	} else if beta != 1 {
		kernel.Scale(beta, sums)
	}
	add(sums)
	if step != 1 {
		kernel.Copy(operand(blas.Trans, 1, n, y, step), kernel.View(1, n, sums))
	}
}

func (v vectorBLAS) Dger(m, n int, alpha float64, x []float64, incX int, y []float64, incY int, a []float64, lda int) {
	if incX < 1 || incY < 1 || m < 1 || n < 1 || lda < n {
		v.Implementation.Dger(m, n, alpha, x, incX, y, incY, a, lda)
		return
	}
	y = gather(n, y, incY)
	for i := range m {
		kernel.Axpy(alpha*x[i*incX], y, a[i*lda:])
	}
}

func (v vectorBLAS) Dsyr2(half blas.Uplo, n int, alpha float64, x []float64, incX int, y []float64, incY int, a []float64, lda int) {
	if half != blas.Lower || incX < 1 || incY < 1 {
		v.Implementation.Dsyr2(half, n, alpha, x, incX, y, incY, a, lda)
		return
	}
	x, y = gather(n, x, incX), gather(n, y, incY)
	for i := range n {
		kernel.Axpy(alpha*x[i], y[:i+1], a[i*lda:])
		kernel.Axpy(alpha*y[i], x[:i+1], a[i*lda:])
	}
}

func (v vectorBLAS) Ddot(n int, x []float64, incX int, y []float64, incY int) float64 {
	if incX != 1 || incY != 1 {
		return v.Implementation.Ddot(n, x, incX, y, incY)
	}
	return kernel.Dot(x[:n], y)
}

func (v vectorBLAS) Daxpy(n int, alpha float64, x []float64, incX int, y []float64, incY int) {
	if incX != 1 || incY != 1 {
		v.Implementation.Daxpy(n, alpha, x, incX, y, incY)
		return
	}
	kernel.Axpy(alpha, x[:n], y)
}

func (v vectorBLAS) Dscal(n int, alpha float64, x []float64, incX int) {
	if incX != 1 || alpha == 0 {
		v.Implementation.Dscal(n, alpha, x, incX)
		return
	}
	kernel.Scale(alpha, x[:n])
}

// Dnrm2 needs gonum's careful scaling only if the squares overflow or underflow.
func (v vectorBLAS) Dnrm2(n int, x []float64, incX int) float64 {
	if incX == 1 {
		if sum := kernel.Dot(x[:n], x); 1e-280 < sum && sum < 1e280 {
			return math.Sqrt(sum)
		}
	}
	return v.Implementation.Dnrm2(n, x, incX)
}
