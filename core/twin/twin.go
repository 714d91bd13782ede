// Package twin finds the polynomial that is nearest to a network, in the mean square over a box of inputs.
//
// It is T-OLS with the network as its teacher. The fit is made in Legendre's polynomials,
// which are orthonormal on the box, and only then multiplied out in the inputs' own units.
package twin

import (
	"math"
	"slices"

	"example.com/polylab/core/network"
	"example.com/polylab/core/poly"
	"example.com/polylab/core/progress"
	"example.com/polylab/internal/fault"
	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/linalg"
)

// Limits on a twin.
const (
	MaxDegree    = 30
	MaxMonomials = 2000
)

// Range is the values that an input takes. If it has only one, a fitted twin does not depend on it.
type Range struct{ Low, High float64 }

// At returns the value that is to the range as u is to [−1, 1].
func (r Range) At(u float64) float64 { return (r.Low+r.High)/2 + u*(r.High-r.Low)/2 }

// unit undoes At.
func (r Range) unit(x float64) float64 { return (2*x - r.Low - r.High) / (r.High - r.Low) }

// Twin is a network's polynomial, with those of each lower degree.
type Twin struct {
	// Degree is the one that was asked for, or the network's own if that is lower.
	Degree int
	// Exact says that the network is itself a polynomial of that degree, so that the twin is its expansion.
	Exact bool
	// Outputs has the polynomial of each output, in the inputs' own units.
	Outputs []poly.Polynomial
	// Fragile says that their terms cancel by so much that rounding their coefficients spoils their values.
	// [Twin.Predict] does not use them.
	Fragile bool

	net   *network.Dense[float64]
	basis basis
	// fits holds the coefficients in the basis for each degree from 1, with a column for each output.
	fits []linalg.Matrix
}

// HighestDegree returns the highest within the limits for some number of inputs, which may be 0.
func HighestDegree(inputs int) (degree int) {
	for degree < MaxDegree && poly.Count(inputs, degree+1, degree+1) <= MaxMonomials {
		degree++
	}
	return degree
}

// Fit finds the twin of a network whose inputs lie in a box, which has a range for each.
func Fit(n *network.Dense[float64], box []Range, degree int, report progress.Func) (*Twin, error) {
	if degree < 1 {
		return nil, fault.Errorf("the degree must be at least 1, not %d", degree)
	}
	t := &Twin{Degree: degree, net: n}
	if own, polynomial := n.Degree(); polynomial && own <= float64(degree) {
		t.Degree, t.Exact = int(own), true
	}
	if err := checkSize(len(box), t.Degree); err != nil {
		return nil, err
	}
	t.basis = newBasis(box, t.Degree)
	if err := t.solve(report); err != nil {
		return nil, err
	}
	terms := t.basis.multiplyOut(t.fits[t.Degree-1])
	if t.Exact {
		terms = expand(n, t.basis.terms)
	}
	if !finite(terms.Data) {
		return nil, fault.Errorf("the coefficients overflow in these units; lower the degree")
	}
	for k := range terms.Cols {
		p := poly.Polynomial{Monomials: t.basis.monomials}
		for i := range terms.Rows {
			p.Coefficients = append(p.Coefficients, terms.At(i, k))
		}
		t.Outputs, t.Fragile = append(t.Outputs, p), t.Fragile || t.cancels(p, k)
	}
	return t, nil
}

func checkSize(inputs, degree int) error {
	highest := HighestDegree(inputs)
	switch {
	case degree <= highest:
		return nil
	case highest == 0:
		return fault.Errorf("the network has %d inputs, and a twin takes at most %d", inputs, MaxMonomials-1)
	case degree > MaxDegree:
		return fault.Errorf("degree %d is too high; the highest that fits is %d", degree, highest)
	}
	return fault.Errorf("degree %d in %d inputs has %s monomials, and the limit is %d; the highest degree that fits is %d",
		degree, inputs, fault.Count(poly.Count(inputs, degree, degree)), MaxMonomials, highest)
}

// solve is weighted least squares for every degree. In this basis and on these points ΞᵀΞ
// is close to the identity, so nothing is lost by forming it. Lower degrees take its leading blocks.
func (t *Twin) solve(report progress.Func) error {
	size, outputs := len(t.basis.monomials), t.net.Outputs()
	gram, moments := linalg.New(size, size), linalg.New(size, outputs)
	d, pass := newDesign(t.basis), t.net.NewPass()
	for from := 0; from < d.points; from += blockRows {
		if err := report.Tell(0.9 * float64(from) / float64(d.points)); err != nil {
			return err
		}
		x, weights := d.block(from, min(from+blockRows, d.points))
		xi, y := t.basis.tensorize(x), kernel.View(len(weights), outputs, pass.Predict(nil, x))
		for i, weight := range weights {
			kernel.Scale(math.Sqrt(weight), xi.Row(i))
			kernel.Scale(math.Sqrt(weight), y.Row(i))
		}
		kernel.GemmLower(1, xi.T(), xi, 1, gram)
		kernel.Gemm(1, xi.T(), y, 1, moments)
	}
	if !finite([]float64{kernel.Dot(moments.Data, moments.Data)}) {
		return fault.Errorf("the network's outputs overflow on these inputs")
	}
	for k := range size {
		if t.basis.idle(k) {
			gram.Set(k, k, 1) // its column is 0, and so will its coefficient be
		}
	}
	for degree := 1; degree <= t.Degree; degree++ {
		count := t.basis.count(degree)
		if err := report.Tell(0.9 + 0.1*float64(count)/float64(size)); err != nil {
			return err
		}
		factor, ok := linalg.NewCholesky(gram.Slice(0, count, 0, count))
		if !ok {
			return fault.Errorf("the range of an input is too narrow for its size; measure it from its middle")
		}
		q := moments.Slice(0, count, 0, outputs).Clone()
		factor.Solve(q)
		t.fits = append(t.fits, q)
	}
	return nil
}

// cancels reports whether rounding an output's coefficients can move it by a millionth of its size.
func (t *Twin) cancels(p poly.Polynomial, output int) bool {
	var corner []float64
	for _, r := range t.basis.box {
		corner = append(corner, max(-r.Low, r.High))
	}
	sizes, q, square := poly.Polynomial{Monomials: p.Monomials}, t.fits[t.Degree-1], 0.0
	for i, c := range p.Coefficients {
		sizes.Coefficients = append(sizes.Coefficients, math.Abs(c))
		square += q.At(i, output) * q.At(i, output)
	}
	return 0x1p-53*sizes.At(corner) > 1e-6*math.Sqrt(square)
}

// Predict returns the twin's outputs at some points of the box. Both are rows that lie one after another.
func (t *Twin) Predict(x []float64) (y []float64) {
	for block := range slices.Chunk(x, blockRows*len(t.basis.box)) {
		y = append(y, evaluate(t.basis.tensorize(block), t.fits[t.Degree-1])...)
	}
	return y
}

// evaluate returns Ξ·q, for as many columns of Ξ as q has rows.
func evaluate(xi, q linalg.Matrix) []float64 {
	y := linalg.New(xi.Rows, q.Cols)
	kernel.Gemm(1, xi.Slice(0, xi.Rows, 0, q.Rows), q, 0, y)
	return y.Data
}

func finite(values []float64) bool {
	return kernel.Finite(kernel.View(1, len(values), values))
}
