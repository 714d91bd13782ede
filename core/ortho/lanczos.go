package ortho

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/linalg"
)

// lanczos runs Gram–Schmidt on v, Av, A²v, … for a symmetric A, which apply
// multiplies into its argument. The orthonormal vectors that result obey
//
//	A·q[n] = b[n+1]·q[n+1] + a[n]·q[n] + b[n]·q[n−1].
//
// It stops when enough says so; b then has one more entry than a and q.
func lanczos(apply func([]float64), v []float64, enough func(a, b []float64) bool) (a, b []float64, q [][]float64) {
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

// stieltjes returns T_0 … T_omega for the law that gives x[i] a probability
// proportional to root[i]², and the unit vectors along (root[i]·T_n(x[i])).
func stieltjes(x, root []float64, omega int) (Family, [][]float64) {
	a, b, q := lanczos(func(v []float64) { floats.Mul(v, x) }, root,
		func(a, _ []float64) bool { return len(a) > omega })
	return Family{a: a, b: b[:omega+1]}, q
}

// largestEigenvalue returns λ_max of a positive definite n×n matrix that is
// known by its products alone.
func largestEigenvalue(n int, apply func([]float64)) float64 {
	rng := seeded.New(1)
	start := make([]float64, n)
	for i := range start {
		start[i] = rng.NormFloat64()
	}
	var largest float64
	lanczos(apply, start, func(a, b []float64) bool {
		m := len(a)
		values, vectors := linalg.Eigen(tridiagonal(a, b))
		largest = values[m-1]
		// Some eigenvalue lies within this residual of the estimate.
		residual := b[m] * math.Abs(vectors.At(m-1, m-1))
		return m == n || residual <= 1e-11*largest
	})
	return largest
}

// tridiagonal returns the lower triangle of the matrix of a recurrence.
func tridiagonal(a, b []float64) linalg.Matrix {
	m := linalg.New(len(a), len(a))
	for i := range a {
		m.Set(i, i, a[i])
		if i > 0 {
			m.Set(i, i-1, b[i])
		}
	}
	return m
}
