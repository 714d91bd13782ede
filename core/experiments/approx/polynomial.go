package approx

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"example.com/polylab/core/network"
	"example.com/polylab/core/poly"
)

// standIn is a polynomial that replaces an activation σ = kept + rest. It has
// the terms of kept as they are, and approximates the rest.
type standIn struct {
	poly.Approximation
	kept network.Polynomial
	rest network.Activation
}

// bestStandIn returns the minimax polynomial of σ. Of a polynomial it keeps the
// terms up to the degree: fitting those too would leave rounding error in the
// high powers, which a network blows up wherever its sums leave [−1, 1].
func bestStandIn(sigma network.Activation, degree int) standIn {
	s := standIn{rest: sigma}
	if beta, ok := sigma.(network.Polynomial); ok {
		s.kept = beta[:min(degree+1, len(beta))]
		rest := slices.Clone(beta)
		clear(rest[:len(s.kept)])
		s.rest = rest
	}
	s.Approximation = poly.Minimax(s.rest.At, degree)
	return s
}

// boundedStandIn returns a polynomial that stays within [0, 1], for an admissible σ.
func boundedStandIn(sigma network.Activation, degree int) standIn {
	if beta, ok := sigma.(network.Polynomial); ok && len(beta) <= degree+1 {
		return bestStandIn(sigma, degree)
	}
	return standIn{Approximation: poly.UnitRange(sigma.At, degree), rest: sigma}
}

// miss returns the polynomial less the activation at z.
func (s standIn) miss(z float64) float64 { return s.P.At(z) - s.rest.At(z) }

func (s standIn) activation() network.Polynomial {
	beta := s.P.Powers()
	floats.Add(beta[:len(s.kept)], s.kept)
	return beta
}

// admissible reports whether σ is 1-Lipschitz and maps [−1, 1] into [0, 1], as Theorem 6.6 asks.
func admissible(sigma network.Activation) bool {
	return poly.InUnitRange(sigma.At) && reach(sigma.Slope) <= 1
}

// hasRoom reports whether σ is 1-Lipschitz and its minimax polynomials of every degree
// map [−1, 1] into itself, as tanh's do. The proof of Theorem 6.6 needs no more than that.
func hasRoom(sigma network.Activation) bool {
	return reach(sigma.Slope) <= 1 && reach(sigma.At)+bestStandIn(sigma, 1).Error <= 1
}

// reach returns the most that |f| is at 2,001 evenly spaced points of [−1, 1].
func reach(f func(float64) float64) (most float64) {
	for _, z := range floats.Span(make([]float64, 2001), -1, 1) {
		most = max(most, math.Abs(f(z)))
	}
	return most
}
