package chapters

import (
	"math"
	"slices"

	"example.com/polylab/core/table"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
)

// Errors on fresh points and on the training data look the same in every chapter.
var testStyle, trainStyle = chart.Nth(1), chart.Nth(0).Dash()

// degreeAxis runs from 1 to the link's degree.
func degreeAxis(c figure.Context) chart.Axis {
	return chart.Axis{Label: c.Say("degree_axis"), Whole: true, Min: 1, Max: max(2, c.Values.Float("degree"))}
}

// trace returns the series of two columns.
func trace(label string, kind chart.Kind, style chart.Style, t *table.Table, x, y string) chart.Series {
	return chart.Series{Label: label, Kind: kind, Style: style, X: t.Numbers(x), Y: t.Numbers(y)}
}

// final returns the last number in a column.
func final(t *table.Table, column string) float64 { return t.Numbers(column)[t.Len()-1] }

// positiveHeights returns the heights in a plot that a logarithmic axis can show.
func positiveHeights(p chart.Plot) (heights []float64) {
	for _, s := range p.Series {
		heights = slices.Concat(heights, s.Y, s.Low, s.High)
	}
	return slices.DeleteFunc(heights, func(y float64) bool { return !(y > 0) || math.IsInf(y, 1) })
}

// uncropped widens the fixed range of a plot's logarithmic y axis, to whole decades, until it has every point.
func uncropped(p chart.Plot) chart.Plot {
	for _, y := range positiveHeights(p) {
		if y < p.Y.Min {
			p.Y.Min = math.Pow(10, math.Floor(math.Log10(y)))
		}
		if y > p.Y.Max {
			p.Y.Max = math.Pow(10, math.Ceil(math.Log10(y)))
		}
	}
	return p
}
