package fastblas

import (
	"gonum.org/v1/gonum/blas"

	"example.com/polylab/internal/kernel"
)

// Sgemm is [Implementation.Dgemm] in float32.
func (impl Implementation) Sgemm(tA, tB blas.Transpose, m, n, k int, alpha float32, a []float32, lda int,
	b []float32, ldb int, beta float32, c []float32, ldc int) {
	if !gemm(tA, tB, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc) {
		impl.Implementation.Sgemm(tA, tB, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc)
	}
}

// Dgemm sets C = α·A·B + β·C, where A and B may be transposed.
func (impl Implementation) Dgemm(tA, tB blas.Transpose, m, n, k int, alpha float64, a []float64, lda int,
	b []float64, ldb int, beta float64, c []float64, ldc int) {
	if !gemm(tA, tB, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc) {
		impl.Implementation.Dgemm(tA, tB, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc)
	}
}

// gemm does a plain product, and declines any other. Gonum skips the zeros of A, which matters unless B is finite.
func gemm[T kernel.Float](tA, tB blas.Transpose, m, n, k int, alpha T, a []T, lda int,
	b []T, ldb int, beta T, c []T, ldc int) (done bool) {
	left, okA := operand(tA, m, k, a, lda)
	right, okB := operand(tB, k, n, b, ldb)
	out, okC := operand(blas.NoTrans, m, n, c, ldc)
	if !okA || !okB || !okC || !ordinary(alpha) || !kernel.Finite(right) {
		return false
	}
	kernel.Gemm(alpha, left, right, beta, out)
	return true
}

// Dtrmm sets B = α·A·B or B = α·B·A for a triangular A, which may be transposed.
func (impl Implementation) Dtrmm(side blas.Side, half blas.Uplo, tA blas.Transpose, diag blas.Diag, m, n int,
	alpha float64, a []float64, lda int, b []float64, ldb int) {
	order := m
	if side == blas.Right {
		order = n
	}
	t, okA := triangle(half, tA, diag, order, a, lda)
	out, okB := operand(blas.NoTrans, m, n, b, ldb)
	plain := okA && okB && ordinary(alpha) && kernel.Finite(t) && kernel.Finite(out)
	switch {
	case plain && side == blas.Right:
		kernel.Gemm(alpha, out.Clone(), t, 0, out)
	case plain && side == blas.Left:
		kernel.Gemm(alpha, t, out.Clone(), 0, out)
	default:
		impl.Implementation.Dtrmm(side, half, tA, diag, m, n, alpha, a, lda, b, ldb)
	}
}

// triangle is [operand] for a triangular matrix, which it copies with its zeros
// filled in. A product with that is twice the work, at ten times the rate.
func triangle(half blas.Uplo, tA blas.Transpose, diag blas.Diag, n int,
	a []float64, lda int) (t kernel.Matrix[float64], ok bool) {
	t, ok = operand(blas.NoTrans, n, n, a, lda)
	if !ok || half != blas.Upper && half != blas.Lower || diag != blas.Unit && diag != blas.NonUnit {
		return t, false
	}
	t = t.Clone()
	for i := range n {
		if half == blas.Upper {
			clear(t.Row(i)[:i])
		} else {
			clear(t.Row(i)[i+1:])
		}
		if diag == blas.Unit {
			t.Set(i, i, 1)
		}
	}
	return operand(tA, n, n, t.Data, n)
}

// Dsyr2k sets C = α·(A·Bᵀ + B·Aᵀ) + β·C for a symmetric C, where A and B may both be transposed.
// It halves C into two smaller triangles and the corner between them.
func (impl Implementation) Dsyr2k(half blas.Uplo, t blas.Transpose, n, k int, alpha float64, a []float64, lda int,
	b []float64, ldb int, beta float64, c []float64, ldc int) {
	x, okA := operand(t, n, k, a, lda)
	y, okB := operand(t, n, k, b, ldb)
	out, okC := operand(blas.NoTrans, n, n, c, ldc)
	plain := half == blas.Lower && n > 8 && okA && okB && okC && ordinary(alpha)
	if !plain || !kernel.Finite(x) || !kernel.Finite(y) {
		impl.Implementation.Dsyr2k(half, t, n, k, alpha, a, lda, b, ldb, beta, c, ldc)
		return
	}
	h := n / 2
	lowX, lowY, corner := x.Slice(h, n, 0, k), y.Slice(h, n, 0, k), out.Slice(h, n, 0, h)
	impl.Dsyr2k(half, t, h, k, alpha, a, lda, b, ldb, beta, c, ldc)
	kernel.Gemm(alpha, lowX, y.Slice(0, h, 0, k).T(), beta, corner)
	kernel.Gemm(alpha, lowY, x.Slice(0, h, 0, k).T(), 1, corner)
	impl.Dsyr2k(half, t, n-h, k, alpha, lowX.Data, lda, lowY.Data, ldb, beta, c[h*ldc+h:], ldc)
}
