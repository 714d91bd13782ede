package network

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/linalg"
)

// view shows a dense matrix, or the transpose of one, to the kernels.
func view(m mat.Matrix) linalg.Matrix {
	if t, ok := m.(mat.Transpose); ok {
		return view(t.Matrix).T()
	}
	raw := m.(*mat.Dense).RawMatrix()
	return linalg.Matrix{Rows: raw.Rows, Cols: raw.Cols, Stride: raw.Stride, Data: raw.Data}
}

// product returns a·b.
func product(a, b mat.Matrix) *mat.Dense {
	left, right := view(a), view(b)
	c := mat.NewDense(left.Rows, right.Cols, nil)
	kernel.Gemm(1, left, right, 0, view(c))
	return c
}

func column(v []float64) *mat.Dense { return mat.NewDense(len(v), 1, v) }

// entries lists the entries of a matrix that is no slice of another, without copying them.
func entries(m *mat.Dense) []float64 { return m.RawMatrix().Data }

func meanSquare(v []float64) float64 { return floats.Dot(v, v) / float64(len(v)) }
