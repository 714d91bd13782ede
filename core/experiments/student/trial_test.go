package student_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"example.com/polylab/internal/labtest"
	"example.com/polylab/internal/oracle"
)

func TestStudentCliffIsTheSameForEveryDensity(t *testing.T) {
	for _, law := range []string{"arcsine", "beta:2,5", "gaussian:0.3"} {
		wantCliff(t, "student?widths=16&samples=14,15&law="+law, 15)
	}
}

func TestStudentHasNoThresholdUnderADiscreteLaw(t *testing.T) {
	widths := labtest.Run(t, "student?widths=16&law=rademacher", "widths")
	// On the corners x² = 1, which leaves 1 + 4 + 6 monomials.
	if !math.IsNaN(labtest.Last(widths, "monomials")) || labtest.Last(widths, "support") != 2 || !(labtest.Last(widths, "samples_needed") > 11) {
		t.Errorf("got %v", widths)
	}
}

// Past its p monomials a student cannot fit noise. It ends at least squares, whose risk is about σ²p/(N − p − 1).
func TestStudentThatCannotFitNoiseAveragesIt(t *testing.T) {
	const variance, p, n = 0.01, 6.0, 60.0
	students := labtest.Run(t, "student?dim=2&widths=8&noise=0.1&samples=6,60&trials=100&steps=40", "students")
	exact, many := students.Where("samples", p), students.Where("samples", n)
	if exact.Where("outcome", "fits").Len() < 80 || medianOf(exact.Numbers("test_error")) < variance || many.Where("outcome", "fits").Len() > 0 {
		t.Errorf("got %v", students)
	}
	if restarts := medianOf(many.Numbers("restarts")); restarts > 0 {
		t.Errorf("students start again %g times in vain", restarts)
	}
	oracle.Relative(t, "training error", stat.Mean(many.Numbers("train_error"), nil), variance*(n-p)/n, 0.06)
	oracle.Relative(t, "test error", stat.Mean(many.Numbers("test_error"), nil), variance*p/(n-p-1), 0.2)
}

func TestStudentNoiseDoesNotDependOnTheSweep(t *testing.T) {
	const link = "student?widths=8&noise=0.3&trials=2&samples="
	alone, among := labtest.Run(t, link+"10", "errors"), labtest.Run(t, link+"10,20", "errors").Where("samples", 10)
	if !slices.Equal(alone.Numbers("test_error"), among.Numbers("test_error")) {
		t.Errorf("got %v and %v", alone, among)
	}
}

func TestStudentNormBoundIsWithheldOutsideItsSetting(t *testing.T) {
	for _, query := range []string{"noise=0.1", "law=beta:2,5", "law=rademacher"} {
		if bound := labtest.Last(labtest.Run(t, "student?trials=1&"+query, "norms"), "bound"); !math.IsNaN(bound) {
			t.Errorf("%s has the bound %g", query, bound)
		}
	}
}
