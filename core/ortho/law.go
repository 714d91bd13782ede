// Package ortho holds §5 of the paper: the law P of an input coordinate, its
// moments and Hankel determinants, its orthonormal polynomials, and the matrix
// Σ = E[𝒳𝒳ᵀ] of the monomials with its extreme eigenvalues.
//
// Everything follows from the three-term recurrence of the orthonormal
// polynomials. The paper's route, through determinants of moments, is the
// same mathematics but loses every digit of a float64 by degree 25.
package ortho

import (
	"math"
	"math/rand/v2"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/mat"

	"example.com/polylab/internal/fault"
)

// Law is a distribution P on [−1, 1] that is not constant (Definition 2.4).
type Law interface {
	// Support returns |S|, the number of values that X can take, or poly.Infinite.
	Support() int
	// Draw returns one sample.
	Draw(rng *rand.Rand) float64
	// Shape returns points x with the density at each, relative to the largest
	// of them, or, if the support is finite, its points and their probabilities.
	Shape() (x, height []float64)

	// family returns T_0 … T_omega, for omega < |S|.
	family(omega int) Family
}

// Uniform returns the uniform law on [−1, 1].
func Uniform() Law { return beta{1, 1} }

// Rademacher returns the law of a fair sign, whose d-th power is the Boolean cube.
func Rademacher() Law { return discrete{[]float64{-1, 1}, []float64{0.5, 0.5}} }

// Sample returns n inputs from P^⊗d, one in each row. A smaller n gives the
// first rows of a larger one.
func Sample(law Law, rng *rand.Rand, n, d int) *mat.Dense {
	x := make([]float64, n*d)
	for i := range x {
		x[i] = law.Draw(rng)
	}
	return mat.NewDense(n, d, x)
}

// ParseLaw reads one of
//
//	uniform
//	arcsine               density 1/(π√(1−x²))
//	rademacher            −1 or 1, with equal chances
//	beta:A,B              2Y − 1, where Y has the law Beta(A, B)
//	gaussian:SIGMA        N(0, SIGMA²), given that it falls in [−1, 1]
//	discrete:X:P,X:P,...  the value X with probability P
//
// in any letter case. A number may be a fraction, such as 1/3.
func ParseLaw(text string) (Law, error) {
	name, rest, hasRest := strings.Cut(strings.ToLower(text), ":")
	switch name = strings.TrimSpace(name); {
	case name == "uniform" && !hasRest:
		return Uniform(), nil
	case name == "arcsine" && !hasRest:
		return beta{0.5, 0.5}, nil
	case name == "rademacher" && !hasRest:
		return Rademacher(), nil
	case name == "beta":
		return parseBeta(rest)
	case name == "gaussian":
		return parseGaussian(rest)
	case name == "discrete":
		return parseDiscrete(rest)
	}
	return nil, fault.Errorf("%.40q is not a law: use uniform, arcsine, rademacher, beta:A,B, gaussian:SIGMA or discrete:X:P,X:P", text)
}

// The range of a Gaussian's σ and of a beta law's A and B.
const minShape, maxShape = 1e-6, 1e6

// number reads a decimal or a fraction. Anything else is NaN, which lies in no range.
func number(text string) float64 {
	top, bottom, isFraction := strings.Cut(strings.ReplaceAll(text, "−", "-"), "/")
	x, err := strconv.ParseFloat(strings.TrimSpace(top), 64)
	if err != nil {
		return math.NaN()
	}
	if isFraction {
		return x / number(bottom)
	}
	return x
}

func within(x, low, high float64) bool { return low <= x && x <= high }

// shape samples a density on [low, high], given its logarithm up to a
// constant. It takes the middles of cells, as a density may be infinite at ±1.
func shape(low, high float64, logDensity func(float64) float64) (x, height []float64) {
	const cells = 201
	peak := math.Inf(-1)
	for i := range cells {
		x = append(x, low+(high-low)*(float64(i)+0.5)/cells)
		height = append(height, logDensity(x[i]))
		peak = max(peak, height[i])
	}
	for i := range height {
		height[i] = math.Exp(height[i] - peak)
	}
	return x, height
}
