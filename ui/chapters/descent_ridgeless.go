package chapters

import (
	"math"
	"slices"

	"example.com/polylab/core/lab/table"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/words"
)

var descentBiasStyle, descentVarianceStyle = chart.Style{Color: chart.Purple, Shape: chart.Triangle}, chart.Style{Color: chart.Green, Shape: chart.Diamond, Dashed: true}

// descentAway reports whether a number of features is a third or more away from the number of samples.
func descentAway(features, samples float64) bool {
	return math.Abs(features-samples) >= max(samples/3, 6)
}

// descentPositive returns numbers with none for those that a logarithmic axis cannot show, or that are only rounding error.
func descentPositive(numbers []float64) []float64 {
	numbers = slices.Clone(numbers)
	for i, x := range numbers {
		if x < 1e-12 {
			numbers[i] = math.NaN()
		}
	}
	return numbers
}

func drawDescentRidgeless(c figure.Context) figure.View {
	t, samples := c.Table("ridgeless"), c.Values.Float("rows")
	features, measured, exact := t.Numbers("features"), t.Numbers("measured"), t.Numbers("exact")
	series := func(phrase string, kind chart.Kind, style chart.Style, column string) chart.Series {
		s := chart.Series{Label: phrase, Kind: kind, Style: style, X: features, Y: descentPositive(t.Numbers(column))}
		// At the peak the expectation is infinite, and a mean of draws says nothing.
		for i := range s.Y {
			if math.IsInf(exact[i], 1) && column != "bias" && column != "measured_bias" {
				s.Y[i] = math.NaN()
			}
		}
		return s
	}
	plot := func(title string, series ...chart.Series) chart.Plot {
		return chart.Plot{
			Title: title, X: chart.Axis{Label: c.Say("features"), Log: true, Min: max(samples/10, 1), Max: 10 * samples}, Y: chart.Axis{Label: c.Say("risk"), Log: true},
			Marks: []chart.Mark{{At: samples, Label: c.Say("threshold", "samples", int(samples)), Color: chart.Muted}}, Series: series,
		}
	}
	view := figure.View{Charts: figure.Charts(
		plot(c.Say("whole"), series(c.Say("formula"), chart.Line, chart.Style{Color: chart.Ink}, "exact"), series(c.Say("measured"), chart.Dots, testStyle, "measured")),
		plot(c.Say("split"), series(c.Say("bias"), chart.Line, descentBiasStyle, "bias"), series("", chart.Dots, descentBiasStyle, "measured_bias"),
			series(c.Say("variance"), chart.Line, descentVarianceStyle, "variance"), series("", chart.Dots, descentVarianceStyle, "measured_variance")),
	)}
	if !c.Done {
		return view
	}
	worst, best := math.Inf(-1), -1
	for i, p := range features {
		if descentAway(p, samples) && exact[i] > 0 {
			worst = max(worst, math.Abs(measured[i]/exact[i]-1))
		}
		if p > samples+1 && (best < 0 || exact[i] < exact[best]) {
			best = i
		}
	}
	switch {
	case worst < 0:
		view.Sentence = c.Say("riskless")
	case best == len(features)-1:
		view.Sentence = c.Say("within", "share", words.Percent(worst, 1)) + " " + c.Say("falling", "features", int(features[best]))
	default:
		view.Sentence = c.Say("within", "share", words.Percent(worst, 1)) + " " + c.Say("best", "features", int(features[best]), "risk", exact[best])
	}
	return view
}

// drawDescentWhy shows, under the sweep, what happens to the matrix and to the weights.
func drawDescentWhy(c figure.Context) figure.View {
	t, matrix := c.Table("sweep"), c.Table("singular")
	features, singular, norms := t.Numbers("features"), matrix.Numbers("smallest_singular"), t.Numbers("norm")
	x, marks := descentFeatures(c)
	plot := func(title string, style chart.Style, from *table.Table, column string) chart.Plot {
		series := trace("", chart.Marked, style, from, "features", column)
		return chart.Plot{Title: title, X: x, Y: chart.Axis{Log: true}, Marks: marks, Series: []chart.Series{series}}
	}
	view := figure.View{Charts: figure.Charts(
		plot(c.Say("singular"), descentBiasStyle, matrix, "smallest_singular"), plot(c.Say("norm"), chart.Nth(2), t, "norm"),
	)}
	if !c.Done {
		return view
	}
	lowest, highest := 0, slices.Index(norms, slices.Max(norms))
	for i, s := range singular {
		if s < singular[lowest] {
			lowest = i
		}
	}
	view.Sentence = c.Say("lowest", "singular", singular[lowest], "features", int(features[lowest]), "end", final(matrix, "smallest_singular")) + " "
	if norms[highest] > 10*final(t, "norm") {
		view.Sentence += c.Say("swell", "norm", norms[highest], "features", int(features[highest]), "end", final(t, "norm"))
	} else {
		view.Sentence += c.Say("no_swell", "norm", norms[highest], "end", final(t, "norm"))
	}
	return view
}
