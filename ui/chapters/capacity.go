package chapters

import (
	"slices"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/zoo"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
)

func capacityChapter() figure.Chapter {
	training := []string{"decay", "activation", "loss", "dim", "steps", "rate", "seed"}
	return figure.Chapter{Name: "capacity", Figures: []figure.Figure{{
		Name: "own", Extras: figure.Files, Controls: []string{"data", "transpose"},
		When: func(v link.Values) bool { return v.Text("data") == zoo.Yours },
		Draw: func(figure.Context) figure.View { return figure.View{} },
	}, {
		Name: "widths", Studies: []string{"widths"}, Tables: []string{"widths", "medians", "curves"}, Draw: capacityWidths,
		Controls: []string{"data", "samples", "noise", "width"}, More: slices.Concat([]string{"widths", "trials"}, training),
		Presets: []figure.Preset{
			{Name: "usual", Query: "samples=300&noise=0.2&decay=0&loss=square&steps=2000&activation=relu"},
			{Name: "clean", Query: "noise=0"},
			{Name: "decay", Query: "decay=3&steps=1000"},
			{Name: "early", Query: "steps=30"},
			{Name: "entropy", Query: "loss=entropy"},
		},
	}, {
		Name: "memorize", Studies: []string{"memorize"}, Tables: []string{"memorize", "learning", "told"}, Draw: capacityMemorize,
		Controls: []string{"data", "samples", "neurons"}, More: training,
		Presets: []figure.Preset{
			{Name: "usual", Query: "samples=300&neurons=256&decay=0&steps=2000"},
			{Name: "narrow", Query: "neurons=8"},
			{Name: "many", Query: "samples=1000"},
		},
	}, {
		Name: "start", Studies: []string{"start"}, Tables: []string{"starts", "scales"}, Draw: capacityStart,
		Controls: []string{"points", "activation", "students"}, More: []string{"scales", "trials", "seed"},
		Presets: []figure.Preset{
			{Name: "usual", Query: "activation=relu&points=15"},
			{Name: "many", Query: "points=60"},
			{Name: "quadratic", Query: "activation=poly:1,1,1"},
			{Name: "few", Query: "activation=poly:1,1,1&points=5"},
		},
	}, {
		Name: "grokking", Studies: []string{"grokking"}, Tables: []string{"grokking", "waves"}, Draw: capacityGrokking,
		Controls: []string{"grok_decay", "share", "replay"}, More: []string{"modulus", "grok_width", "grok_steps", "seed"},
		Presets: []figure.Preset{
			{Name: "usual", Query: "grok_decay=0.3&share=0.5&replay=100"},
			{Name: "none", Query: "grok_decay=0"},
			{Name: "few", Query: "share=0.3"},
		},
	}}}
}

func capacityErrorAxis(c figure.Context) chart.Axis {
	return chart.Axis{Label: c.Say("error_axis"), Max: 1, Percent: true}
}

// capacityCurves plots the errors of some runs over their steps, of which the axis has room for so many.
func capacityCurves(c figure.Context, title string, steps float64, runs ...*table.Table) chart.Plot {
	plot := chart.Plot{Title: title, X: chart.Axis{Label: c.Say("step_axis"), Log: true, Min: 1, Max: max(steps, 10)}, Y: capacityErrorAxis(c)}
	for i, run := range runs {
		test := trace(c.Say("test"), chart.Line, testStyle, run, "step", "test_error")
		train := trace(c.Say("train"), chart.Line, trainStyle, run, "step", "train_error")
		if i > 0 {
			test.Label, test.Style, train.Label, train.Style = "", test.Style.Fade(), "", train.Style.Fade()
		}
		plot.Series = append(plot.Series, test, train)
	}
	return plot
}

// capacityBand returns the median error on the "train" or "test" points, in a band from the least to the greatest.
func capacityBand(c figure.Context, points string, style chart.Style, t *table.Table, x string) chart.Series {
	s := trace(c.Say(points), chart.Marked, style, t, x, points+"_error")
	s.Low, s.High = t.Numbers(points+"_low"), t.Numbers(points+"_high")
	return s
}
