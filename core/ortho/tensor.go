package ortho

import (
	"slices"

	"example.com/polylab/core/poly"
)

// A lower triangular table t, such as the coefficients of T_0 … T_ω, extends
// to the matrix M[α][β] = Π_i t[α_i][β_i] over a multiplicity set. M acts on
// one coordinate at a time, so a product with it takes about |C|·k steps, not
// |C|², and M is never stored.

// fibers lists, coordinate after coordinate, the positions of each chain
// x^α, x^α·x_i, x^α·x_i², … of two or more monomials in a multiplicity set.
type fibers [][]int

func newFibers(monomials []poly.Monomial) (chains fibers) {
	d := len(monomials[0])
	foot := make(poly.Monomial, d)
	for i := range d {
		from := make([][]int, len(monomials)) // the chain that starts at each position
		for position, alpha := range monomials {
			if alpha[i] > 0 {
				copy(foot, alpha)
				foot[i] = 0
				start, _ := slices.BinarySearchFunc(monomials, foot, poly.Monomial.Compare)
				from[start] = append(from[start], position)
			}
		}
		for start, rest := range from {
			if rest != nil {
				chains = append(chains, append([]int{start}, rest...))
			}
		}
	}
	return chains
}

// multiply replaces v by M·v. t[0][0] must be 1.
func (chains fibers) multiply(t [][]float64, v []float64) {
	for _, chain := range chains {
		for n, position := range slices.Backward(chain) {
			sum := 0.0
			for j, c := range t[n] {
				sum += c * v[chain[j]]
			}
			v[position] = sum
		}
	}
}

// multiplyTransposed replaces v by Mᵀ·v.
func (chains fibers) multiplyTransposed(t [][]float64, v []float64) {
	for _, chain := range chains {
		for n, position := range chain {
			x := v[position]
			v[position] = 0
			for j, c := range t[n] {
				v[chain[j]] += c * x
			}
		}
	}
}
