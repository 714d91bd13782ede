package chapters

import (
	"slices"

	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/words"
)

func descentChapter() figure.Chapter {
	return figure.Chapter{Name: "descent", Figures: []figure.Figure{{
		Name: "curve", Studies: []string{"curve"}, Tables: []string{"degrees", "curve", "points"},
		Controls: []string{"degree", "calm", "truth", "scatter"}, More: []string{"count", "points", "seed"},
		PresetsFor: descentPresets, Draw: drawDescentCurve,
	}, {
		Name: "resamples", Studies: []string{"resamples"}, Tables: []string{"parts", "fits"},
		Controls: []string{"degree", "calm", "scatter"}, More: []string{"truth", "count", "seed"},
		PresetsFor: descentPresets, Draw: drawDescentResamples,
	}, {
		Name: "ridgeless", Studies: []string{"ridgeless"}, Tables: []string{"ridgeless"},
		Controls: []string{"signal", "sigma", "rows"}, More: []string{"draws", "seed"},
		Presets: []figure.Preset{{Name: "usual"}, {Name: "clean", Query: "sigma=0"}, {Name: "noisy", Query: "signal=0.5&sigma=1"}},
		Draw:    drawDescentRidgeless,
	}, {
		Name: "sweep", Studies: []string{"sweep"}, Tables: []string{"sweep"},
		Controls: []string{"data", "samples", "ridge", "noise"}, More: []string{"seed"},
		Presets: descentSweepPresets, Draw: drawDescentSweep,
	}, {
		Name: "why", Studies: []string{"sweep", "singular"}, Tables: []string{"sweep", "singular"},
		Controls: []string{"samples", "ridge"}, More: []string{"data", "noise", "seed"},
		Presets: descentSweepPresets, Draw: drawDescentWhy,
	}, {
		Name: "nullspace", Studies: []string{"nullspace"}, Tables: []string{"nullspace"},
		Controls: []string{"null"}, More: []string{"data", "samples", "noise", "seed"},
		Presets: []figure.Preset{{Name: "shortest", Query: "null=0"}, {Name: "far", Query: "null=20"}}, Draw: drawDescentNullspace,
	}}}
}

var descentSweepPresets = []figure.Preset{{Name: "ridgeless"}, {Name: "ridge", Query: "ridge=10"}, {Name: "few", Query: "samples=200"}}

// descentFeatures returns the sweep's axis, and the mark where the rank reaches the images if it has.
func descentFeatures(c figure.Context) (x chart.Axis, marks []chart.Mark) {
	t, samples := c.Table("sweep"), c.Values.Int("samples")
	if threshold := slices.Index(t.Numbers("rank"), float64(samples)); threshold >= 0 {
		marks = []chart.Mark{{At: t.Numbers("features")[threshold], Label: c.Say("full_rank", "samples", samples), Color: chart.Ink}}
	}
	return chart.Axis{Label: c.Say("features"), Log: true, Min: float64(max(samples/100, 1)), Max: 11000}, marks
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
	x, marks := descentFeatures(c)
	plot := descentPlot(c, x, features, descentErrors(t.Numbers("train_accuracy")), test)
	plot.Marks = marks
	threshold := slices.Index(t.Numbers("rank"), float64(samples))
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
