package chapters

import (
	"math"
	"slices"

	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/words"
)

func tolsCoefficients(c figure.Context) figure.View {
	terms, fits := c.Table("coefficients"), c.Table("recovery")
	plot := chart.Plot{X: chart.Axis{Label: c.Say("term_axis"), Whole: true}, Y: chart.Axis{Label: c.Say("coefficient")}}
	var places []float64
	for i, name := range terms.Texts("term") {
		if places = append(places, float64(i)); terms.Len() <= 15 {
			plot.X.Names = append(plot.X.Names, prettyMonomial(name))
		}
	}
	plot.Series = []chart.Series{{Label: c.Say("true"), Kind: chart.Columns, Style: chart.Style{Color: chart.Muted, Shape: chart.Square, Thin: true}, X: places, Y: terms.Numbers("true")}}
	for i, style := range []chart.Style{chart.Nth(0), {Color: chart.Orange, Shape: chart.Cross}}[:fits.Len()] {
		plot.Series = append(plot.Series, chart.Series{
			Label: c.Say("fit", "samples", fits.Numbers("samples")[i]), Kind: chart.Dots, Style: style,
			X: places, Y: terms.Numbers([]string{"recovered", "short"}[i]),
		})
	}
	view := figure.View{Charts: figure.Charts(plot)}
	if fits.Len() == 0 && c.Done {
		view.Sentence = c.Say("too_many")
	} else if c.Done {
		key, samples, misses := "sentence", fits.Numbers("samples"), fits.Numbers("largest_miss")
		if labelsAreNoisy(c) {
			key = "blurred"
		} else if misses[0] > 1e-3*misses[1] {
			key = "rounding"
		}
		view.Sentence = c.Say(key, "activation", c.Choice("activation", fits.Texts("activation")[0]),
			"samples", samples[0], "miss", misses[0], "fewer", samples[1], "short_miss", misses[1]) + noiseCaveat(c)
	}
	return view
}

func tolsCube(c figure.Context) figure.View {
	t := c.Table("cube")
	line := trace("", chart.Marked, chart.Nth(0), t, "samples", "full_rank")
	line.Low, line.High = t.Numbers("low"), t.Numbers("high")
	plot := chart.Plot{
		X: chart.Axis{Label: c.Say("samples_axis"), Whole: true}, Y: chart.Axis{Label: c.Say("share"), Min: 0, Max: 1, Percent: true},
		Series: []chart.Series{line},
	}
	if t.Len() == 0 {
		return figure.View{Charts: figure.Charts(plot)}
	}
	count, off := final(t, "monomials"), c.Table("off_cube")
	plot.Marks = []chart.Mark{{At: count, Label: c.Say("count", "monomials", count), Color: chart.Muted}}
	view := figure.View{Charts: figure.Charts(plot)}
	if c.Done {
		median := line.X[slices.IndexFunc(line.Y, func(share float64) bool { return share >= 0.5 })]
		view.Sentence = c.Say("sentence", "monomials", count, "share", words.Percent(final(t.Where("samples", count), "full_rank"), 1), "median", median,
			"samples", final(off, "samples"), "corners", final(off, "corner_error"), "inside", final(off, "inside_error"))
	}
	return view
}

func tolsSizes(c figure.Context) figure.View {
	t := c.Table("sizes")
	cell := func(column string, i int) string { return fromLog(t.Numbers(column)[i]) }
	var view figure.View
	var rows [][]string
	for i, degree := range t.Numbers("degree") {
		rows = append(rows, []string{words.Number(t.Numbers("epsilon")[i]), words.Number(degree), cell("log10_count", i), cell("log10_printed", i), cell("log10_corrected", i)})
		if c.Done && view.Sentence == "" && !math.IsNaN(degree) {
			view.Sentence = c.Say("sentence", "epsilon", rows[i][0], "degree", degree, "count", rows[i][2], "printed", rows[i][3])
		}
	}
	if c.Done && labelsAreNoisy(c) {
		view.Sentence = c.Say("withheld")
	} else if c.Done && t.Len() == 0 {
		view.Sentence = c.Say("uncovered")
	} else if c.Done && view.Sentence == "" {
		view.Sentence = c.Say("beyond")
	}
	header := []string{c.Say("epsilon"), c.Say("degree_axis"), c.Say("monomials"), c.Say("printed"), c.Say("corrected")}
	view.Above, view.Sheet = figure.Grid(c.Say("title"), header, rows), append(chart.Sheet{header}, rows...)
	return view
}
