// Package linalg solves least-squares, positive definite and symmetric
// eigenvalue problems in float64, with the vector kernels and gonum's LAPACK.
// Functions leave their arguments unchanged unless they say otherwise.
//
// Start with [LeastSquares], [NewCholesky] or [Eigen]. [SolveSemidefinite]
// takes a Gram matrix that may be singular.
package linalg

import (
	"gonum.org/v1/gonum/lapack/gonum"

	"example.com/polylab/internal/kernel"
)

// Matrix is a float64 matrix.
type Matrix = kernel.Matrix[float64]

// New returns a matrix of zeros.
func New(rows, cols int) Matrix { return kernel.New[float64](rows, cols) }

// Column views x as a matrix of one column.
func Column(x []float64) Matrix { return kernel.View(len(x), 1, x) }

// lapack is gonum's LAPACK, which runs on whichever BLAS the program has chosen.
var lapack gonum.Implementation

// withWork calls a LAPACK routine twice: to ask how much scratch space it
// wants, and then with that space.
func withWork(routine func(work []float64, size int)) {
	size := []float64{0}
	routine(size, -1)
	work := make([]float64, max(1, int(size[0])))
	routine(work, len(work))
}
