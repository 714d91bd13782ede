package poly

import (
	"math"
	"math/big"
	"slices"
	"testing"

	"example.com/polylab/internal/oracle"
)

func TestCountsMatchOracle(t *testing.T) {
	file := oracle.Load[struct {
		Sets []struct {
			D, Degree, Omega int
			Count            float64
			ByDegree         []float64 `json:"by_degree"`
			Monomials        []Monomial
		}
	}](t, "counts")
	for _, c := range file.Sets {
		if got := Count(c.D, c.Degree, c.Omega); got != c.Count {
			t.Errorf("Count(%d, %d, %d) = %v, want %v", c.D, c.Degree, c.Omega, got, c.Count)
		}
		for degree, want := range c.ByDegree {
			got := Count(c.D, degree, c.Omega)
			if degree > 0 {
				got -= Count(c.D, degree-1, c.Omega)
			}
			listable := want*float64(c.D) < 2e6
			if got != want || listable && len(Multiplicities(c.D, c.Omega, degree)) != int(want) {
				t.Errorf("d = %d: F(%d,%d) should have %v members", c.D, c.Omega, degree, want)
			}
		}
		if c.Monomials == nil {
			continue
		}
		got := Monomials(c.D, c.Degree, c.Omega)
		if !slices.EqualFunc(got, c.Monomials, slices.Equal) || !slices.IsSortedFunc(got, Monomial.Compare) {
			t.Errorf("Monomials(%d, %d, %d) = %v, want %v", c.D, c.Degree, c.Omega, got, c.Monomials)
		}
	}
}

func TestCountDoesNotOverflow(t *testing.T) {
	for d := 1; d <= 90; d += 3 {
		for degree := range 60 {
			want, _ := new(big.Int).Binomial(int64(d+degree), int64(d)).Float64()
			tolerance := 1e-13
			if want < 1<<53 {
				tolerance = 0
			}
			oracle.Relative(t, "count", Count(d, degree, degree), want, tolerance)
		}
	}
	if got := Count(1e6, math.MaxInt, math.MaxInt); !math.IsInf(got, 1) {
		t.Errorf("a count beyond float64 is %v, want +Inf", got)
	}
}

func TestMonomialName(t *testing.T) {
	got := []string{Monomial{0, 0}.Name(), Monomial{2, 0, 1}.Name(), Monomial{1, 3}.Name("age", "dose")}
	if want := []string{"1", "x1^2*x3", "age*dose^3"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
