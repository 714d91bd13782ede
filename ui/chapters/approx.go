package chapters

import (
	"math"
	"slices"

	"example.com/polylab/core/lab/table"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/words"
)

func approxChapter() figure.Chapter {
	return figure.Chapter{Name: "approx", Figures: []figure.Figure{{
		Name: "curve", Studies: []string{"curve"}, Tables: []string{"extremes", "curve"},
		Controls: []string{"activation", "degree"}, Draw: approxCurve,
	}, {
		Name: "minimax", Studies: []string{"minimax"}, Tables: []string{"minimax", "approximations"},
		Controls: []string{"activation", "degree"}, Draw: approxErrors,
	}, {
		Name: "twin", Studies: []string{"twin", "diagonal"}, Tables: []string{"twin", "diagonal"},
		Controls: []string{"degree", "depth", "width"}, More: []string{"vary", "activation", "dim", "twin", "seed"},
		Presets: []figure.Preset{
			{Name: "degree", Query: "vary=degree&activation=relu&degree=12&depth=2"},
			{Name: "width", Query: "vary=width"},
			{Name: "depth", Query: "vary=depth"},
			{Name: "minimax", Query: "vary=depth&degree=2&twin=minimax"},
		},
		Draw: approxTwin,
	}}}
}

func approxCurve(c figure.Context) figure.View {
	curve, extremes := c.Table("curve"), c.Table("extremes")
	input := chart.Axis{Label: c.Say("input"), Min: -1, Max: 1}
	view := figure.View{Charts: figure.Charts(chart.Plot{
		X: input, Y: chart.Axis{Label: c.Say("output")},
		Series: []chart.Series{
			trace(c.Say("polynomial"), chart.Line, chart.Nth(0), curve, "x", "polynomial"),
			trace(c.Say("activation"), chart.Line, chart.Style{Color: chart.Ink, Dashed: true}, curve, "x", "activation"),
		},
	}, chart.Plot{
		X: input, Y: chart.Axis{Label: c.Say("difference")},
		Series: []chart.Series{
			trace("", chart.Line, chart.Nth(0), curve, "x", "difference"),
			trace(c.Say("peaks"), chart.Dots, chart.Nth(1), extremes, "x", "difference"),
		},
	})}
	degree := c.Values.Int("degree")
	switch {
	case c.Done && !slices.ContainsFunc(curve.Numbers("difference"), func(miss float64) bool { return miss != 0 }):
		view.Sentence = c.Say("itself", "degree", degree)
	case c.Done && extremes.Len() == 0:
		view.Sentence = c.Say("exact", "degree", degree)
	case c.Done:
		view.Sentence = c.Say("sentence", "degree", degree, "error", math.Abs(final(extremes, "difference")), "peaks", extremes.Len(), "needed", degree+2)
	}
	return view
}

// approxRounding is the size of a miss that rounding alone explains.
const approxRounding = 1e-14

// approxMisses plots errors by their logarithms, unless they are all 0.
func approxMisses(x chart.Axis, label string, series []chart.Series) chart.Plot {
	y := chart.Axis{Label: label, Max: 1}
	for _, s := range series {
		if len(s.Y) == 0 || slices.Max(s.Y) != 0 {
			y = chart.Axis{Label: label, Log: true}
		}
	}
	return chart.Plot{X: x, Y: y, Series: series}
}

func approxErrors(c figure.Context) figure.View {
	best, more := c.Table("minimax"), c.Table("approximations")
	series := []chart.Series{trace(c.Say("best"), chart.Marked, chart.Nth(0), best, "degree", "error")}
	for i, bounded := range more.Numbers("bounded_error") {
		if bounded > 1.001*best.Numbers("error")[i]+approxRounding {
			series = append(series, trace(c.Say("bounded"), chart.Marked, chart.Nth(2), more, "degree", "bounded_error"))
			break
		}
	}
	view := figure.View{Charts: figure.Charts(approxMisses(degreeAxis(c), c.Say("error"), series))}
	if !c.Done {
		return view
	}
	errors, degree := best.Numbers("error"), best.Len()
	exact := slices.Index(more.Numbers("peaks"), 0)
	switch {
	case exact >= 0 && errors[exact] == 0:
		view.Sentence = c.Say("itself", "degree", exact+1)
	case exact >= 0:
		view.Sentence = c.Say("exact", "degree", exact+1)
	case degree == 1:
		view.Sentence = c.Say("line", "error", errors[0])
	default:
		half := degree / 2
		view.Sentence = c.Say("sentence", "half", half, "degree", degree, "factor", errors[half-1]/errors[degree-1], "error", errors[degree-1])
	}
	return view
}

func approxTwin(c figure.Context) figure.View {
	gaps, diagonal, vary := c.Table("twin"), c.Table("diagonal"), c.Values.Text("vary")
	axis := degreeAxis(c)
	switch vary {
	case "depth":
		axis = chart.Axis{Label: c.Say("depth_axis"), Whole: true}
	case "width":
		axis = chart.Axis{Label: c.Say("width_axis"), Log: true}
	}
	series := []chart.Series{
		trace(c.Say("positive"), chart.Marked, chart.Nth(1), gaps, vary, "positive_gap"),
		trace(c.Say("random"), chart.Marked, chart.Nth(0), gaps, vary, "random_gap"),
	}
	if gaps.Len() == 0 || !math.IsNaN(final(gaps, "bound")) {
		series = slices.Insert(series, 0, trace(c.Say("bound"), chart.Line, chart.Style{Color: chart.Ink, Dashed: true}, gaps, vary, "bound"))
	}
	view := figure.View{Charts: figure.Charts(chart.Plot{
		X: chart.Axis{Label: c.Say("diagonal"), Min: -1, Max: 1}, Y: chart.Axis{Label: c.Say("output")},
		Series: []chart.Series{
			trace(c.Say("network"), chart.Line, chart.Style{Color: chart.Ink, Dashed: true}, diagonal, "x", "network"),
			trace(c.Say("twin"), chart.Line, chart.Nth(0), diagonal, "x", "twin"),
		},
	}, approxMisses(axis, c.Say("gap"), series))}
	if c.Done {
		degree, depth := c.Values.Float("degree"), c.Values.Float("depth")
		view.Sentence = approxTwinSentence(c, gaps) + " " + c.Say("true_degree", "degree", degree, "depth", depth,
			"power", words.Superscript(int(depth)), "whole", words.Precise(math.Pow(degree, depth)))
	}
	return view
}

func approxTwinSentence(c figure.Context, gaps *table.Table) string {
	gap := func(t *table.Table, i int) float64 {
		return max(t.Numbers("random_gap")[i], t.Numbers("positive_gap")[i])
	}
	say := func(key string, t *table.Table, i int) string {
		return c.Say(key, "degree", t.Numbers("degree")[i], "depth", t.Numbers("depth")[i], "width", t.Numbers("width")[i],
			"gap", gap(t, i), "bound", t.Numbers("bound")[i])
	}
	last, outside := gaps.Len()-1, gaps.Where("within_bound", 0)
	uncovered := math.IsNaN(final(gaps, "bound"))
	switch {
	case gap(gaps, last) == 0 && (uncovered || outside.Len() == 0):
		return say("same", gaps, last)
	case uncovered && math.IsInf(gap(gaps, last), 1):
		return say("overflow", gaps, last)
	case uncovered:
		return say("uncovered", gaps, last)
	case outside.Len() > 0 && math.IsInf(gap(outside, 0), 1):
		return say("overflow", outside, 0)
	case outside.Len() > 0:
		return say("broken", outside, 0)
	case gap(gaps, last) < approxRounding:
		return say("exact", gaps, last)
	}
	return say("within", gaps, last)
}
