package network

import (
	"maps"
	"slices"

	"example.com/polylab/core/poly"
)

// Expand multiplies a network out into the polynomial of equation (10), whose
// number of terms does not depend on the widths. Every activation must be a
// [Polynomial]. Ask [Shape.Monomials] first if the shape comes from a user.
func (n Network) Expand() poly.Polynomial {
	n.check()
	var neurons []poly.Polynomial
	for p, layer := range n.Layers {
		beta, ok := layer.Sigma.(Polynomial)
		if !ok {
			panic("network: only polynomial activations can be multiplied out")
		}
		outputs := make([]poly.Polynomial, layer.W.RawMatrix().Rows)
		for j := range outputs {
			z := poly.Linear(layer.W.RawRowView(j))
			if p > 0 {
				z = combine(layer.W.RawRowView(j), neurons)
			}
			outputs[j] = z.Into(beta)
		}
		neurons = outputs
	}
	return combine(n.A, neurons)
}

// combine returns Σ weights[j]·terms[j].
func combine(weights []float64, terms []poly.Polynomial) poly.Polynomial {
	var sum poly.Polynomial
	for j, term := range terms {
		sum = sum.Plus(weights[j], term)
	}
	return sum
}

// Monomials counts the monomials that networks of this shape can produce, and
// so the samples that pin one down. It is the count of equation (12) less the
// degrees that never arise: for d = 4 and one layer it is 15 with 1 + z + z²,
// 14 with z + z² and 10 with z². ok is false unless every activation is a
// [Polynomial].
func (s Shape) Monomials() (count float64, ok bool) {
	s.check()
	degrees := []int{1}
	for _, sigma := range s.Activations {
		beta, ok := sigma.(Polynomial)
		if !ok {
			return 0, false
		}
		degrees = beta.degreesFrom(degrees)
	}
	for _, t := range degrees {
		count += poly.Count(s.Dim-1, t, t) // as many as have degree t in Dim variables
	}
	return count, true
}

// degreesFrom lists the degrees of the terms of p(z), given those of z.
func (p Polynomial) degreesFrom(inner []int) []int {
	all, power := map[int]bool{}, map[int]bool{0: true} // the degrees in p(z) and in z^t
	for t, beta := range p {
		if t > 0 {
			next := map[int]bool{}
			for a := range power {
				for _, b := range inner {
					next[a+b] = true
				}
			}
			power = next
		}
		if beta != 0 {
			maps.Copy(all, power)
		}
	}
	return slices.Sorted(maps.Keys(all))
}
