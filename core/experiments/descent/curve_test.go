package descent_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/polylab/internal/labtest"
	"example.com/polylab/internal/oracle"
)

func TestCurveIsWorstWhenItFirstFitsAndThePreferenceCalmsIt(t *testing.T) {
	const ninth = 8
	for seed := range 5 {
		degrees := labtest.Run(t, fmt.Sprint("descent?seed=", seed), "degrees")
		miss, test := degrees.Numbers("miss"), degrees.Numbers("test_error")
		careless := labtest.Last(labtest.Run(t, fmt.Sprint("descent?calm=0&seed=", seed), "degrees"), "test_error")
		if miss[ninth-1] < 1e-4 || slices.Max(miss[ninth:]) > 1e-9 || test[99] > test[ninth] || careless < 1.5*test[99] {
			t.Errorf("seed %d: test errors of %g at degree 9, and at 100 of %g, or %g with no preference", seed, test[ninth], test[99], careless)
		}
	}
}

// For a line through points with sums n, Σx = 0 and Σx², the variance at x is σ²(1/n + x²/Σx²), and x² has a mean of 1/3.
func TestResamplingMeasuresALinesVariance(t *testing.T) {
	line := labtest.Run(t, "descent?truth=line&scatter=0.3&points=-1,0,-0.5,0,0.5,0,1,0&degree=1", "parts").Where("degree", 1)
	noise := labtest.Last(line, "noise")
	oracle.Absolute(t, "noise", noise, 0.09/(0.09+0.12), 0.005)
	oracle.Absolute(t, "variance", labtest.Last(line, "variance")/noise, 1.0/4+1.0/3/2.5, 0.06)
	oracle.Absolute(t, "bias", labtest.Last(line, "bias"), 0, 0.005)
}

func TestRidgelessRiskMeetsItsFormula(t *testing.T) {
	rows := labtest.Run(t, "descent?rows=30&draws=400&signal=2&seed=7", "ridgeless")
	oracle.Absolute(t, "the formula at p = 15", labtest.Last(rows.Where("features", 15), "exact"), 0.25*15/14, 1e-12)
	oracle.Absolute(t, "the formula at p = 60", labtest.Last(rows.Where("features", 60), "exact"), 4*0.5+0.25*30/29, 1e-12)
	for i, p := range rows.Numbers("features") {
		if p > 20 && p < 40 {
			continue
		}
		oracle.Absolute(t, "risk", rows.Numbers("measured")[i], rows.Numbers("exact")[i], 4*rows.Numbers("standard_error")[i])
		oracle.Absolute(t, "bias", rows.Numbers("measured_bias")[i], rows.Numbers("bias")[i], 0.08)
	}
}

func TestCurveThroughThreePointsIsTheirParabola(t *testing.T) {
	curve := labtest.Run(t, "descent?points=1,1,-0.5,0.25,0,0&degree=2", "curve")
	for i, x := range curve.Numbers("x") {
		oracle.Absolute(t, "y", curve.Numbers("y")[i], x*x, 1e-12)
	}
}

func TestCurveSplitsTheDifferenceBetweenPointsAboveEachOther(t *testing.T) {
	for _, miss := range labtest.Run(t, "descent?points=0.5,0.2,0.5,0.4", "degrees").Numbers("miss") {
		oracle.Absolute(t, "miss", miss, 0.1, 1e-12)
	}
	if _, err := labtest.Try(t, "descent?points=0,0,1,1,0.5", "curve"); err == nil || !strings.Contains(err.Error(), "5 numbers") {
		t.Errorf("an x without a y gives %v", err)
	}
}
