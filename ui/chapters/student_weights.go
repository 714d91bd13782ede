package chapters

import (
	"math"
	"slices"

	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
)

func drawStudentWeights(c figure.Context) figure.View {
	t := c.Table("widths")
	widths, weights, needed := t.Numbers("width"), t.Numbers("weights"), t.Numbers("samples_needed")
	if !c.Done {
		needed = slices.Repeat([]float64{math.NaN()}, len(needed))
	}
	y := chart.Axis{Label: c.Say("y"), Log: true}
	label := c.Say("needed")
	for i, count := range needed {
		if count > 0 && !studentPinned(t, i) {
			label = c.Say("at_most")
		}
	}
	if len(weights) > 0 {
		y.Min, y.Max = 1, 2*max(slices.Max(weights), float64(studentMonomials(t)))
	}
	plot := chart.Plot{
		X: chart.Axis{Label: c.Say("x"), Log: true}, Y: y,
		Series: []chart.Series{
			{Label: c.Say("weights"), Kind: chart.Marked, Style: chart.Nth(3), X: widths, Y: weights},
			{Label: c.Say("count"), Style: chart.Style{Color: chart.Muted, Dashed: true}, X: widths, Y: t.Numbers("monomials")},
			{Label: label, Kind: chart.Marked, Style: chart.Nth(4), X: widths, Y: needed},
		},
	}
	if !c.Done {
		return figure.View{Charts: figure.Charts(plot)}
	}
	unlearnt := t.Where("samples_too_few", slices.Max(c.Table("medians").Numbers("samples")))
	if unlearnt.Len() > 0 {
		plot.Series = append(plot.Series, trace(c.Say("unlearnt"), chart.Dots, studentCross(chart.Orange), unlearnt, "width", "samples_too_few"))
	}
	// A line with no points would only clutter the legend.
	plot.Series = slices.DeleteFunc(plot.Series, func(s chart.Series) bool {
		return !slices.ContainsFunc(s.Y, func(y float64) bool { return y > 0 })
	})
	view := figure.View{Charts: figure.Charts(plot)}
	last := t.Len() - 1
	alike := last > 0 && t.Where("samples_needed", needed[0]).Len() == t.Len()
	numbers := []any{"fewest", int(weights[0]), "most", int(weights[last]), "count", needed[0], "fewer", needed[0] - 1}
	switch {
	case alike && studentPinned(t, 0):
		view.Sentence = c.Say("same", numbers...)
	case alike:
		view.Sentence = c.Say("all_enough", numbers...)
	case slices.ContainsFunc(needed, func(n float64) bool { return n > 0 }):
		view.Sentence = studentNeeds(c)
	default:
		view.Sentence = c.Say("none")
	}
	if unlearnt.Len() > 0 {
		view.Sentence += " " + c.Say("short", "width", final(unlearnt, "width"),
			"samples", final(unlearnt, "samples_too_few"), "error", final(unlearnt, "last_test_error"))
	}
	view.Sentence += studentCaveats(c, t)
	return view
}
