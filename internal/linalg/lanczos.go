package linalg

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Lanczos runs Gram–Schmidt on v, Av, A²v, … for a symmetric A, which apply
// multiplies into its argument. The orthonormal vectors that result obey
//
//	A·q[n] = b[n+1]·q[n+1] + a[n]·q[n] + b[n]·q[n−1].
//
// It stops when enough says so; b then has one more entry than a and q.
func Lanczos(apply func([]float64), v []float64, enough func(a, b []float64) bool) (a, b []float64, q [][]float64) {
	b = []float64{0}
	v = slices.Clone(v)
	for length := floats.Norm(v, 2); ; {
		floats.Scale(1/length, v)
		q = append(q, slices.Clone(v))
		apply(v)
		a = append(a, floats.Dot(v, q[len(q)-1]))
		for range 2 { // the second pass removes what rounding left in the first
			for _, earlier := range q {
				floats.AddScaled(v, -floats.Dot(v, earlier), earlier)
			}
		}
		length = floats.Norm(v, 2)
		if b = append(b, length); enough(a, b) {
			return a, b, q
		}
	}
}

// LargestEigenvalue returns λ_max, to within a share of itself, of a positive definite
// matrix that is known by its products alone. The start should be a random vector.
func LargestEigenvalue(start []float64, apply func([]float64), share float64) float64 {
	var largest float64
	Lanczos(apply, start, func(a, b []float64) bool {
		m := len(a)
		values, vectors := Eigen(Tridiagonal(a, b))
		largest = values[m-1]
		// Some eigenvalue lies within this residual of the estimate.
		residual := b[m] * math.Abs(vectors.At(m-1, m-1))
		return m == len(start) || residual <= share*largest
	})
	return largest
}

// Tridiagonal returns the lower triangle of the matrix of a recurrence.
func Tridiagonal(a, b []float64) Matrix {
	m := New(len(a), len(a))
	for i := range a {
		m.Set(i, i, a[i])
		if i > 0 {
			m.Set(i, i-1, b[i])
		}
	}
	return m
}
