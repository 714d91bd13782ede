package poly

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Chebyshev is the polynomial Σ c[j]·cos(j·arccos x). On [−1, 1] these
// coefficients stay small at any degree, while those of the powers of x grow
// and cancel.
type Chebyshev []float64

// At returns the value at x, by Clenshaw's recurrence.
func (c Chebyshev) At(x float64) float64 {
	var next, after float64
	for _, cj := range slices.Backward(c[1:]) {
		next, after = cj+2*x*next-after, next
	}
	return c[0] + x*next - after
}

// Powers returns the coefficients of 1, x, x², …
func (c Chebyshev) Powers() []float64 {
	sum := make([]float64, len(c))
	// cos((j+1)θ) = 2·cos θ·cos(jθ) − cos((j−1)θ), starting from j = 0.
	before, term := []float64{0, 1}, []float64{1}
	for _, cj := range c {
		floats.AddScaled(sum[:len(term)], cj, term)
		next := append([]float64{0}, term...)
		floats.Scale(2, next)
		floats.Sub(next[:len(before)], before)
		before, term = term, next
	}
	return sum
}
