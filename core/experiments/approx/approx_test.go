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

func TestTanhKeepsTheBoundThoughItIsNegative(t *testing.T) {
	// The best line is c·z, which misses by as much at 1 as where tanh has slope c.
	const c = 0.816218753376786
	miss := c - math.Tanh(1)
	oracle.Absolute(t, "the inner miss", math.Sqrt(1-c)-c*math.Atanh(math.Sqrt(1-c)), miss, 1e-9)
	oracle.Absolute(t, "the bound", labtest.Last(labtest.Run(t, "approx?activation=tanh&degree=1&depth=3", "twin"), "bound"), 3*miss, 1e-8)
	for _, more := range []string{"degree=30&depth=6", "vary=depth&degree=1&dim=1&width=1", "vary=width&degree=3&twin=minimax"} {
		if twin := labtest.Run(t, "approx?activation=tanh&"+more, "twin"); slices.Contains(twin.Numbers("within_bound"), 0) {
			t.Errorf("%s leaves the bound: %v", more, twin)
		}
	}
	for _, beta := range []string{"0,1.1", "-0.7,0.5", "-1,0,0.5"} { // too steep, too large, and with no room for a miss
		if bound := labtest.Last(labtest.Run(t, "approx?degree=1&activation=poly:"+beta, "twin"), "bound"); !math.IsNaN(bound) {
			t.Errorf("poly:%s has the bound %v", beta, bound)
		}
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
