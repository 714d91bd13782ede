package ortho

import (
	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/linalg"
)

// Quadrature returns Gauss's rule for a law that has over n points in its support: n ascending
// nodes, and weights with which a sum over them is the mean of any polynomial of degree under 2n.
// The nodes are the eigenvalues of the recurrence, and each weight is 1/Σ T_k(node)².
func Quadrature(law Law, n int) (nodes, weights []float64) {
	f, recurrence := Orthonormal(law, n), linalg.New(n, n)
	for k := range n {
		recurrence.Set(k, k, f.a[k])
		if k > 0 {
			recurrence.Set(k, k-1, f.b[k])
		}
	}
	nodes = linalg.Eigenvalues(recurrence)
	values := make([]float64, n)
	for _, x := range nodes {
		f.Values(x, values)
		weights = append(weights, 1/kernel.Dot(values, values))
	}
	return nodes, weights
}
