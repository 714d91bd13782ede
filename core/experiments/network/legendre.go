package network

import (
	"sync"

	"example.com/polylab/core/experiments/network/sandbox"
	"example.com/polylab/core/ortho"
	"example.com/polylab/core/poly"
	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/linalg"
)

const orders = sandbox.MostDegree + 1

// legendre is T₀ … T₃₀, which are orthonormal for a uniform x in [−1, 1].
var legendre = sync.OnceValue(func() ortho.Family { return ortho.Orthonormal(ortho.Uniform(), sandbox.MostDegree) })

// series is the polynomial Σ q[j][i]·Tᵢ(x₁)·Tⱼ(x₂), over i + j up to its degree. The other q are 0.
type series struct{ q linalg.Matrix }

func (s series) degree() int { return s.q.Rows - 1 }

// grid is the points of the square whose coordinates are the n nodes of Gauss's
// rule. A weighted sum over it is the mean over the square of any polynomial of degree under 2n in each.
type grid struct {
	nodes []float64
	// basis holds Tₖ at each node in its rows, and weighted the same times the node's weight.
	basis, weighted linalg.Matrix
}

func newGrid(n int) grid {
	nodes, weights := ortho.Quadrature(ortho.Uniform(), n)
	g := grid{nodes, linalg.New(n, orders), linalg.New(n, orders)}
	for i, x := range nodes {
		legendre().Values(x, g.basis.Row(i))
		kernel.Axpy(weights[i], g.basis.Row(i), g.weighted.Row(i))
	}
	return g
}

// points lists the grid row by row, from the bottom left.
func (g grid) points() []sandbox.Point {
	points := make([]sandbox.Point, 0, len(g.nodes)*len(g.nodes))
	for _, x2 := range g.nodes {
		for _, x1 := range g.nodes {
			points = append(points, sandbox.Point{X1: x1, X2: x2})
		}
	}
	return points
}

// fit is T-OLS on a function's values at the points, with their weights, which stands for
// uniform samples without end. There the basis is orthonormal, so each coefficient is a mean: q = BᵀFB.
func (g grid) fit(values []float64, degree int) series {
	n := len(g.nodes)
	s := series{sandwich(g.weighted.Slice(0, n, 0, degree+1).T(), kernel.View(n, n, values))}
	for j := range degree + 1 {
		clear(s.q.Row(j)[degree+1-j:])
	}
	return s
}

// values returns a series at the grid's points.
func (g grid) values(s series) []float64 {
	return sandwich(g.basis.Slice(0, len(g.nodes), 0, s.degree()+1), s.q).Data
}

// sandwich returns A·M·Aᵀ.
func sandwich(a, m linalg.Matrix) linalg.Matrix {
	half, whole := linalg.New(a.Rows, m.Cols), linalg.New(a.Rows, a.Rows)
	kernel.Gemm(1, a, m, 0, half)
	kernel.Gemm(1, half, a.T(), 0, whole)
	return whole
}

// monomials multiplies a series out: the coefficient of x₁ⁱx₂ʲ is at (j, i).
func (s series) monomials() linalg.Matrix {
	powers := linalg.New(s.degree()+1, s.degree()+1)
	for k, row := range legendre().Coefficients()[:s.degree()+1] {
		copy(powers.Row(k), row)
	}
	return sandwich(powers.T(), s.q)
}

// seriesOf returns a fit that was made in the basis of the Tₖ.
func seriesOf(h poly.Fit, degree int) series {
	s := series{linalg.New(degree+1, degree+1)}
	for k, alpha := range h.Monomials {
		s.q.Set(alpha[1], alpha[0], h.Coefficients[k])
	}
	return s
}

// probes is some points, as the values of the Tₖ at each coordinate.
type probes struct{ first, second linalg.Matrix }

func newProbes(points []sandbox.Point) probes {
	p := probes{linalg.New(len(points), orders), linalg.New(len(points), orders)}
	for i, point := range points {
		legendre().Values(point.X1, p.first.Row(i))
		legendre().Values(point.X2, p.second.Row(i))
	}
	return p
}

// addDegree adds, to a row of sums for each point, the terms of one degree of a series for each output.
func (p probes) addDegree(sums []float64, outputs []series, degree int) {
	diagonal := make([]float64, degree+1)
	for k, s := range outputs {
		for j := 0; j <= degree && degree <= s.degree(); j++ {
			diagonal[j] = s.q.At(j, degree-j)
		}
		for i := range p.first.Rows {
			first, second, sum := p.first.Data[i*orders:], p.second.Data[i*orders:], 0.0
			for j, q := range diagonal {
				sum += q * first[degree-j] * second[j]
			}
			sums[i*len(outputs)+k] += sum
		}
	}
}
