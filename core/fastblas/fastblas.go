// Package fastblas is a BLAS for gonum that runs on Polylab's vector kernels.
// Nothing in core installs it. A program that wants it says so at the start of main:
//
//	blas64.Use(fastblas.Implementation{})
//
// That speeds up least squares and eigenvalues in core, and gonum's mat package too.
package fastblas

import (
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"

	"example.com/polylab/internal/kernel"
)

// Implementation is gonum's BLAS, with faster forms of the routines in which
// factorizations spend their time. Its results differ from gonum's by rounding.
//
// A routine takes only the plain case for itself. Gonum gets all others, and so
// decides what they mean: empty or invalid arguments, negative increments, an
// α that is 0 or not finite, and products in which 0 could meet an infinity.
type Implementation struct{ gonum.Implementation }

// ordinary reports whether alpha is finite and not 0.
func ordinary[T kernel.Float](alpha T) bool {
	return alpha != 0 && math.Abs(float64(alpha)) <= math.MaxFloat64
}

// operand views BLAS arguments as a matrix that is rows×cols once t is applied.
// ok says that they are valid, and that the matrix is not empty.
func operand[T kernel.Float](t blas.Transpose, rows, cols int, data []T, stride int) (m kernel.Matrix[T], ok bool) {
	if t == blas.Trans || t == blas.ConjTrans {
		m, ok = operand(blas.NoTrans, cols, rows, data, stride)
		return m.T(), ok
	}
	m = kernel.Matrix[T]{Rows: rows, Cols: cols, Stride: stride, Data: data}
	return m, t == blas.NoTrans && holds(len(data), rows, cols, stride)
}

// holds reports whether so many elements hold a matrix that is not empty. It divides, since a product could overflow.
//
//go:noinline // a copy in every routine would add to the download
func holds(length, rows, cols, stride int) bool {
	return rows > 0 && cols > 0 && stride >= cols && length >= cols && (length-cols)/stride >= rows-1
}

// vector is the n elements data[0], data[step], …
type vector struct {
	n, step int
	data    []float64
}

// ok says that v is valid, is not empty, and runs forward.
func (v vector) ok() bool { return holds(len(v.data), v.n, 1, v.step) }

func (v vector) row() kernel.Matrix[float64] {
	return kernel.Matrix[float64]{Rows: v.n, Cols: 1, Stride: v.step, Data: v.data}.T()
}

// gather returns the elements side by side: in place if they already are.
func (v vector) gather() []float64 {
	if v.step == 1 {
		return v.data[:v.n]
	}
	return v.row().Clone().Data
}

// scaled is gather for an output, which it multiplies by beta. If beta is 0, the old elements are ignored.
func (v vector) scaled(beta float64) []float64 {
	sums := v.gather()
	if beta == 0 {
		clear(sums)
	} else if beta != 1 {
		kernel.Scale(beta, sums)
	}
	return sums
}

// scatter puts back what gather returned.
func (v vector) scatter(elements []float64) {
	if v.step != 1 {
		kernel.Copy(v.row(), kernel.View(1, v.n, elements))
	}
}
