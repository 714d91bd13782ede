package poly

import (
	"slices"

	"gonum.org/v1/gonum/mat"

	"example.com/polylab/internal/dense"
	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/linalg"
)

// Basis is a family of polynomials in one variable, one of each degree: it
// sets values[n] to the value at x of the one of degree n. The first is 1.
type Basis func(x float64, values []float64)

// Powers is the basis 1, x, x², …
func Powers(x float64, values []float64) {
	power := 1.0
	for n := range values {
		values[n] = power
		power *= x
	}
}

// Tensorize returns the matrix Ξ of equation (9), with a row for each row of x
// and a column for each monomial. A nil basis means [Powers].
func Tensorize(x mat.Matrix, monomials []Monomial, basis Basis) *mat.Dense {
	n, _ := x.Dims()
	xi := linalg.New(n, len(monomials))
	inBlocks(x, monomials, basis, func(from int, block linalg.Matrix) {
		kernel.Copy(xi.Slice(from, from+block.Rows, 0, xi.Cols), block)
	})
	return dense.From(xi)
}

// inBlocks hands Ξ to use a few rows at a time, with the number of the first.
func inBlocks(x mat.Matrix, monomials []Monomial, basis Basis, use func(from int, block linalg.Matrix)) {
	if basis == nil {
		basis = Powers
	}
	if len(monomials) == 0 {
		panic("poly: there are no monomials")
	}
	inputs := dense.View(x)
	n, d := inputs.Rows, inputs.Cols
	omega := 0
	for _, alpha := range monomials {
		checkVariables(d, len(alpha))
		omega = max(omega, slices.Max(alpha))
	}
	size := min(n, 128, 1+1<<20/len(monomials))
	// Both hold a sample in each column, so that a product runs along rows.
	factors, columns := linalg.New((omega+1)*d, size), linalg.New(len(monomials), size)
	values := make([]float64, omega+1)
	for from := 0; from < n; from += size {
		rows := min(size, n-from)
		for i := range rows {
			for j, xj := range inputs.Row(from + i) {
				basis(xj, values)
				for power, value := range values {
					factors.Set(power*d+j, i, value)
				}
			}
		}
		for k, alpha := range monomials {
			column := columns.Row(k)
			copy(column, factors.Row(alpha[0]*d))
			for j := 1; j < d; j++ {
				if alpha[j] > 0 {
					kernel.Multiply(column, column, factors.Row(alpha[j]*d+j))
				}
			}
		}
		use(from, columns.Slice(0, len(monomials), 0, rows).T())
	}
}
