package kernel

import "math"

// Multiply sets dst[i] = x[i]·y[i]. x and y are at least as long as dst, which
// may be one of them.
func Multiply(dst, x, y []float64) {
	x, y = x[:len(dst):len(x)], y[:len(dst):len(y)]
	n := whole[float64](len(dst))
	if n > 0 {
		multiplyEach(n, dst, x, y)
	}
	for i := n; i < len(dst); i++ {
		dst[i] = x[i] * y[i]
	}
}

// Clamp moves each element of x into [low, high]. A NaN stays.
func Clamp(x []float64, low, high float64) {
	n := whole[float64](len(x))
	if n > 0 {
		clampEach(n, x, low, high)
	}
	for i := n; i < len(x); i++ {
		x[i] = min(max(x[i], low), high)
	}
}

// Horner replaces each z in x by Σ coefficients[t]·zᵗ. There is at least one coefficient.
func Horner(x, coefficients []float64) {
	n, degree := whole[float64](len(x)), len(coefficients)-1
	if n > 0 {
		hornerEach(n, x, degree, &coefficients[degree])
	}
	for i := n; i < len(x); i++ {
		sum := coefficients[degree]
		for t := degree - 1; t >= 0; t-- {
			sum = sum*x[i] + coefficients[t]
		}
		x[i] = sum
	}
}

var sigmoidConstants = [...]float64{
	-math.Log2E,
	3<<51 + 1023,                                // adding it to k leaves the exponent field of 2ᵏ in the low bits
	0x1.62e42feep-1, math.Ln2 - 0x1.62e42feep-1, // ln 2 in two parts, of which the first times k is exact
	// The Taylor series of exp(−r).
	1, -1, 1. / 2, -1. / 6, 1. / 24, -1. / 120, 1. / 720, -1. / 5040, 1. / 40320, -1. / 362880,
	1. / 3628800, -1. / 39916800, 1. / 479001600, -1. / 6227020800,
}

// Sigmoid replaces each z in x by 1/(1 + exp(−z)), or by 1e-304 if that is more.
func Sigmoid(x []float64) {
	Clamp(x, -700, 700)
	n := whole[float64](len(x))
	if n > 0 {
		sigmoidEach(n, x, sigmoidConstants[:])
	}
	for i := n; i < len(x); i++ {
		x[i] = 1 / (1 + math.Exp(-x[i]))
	}
}
