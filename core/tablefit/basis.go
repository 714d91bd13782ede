package tablefit

import (
	"math"
	"slices"

	"example.com/polylab/core/poly"
	"example.com/polylab/internal/twofold"
)

// factor is (x − centre)·scale, for one input x. The scale is a power of two,
// so that it rounds nothing.
type factor struct {
	centre twofold.Float
	scale  float64
}

func (f factor) at(x twofold.Float) twofold.Float {
	d := x.Sub(f.centre)
	return twofold.Float{Hi: d.Hi * f.scale, Lo: d.Lo * f.scale}
}

// newtonFactors returns factors whose running products take the place of x,
// x², …: Newton's basis at Leja points. The first centre is the value nearest
// the mean, and each next one is where the product so far is largest. The
// products stay far from parallel however the values are spread, and are exactly
// 0 past ω = |S| − 1 of equation (7), if x takes only |S| values.
func newtonFactors(x *variable, rows []int32, degree int) []factor {
	if x.indicates() {
		return []factor{{scale: 1}}[:min(degree, 1)]
	}
	mean, centre := 0.0, x.at(rows[0])
	for _, row := range rows {
		mean += x.at(row).Hi / float64(len(rows))
	}
	product := make([]float64, len(rows))
	for i, row := range rows {
		if product[i] = 1; math.Abs(x.at(row).Hi-mean) < math.Abs(centre.Hi-mean) {
			centre = x.at(row)
		}
	}
	factors, scale := make([]factor, degree), 1.0
	for n := range factors {
		largest, next := 0.0, centre
		for i, row := range rows {
			if product[i] *= scale * x.at(row).Sub(centre).Hi; math.Abs(product[i]) > largest {
				largest, next = math.Abs(product[i]), x.at(row)
			}
		}
		_, exponent := math.Frexp(largest)
		scale = math.Ldexp(1, -exponent)
		factors[n], centre = factor{centre, scale}, next
	}
	return factors
}

// basis has one term for each monomial x^α: the product, over the inputs i, of
// the first αᵢ factors of input i. It spans the same polynomials, degree by degree.
type basis struct {
	*Problem
	monomials      []poly.Monomial
	factors        [][]factor      // by input
	lower          [][]step        // for each term, the terms that it is one factor more than
	inputs, values []twofold.Float // of the row at hand, and of its factors
}

// step makes a term from an earlier one and a factor.
type step struct{ term, input, power int }

func newBasis(p *Problem, degree int) *basis {
	b := &basis{Problem: p, monomials: p.monomials(degree), values: make([]twofold.Float, len(p.x)*degree)}
	b.inputs = make([]twofold.Float, len(p.x))
	for i := range p.x {
		b.factors = append(b.factors, newtonFactors(&p.x[i], p.rows, degree))
	}
	b.lower = make([][]step, len(b.monomials))
	for k, alpha := range b.monomials {
		alpha = slices.Clone(alpha)
		for i := range alpha {
			if alpha[i]--; alpha[i] >= 0 {
				term, _ := slices.BinarySearchFunc(b.monomials, alpha, poly.Monomial.Compare)
				b.lower[k] = append(b.lower[k], step{term, i, alpha[i]})
			}
			alpha[i]++
		}
	}
	return b
}

// tensorize sets xi to the row of Ξ, equation (9), for a row of the table, and
// returns its label. Labels are measured from the first, which may be huge.
func (b *basis) tensorize(xi []twofold.Float, row int32) (y twofold.Float) {
	for i := range b.x {
		b.inputs[i] = b.x[i].at(row)
	}
	b.tensorizePoint(xi, b.inputs)
	return b.y.at(row).Sub(b.origin())
}

func (b *basis) tensorizePoint(xi, point []twofold.Float) {
	d := len(b.factors)
	for i, factors := range b.factors {
		for power, f := range factors {
			b.values[power*d+i] = f.at(point[i])
		}
	}
	xi[0] = twofold.Of(1)
	for k := 1; k < len(xi); k++ {
		s := b.lower[k][0]
		xi[k] = xi[s.term].Mul(b.values[s.power*d+s.input])
	}
}

func (b *basis) origin() twofold.Float { return b.y.at(b.rows[0]) }

// expand multiplies Σ q[k]·term[k] out into monomials. Beside each coefficient
// it returns the most that it would change if each q[k] changed by 1.
func (b *basis) expand(q []twofold.Float) (coefficients []twofold.Float, sensitivity []float64) {
	coefficients, sensitivity = slices.Clone(q), make([]float64, len(q))
	for k := range sensitivity {
		sensitivity[k] = 1
	}
	// Horner's rule in each input, from its last factor to its first: a term
	// keeps scale·x, and hands −scale·centre down to the term below it.
	for i, factors := range b.factors {
		for n, f := range slices.Backward(factors) {
			for k, steps := range b.lower {
				for _, s := range steps {
					if s.input != i || s.power < n {
						continue
					}
					coefficients[k] = coefficients[k].Mul(twofold.Of(f.scale))
					coefficients[s.term] = coefficients[s.term].Sub(coefficients[k].Mul(f.centre))
					sensitivity[k] *= f.scale
					sensitivity[s.term] += sensitivity[k] * math.Abs(f.centre.Hi)
				}
			}
		}
	}
	return coefficients, sensitivity
}
