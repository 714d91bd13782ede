package fastblas

import (
	"math"

	"gonum.org/v1/gonum/blas"

	"example.com/polylab/internal/kernel"
)

// contiguous reports whether x holds n > 0 elements side by side.
func contiguous(n int, x []float64, step int) bool { return step == 1 && 0 < n && n <= len(x) }

// Ddot returns xᵀy.
func (impl Implementation) Ddot(n int, x []float64, incX int, y []float64, incY int) float64 {
	if !contiguous(n, x, incX) || !contiguous(n, y, incY) {
		return impl.Implementation.Ddot(n, x, incX, y, incY)
	}
	return kernel.Dot(x[:n], y)
}

// Daxpy adds α·x to y.
func (impl Implementation) Daxpy(n int, alpha float64, x []float64, incX int, y []float64, incY int) {
	if alpha == 0 || !contiguous(n, x, incX) || !contiguous(n, y, incY) {
		impl.Implementation.Daxpy(n, alpha, x, incX, y, incY)
		return
	}
	kernel.Axpy(alpha, x[:n], y)
}

// Dscal multiplies x by α.
func (impl Implementation) Dscal(n int, alpha float64, x []float64, incX int) {
	if alpha == 0 || !contiguous(n, x, incX) {
		impl.Implementation.Dscal(n, alpha, x, incX)
		return
	}
	kernel.Scale(alpha, x[:n])
}

// Dnrm2 returns ‖x‖₂. It needs gonum's careful scaling only if the squares overflow or underflow.
func (impl Implementation) Dnrm2(n int, x []float64, incX int) float64 {
	if contiguous(n, x, incX) {
		sum := kernel.Dot(x[:n], x)
		if 1e-280 < sum && sum < 1e280 {
			return math.Sqrt(sum)
		}
	}
	return impl.Implementation.Dnrm2(n, x, incX)
}

// Dgemv sets y = α·A·x + β·y, where A may be transposed.
func (impl Implementation) Dgemv(tA blas.Transpose, m, n int, alpha float64, a []float64, lda int,
	x []float64, incX int, beta float64, y []float64, incY int) {
	in, out := vector{n, incX, x}, vector{m, incY, y}
	if tA != blas.NoTrans {
		in.n, out.n = m, n
	}
	matrix, ok := operand(tA, out.n, in.n, a, lda)
	if !ok || !in.ok() || !out.ok() || !ordinary(alpha) || math.IsNaN(beta) {
		impl.Implementation.Dgemv(tA, m, n, alpha, a, lda, x, incX, beta, y, incY)
		return
	}
	sums := out.scaled(beta)
	kernel.Gemv(alpha, matrix, in.gather(), sums)
	out.scatter(sums)
}

// Dsymv sets y = α·A·x + β·y for a symmetric A.
func (impl Implementation) Dsymv(half blas.Uplo, n int, alpha float64, a []float64, lda int,
	x []float64, incX int, beta float64, y []float64, incY int) {
	in, out := vector{n, incX, x}, vector{n, incY, y}
	if half != blas.Lower || !holds(len(a), n, n, lda) || !in.ok() || !out.ok() || !ordinary(alpha) {
		impl.Implementation.Dsymv(half, n, alpha, a, lda, x, incX, beta, y, incY)
		return
	}
	x, sums := in.gather(), out.scaled(beta)
	for i := range n {
		row := a[i*lda:][:i+1]
		sums[i] += alpha * kernel.Dot(row, x)
		kernel.Axpy(alpha*x[i], row[:i], sums)
	}
	out.scatter(sums)
}

// Dger adds α·x·yᵀ to A.
func (impl Implementation) Dger(m, n int, alpha float64, x []float64, incX int, y []float64, incY int,
	a []float64, lda int) {
	left, right := vector{m, incX, x}, vector{n, incY, y}
	if !holds(len(a), m, n, lda) || !left.ok() || !right.ok() || !ordinary(alpha) {
		impl.Implementation.Dger(m, n, alpha, x, incX, y, incY, a, lda)
		return
	}
	y = right.gather()
	for i := range m {
		kernel.Axpy(alpha*x[i*incX], y, a[i*lda:])
	}
}

// Dsyr2 adds α·(x·yᵀ + y·xᵀ) to a symmetric A.
func (impl Implementation) Dsyr2(half blas.Uplo, n int, alpha float64, x []float64, incX int, y []float64, incY int,
	a []float64, lda int) {
	left, right := vector{n, incX, x}, vector{n, incY, y}
	if half != blas.Lower || !holds(len(a), n, n, lda) || !left.ok() || !right.ok() || !ordinary(alpha) {
		impl.Implementation.Dsyr2(half, n, alpha, x, incX, y, incY, a, lda)
		return
	}
	x, y = left.gather(), right.gather()
	for i := range n {
		kernel.Axpy(alpha*x[i], y[:i+1], a[i*lda:])
		kernel.Axpy(alpha*y[i], x[:i+1], a[i*lda:])
	}
}
