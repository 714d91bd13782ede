package tablefit

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"example.com/polylab/core/poly"
	"example.com/polylab/core/progress"
	"example.com/polylab/internal/fault"
	"example.com/polylab/internal/twofold"
)

// Limits on a polynomial.
const (
	MaxDegree    = 30
	maxMonomials = 2000
)

// Fit is the least-squares polynomial of a problem.
type Fit struct {
	// Polynomial is in the file's units, with every monomial up to the degree.
	poly.Polynomial
	// Rank is the rank of Ξ. If it is below the number of monomials, the fit is
	// not unique, and each monomial that adds nothing to those before it gets 0.
	Rank int
	// Settled says that refinement reached the accuracy of a float64. If not,
	// some terms are so nearly dependent that only the predictions can be trusted.
	Settled bool
	// Error is the mean squared residual over the target's variance.
	Error float64
	// Lines, Actual and Predicted have one value for each fitted row.
	Lines, Actual, Predicted []float64

	basis *basis
	q     []twofold.Float
}

func (p *Problem) checkDegree(degree int) error {
	if degree < 0 || degree > MaxDegree {
		return fault.Errorf("the degree cannot be %d; it must be from 0 to %d", degree, MaxDegree)
	}
	if count := p.Monomials(degree); count > maxMonomials {
		return fault.Errorf("degree %d in %d inputs has %s monomials, and the limit is %d; lower the degree or choose fewer inputs",
			degree, len(p.x), fault.Count(count), maxMonomials)
	}
	return nil
}

// Fit is Algorithm 1, for a target that is a quantity. [Problem.Solve] takes classes too.
func (p *Problem) Fit(degree int, report progress.Func) (Fit, error) {
	if err := p.checkDegree(degree); err != nil {
		return Fit{}, err
	}
	// 1. Tensorize each input.
	b := newBasis(p, degree)
	t, err := b.factorize(p.rows, report.Stage(0, 0.5))
	if err != nil {
		return Fit{}, err
	}

	// 2. Minimize ‖y − Ξq‖².
	s := t.reduce(b)
	h := Fit{Rank: len(s.kept), Predicted: make([]float64, p.Rows())}
	q, doubt, err := b.refine(s, &h, report.Stage(0.5, 1))
	if err != nil {
		return Fit{}, err
	}

	// 3. Output ĥ(x) = ⟨Ξ(x), q⟩, as monomials.
	for _, row := range p.rows {
		h.Lines, h.Actual = append(h.Lines, float64(p.lines[row])), append(h.Actual, p.y.at(row).Hi)
	}
	h.Polynomial, err = b.polynomial(q, doubt, h.Settled)
	h.basis, h.q = b, q
	return h, err
}

// each calls use with every one of some rows of Ξ, and its label.
func (b *basis) each(rows []int32, report progress.Func, use func(i int, xi []twofold.Float, y twofold.Float)) error {
	xi := make([]twofold.Float, len(b.monomials))
	between := max(64, 200_000/len(xi)/(1+len(xi)/200))
	for i, row := range rows {
		if use(i, xi, b.tensorize(xi, row)); i%between == 0 {
			if err := report.Tell(float64(i) / float64(len(rows))); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *basis) factorize(rows []int32, report progress.Func) (*triangle, error) {
	t, rounded := newTriangle(len(b.monomials)), make([]float64, len(b.monomials)+1)
	err := b.each(rows, report, func(_ int, xi []twofold.Float, y twofold.Float) {
		for k, value := range xi {
			rounded[k] = value.Hi
		}
		rounded[len(xi)] = y.Hi
		t.add(rounded)
	})
	t.flush()
	return t, err
}

// refine solves, then repeats q += (RᵀR)⁻¹·Ξᵀ(y − Ξq) with the product in
// twofold precision. Each round gains about 16 − log₁₀ κ(Ξ) digits. It returns q
// and a bound on its error, and sets what h says of the residuals.
func (b *basis) refine(s solver, h *Fit, report progress.Func) (q []twofold.Float, doubt float64, err error) {
	const rounds, precision = 12, 1e-30
	q = make([]twofold.Float, len(b.monomials))
	change := s.solve(len(q))
	size := floats.Norm(change, math.Inf(1))
	doubt = size
	for round := range rounds {
		for k := range q {
			q[k] = q[k].Add(twofold.Of(change[k]))
		}
		left := math.Pow(0.6, float64(round))
		gradient, err := b.gradient(q, h, report.Stage(1-left, 1-0.6*left))
		if err != nil {
			return nil, 0, err
		}
		change = s.correct(gradient)
		before := doubt
		if doubt = floats.Norm(change, math.Inf(1)); doubt <= precision*size || doubt > before/4 {
			break
		}
	}
	h.Settled = doubt <= 1e-14*max(size, math.Sqrt(b.variance()))
	return q, 16 * max(doubt, precision*size), nil
}

// gradient returns Ξᵀ(y − Ξq), and sets h's predictions and error.
func (b *basis) gradient(q []twofold.Float, h *Fit, report progress.Func) ([]float64, error) {
	sums, squares := make([]twofold.Float, len(q)), 0.0
	err := b.each(b.rows, report, func(i int, xi []twofold.Float, residual twofold.Float) {
		for k, value := range xi {
			residual = residual.Sub(value.Mul(q[k]))
		}
		for k, value := range xi {
			sums[k] = sums[k].Add(value.Mul(residual))
		}
		h.Predicted[i] = b.y.at(b.rows[i]).Sub(residual).Hi
		squares += residual.Hi * residual.Hi
	})
	h.Error = squares / float64(b.Rows()) / b.variance()
	gradient := make([]float64, len(q))
	for k, sum := range sums {
		gradient[k] = sum.Hi
	}
	return gradient, err
}

// variance returns that of the target.
func (b *basis) variance() float64 {
	sum, squares, n := 0.0, 0.0, float64(b.Rows())
	for _, row := range b.rows {
		y := b.y.at(row).Sub(b.origin()).Hi
		sum, squares = sum+y, squares+y*y
	}
	return squares/n - sum/n*sum/n
}

// polynomial multiplies the fit out. In a settled fit, a coefficient that is
// within its error of 0 becomes 0.
func (b *basis) polynomial(q []twofold.Float, doubt float64, settled bool) (poly.Polynomial, error) {
	q[0] = q[0].Add(b.origin())
	coefficients, sensitivity := b.expand(q)
	p := poly.Polynomial{Monomials: b.monomials, Coefficients: make([]float64, len(q))}
	for k, c := range coefficients {
		if size := sensitivity[k] * doubt; doubt > 0 && !(size > 1e-300 && size < 1e260 && math.Abs(c.Hi) < 1e290) {
			return p, fault.Errorf("the coefficient of %s is too large or too small to write; use other units or a lower degree", b.monomials[k].Name(b.Inputs...))
		} else if c.Hi != 0 && (math.Abs(c.Hi) > size || !settled) {
			p.Coefficients[k] = c.Hi
		}
	}
	return p, nil
}
