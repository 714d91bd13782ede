package chapters

import (
	"slices"

	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
)

func drawStudentAdversary(c figure.Context) figure.View {
	t := c.Table("adversary")
	samples, train, test := t.Numbers("samples"), t.Numbers("train_error"), t.Numbers("test_error")
	y := studentErrorAxis(c.Say("y"))
	y.Max = 1e10
	view := figure.View{Charts: figure.Charts(chart.Plot{
		X: chart.Axis{Label: c.Say("samples"), Whole: true}, Y: y, Marks: studentCountMark(c, studentMonomials(t)),
		Series: []chart.Series{
			{Label: c.Say("fresh"), Kind: chart.Marked, Style: testStyle, X: samples, Y: test},
			{Label: c.Say("seen"), Kind: chart.Marked, Style: trainStyle, X: samples, Y: train},
		},
	})}
	if !c.Done {
		return view
	}
	// last is the largest sample size at which most of the adversaries fit exactly.
	last := t.Len() - 1
	for last >= 0 && 2*t.Numbers("fits")[last] <= t.Numbers("trials")[last] {
		last--
	}
	switch {
	case c.Values.Float("lie") == 0:
		view.Sentence = c.Say("honest")
	case last < 0:
		view.Sentence = c.Say("loses")
	case last == t.Len()-1:
		view.Sentence = c.Say("wins", "samples", int(samples[last]), "test", test[last])
	default:
		view.Sentence = c.Say("until", "samples", int(samples[last]), "test", test[last], "more", int(samples[last+1]), "train", train[last+1])
	}
	return view
}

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
	if learning.Len() > 0 {
		if failed := studentFailures(students.Where("width", learning.Numbers("width")[0])); failed.Len() > 0 {
			errors.Series = append(errors.Series, chart.Series{
				Label: c.Say("failed"), Kind: chart.Dots, Style: chart.Style{Color: chart.Muted, Shape: chart.Cross}, X: failed.Numbers("samples"), Y: failed.Numbers("test_error"),
			})
		}
	}
	view := figure.View{Charts: figure.Charts(size, errors)}
	if !c.Done {
		return view
	}
	largest, bound := slices.Max(norms.Numbers("high")), norms.Numbers("bound")[0]
	numbers := []any{"largest", largest, "bound", bound, "cancelling", slices.Max(cancelling), "width", int(slices.Max(widths))}
	view.Sentence = c.Say("within", numbers...)
	if largest > bound {
		view.Sentence = c.Say("beyond", numbers...)
	}
	if failed := studentFailures(students).Len(); failed > 0 {
		view.Sentence += " " + c.Say("inexact", "failed", failed, "students", students.Len())
	}
	return view
}
