package poly

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"example.com/polylab/internal/dense"
	"example.com/polylab/internal/fault"
	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/linalg"
)

// Options are what [TOLS] adds to the paper's algorithm. The zero value adds nothing.
type Options struct {
	// Ridge ≥ 0 adds Ridge·‖q‖² to the sum of squares, constant term included.
	Ridge float64
	// Basis takes the place of [Powers] in each variable, as in equation (33).
	Basis Basis
}

// Fit is the prediction function ĥ of Algorithm 1.
type Fit struct {
	// Coefficients[i] multiplies the product over j of the basis polynomials
	// of degree Monomials[i][j] at x[j].
	Monomials    []Monomial
	Coefficients []float64
	// Rank is the rank of Ξ. Below len(Monomials), the data leave ĥ undecided.
	Rank int

	basis Basis
}

// TOLS is Algorithm 1, tensor least squares. It fits a polynomial of the given
// degree to labels y at the rows of x, where no column takes more than support
// values; for continuous inputs that is [Infinite]. Of the fits that tie, it
// returns the one with the shortest vector of coefficients. The data must be
// finite, and should pass [CheckSize].
func TOLS(x mat.Matrix, y []float64, degree, support int, options Options) Fit {
	_, d := x.Dims()
	h := Fit{Monomials: Monomials(d, degree, Omega(support, degree)), basis: options.Basis}
	checkSupport(x, degree, support)

	// 1. Tensorize each input, by equation (9).
	xi := dense.View(Tensorize(x, h.Monomials, h.basis))
	checkProblem(xi, y, options.Ridge)

	// 2. Minimize ‖y − Ξq‖² over the coefficients q.
	q, rank := linalg.LeastSquares(xi, linalg.Column(y), options.Ridge)

	// 3. Output ĥ(x) = ⟨Ξ(x), q⟩.
	h.Coefficients, h.Rank = q.Data, rank
	return h
}

// checkSupport panics if the fit would leave out powers that the inputs can tell from lower ones.
func checkSupport(x mat.Matrix, degree, support int) {
	if support > degree {
		return
	}
	n, d := x.Dims()
	seen := make([]float64, 0, support+1)
	for j := range d {
		seen = seen[:0]
		for i := range n {
			if value := x.At(i, j); !slices.Contains(seen, value) {
				seen = append(seen, value)
			}
			if len(seen) > support {
				panic("poly: an input takes more values than the support; for continuous inputs it is Infinite")
			}
		}
	}
}

func checkProblem(xi linalg.Matrix, y []float64, ridge float64) {
	switch {
	case len(y) != xi.Rows:
		panic("poly: there must be one label for each row of x")
	case !kernel.Finite(xi) || !kernel.Finite(linalg.Column(y)):
		panic("poly: the data, or their powers, are not finite")
	case !(ridge >= 0) || math.IsInf(ridge, 1):
		panic("poly: the ridge must be finite and not negative")
	}
}

// Predict returns ĥ at each row of x.
func (h Fit) Predict(x mat.Matrix) []float64 {
	n, _ := x.Dims()
	y := make([]float64, n)
	inBlocks(x, h.Monomials, h.basis, func(from int, xi linalg.Matrix) {
		kernel.Gemv(1, xi, h.Coefficients, y[from:from+xi.Rows])
	})
	return y
}

// Polynomial returns ĥ. The fit must have been made in the default basis.
func (h Fit) Polynomial() Polynomial {
	if h.basis != nil {
		panic("poly: the fit's coefficients are not those of monomials")
	}
	return Polynomial{h.Monomials, h.Coefficients}
}

// CheckSize refuses a run of [TOLS] that would need more than megabytes of memory.
func CheckSize(samples, d, degree, support int, megabytes float64) error {
	count := Count(d, degree, Omega(support, degree))
	// The inputs, Ξ and its working copy, the solver's triangles, and the exponents.
	n, side := float64(samples), min(float64(samples), count)
	need := 8 * (n*float64(d) + 2*n*count + 4*side*side + count*float64(d+16)) / 1e6
	if need > megabytes {
		return fault.Errorf("degree %d in %d dimensions has %s monomials: on %d samples they need %s MB, and the limit is %g MB",
			degree, d, fault.Count(count), samples, fault.Count(math.Ceil(need)), megabytes)
	}
	return nil
}
