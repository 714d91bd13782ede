package bounds

import (
	"math"

	"example.com/polylab/core/ortho"
	"example.com/polylab/core/poly"
	"example.com/polylab/internal/fault"
)

// Interpolation returns log10 of the count (12), binomial(d+M, M): the samples
// from a continuous law that determine a polynomial of degree M.
func Interpolation(d, degree int) float64 {
	checkDimension(d)
	if degree < 0 {
		panic("bounds: the degree is negative")
	}
	sum := 0.0
	for i := 1; i <= min(d, degree); i++ {
		sum += log10(max(d, degree)+i) - log10(i)
	}
	return sum
}

// Size is a number of samples that a theorem asks for.
type Size struct {
	// Degree is M, the degree of the regression in the theorem's proof.
	Degree int
	// Log10 is the logarithm of the number.
	Log10 float64
}

// maxDegree is the largest M at which C(P,M) is evaluated.
const maxDegree = 400

// power returns M = base^depth.
func power(base, depth int) (int, error) {
	m := math.Pow(float64(base), float64(depth))
	if m > maxDegree {
		return 0, fault.Errorf("the bound needs polynomials of degree %s, and the limit is %d", fault.Count(m), maxDegree)
	}
	return int(m), nil
}

// N1 returns N₁* = d^(24M)·C(P,M)⁴ of equation (11), for an activation of
// degree k, where M = k^depth. It is also N₃* of Theorem 3.3.
func (r Reading) N1(law ortho.Law, d, k, depth int) (Size, error) {
	if min(d, k, depth) < 1 {
		return Size{}, fault.Errorf("the bound needs a dimension, a degree and a depth of at least 1")
	}
	m, err := power(k, depth)
	if err != nil {
		return Size{}, err
	}
	return Size{m, 24*float64(m)*log10(d) + 4*r.C(law, m)}, nil
}

// Problem is a teacher to be learnt to within a mean squared error Epsilon.
type Problem struct {
	Law        ortho.Law
	Dim, Depth int
	// Activation maps [−1, 1] into [0, 1].
	Activation func(float64) float64
	Epsilon    float64
}

func (p Problem) check() error {
	switch {
	case p.Law == nil || p.Activation == nil || p.Dim < 1 || p.Depth < 1:
		return fault.Errorf("the bound needs a law, an activation, and a dimension and a depth of at least 1")
	case !(p.Epsilon > 0) || math.IsInf(p.Epsilon, 1):
		return fault.Errorf("the bound needs an error above 0, not %g", p.Epsilon)
	case !poly.InUnitRange(p.Activation):
		return fault.Errorf("the bound needs an activation that stays between 0 and 1")
	}
	return nil
}

// N2 returns N₂* of equation (13), which prints the factor 2¹² where its proof,
// in (75), uses 2²⁴.
func (r Reading) N2(p Problem) (Size, error) {
	twos := 12.0
	if r == Corrected {
		twos = 24
	}
	return r.size(p, twos, math.Sqrt(p.Epsilon)/float64(2*p.Depth))
}

// N4 returns N₄* of equation (14).
func (r Reading) N4(p Problem) (Size, error) {
	return r.size(p, 24, math.Sqrt(p.Epsilon)/float64(4*p.Depth))
}

// N5 returns log10 of N₅* = d^(3d), equation (15).
func N5(d int) float64 {
	checkDimension(d)
	return 3 * float64(d) * log10(d)
}

// NormFactor returns (2d)^(κ+1), not its logarithm: by Theorem 3.5, the most
// that ‖â‖₁/‖a*‖₁ can be if the activation is homogeneous of order κ.
func NormFactor(d int, kappa float64) float64 {
	checkDimension(d)
	return math.Pow(float64(2*d), kappa+1)
}

// N6 returns N₆* of equation (16), for a teacher of depth 1 whose activation
// is homogeneous of order kappa.
func (r Reading) N6(p Problem, kappa float64) (Size, error) {
	if p.Dim < 1 || p.Depth != 1 || !(kappa > 0) {
		return Size{}, fault.Errorf("this bound needs one hidden layer, and a dimension and an order of homogeneity above 0")
	}
	b := NormFactor(p.Dim, kappa)
	return r.size(p, 12+12*math.Log2(b), math.Sqrt(p.Epsilon/32)/b)
}

// size returns 2^twos·ε⁻⁶·d^(96M)·C(P,M)¹⁸, where M = φ(accuracy)^L. The
// corrected φ asks for a polynomial that stays within [0, 1].
func (r Reading) size(p Problem, twos, accuracy float64) (Size, error) {
	if err := p.check(); err != nil {
		return Size{}, err
	}
	approximate := poly.Minimax
	if r == Corrected {
		approximate = poly.UnitRange
	}
	phi, err := poly.Order(approximate, p.Activation, accuracy)
	if err != nil {
		return Size{}, err
	}
	m, err := power(phi, p.Depth)
	if err != nil {
		return Size{}, err
	}
	return Size{m, twos*log10(2) - 6*math.Log10(p.Epsilon) + 96*float64(m)*log10(p.Dim) + 18*r.C(p.Law, m)}, nil
}
