package ortho

import (
	"gonum.org/v1/gonum/floats"

	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/linalg"
)

// stieltjes returns T_0 … T_omega for the law that gives x[i] a probability
// proportional to root[i]², and the unit vectors along (root[i]·T_n(x[i])).
func stieltjes(x, root []float64, omega int) (Family, [][]float64) {
	a, b, q := linalg.Lanczos(func(v []float64) { floats.Mul(v, x) }, root,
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
	return linalg.LargestEigenvalue(start, apply, 1e-11)
}
