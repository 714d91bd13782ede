package network

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"example.com/polylab/internal/kernel"
)

// Norms says how training may move the weights.
type Norms int

const (
	// Free puts no limit on the weights.
	Free Norms = iota
	// Unit keeps the ℓ1 norm of a, and of each row of each W, at 1, the limit
	// of Theorem 3.4. A step moves a row w only at right angles to sign(w),
	// which keeps its norm unless an entry changes sign, and then rescales it.
	Unit
)

// Norm returns the largest ℓ1 norm among a and the rows of each W. Theorems
// 3.2, 3.4 and 6.6 want it to be at most 1.
func (n Network) Norm() float64 {
	largest := 0.0
	for _, w := range n.rows() {
		largest = max(largest, floats.Norm(w, 1))
	}
	return largest
}

// check panics unless training can start from n.
func (norms Norms) check(n Network) {
	off := func(w []float64) bool { return math.Abs(floats.Norm(w, 1)-1) > 1e-9 }
	switch {
	case norms != Free && norms != Unit:
		panic("network: the norms must be Free or Unit")
	case norms == Unit && slices.ContainsFunc(n.rows(), off):
		panic("network: the student does not start at unit norms")
	}
}

// normalize scales a, and each row of each W, to ℓ1 norm 1.
func (n Network) normalize() {
	for _, w := range n.rows() {
		floats.Scale(1/floats.Norm(w, 1), w)
	}
}

// metric is the weight that a step gives to a matrix with so many columns. The
// entries of a unit row are near 1/columns, and should move in proportion.
func (norms Norms) metric(columns int) float64 {
	if norms == Free {
		return 1
	}
	return 1 / float64(columns*columns)
}

// gram returns JMJᵀ, where M maps a gradient to the step that is allowed. For
// free weights M is the identity.
func (norms Norms) gram(n Network, j *jacobian) *mat.Dense {
	samples, _ := j.blocks[0].input.Dims()
	sum := mat.NewDense(samples, samples, nil)
	for p, w := range n.weights() {
		_, columns := w.Dims()
		g := j.blocks[p].gram()
		if norms == Unit {
			// Take away the part of each row's gradient that lies along sign(w).
			along := product(j.blocks[p].input, signs(w).T())
			kernel.Multiply(entries(along), entries(along), entries(j.blocks[p].delta))
			floats.AddScaled(entries(g), -1/float64(columns), entries(product(along, along.T())))
		}
		floats.AddScaled(entries(sum), norms.metric(columns), entries(g))
	}
	return sum
}

// step returns n moved by −MJᵀv.
func (norms Norms) step(n Network, j *jacobian, v []float64) Network {
	moved := j.transposeTimes(v)
	for p, w := range n.weights() {
		rows, columns := w.Dims()
		if norms == Unit {
			s := signs(w)
			for r := range rows {
				g, sign := moved[p].RawRowView(r), s.RawRowView(r)
				floats.AddScaled(g, -floats.Dot(g, sign)/float64(columns), sign)
			}
		}
		kernel.Scale(-norms.metric(columns), entries(moved[p]))
		kernel.Axpy(1, entries(compact(w)), entries(moved[p]))
	}
	next := n.withWeights(moved)
	if norms == Unit {
		next.normalize()
	}
	return next
}

func signs(w *mat.Dense) *mat.Dense {
	s := mat.DenseCopyOf(w)
	for i, x := range entries(s) {
		entries(s)[i] = math.Copysign(1, x)
	}
	return s
}
