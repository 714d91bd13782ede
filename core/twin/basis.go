package twin

import (
	"slices"

	"example.com/polylab/core/ortho"
	"example.com/polylab/core/poly"
	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/linalg"
)

// blockRows is the number of points that are worked on at a time.
const blockRows = 128

// terms lists the monomials up to a degree, and how each is made of an earlier one.
type terms struct {
	degree    int
	monomials []poly.Monomial
	// last holds, for each but the constant, its last input with an exponent, and rest the monomial without that input.
	last, rest []int
}

func newTerms(inputs, degree int) terms {
	t := terms{degree: degree, monomials: poly.Monomials(inputs, degree, degree), last: []int{0}, rest: []int{0}}
	for k := 1; k < len(t.monomials); k++ {
		last := inputs - 1
		for t.monomials[k][last] == 0 {
			last--
		}
		t.last, t.rest = append(t.last, last), append(t.rest, t.with(k, last, 0))
	}
	return t
}

// with returns the place of monomial k when one of its exponents is replaced.
func (t terms) with(k, input, exponent int) int {
	alpha := slices.Clone(t.monomials[k])
	alpha[input] = exponent
	place, _ := slices.BinarySearchFunc(t.monomials, alpha, poly.Monomial.Compare)
	return place
}

// count returns how many of them have at most some degree. They come first.
func (t terms) count(degree int) int { return int(poly.Count(len(t.monomials[0]), degree, degree)) }

// basis has, for each monomial x^α, the product of Legendre's T_αᵢ(uᵢ), where uᵢ is input i scaled to [−1, 1].
type basis struct {
	terms
	box      []Range
	legendre ortho.Family
}

func newBasis(box []Range, degree int) basis {
	return basis{newTerms(len(box), degree), box, ortho.Orthonormal(ortho.Uniform(), degree)}
}

// idle reports whether a term has an input that takes only one value. It is then taken to be 0.
func (b basis) idle(k int) bool {
	r := b.box[b.last[k]]
	return k > 0 && (r.Low == r.High || b.idle(b.rest[k]))
}

// tensorize returns the matrix Ξ of equation (9) for some points.
func (b basis) tensorize(x []float64) linalg.Matrix {
	points := kernel.View(len(x)/len(b.box), len(b.box), x)
	xi, values := linalg.New(points.Rows, len(b.monomials)), linalg.New(len(b.box), b.degree+1)
	for p := range points.Rows {
		for i, r := range b.box {
			if r.Low < r.High {
				b.legendre.Values(r.unit(points.At(p, i)), values.Row(i))
			}
		}
		row := xi.Row(p)
		row[0] = 1
		for k := 1; k < len(row); k++ {
			row[k] = row[b.rest[k]] * values.At(b.last[k], b.monomials[k][b.last[k]])
		}
	}
	return xi
}

// multiplyOut turns coefficients in the basis into those of the monomials, one input at a time.
func (b basis) multiplyOut(q linalg.Matrix) linalg.Matrix {
	q = q.Clone()
	for i, r := range b.box {
		if r.Low == r.High {
			continue
		}
		u := poly.Polynomial{Monomials: []poly.Monomial{{0}, {1}}, Coefficients: []float64{r.unit(0), 2 / (r.High - r.Low)}}
		var powers []poly.Polynomial
		for _, t := range b.legendre.Coefficients() {
			powers = append(powers, u.Into(t))
		}
		// A term hands shares down to earlier ones only, which are done by then.
		for k, alpha := range b.monomials {
			for n := range alpha[i] {
				kernel.Axpy(powers[alpha[i]].Coefficient(poly.Monomial{n}), q.Row(k), q.Row(b.with(k, i, n)))
			}
			kernel.Scale(powers[alpha[i]].Coefficient(poly.Monomial{alpha[i]}), q.Row(k))
		}
	}
	return q
}
