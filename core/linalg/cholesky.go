package linalg

import "gonum.org/v1/gonum/blas"

// Cholesky is the factorization A = L·Lᵀ of a positive definite matrix.
type Cholesky struct{ l Matrix }

// NewCholesky factors the symmetric A, of which it reads the lower triangle.
// ok is false if A is not positive definite.
func NewCholesky(a Matrix) (c *Cholesky, ok bool) {
	l := a.Clone()
	if !lapack().Dpotrf(blas.Lower, l.Rows, l.Data, l.Stride) {
		return nil, false
	}
	return &Cholesky{l}, true
}

// Solve overwrites B with A⁻¹·B.
func (c *Cholesky) Solve(b Matrix) {
	lapack().Dpotrs(blas.Lower, c.l.Rows, b.Cols, c.l.Data, c.l.Stride, b.Data, b.Stride)
}

// SolveSemidefinite returns the X of least norm that minimizes ‖G·X − B‖, and
// the rank of G, which is a Gram matrix and may be singular. Directions of G
// below 1e-12 of the largest count as zero, so G must be accurate to float64.
// It reads G's lower triangle and may overwrite all of G.
func SolveSemidefinite(g, b Matrix) (x Matrix, rank int) {
	for i := range g.Rows {
		for j := range i {
			g.Set(j, i, g.At(i, j))
		}
	}
	return LeastSquares(g, b, 0)
}
