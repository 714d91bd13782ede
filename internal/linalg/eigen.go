package linalg

import (
	"gonum.org/v1/gonum/blas"
	job "gonum.org/v1/gonum/lapack"
)

// Eigenvalues returns the eigenvalues of the symmetric A, in ascending order.
// It reads the lower triangle, which must be finite.
func Eigenvalues(a Matrix) []float64 { return diagonalize(job.EVNone, a.Clone()) }

// Eigen is [Eigenvalues] with the eigenvectors: row i of vectors has length 1
// and belongs to values[i], so A = vectorsᵀ·diag(values)·vectors.
func Eigen(a Matrix) (values []float64, vectors Matrix) {
	a = a.Clone()
	values = diagonalize(job.EVCompute, a)
	return values, a.T().Clone()
}

func diagonalize(want job.EVJob, a Matrix) []float64 {
	values := make([]float64, a.Rows)
	withWork(func(work []float64, size int) {
		lapack.Dsyev(want, blas.Lower, a.Rows, a.Data, max(1, a.Stride), values, work, size)
	})
	return values
}
