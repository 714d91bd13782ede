package chapters

import (
	"slices"

	"example.com/polylab/core/lab/table"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
)

// tolsExact is the error, over the labels' variance, below which a fit counts as exact.
const tolsExact = 1e-18

func tolsChapter() figure.Chapter {
	return figure.Chapter{Name: "tols", Figures: []figure.Figure{{
		Name: "degrees", Studies: []string{"degrees"}, Tables: []string{"degrees"},
		Controls: []string{"activation", "degree", "samples", "noise"}, More: []string{"dim", "teacher", "depth", "law", "basis", "ridge", "seed"},
		Presets: []figure.Preset{
			{Name: "relu", Query: "activation=relu&samples=2000&degree=8"},
			{Name: "sigmoid", Query: "activation=sigmoid"},
			{Name: "tanh", Query: "activation=tanh"},
			{Name: "polynomial", Query: "activation=poly:1,1,1&depth=2"},
			{Name: "few", Query: "samples=200"},
			{Name: "noisy", Query: "noise=0.3"},
			{Name: "bell", Query: "law=gaussian:0.3"},
		},
		Draw: tolsDegrees,
	}, {
		Name: "samples", Studies: []string{"samples"}, Tables: []string{"samples"},
		Controls: []string{"activation", "degree", "ridge", "noise"}, More: []string{"dim", "teacher", "depth", "law", "basis", "trials", "seed"},
		Presets: []figure.Preset{
			{Name: "relu", Query: "activation=relu"},
			{Name: "polynomial", Query: "activation=poly:1,1,1&degree=2"},
			{Name: "noisy", Query: "activation=poly:1,1,1&degree=2&noise=0.1"},
			{Name: "ridge", Query: "noise=0.1&ridge=0.01"},
			{Name: "corners", Query: "law=rademacher&dim=6&degree=2"},
		},
		Draw: tolsSamples,
	}, {
		Name: "teachers", Studies: []string{"teachers"}, Tables: []string{"teachers"},
		Controls: []string{"activation", "layers", "degree", "noise"}, More: []string{"unit", "samples", "dim", "law", "basis", "ridge", "trials", "seed"},
		Presets: []figure.Preset{
			{Name: "relu", Query: "activation=relu"},
			{Name: "sigmoid", Query: "activation=sigmoid"},
			{Name: "noisy", Query: "noise=0.3"},
			{Name: "bell", Query: "law=gaussian:0.3"},
		},
		Draw: tolsTeachers,
	}, {
		Name: "coefficients", Folded: true, Studies: []string{"coefficients"}, Tables: []string{"coefficients", "recovery"},
		Controls: []string{"short", "teacher", "dim", "noise"}, More: []string{"activation", "depth", "seed"},
		Presets: []figure.Preset{
			{Name: "plain", Query: "teacher=10"},
			{Name: "wide", Query: "teacher=1000"},
			{Name: "noisy", Query: "noise=0.1"},
		},
		Draw: tolsCoefficients,
	}, {
		Name: "cube", Folded: true, Studies: []string{"cube"}, Tables: []string{"cube", "off_cube"},
		Controls: []string{"cube", "draws"}, More: []string{"seed"},
		Presets: []figure.Preset{
			{Name: "three", Query: "cube=3"},
			{Name: "six", Query: "cube=6"},
			{Name: "nine", Query: "cube=9&draws=300"},
		},
		Draw: tolsCube,
	}, {
		Name: "sizes", Folded: true, Studies: []string{"sizes"}, Tables: []string{"sizes"},
		Controls: []string{"activation", "dim", "depth"}, More: []string{"law", "noise"},
		Presets: []figure.Preset{
			{Name: "relu", Query: "activation=relu"},
			{Name: "polynomial", Query: "activation=poly:1,1,1"},
			{Name: "corners", Query: "law=rademacher"},
			{Name: "noisy", Query: "noise=0.1"},
		},
		Draw: tolsSizes,
	}}}
}

func tolsErrorAxis(c figure.Context) chart.Axis {
	return chart.Axis{Label: c.Say("error_axis"), Log: true}
}

// tolsMedians returns a line of median test errors, in a band between the quartiles.
func tolsMedians(label string, style chart.Style, t *table.Table, x string) chart.Series {
	s := trace(label, chart.Marked, style, t, x, "test_error")
	s.Low, s.High = t.Numbers("low"), t.Numbers("high")
	return s
}

func tolsDegrees(c figure.Context) figure.View {
	t := c.Table("degrees")
	plot := chart.Plot{
		X: degreeAxis(c), Y: tolsErrorAxis(c), Levels: noiseFloor(c),
		Series: []chart.Series{
			trace(c.Say("train"), chart.Marked, trainStyle, t, "degree", "train_error"),
			trace(c.Say("test"), chart.Marked, testStyle, t, "degree", "test_error"),
		},
	}
	// Without a ridge, least squares projects the noise onto as many of its N directions as Ξ has rank.
	projects := labelsAreNoisy(c) && c.Values.Float("ridge") == 0
	var absorbed []float64
	if projects {
		for _, rank := range t.Numbers("rank") {
			absorbed = append(absorbed, noiseVariance(c)*rank/c.Values.Float("samples"))
		}
		plot.Series = append(plot.Series, chart.Series{
			Label: c.Say("absorbed"), Style: chart.Nth(2).Dash(), X: t.Numbers("degree"), Y: absorbed,
		})
	}
	view := figure.View{Charts: figure.Charts(plot)}
	if !c.Done {
		return view
	}
	errors, rank, monomials := t.Numbers("test_error"), t.Numbers("rank"), t.Numbers("monomials")
	key, best, last := "falls", slices.Index(errors, slices.Min(errors)), final(t, "test_error")
	switch exact := slices.IndexFunc(errors, func(e float64) bool { return e < tolsExact }); {
	case exact >= 0:
		key, best = "exact", exact
	case last > 1.5*errors[best] && last > 1.5*final(t, "train_error"):
		key = "overfits"
	case last > 1.5*errors[best] && labelsAreNoisy(c):
		key = "turns"
	case last > 1.5*errors[best]:
		key = "rises"
	case errors[best] > 0.9*errors[0]:
		key = "flat"
	}
	view.Sentence = c.Say(key, "first", errors[0], "best", best+1, "error", errors[best], "monomials", int(monomials[best]), "degree", t.Len(), "last", last)
	for i := range rank {
		if rank[i] < monomials[i] {
			cause := "singular"
			if c.Table("rank_rounded").Where("degree", i+1).Len() > 0 {
				cause = "rounded"
			}
			view.Sentence += " " + c.Say(cause, "degree", i+1, "rank", int(rank[i]), "monomials", int(monomials[i]))
			break
		}
	}
	if projects {
		view.Sentence += " " + c.Say("absorbs", "degree", t.Len(), "share", absorbed[len(absorbed)-1])
	}
	view.Sentence += tolsAgainstNoise(c, errors[best])
	return view
}

// tolsAgainstNoise returns what to add to a sentence to set a test error beside the noise, if there is any.
func tolsAgainstNoise(c figure.Context, testError float64) string {
	if !labelsAreNoisy(c) {
		return ""
	}
	key := "above_floor"
	if testError < noiseVariance(c) {
		key = "below_floor"
	}
	return noiseCaveat(c) + " " + c.Say(key, "error", testError)
}

func tolsSamples(c figure.Context) figure.View {
	sweeps := c.Table("samples").Groups("degree")
	plot := chart.Plot{X: chart.Axis{Label: c.Say("samples_axis"), Log: true}, Y: tolsErrorAxis(c), Levels: noiseFloor(c)}
	for i, t := range sweeps {
		plot.Series = append(plot.Series, tolsMedians(c.Say("line", "degree", final(t, "degree")), chart.Nth(i), t, "samples"))
		plot.Marks = append(plot.Marks, chart.Mark{At: final(t, "monomials"), Label: c.Say("count", "monomials", final(t, "monomials")), Color: chart.Nth(i).Color})
	}
	view := figure.View{Charts: figure.Charts(plot)}
	if len(sweeps) == 0 && c.Done {
		view.Sentence = c.Say("too_many")
	} else if c.Done {
		view.Sentence = tolsSamplesSentence(c, sweeps)
	}
	return view
}

// tolsSamplesSentence describes the lowest degree that becomes exact, or else the highest.
func tolsSamplesSentence(c figure.Context, sweeps []*table.Table) string {
	t := sweeps[len(sweeps)-1]
	if i := slices.IndexFunc(sweeps, func(t *table.Table) bool { return final(t, "test_error") < tolsExact }); i >= 0 {
		t = sweeps[i]
	}
	errors, samples := t.Numbers("test_error"), t.Numbers("samples")
	key, from, at := "smooth", 0, 0
	for i := range errors { // finds the steepest climb, if there is one by more than twofold
		if low := slices.Index(errors, slices.Min(errors[:i+1])); errors[i]/errors[low] > max(2, errors[at]/errors[from]) {
			key, from, at = "spike", low, i
		}
	}
	if at == len(errors)-1 && key == "spike" { // a peak has two sides
		key = "climbs"
	}
	if exact := slices.IndexFunc(errors, func(e float64) bool { return e < tolsExact }); exact >= 0 {
		key, at = "cliff", exact
	}
	return c.Say(key, "degree", final(t, "degree"), "monomials", final(t, "monomials"), "samples", samples[at], "error", errors[at],
		"fewest", samples[from], "first", errors[from], "most", final(t, "samples"), "last", final(t, "test_error")) +
		tolsAgainstNoise(c, final(t, "test_error"))
}

func tolsTeachers(c figure.Context) figure.View {
	teachers, unscaled := c.Table("teachers").Groups("teacher"), c.Live.Text("unit") == "unscaled"
	plot := chart.Plot{X: chart.Axis{Label: c.Say("degree_axis"), Whole: true}, Y: tolsErrorAxis(c), Levels: noiseFloor(c)}
	if unscaled {
		plot.Y.Label, plot.Levels = c.Say("unscaled_axis"), nil // each teacher has a floor of its own
	}
	var lasts, relative []float64
	for i, t := range teachers {
		label, style := c.Say("width", "width", t.Texts("teacher")[0]), chart.Nth(i)
		if i == len(teachers)-1 {
			label, style = c.Say("mixed"), style.Dash()
		}
		s := tolsMedians(label, style, t, "degree")
		if unscaled {
			s.Y, s.Low, s.High = t.Numbers("unscaled_error"), t.Numbers("unscaled_low"), t.Numbers("unscaled_high")
		}
		plot.Series = append(plot.Series, s)
		lasts, relative = append(lasts, s.Y[len(s.Y)-1]), append(relative, final(t, "test_error"))
	}
	view := figure.View{Charts: figure.Charts(plot)}
	if len(teachers) == 0 && c.Done {
		view.Sentence = c.Say("too_many")
	} else if c.Done {
		widths, mixed := lasts[:len(lasts)-1], lasts[len(lasts)-1]
		key, narrow, wide := "alike", widths[0], widths[len(widths)-1]
		if slices.Max(relative[:len(widths)]) < tolsExact {
			key = "exact"
		} else if slices.Max(widths) > 10*slices.Min(widths) {
			key = "unlike"
		}
		view.Sentence = c.Say(key, "degree", final(teachers[0], "degree"), "narrow", narrow, "wide", wide, "mixed", mixed, "low", slices.Min(widths), "high", slices.Max(widths),
			"few", int(final(teachers[0], "weights")), "many", int(final(teachers[len(widths)-1], "weights"))) + noiseCaveat(c)
	}
	return view
}
