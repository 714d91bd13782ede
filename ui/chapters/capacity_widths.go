package chapters

import (
	"cmp"
	"math"
	"slices"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/ui/act"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/words"
)

// capacityChange is the least change of the test error that counts as a rise or a fall.
const capacityChange = 0.03

func capacityWidths(c figure.Context) figure.View {
	medians, widths := c.Table("medians"), c.Values.Floats("widths")
	distance := func(width float64) float64 { return math.Abs(math.Log(width / c.Live.Float("width"))) }
	chosen := slices.MinFunc(widths, func(a, b float64) int { return cmp.Compare(distance(a), distance(b)) })
	sweep := chart.Plot{
		Title: c.Say("sweep"),
		X:     chart.Axis{Label: c.Say("width_axis"), Log: true, Min: slices.Min(widths), Max: max(slices.Max(widths), 2*slices.Min(widths))},
		Y:     capacityErrorAxis(c),
		Series: []chart.Series{
			capacityBand(c, "test", testStyle, medians, "width"), capacityBand(c, "train", trainStyle, medians, "width"),
		},
	}
	if fits := slices.Index(medians.Numbers("train_error"), 0); fits >= 0 {
		sweep.Marks = []chart.Mark{{At: medians.Numbers("width")[fits], Label: c.Say("fit_mark"), Color: trainStyle.Color}}
	}
	sweep.Marks = append(sweep.Marks, chart.Mark{At: chosen, Label: c.Say("chosen_mark", "width", int(chosen)), Color: chart.Ink})
	if !c.Live.Hides("width") {
		sweep.Pick = func(width float64) any { return act.Apply{Query: link.Pair("width", link.Number(width))} }
	}
	runs := c.Table("curves").Where("width", chosen).Groups("trial")
	if runs == nil {
		runs = []*table.Table{nil}
	}
	curves := capacityCurves(c, c.Say("chosen", "width", int(chosen)), c.Values.Float("steps"), runs...)
	view := figure.View{Charts: figure.Charts(sweep, curves)}
	if c.Done {
		view.Sentence = capacityShape(c, medians) + " " + capacityFit(c, medians)
	}
	return view
}

// capacityShape describes the test error by its greatest rise, from a valley to a peak.
func capacityShape(c figure.Context, medians *table.Table) string {
	widths, test := medians.Numbers("width"), medians.Numbers("test_error")
	valley, peak, last := 0, 0, len(test)-1
	for i := range test {
		lowest := slices.Index(test, slices.Min(test[:i+1]))
		if test[i]-test[lowest] > test[peak]-test[valley] {
			valley, peak = lowest, i
		}
	}
	rises, key := test[peak]-test[valley] >= capacityChange, "rises"
	switch falls := test[peak]-test[last] >= capacityChange; {
	case last == 0:
		key = "single"
	case !rises:
		key = "no_peak"
	case falls && test[0]-test[valley] >= capacityChange:
		key = "double"
	case falls:
		key = "peak"
	}
	var places []any
	for name, i := range map[string]int{"first": 0, "valley": valley, "peak": peak, "last": last} {
		places = append(places, name, words.Percent(test[i], 0), name+"_width", int(widths[i]))
	}
	sentence := c.Say(key, places...)
	if rises && (c.Values.Int("trials") == 1 || medians.Numbers("test_low")[peak] <= medians.Numbers("test_high")[valley]) {
		sentence += " " + c.Say("luck")
	}
	return sentence
}

func capacityFit(c figure.Context, medians *table.Table) string {
	train, samples := medians.Numbers("train_error"), int(final(c.Table("lesson"), "samples"))
	fits := slices.Index(train, 0)
	if fits < 0 {
		return c.Say("never_fits", "samples", samples, "error", words.Percent(slices.Min(train), 1))
	}
	return c.Say("fits", "samples", samples, "width", int(medians.Numbers("width")[fits]), "weights", int(medians.Numbers("weights")[fits]))
}
