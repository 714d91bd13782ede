// Package dense converts between gonum's matrices, which core takes and
// returns, and those of the kernels. It is apart from linalg so that a program
// that only classifies does not link package mat.
package dense

import (
	"gonum.org/v1/gonum/mat"

	"example.com/polylab/internal/linalg"
)

// Of returns m itself if it is dense, and otherwise a copy that is.
func Of(m mat.Matrix) *mat.Dense {
	if d, ok := m.(*mat.Dense); ok {
		return d
	}
	return mat.DenseCopyOf(m)
}

// View shows m to the kernels, with its rows contiguous. It shares the elements of a dense m.
func View(m mat.Matrix) linalg.Matrix {
	raw := Of(m).RawMatrix()
	return linalg.Matrix{Rows: raw.Rows, Cols: raw.Cols, Stride: raw.Stride, Data: raw.Data}
}

// From shares the elements of m, which is not empty and is no slice or transpose of another matrix.
func From(m linalg.Matrix) *mat.Dense { return mat.NewDense(m.Rows, m.Cols, m.Data) }
