package chapters

import (
	"example.com/polylab/core/lab/table"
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
