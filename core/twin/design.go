package twin

import (
	"math"
	"math/rand/v2"
	"slices"

	"example.com/polylab/core/ortho"
	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/kernel"
)

const (
	// A fit takes leastPoints, or pointsPerTerm for each monomial if that is more.
	leastPoints   = 20_000
	pointsPerTerm = 12
	// mostNodes is the number of values that an input takes in a fit, unless a whole grid of fewer will do.
	mostNodes = 96
)

// The random streams. They have no seed, so a network has one twin.
const (
	designStream = iota
	probeStream
)

// design is the weighted points on which a twin is fitted. They stand for uniform samples without end.
//
// With few inputs they are a whole grid of Gauss's nodes. With more they are drawn from such a grid
// with the density Σ T_α²/|C|, and weighted by its inverse. That keeps ΞᵀΞ close to the identity with
// far fewer points than uniform draws need (Cohen and Migliorati, "Optimal weighted least-squares methods", 2017).
type design struct {
	basis
	points         int
	nodes, weights []float64
	// shares holds the running sums over the nodes of weight·T_n², for each n. It is nil for a whole grid.
	shares [][]float64
	rng    *rand.Rand
}

func newDesign(b basis) design {
	d := design{basis: b, points: max(leastPoints, pointsPerTerm*len(b.monomials)), rng: seeded.New(0, designStream)}
	inputs := float64(len(b.box))
	side := min(int(math.Pow(float64(d.points), 1/inputs)), mostNodes)
	if side >= max(2*b.degree+2, 20) {
		d.points = int(math.Round(math.Pow(float64(side), inputs)))
		d.nodes, d.weights = ortho.Quadrature(ortho.Uniform(), side)
		return d
	}
	d.nodes, d.weights = ortho.Quadrature(ortho.Uniform(), mostNodes)
	d.shares = make([][]float64, b.degree+1)
	values, sums := make([]float64, b.degree+1), make([]float64, b.degree+1)
	for j, node := range d.nodes {
		b.legendre.Values(node, values)
		for n, value := range values {
			sums[n] += d.weights[j] * value * value
			d.shares[n] = append(d.shares[n], sums[n])
		}
	}
	return d
}

// block returns some of the points, with their weights. Blocks are to be taken in order.
func (d design) block(from, to int) (x, weights []float64) {
	if d.shares == nil {
		return d.gridBlock(from, to)
	}
	for p := from; p < to; p++ {
		for i, n := range d.monomials[p%len(d.monomials)] {
			j, _ := slices.BinarySearch(d.shares[n][:len(d.nodes)-1], d.rng.Float64())
			x = append(x, d.box[i].At(d.nodes[j]))
		}
	}
	xi := d.tensorize(x)
	for p := range xi.Rows {
		weights = append(weights, 1/kernel.Dot(xi.Row(p), xi.Row(p)))
	}
	return x, weights
}

func (d design) gridBlock(from, to int) (x, weights []float64) {
	for p := from; p < to; p++ {
		weight, digits := 1.0, p
		for _, r := range d.box {
			j := digits % len(d.nodes)
			x, weight, digits = append(x, r.At(d.nodes[j])), weight*d.weights[j], digits/len(d.nodes)
		}
		weights = append(weights, weight)
	}
	return x, weights
}
