package chapters

import (
	"math"
	"slices"
	"strconv"

	"example.com/polylab/core/lab/table"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/words"
)

// capacityMastered is the accuracy at which the sums count as known.
const capacityMastered = 0.98

func capacityGrokking(c figure.Context) figure.View {
	t, p := c.Table("grokking"), c.Values.Int("modulus")
	accuracy := chart.Plot{
		Title: c.Say("sums"), Low: true,
		X: chart.Axis{Label: c.Say("step_axis"), Whole: true, Max: c.Values.Float("grok_steps")},
		Y: chart.Axis{Label: c.Say("right_axis"), Max: 1, Percent: true},
		Series: []chart.Series{
			trace(c.Say("test"), chart.Line, testStyle, t, "step", "test_accuracy"),
			trace(c.Say("train"), chart.Line, trainStyle, t, "step", "train_accuracy"),
		},
	}
	step := 0
	if t.Len() > 0 {
		step = int(t.Numbers("step")[(t.Len()-1)*c.Live.Int("replay")/100])
		accuracy.Marks = []chart.Mark{{At: float64(step), Color: chart.Ink}}
	}
	neurons := capacityNeurons(c, step, p, c.Blobs["order"])
	all := chart.Picture{Title: c.Say("all", "step", step), Signed: true, Limit: 1, Least: 280, Size: 640}
	// The picture keeps its shape, however few neurons there are.
	all.Columns = max(len(neurons), 4*p+4)
	all.Values = make([]float64, all.Columns*p)
	for column := 0; column < all.Columns && neurons != nil; column++ {
		for a, weight := range neurons[column*len(neurons)/all.Columns] {
			all.Values[a*all.Columns+column] = weight
		}
	}
	view := figure.View{Charts: figure.Charts(accuracy, capacityWaves(c, step, p), chart.Break{}, all)}
	if c.Done {
		purity := c.Table("waves").Numbers("purity")
		view.Sentence = capacityGrokked(c, t) + " " +
			c.Say("purity", "first", words.Percent(purity[0], 0), "last", words.Percent(purity[len(purity)-1], 0))
	}
	return view
}

// capacityNeurons returns the weights from a of some neurons, each over its largest.
func capacityNeurons(c figure.Context, step, p int, which []byte) (neurons [][]float64) {
	weights := table.UnpackFloats(c.Blobs["weights/"+strconv.Itoa(step)])
	for _, j := range which {
		w := chart.Grid(weights[int(j)*p:][:p], p).Values
		largest := max(slices.Max(w), -slices.Min(w), math.SmallestNonzeroFloat32)
		for a := range w {
			w[a] /= largest
		}
		neurons = append(neurons, w)
	}
	return neurons
}

// capacityWaves plots the strongest neurons of the two slowest waves, which the eye can follow.
func capacityWaves(c figure.Context, step, p int) chart.Plot {
	plot := chart.Plot{
		Title: c.Say("two", "step", step), Low: true,
		X: chart.Axis{Label: c.Say("a_axis"), Whole: true, Max: float64(p - 1)}, Y: chart.Axis{Label: c.Say("weight_axis"), Min: -1, Max: 1},
	}
	a := make([]float64, p)
	for i := range a {
		a[i] = float64(i)
	}
	leaders := c.Blobs["leaders"]
	for i, weights := range capacityNeurons(c, step, p, leaders[:min(len(leaders), 2)]) {
		plot.Series = append(plot.Series, chart.Series{Kind: chart.Marked, Style: chart.Nth(2 + i), X: a, Y: weights})
	}
	return plot
}

// capacityGrokked says when the training sums were mastered, and from when the others stayed so.
func capacityGrokked(c figure.Context, t *table.Table) string {
	steps, train, test := t.Numbers("step"), t.Numbers("train_accuracy"), t.Numbers("test_accuracy")
	ends := []any{"steps", int(final(t, "step")), "last", words.Percent(final(t, "test_accuracy"), 1)}
	fit := slices.IndexFunc(train, func(share float64) bool { return share >= capacityMastered })
	if fit < 0 {
		return c.Say("unfitted", append(ends, "train", words.Percent(final(t, "train_accuracy"), 1))...)
	}
	since := len(test)
	for since > 0 && test[since-1] >= capacityMastered {
		since--
	}
	sentence := c.Say("fit", "step", int(steps[fit]), "test", words.Percent(test[fit], 1)) + " "
	switch {
	case since == len(test):
		return sentence + c.Say("never", ends...)
	case test[fit] < 0.5:
		return sentence + c.Say("groks", "step", int(steps[since]))
	}
	return sentence + c.Say("together", "step", int(steps[since]))
}
