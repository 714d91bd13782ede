package approx_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/polylab/internal/labtest"
	"example.com/polylab/internal/oracle"
)

func TestMinimaxTwinBreaksTheBoundAndBoundedTwinKeepsIt(t *testing.T) {
	plain := labtest.Run(t, "approx?degree=2&depth=2&twin=minimax", "twin")
	oracle.Absolute(t, "P(P(1)) − 1", labtest.Last(plain, "positive_gap"), 0.158203125, 1e-12)
	oracle.Absolute(t, "ε", labtest.Last(plain, "bound"), 0.125, 1e-12)
	for _, link := range []string{"approx?degree=30", "approx?vary=width", "approx?vary=depth&degree=30", "approx?activation=sigmoid&degree=30&depth=1"} {
		if twin := labtest.Run(t, link, "twin"); slices.Contains(twin.Numbers("within_bound"), 0) {
			t.Errorf("%s leaves the bound: %v", link, twin)
		}
	}
	if wild := labtest.Run(t, "approx?activation=poly:1e6,0,0,0,0,1e6&vary=depth", "twin"); !math.IsInf(labtest.Last(wild, "random_gap"), 1) {
		t.Errorf("an overflow gave %v", wild)
	}
}

func TestAPolynomialActivationIsItsOwnTwin(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	for activation, own := range map[string]int{"1,0,3": 2, "0,0,0,0,0.25": 4, "0.5,0.5": 1, "-7,1e-6,0,2": 3} {
		for _, more := range []string{"depth=1", "depth=4", "depth=3&twin=minimax&dim=9"} {
			twin := labtest.Run(t, "approx?degree=30&width=3&activation=poly:"+activation+"&"+more, "twin")
			for i, gap := range twin.Numbers("positive_gap") {
				if largest := max(gap, twin.Numbers("random_gap")[i]); (largest == 0) != (i+1 >= own) {
					t.Errorf("poly:%s with %s has a gap of %g at degree %d", activation, more, largest, i+1)
				}
			}
		}
	}
}

// By Chebyshev, one degree too few misses by the leading coefficient over 2ⁿ⁻¹, whatever the other terms are.
func TestAPolynomialActivationIsMissedByItsLeadingTerm(t *testing.T) {
	for _, n := range []int{2, 3, 8, 20, 30} {
		for _, leading := range []float64{3, 1e-20} {
			link := fmt.Sprintf("approx?degree=%d&activation=poly:%s%g", n-1, strings.Repeat("1000,", n), leading)
			oracle.Relative(t, link, labtest.Last(labtest.Run(t, link, "minimax"), "error"), math.Ldexp(leading, 1-n), 1e-5)
		}
	}
}
