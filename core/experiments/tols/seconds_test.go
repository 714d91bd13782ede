package tols_test

import (
	"math"
	"testing"

	"example.com/polylab/core/experiments"
	"example.com/polylab/core/poly"
	"example.com/polylab/internal/labtest"
)

func TestLongPolynomialAndNoiseStudiesSayHowLong(t *testing.T) {
	for _, c := range []struct{ study, quick, long string }{
		{"teachers", "tols", "tols?trials=25&layers=1024:relu/1024:relu/1024:relu/1024:relu&samples=30000"},
		{"coefficients", "tols", "tols?activation=poly:0,1&dim=299&teacher=1024&depth=4"},
		{"seeds", "noise", "noise?images=10000&kind=worst"},
	} {
		quick, _ := experiments.All().PlanStudy(c.quick, c.study)
		long, err := experiments.All().PlanStudy(c.long, c.study)
		if err != nil || quick.Seconds > 10 || long.Seconds < 60 {
			t.Errorf("%s: %v seconds by default and %v for %s: %v", c.study, quick.Seconds, long.Seconds, c.long, err)
		}
	}
}

func TestSizesCountTheMonomialsThatTheLawTellsApart(t *testing.T) {
	const three = "discrete:-1:0.25,0:0.5,1:0.25"
	for query, want := range map[string]float64{
		"dim=4&law=uniform": 15, "dim=4&law=rademacher": 11, "dim=3&law=rademacher&depth=4": 8,
		"dim=2&depth=3&law=" + three: 9, "dim=1000&depth=4&law=" + three: poly.Count(1000, 16, 2),
	} {
		got := labtest.Run(t, "tols?activation=poly:1,1,1&"+query, "sizes").Numbers("log10_count")[0]
		if math.Abs(got-math.Log10(want)) > 1e-9 {
			t.Errorf("%s has %g monomials, not %g", query, math.Pow(10, got), want)
		}
	}
}
