package spectrum_test

import (
	"math"
	"testing"

	"example.com/polylab/internal/labtest"
	"example.com/polylab/internal/oracle"
)

func TestPrintedBoundsFailForABiasedSign(t *testing.T) {
	bounds := labtest.Run(t, "spectrum?law=discrete:1:0.9,-1:0.1&dim=1&degree=1", "bounds")
	for quantity, want := range map[string][2]float64{"lambda_min": {0.2, 0.3}, "singular_v": {0.458, 0.5}, "condition": {9, 4.63}} {
		row := bounds.Where("quantity", quantity)
		oracle.Relative(t, quantity, math.Pow(10, labtest.Last(row, "log10_true")), want[0], 1e-3)
		oracle.Relative(t, quantity+" bound", math.Pow(10, labtest.Last(row, "log10_printed")), want[1], 1e-3)
		if labtest.Last(row, "printed_holds") != 0 || labtest.Last(row, "corrected_holds") != 1 {
			t.Errorf("%s: %v", quantity, row)
		}
	}
}

func TestConditionNumberAndItsBounds(t *testing.T) {
	row := labtest.Run(t, "spectrum?law=uniform&dim=4&degree=2", "bounds").Where("quantity", "condition")
	for column, want := range map[string]float64{"log10_true": 24.4, "log10_printed": 5.8e6, "log10_corrected": 2.8e3} {
		oracle.Relative(t, column, math.Pow(10, labtest.Last(row, column)), want, 0.02)
	}
	oracle.Relative(t, "κ at degree 30", labtest.Last(labtest.Run(t, "spectrum?dim=1&degree=30", "spectrum"), "condition"), 1.179e22, 1e-3)
}
