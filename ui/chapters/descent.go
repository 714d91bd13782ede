package chapters

import (
	"slices"
	"strconv"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/words"
)

func descentChapter() figure.Chapter {
	return figure.Chapter{Name: "descent", Figures: []figure.Figure{{
		Name: "curve", Studies: []string{"curve"}, Tables: []string{"degrees", "curve"},
		Controls: []string{"degree"}, More: []string{"points"},
		PresetsFor: descentPresets, Draw: drawDescentCurve,
	}, {
		Name: "sweep", Studies: []string{"sweep"}, Tables: []string{"sweep"},
		Controls: []string{"data", "samples", "ridge", "noise"}, More: []string{"seed"},
		Draw: drawDescentSweep,
	}, {
		Name: "nullspace", Studies: []string{"nullspace"}, Tables: []string{"nullspace"},
		Controls: []string{"null"}, More: []string{"data", "samples", "noise", "seed"},
		Draw: drawDescentNullspace,
	}}}
}

// descentPresets offers degrees on either side of the one that has a coefficient for each point.
func descentPresets(v link.Values) []figure.Preset {
	preset := func(name string, degree int) figure.Preset {
		return figure.Preset{Name: name, Query: "degree=" + strconv.Itoa(degree)}
	}
	points := descentDistinct(v)
	presets := []figure.Preset{preset("small", points/3), preset("exact", max(points-1, 1)), preset("huge", 100)}
	if points < 3 { // no degree is too low for two points
		return presets[1:]
	}
	return presets
}

// descentDistinct counts the points. Those with the same x count once, since a curve has one height there.
func descentDistinct(v link.Values) int {
	xs := map[float64]bool{}
	for point := range slices.Chunk(v.Floats("points"), 2) {
		xs[point[0]] = true
	}
	return len(xs)
}

func drawDescentCurve(c figure.Context) figure.View {
	curve, degrees := c.Table("curve"), c.Table("degrees")
	degree, points := c.Values.Int("degree"), len(c.Values.Floats("points"))/2
	enough := max(descentDistinct(c.Values), 2)
	shown, strays := degrees.Where("degree", degree), degrees.Numbers("stray")
	view := figure.View{Charts: figure.Charts(chart.Plot{
		Title: c.Say("fit", "degree", degree), X: chart.Axis{Label: "x", Min: -1, Max: 1}, Y: chart.Axis{Label: "y", Min: -1, Max: 1},
		Series:  []chart.Series{{Style: chart.Nth(0), X: curve.Numbers("x"), Y: curve.Numbers("y")}},
		Handles: chart.Handles{Param: "points", Points: c.Live.Floats("points"), Label: c.Say("handle")},
	}, chart.Plot{
		Title: c.Say("every"), X: chart.Axis{Label: c.Say("degree"), Log: true, Min: 1, Max: 100}, Y: chart.Axis{Label: c.Say("stray"), Log: true},
		Marks: []chart.Mark{{At: float64(enough - 1), Label: c.Say("threshold", "points", enough), Color: chart.Muted}},
		Series: []chart.Series{
			{Style: chart.Style{Color: chart.Muted}, X: degrees.Numbers("degree"), Y: strays},
			{Kind: chart.Dots, Style: chart.Nth(0), X: shown.Numbers("degree"), Y: shown.Numbers("stray")},
		},
	})}
	if !c.Done {
		return view
	}
	const exact = 1e-6
	first := slices.IndexFunc(degrees.Numbers("miss"), func(miss float64) bool { return miss < exact })
	miss, stray := shown.Numbers("miss")[0], shown.Numbers("stray")[0]
	switch {
	case miss >= exact:
		view.Sentence = c.Say("misses", "degree", degree, "miss", miss)
	case degree == first+1:
		view.Sentence = c.Say("just", "degree", degree, "points", points, "stray", stray)
	case stray < strays[first]/2 && strays[first] >= exact:
		view.Sentence = c.Say("calmer", "degree", degree, "stray", stray, "first", first+1, "wild", strays[first])
	default:
		view.Sentence = c.Say("no_calmer", "degree", degree, "stray", stray, "first", first+1, "wild", strays[first])
	}
	return view
}

// descentErrors turns accuracies into shares of mistakes.
func descentErrors(accuracies []float64) []float64 {
	errors := make([]float64, len(accuracies))
	for i, a := range accuracies {
		errors[i] = 1 - a
	}
	return errors
}

func descentPlot(c figure.Context, x chart.Axis, at, train, test []float64) chart.Plot {
	return chart.Plot{X: x, Y: chart.Axis{Label: c.Say("mistakes"), Percent: true, Min: 0, Max: 1}, Series: []chart.Series{
		{Label: c.Say("test"), Kind: chart.Marked, Style: testStyle, X: at, Y: test},
		{Label: c.Say("train"), Kind: chart.Marked, Style: trainStyle, X: at, Y: train},
	}}
}

func drawDescentSweep(c figure.Context) figure.View {
	t, samples := c.Table("sweep"), c.Values.Int("samples")
	features, test := t.Numbers("features"), descentErrors(t.Numbers("test_accuracy"))
	x := chart.Axis{Label: c.Say("features"), Log: true, Min: float64(max(samples/100, 1)), Max: 11000}
	plot := descentPlot(c, x, features, descentErrors(t.Numbers("train_accuracy")), test)
	threshold := slices.Index(t.Numbers("rank"), float64(samples))
	if threshold >= 0 {
		plot.Marks = []chart.Mark{{At: features[threshold], Label: c.Say("threshold", "samples", samples), Color: chart.Ink}}
	}
	view := figure.View{Charts: figure.Charts(plot)}
	if !c.Done {
		return view
	}
	// The peak is the highest rise above both an earlier and a later error.
	peak, height := 0, 0.0
	for i, e := range test {
		if h := e - max(slices.Min(test[:i+1]), slices.Min(test[i:])); h > height {
			peak, height = i, h
		}
	}
	numbers := []any{
		"before", words.Percent(slices.Min(test[:peak+1]), 0), "peak", words.Percent(test[peak], 0), "features", int(features[peak]),
		"end", words.Percent(test[len(test)-1], 0), "all", int(features[len(test)-1]), "samples", samples,
	}
	const noticeable = 0.05
	switch {
	case height < noticeable:
		view.Sentence = c.Say("no_peak", numbers...)
	case peak == threshold:
		view.Sentence = c.Say("peak", numbers...)
	default:
		view.Sentence = c.Say("peak_elsewhere", numbers...)
	}
	return view
}

func drawDescentNullspace(c figure.Context) figure.View {
	t, null := c.Table("nullspace"), c.Live.Int("null")
	train, test := descentErrors(t.Numbers("train_accuracy")), descentErrors(t.Numbers("test_accuracy"))
	plot := descentPlot(c, chart.Axis{Label: c.Say("length"), Min: 0, Max: 20, Whole: true}, t.Numbers("null"), train, test)
	plot.Marks = []chart.Mark{{At: float64(null), Label: c.Say("here"), Color: chart.Ink}}
	view := figure.View{Charts: figure.Charts(plot)}
	if !c.Done {
		return view
	}
	numbers := []any{"null", null, "train", words.Percent(train[null], 1), "test", words.Percent(test[null], 1), "shortest", words.Percent(test[0], 1)}
	switch {
	case null == 0:
		view.Sentence = c.Say("shortest", numbers...)
	case test[null] > test[0]+0.01:
		view.Sentence = c.Say("worse", numbers...)
	default:
		view.Sentence = c.Say("no_worse", numbers...)
	}
	return view
}
