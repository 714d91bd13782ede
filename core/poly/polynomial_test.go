package poly

import (
	"slices"
	"testing"

	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/oracle"
)

func TestArithmeticCommutesWithEvaluation(t *testing.T) {
	rng := seeded.New(1)
	sparse := func(degree int) Polynomial {
		p := Constant(3, 1)
		for _, alpha := range Monomials(3, degree, degree)[1:] {
			if rng.IntN(2) == 0 {
				p.add(alpha, rng.NormFloat64())
			}
		}
		return p
	}
	for range 30 {
		p, q, x := sparse(3), sparse(2), []float64{rng.Float64(), -rng.Float64(), rng.Float64()}
		u, v := p.At(x), q.At(x)
		results := []Polynomial{p.Plus(-2, q), p.Times(q), q.Into([]float64{1, 0, 3}), p.Times(Polynomial{})}
		for i, want := range []float64{u - 2*v, u * v, 1 + 3*v*v, 0} {
			oracle.Absolute(t, "value", results[i].At(x), want, 1e-11)
			m := results[i].Monomials
			if !slices.IsSortedFunc(m, Monomial.Compare) || len(slices.CompactFunc(slices.Clone(m), slices.Equal)) != len(m) {
				t.Fatalf("result %d has the monomials %v", i, m)
			}
		}
	}
}

func TestSquareOfALinearForm(t *testing.T) {
	p := Linear([]float64{2, 3}).Into([]float64{0, 0, 1})
	oracle.Scaled(t, "coefficients", p.Coefficients, []float64{0, 0, 0, 4, 12, 9}, 0)
	oracle.Absolute(t, "x1*x2", p.Coefficient(Monomial{1, 1}), 12, 0)
	oracle.Absolute(t, "x1^3", p.Coefficient(Monomial{3, 0}), 0, 0)
}
