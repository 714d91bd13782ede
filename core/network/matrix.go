package network

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"example.com/polylab/internal/dense"
	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/linalg"
)

// view shows a matrix to the kernels, without copying a dense one or its transpose.
func view(m mat.Matrix) linalg.Matrix {
	if t, ok := m.(mat.Transpose); ok {
		return view(t.Matrix).T()
	}
	return dense.View(m)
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

// compact returns m, or a copy of it if there are gaps between its rows.
func compact(m *mat.Dense) *mat.Dense {
	if raw := m.RawMatrix(); raw.Stride != raw.Cols {
		return mat.DenseCopyOf(m)
	}
	return m
}

func meanSquare(v []float64) float64 { return floats.Dot(v, v) / float64(len(v)) }
