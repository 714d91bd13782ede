package ortho

import (
	"fmt"
	"math"
	"math/big"
	"strings"
	"testing"

	"example.com/polylab/core/poly"
	"example.com/polylab/internal/dense"
	"example.com/polylab/internal/linalg"
	"example.com/polylab/internal/oracle"
)

// lopsided is a law on 40 unevenly spaced points, whose probabilities halve.
func lopsided() string {
	var atoms []string
	for i := range 40 {
		atoms = append(atoms, fmt.Sprintf("%v:%v", math.Pow(float64(i)/39, 3)*2-1, math.Ldexp(1, -min(i+1, 39))))
	}
	return "discrete:" + strings.Join(atoms, ",")
}

func wide(x float64) *big.Float { return big.NewFloat(x).SetPrec(3000) }

func times(x, y *big.Float) *big.Float { return wide(0).Mul(x, y) }

// wideMoments returns a multiple of c_0 … c_n to 3,000 bits, from the law's definition.
func wideMoments(law Law, n int) []*big.Float {
	c := make([]*big.Float, n+1)
	for k := range c {
		c[k] = wide(0)
		switch law := law.(type) {
		case discrete:
			for i, x := range law.points {
				term := wide(law.probabilities[i])
				for range k {
					term.Mul(term, wide(x))
				}
				c[k].Add(c[k], term)
			}
		case beta: // by parts, (a+b+k−1)·c_k = (a−b)·c_{k−1} + (k−1)·c_{k−2}
			if k == 0 {
				c[0] = wide(1)
				continue
			}
			a, b, j := wide(law.a), wide(law.b), wide(float64(k-1))
			c[k].Add(times(wide(0).Sub(a, b), c[k-1]), times(j, c[max(k-2, 0)]))
			c[k].Quo(c[k], a.Add(a, b).Add(a, j))
		case gaussian:
			if k%2 == 0 {
				c[k] = wideGaussianMoment(law.sigma, k)
			}
		}
	}
	return c
}

func wideGaussianMoment(sigma float64, k int) *big.Float {
	variance, sum := times(wide(sigma), wide(sigma)), wide(1)
	if sigma <= 0.01 { // the cut at ±1 removes less than 1e-2000
		for j := 1; j < k; j += 2 {
			sum.Mul(sum, times(variance, wide(float64(j))))
		}
		return sum
	}
	// Integrating by parts for ever: Σ_j σ^(−2j)/((k+1)(k+3)⋯(k+2j+1)).
	sum = wide(0)
	for j, term := k+1, variance; term.MantExp(nil) > -1000; j += 2 {
		term = wide(0).Quo(term, times(variance, wide(float64(j))))
		sum.Add(sum, term)
	}
	return sum
}

// The pivots of the Hankel matrix are the ratios D_n/D_{n−1}: this is the
// paper's route, with enough digits to survive it.
func TestRecurrenceAgreesWithWideDeterminants(t *testing.T) {
	for _, text := range append(hardLaws, lopsided()) {
		law := parse(t, text)
		got := Orthonormal(law, 32).LogRatios()
		c, hankel := wideMoments(law, 2*len(got)), make([][]*big.Float, len(got))
		for i := range hankel {
			for j := range got {
				hankel[i] = append(hankel[i], wide(0).Quo(c[i+j], c[0]))
			}
		}
		for n, pivot := range hankel {
			for _, row := range hankel[n+1:] {
				factor := wide(0).Quo(row[n], pivot[n])
				for j := n; j < len(row); j++ {
					row[j].Sub(row[j], times(factor, pivot[j]))
				}
			}
			var mantissa big.Float
			exponent := pivot[n].MantExp(&mantissa)
			m, _ := mantissa.Float64()
			oracle.Absolute(t, fmt.Sprintf("%.30s, ratio %d", text, n), got[n], math.Log10(m)+float64(exponent)*math.Log10(2), 1e-8)
		}
	}
}

// The tolerance is for beta:1e6,1e-6, which is so narrow that rounding x matters.
func TestGramIsTheIdentityInTheOrthonormalBasis(t *testing.T) {
	for _, text := range append(hardLaws, lopsided()) {
		for _, size := range [][2]int{{1, 32}, {3, 4}} {
			law := parse(t, text)
			family := Orthonormal(law, size[1])
			gram := Gram(law, poly.Monomials(size[0], size[1], family.Omega()), family.Values)
			side, _ := gram.Dims()
			for i := range side {
				unit := make([]float64, side)
				unit[i] = 1
				oracle.Scaled(t, fmt.Sprintf("%.30s, row %d", text, i), gram.RawRowView(i), unit, 1e-5)
			}
		}
	}
}

func TestDecompositionAndEigenvaluesAgreeWithDenseSigma(t *testing.T) {
	for _, text := range []string{"uniform", "beta:2,5", "gaussian:0.4", "rademacher", "discrete:-1:0.2,0.3:0.3,1:0.5"} {
		law := parse(t, text)
		s := NewCovariance(law, 3, 3)
		sigma, c := Gram(law, s.Monomials, poly.Powers), Moments(law, 6)
		want := products(s.Monomials, func(i, j int) float64 { return c[i+j] })
		oracle.Scaled(t, text, sigma.RawMatrix().Data, want.RawMatrix().Data, 1e-13)
		v, d := s.Decompose()
		for i := range d {
			for j := range d {
				sum := 0.0
				for k := range d {
					sum += v.At(i, k) * d[k] * v.At(j, k)
				}
				oracle.Absolute(t, text+": VDVᵀ", sum, sigma.At(i, j), 1e-13)
			}
		}
		values := linalg.Eigenvalues(dense.View(sigma))
		low, _ := s.LambdaMin()
		oracle.Relative(t, text+": λ_min", low, values[0], 1e-9)
		oracle.Relative(t, text+": λ_max", s.LambdaMax(), values[len(d)-1], 1e-9)
	}
}

func TestSmallestEigenvalueLiesBetweenItsTraceBounds(t *testing.T) {
	for _, text := range append(hardLaws, lopsided()) {
		s := NewCovariance(parse(t, text), 2, 30)
		low, err := s.LambdaMin()
		slack := math.Log10(low) + s.LogTraceOfInverse()
		if err == nil && !within(slack, -1e-9, math.Log10(float64(len(s.Monomials)))+1e-9) || err != nil && s.LogTraceOfInverse() < 300 {
			t.Errorf("%.30s: λ_min = %v, %v, with log trace(Σ⁻¹) = %v", text, low, err, s.LogTraceOfInverse())
		}
	}
}

func TestCheckSize(t *testing.T) {
	if err := CheckSize(Uniform(), 4, 30); err != nil {
		t.Error(err)
	}
	if err := CheckSize(Uniform(), 50, 10); err == nil || !strings.Contains(err.Error(), "75,394,027,566 monomials, and the limit is 50000") {
		t.Errorf("got %v, want the size and the limit", err)
	}
}

func TestGramTakesMonomialsInAnyOrderAndOfAnyDegree(t *testing.T) {
	monomials := []poly.Monomial{{3}, {0}, {1}}
	uniform, signs := Gram(Uniform(), monomials, nil), Gram(Rademacher(), monomials, nil)
	oracle.Scaled(t, "uniform", uniform.RawRowView(0), []float64{1. / 7, 0, 1. / 5}, 1e-14)
	oracle.Scaled(t, "signs", signs.RawRowView(0), []float64{1, 0, 1}, 1e-14)
}

func TestBadArgumentsPanic(t *testing.T) {
	oracle.Panics(t, "dimension", func() { NewCovariance(Uniform(), 0, 2) })
	oracle.Panics(t, "negative", func() { Orthonormal(Uniform(), -1) })
	oracle.Panics(t, "negative", func() { Moments(Uniform(), -1) })
	oracle.Panics(t, "so high a degree", func() { Orthonormal(Rademacher(), 3).Values(1, make([]float64, 4)) })
}
