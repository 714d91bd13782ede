// Package bounds evaluates the paper's bounds on the spectrum of Σ and its
// sample sizes, as printed and as corrected. They run to thousands of digits,
// so every result is a logarithm to base 10.
//
// A [Reading] chooses between the two. [Reading.Spectrum] bounds the
// eigenvalues, and methods such as [Reading.N1] give the sample sizes.
package bounds

import (
	"math"
	"slices"

	"example.com/polylab/core/ortho"
)

// Reading is a version of the bounds.
type Reading int

const (
	// Printed takes each formula as it stands in the paper, with D_{−1} = 1.
	// Bound (20) then fails for some laws: if P(1) = 0.9 and P(−1) = 0.1, with
	// d = k = 1, it promises λ_min ≥ 0.3 and λ_min is 0.2.
	Printed Reading = iota
	// Corrected rests on two traces. With t_n the coefficients of T_n,
	//
	//	1/λ_min ≤ trace(Σ⁻¹) = Σ_α Π_i ‖t_{α_i}‖² ≤ |C|·ρ^k,   ρ = max_n ‖t_n‖^(2/n),
	//
	// and λ_max ≤ trace(Σ) ≤ |C|, since no monomial exceeds 1 on the cube.
	// So Theorem 5.1 holds with c = ρ^(−k) and f = 1.
	Corrected
)

// Rho returns log10 ρ(P,k), the constant of the [Corrected] bounds.
func Rho(law ortho.Law, k int) float64 {
	rho := 0.0
	for i, norm := range ortho.Orthonormal(law, k).LogNorms()[1:] {
		rho = max(rho, 2*norm/float64(i+1))
	}
	return rho
}

// Constants returns log10 of c(P,k) and f(P,k) in Theorem 5.1.
func (r Reading) Constants(law ortho.Law, k int) (c, f float64) {
	if r == Corrected {
		return -float64(k) * Rho(law, k), 0
	}
	// Equations (23) and (24). On [−1, 1] neither a moment nor a ratio
	// D_i/D_{i−1} exceeds 1, so both maxima in (24) are 1.
	least := slices.Min(ortho.Orthonormal(law, k).LogRatios())
	return float64(k) / 2 * least, -float64(k) * least
}

// C returns log10 of C(P,k) = f/c, the constant of Corollary 5.2.
func (r Reading) C(law ortho.Law, k int) float64 {
	c, f := r.Constants(law, k)
	return f - c
}

// Spectrum holds log10 of the bounds on one Σ.
type Spectrum struct {
	// LambdaMin is the lower bound (20), and LambdaMax the upper bound (21).
	LambdaMin, LambdaMax float64
	// Condition is the upper bound (22), which the paper claims only for d ≥ 4.
	Condition float64
	// SigmaMinSquaredV is the lower bound (51).
	SigmaMinSquaredV float64
}

// Spectrum returns the bounds for d coordinates and degree k.
func (r Reading) Spectrum(law ortho.Law, d, k int) Spectrum {
	checkDimension(d)
	c, f := r.Constants(law, k)
	count := math.Log10(ortho.Count(law, d, k))
	if r == Corrected {
		// A row of V⁻¹ is a product of monic polynomials with roots in [−1, 1],
		// so its ℓ1 norm is at most 2^k.
		return Spectrum{c - count, count, 2*count - c, -float64(k)*math.Log10(4) - count}
	}
	all := Interpolation(d, k)
	return Spectrum{c - all, f + all, f - c + 3*float64(k)*log10(d), -count}
}

func checkDimension(d int) {
	if d < 1 {
		panic("bounds: the dimension must be at least 1")
	}
}

func log10(n int) float64 { return math.Log10(float64(n)) }
