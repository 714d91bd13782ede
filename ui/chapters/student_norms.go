package chapters

import (
	"math"
	"slices"

	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
)

func drawStudentPositive(c figure.Context) figure.View {
	norms, learning := c.Table("norms"), c.Table("learning")
	students := c.Table("positives")
	widths, cancelling := norms.Numbers("width"), norms.Numbers("cancelling")
	size := chart.Plot{
		Title: c.Say("size"), X: chart.Axis{Label: c.Say("x"), Log: true, Min: 5, Max: 1200},
		Y: chart.Axis{Label: c.Say("y"), Log: true, Min: 0.3, Max: max(2000*c.Values.Float("nu"), 100)},
		Series: []chart.Series{
			{Label: c.Say("cancelling"), Kind: chart.Marked, Style: chart.Nth(1), X: widths, Y: cancelling},
			{Label: c.Say("bound"), Style: chart.Style{Color: chart.Muted, Dashed: true}, X: widths, Y: norms.Numbers("bound")},
			{Label: c.Say("nonnegative"), Kind: chart.Marked, Style: chart.Nth(0), X: widths, Y: norms.Numbers("median"), Low: norms.Numbers("low"), High: norms.Numbers("high")},
		},
	}
	errors := chart.Plot{
		Title: c.Say("errors"), X: chart.Axis{Label: c.Say("samples"), Min: 0, Max: 100}, Y: studentErrorAxis(c.Say("test")),
		Series: []chart.Series{{
			Kind: chart.Marked, Style: chart.Nth(0), X: learning.Numbers("samples"), Y: learning.Numbers("median"), Low: learning.Numbers("low"), High: learning.Numbers("high"),
		}},
	}
	if labelsAreNoisy(c) {
		errors.Y, errors.Levels = studentNoisyAxis(c), noiseFloor(c)
	}
	failed := studentFailures(students)
	if learning.Len() > 0 {
		if unfit := failed.Where("width", final(learning, "width")); unfit.Len() > 0 {
			errors.Series[0].Label = c.Say("fitted")
			errors.Series = append(errors.Series, studentUnfit(c.Say("unfitted"), chart.Blue, unfit, learning)...)
			errors.Series = append(errors.Series, studentUnfitLegend(c))
		}
		if unfit := failed.Where("samples", final(learning, "samples")); unfit.Len() > 0 {
			size.Series = append(size.Series, trace(c.Say("failed"), chart.Dots, studentCross(chart.Muted), unfit, "width", "norm"))
		}
	}
	withheld := norms.Len() > 0 && math.IsNaN(final(norms, "bound"))
	if withheld {
		size.Series = slices.Delete(size.Series, 1, 2)
	}
	view := figure.View{Charts: figure.Charts(size, errors)}
	if !c.Done {
		return view
	}
	largest, bound := slices.Max(norms.Numbers("high")), norms.Numbers("bound")[0]
	numbers := []any{"largest", largest, "bound", bound, "cancelling", slices.Max(cancelling), "width", int(slices.Max(widths))}
	switch {
	case withheld:
		view.Sentence = c.Say("unbounded", numbers...)
	case largest > bound:
		view.Sentence = c.Say("beyond", numbers...)
	default:
		view.Sentence = c.Say("within", numbers...)
	}
	if failed.Len() > 0 {
		view.Sentence += " " + c.Say("inexact", "failed", failed.Len(), "students", students.Len())
	}
	view.Sentence += noiseCaveat(c)
	return view
}
