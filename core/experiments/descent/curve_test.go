package descent_test

import (
	"slices"
	"strings"
	"testing"

	"example.com/polylab/internal/labtest"
	"example.com/polylab/internal/oracle"
)

func TestCurveIsWildestWhenItFirstFits(t *testing.T) {
	degrees := labtest.Run(t, "descent", "degrees")
	miss, stray := degrees.Numbers("miss"), degrees.Numbers("stray")
	const ninth = 8
	if miss[ninth-1] < 0.01 || slices.Max(miss[ninth:]) > 1e-9 || stray[ninth] != slices.Max(stray) || stray[len(stray)-1] > stray[ninth]/10 {
		t.Errorf("got %v", degrees)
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
