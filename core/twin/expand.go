package twin

import (
	"example.com/polylab/core/network"
	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/linalg"
)

// expand multiplies out a network whose activations are polynomials, and whose degree
// the terms reach. It returns a row of coefficients for each term, with a column for each output.
func expand(n *network.Dense[float64], t terms) linalg.Matrix {
	products, inputs := t.products(), n.Layers[0].In
	// Each row of h is one neuron, as the coefficients of the terms up to its degree.
	h, degree := linalg.New(inputs, inputs+1), 1
	for i := range inputs {
		h.Set(i, i+1, 1)
	}
	for _, layer := range n.Layers {
		z := linalg.New(layer.Out, h.Cols)
		kernel.Gemm(1, kernel.View(layer.Out, layer.In, layer.W), h, 0, z)
		beta := layer.Sigma.(network.Polynomial)
		h = linalg.New(layer.Out, t.count(degree*(len(beta)-1)))
		for j, bias := range layer.B {
			z.Row(j)[0] += bias
			sum := beta[len(beta)-1:]
			for power := 1; power < len(beta); power++ { // Horner's rule
				sum = multiply(sum, z.Row(j), products, t.count(degree*power))
				sum[0] += beta[len(beta)-1-power]
			}
			copy(h.Row(j), sum)
		}
		degree *= len(beta) - 1
	}
	return h.T()
}

// products holds the place of the product of terms a and b at [a][b], wherever that is one of the terms.
func (t terms) products() [][]int {
	table := make([][]int, len(t.monomials))
	for a, alpha := range t.monomials {
		table[a] = []int{a}
		for b, end := 1, t.count(t.degree-alpha.Degree()); b < end; b++ {
			input := t.last[b]
			table[a] = append(table[a], t.with(table[a][t.rest[b]], input, alpha[input]+t.monomials[b][input]))
		}
	}
	return table
}

func multiply(p, q []float64, products [][]int, size int) []float64 {
	product := make([]float64, size)
	for a, x := range p {
		for b, y := range q {
			product[products[a][b]] += x * y
		}
	}
	return product
}
