package chapters

import (
	"math"
	"slices"
	"strings"

	"example.com/polylab/core/lab/table"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/words"
)

func studentChapter() figure.Chapter {
	return figure.Chapter{Name: "student", Figures: []figure.Figure{{
		Name: "maps", Studies: []string{"maps"}, Tables: []string{"frames", "coefficients", "points", "maps"},
		Controls: []string{"points", "activation"}, More: []string{"noise", "replay", "law", "teacher", "widths", "pause", "seed"},
		Presets: []figure.Preset{
			{Name: "quadratic", Query: "points=5"},
			{Name: "relu", Query: "activation=relu&points=20"},
			{Name: "noisy", Query: "noise=0.3"},
			{Name: "averaged", Query: "noise=0.3&points=44"},
			{Name: "corners", Query: "law=rademacher&points=14"},
		},
		Draw: drawStudentMaps,
	}, {
		Name: "cliff", Studies: []string{"cliff"}, Tables: []string{"medians", "students"},
		Controls: []string{"activation", "dim", "teacher", "widths"},
		More:     []string{"noise", "law", "depth", "samples", "trials", "norms", "scale", "method", "rate", "steps", "seed"},
		Presets: []figure.Preset{
			{Name: "quadratic", Query: "activation=poly:1,1,1"},
			{Name: "wide", Query: "teacher=1000"},
			{Name: "narrow", Query: "teacher=4&widths=2,4,8"},
			{Name: "deep", Query: "depth=2&dim=2&widths=8,32,128&points=14"},
			{Name: "relu", Query: "activation=relu"},
			{Name: "sigmoid", Query: "activation=sigmoid&widths=8,64,256"},
			{Name: "tanh", Query: "activation=tanh&widths=8,64,256"},
			{Name: "limits", Query: "activation=relu&norms=unit&teacher=64&widths=64,256,1024&samples=3,6,10,15,30,50"},
			{Name: "noisy", Query: "noise=1&widths=8,64"},
			{Name: "arcsine", Query: "law=arcsine"},
			{Name: "corners", Query: "law=rademacher&widths=8,64"},
		},
		Draw: drawStudentCliff,
	}, {
		Name: "weights", Studies: []string{"cliff"}, Tables: []string{"widths"},
		Controls: []string{"widths", "dim", "teacher"}, More: []string{"activation", "noise", "law"},
		Presets: []figure.Preset{
			{Name: "quadratic", Query: "activation=poly:1,1,1"},
			{Name: "narrow", Query: "widths=2,8,64"},
			{Name: "noisy", Query: "noise=1&widths=8,64"},
			{Name: "corners", Query: "law=rademacher&widths=8,64"},
		},
		Draw: drawStudentWeights,
	}, {
		Name: "adversary", Folded: true, Studies: []string{"adversary"}, Tables: []string{"adversary", "adversaries"},
		Controls: []string{"lie", "activation", "dim"}, More: []string{"noise", "law", "trials", "seed"},
		Presets: []figure.Preset{
			{Name: "quadratic", Query: "activation=poly:1,1,1"},
			{Name: "relu", Query: "activation=relu"},
			{Name: "noisy", Query: "noise=0.1"},
			{Name: "corners", Query: "law=rademacher"},
		},
		Draw: drawStudentAdversary,
	}, {
		Name: "positive", Folded: true, Studies: []string{"positive"}, Tables: []string{"norms", "learning", "positives"},
		Controls: []string{"nu", "directions"}, More: []string{"noise", "law", "trials", "seed"},
		Presets: []figure.Preset{
			{Name: "exact", Query: "directions=included"},
			{Name: "random", Query: "directions=random"},
			{Name: "noisy", Query: "noise=0.1"},
			{Name: "lopsided", Query: "law=beta:2,5"},
		},
		Draw: drawStudentPositive,
	}}}
}

// studentLearnt is the error on fresh points below which a student has become its teacher.
const studentLearnt = 1e-12

// studentErrorAxis spans rounding error to far worse than guessing.
func studentErrorAxis(label string) chart.Axis {
	return chart.Axis{Label: label, Log: true, Min: 1e-30, Max: 1e5}
}

// studentNoisyAxis spans the errors around the noise's variance.
func studentNoisyAxis(c figure.Context) chart.Axis {
	floor := max(noiseVariance(c), 1e-28)
	return chart.Axis{Label: c.Say("test"), Log: true, Min: min(floor/100, 0.01), Max: max(10*floor, 100)}
}

// studentMonomials returns the count in a table's first row, or 0 if it has none:
// the networks are not polynomials, or the law is discrete.
func studentMonomials(t *table.Table) int {
	if t.Len() == 0 || math.IsNaN(t.Numbers("monomials")[0]) {
		return 0
	}
	return int(t.Numbers("monomials")[0])
}

// studentDiscrete reports whether a table's inputs take only finitely many values.
func studentDiscrete(t *table.Table) bool { return t.Len() > 0 && final(t, "support") > 0 }

// studentCaveats returns what to add to a sentence about a table if the law is discrete or the labels have noise.
func studentCaveats(c figure.Context, t *table.Table) string {
	if !studentDiscrete(t) {
		return noiseCaveat(c)
	}
	key := "repeats"
	if labelsAreNoisy(c) {
		key = "clashes"
	}
	return " " + c.Say(key, "values", final(t, "support")) + noiseCaveat(c)
}

func studentCountMark(c figure.Context, monomials int) []chart.Mark {
	if monomials == 0 {
		return nil
	}
	return []chart.Mark{{At: float64(monomials), Label: c.Say("monomials", "count", monomials), Color: chart.Ink}}
}

func drawStudentCliff(c figure.Context) figure.View {
	monomials := studentMonomials(c.Table("widths"))
	plot := chart.Plot{
		X: chart.Axis{Label: c.Say("samples"), Whole: true}, Y: studentErrorAxis(c.Say("test")),
		Marks: studentCountMark(c, monomials), Levels: noiseFloor(c),
	}
	if sizes := c.Table("medians").Numbers("samples"); len(sizes) > 0 {
		plot.X.Max = max(slices.Max(sizes), float64(monomials))
		if labelsAreNoisy(c) {
			plot.Y = studentNoisyAxis(c)
		} else if monomials == 0 && !studentDiscrete(c.Table("widths")) {
			plot.Y.Min, plot.Y.Max = 1e-6, 1e3
		}
	}
	failures := false
	for i, m := range c.Table("medians").Groups("width") {
		width, style := m.Numbers("width")[0], chart.Nth(i)
		plot.Series = append(plot.Series, chart.Series{
			Label: c.Say("width", "width", int(width)), Kind: chart.Marked, Style: style,
			X: m.Numbers("samples"), Y: m.Numbers("median"), Low: m.Numbers("low"), High: m.Numbers("high"),
		})
		if failed := studentFailures(c.Table("students").Where("width", width)); failed.Len() > 0 {
			failures = true
			plot.Series = append(plot.Series, studentUnfit(c.Say("width_unfit", "width", int(width)), style.Color, failed, m)...)
		}
	}
	if failures {
		plot.Series = append(plot.Series, studentUnfitLegend(c))
	}
	view := figure.View{Charts: figure.Charts(plot)}
	if c.Done {
		view.Sentence = studentCliffSentence(c, monomials) + " " + studentFitSentence(c) + studentCaveats(c, c.Table("widths"))
	}
	return view
}

func studentCliffSentence(c figure.Context, monomials int) string {
	widths := c.Table("widths")
	widest := c.Table("medians").Where("width", slices.Max(widths.Numbers("width")))
	before := widest.Where("samples", monomials-1).Numbers("median")
	switch {
	case c.Table("students").Where("outcome", "fits").Len() == 0:
		return c.Say("nothing")
	case labelsAreNoisy(c):
		return studentNoisySentence(c)
	case widths.Where("samples_needed", monomials).Len() == widths.Len() && len(before) > 0 && before[0] >= studentLearnt:
		return c.Say("cliff", "count", monomials, "fewer", monomials-1, "width", int(widest.Numbers("width")[0]),
			"before", before[0], "after", widest.Where("samples", monomials).Numbers("median")[0])
	case slices.ContainsFunc(c.Table("medians").Numbers("median"), func(e float64) bool { return e < studentLearnt }):
		return studentNeeds(c)
	case monomials > 0:
		return c.Say("unreached", "count", monomials)
	}
	// The trend of the widest student that fits at two sample sizes or more.
	for _, m := range slices.Backward(c.Table("medians").Groups("width")) {
		errors := m.Numbers("median")
		first, last := slices.IndexFunc(errors, func(e float64) bool { return e >= 0 }), len(errors)-1
		for last > 0 && math.IsNaN(errors[last]) {
			last--
		}
		if first >= 0 && first < last {
			return c.Say("slope", "width", int(m.Numbers("width")[0]), "few", int(m.Numbers("samples")[first]), "before", errors[first],
				"many", int(m.Numbers("samples")[last]), "after", errors[last])
		}
	}
	return c.Say("flat")
}

// studentNoisySentence follows the widest students that fit noisy labels, up to the most samples that they fit.
func studentNoisySentence(c figure.Context) string {
	width := final(c.Table("students").Where("outcome", "fits"), "width")
	medians := c.Table("medians").Where("width", width)
	samples, errors := medians.Numbers("samples"), medians.Numbers("median")
	best, last := -1, -1
	for i, e := range errors {
		if math.IsNaN(e) {
			continue
		}
		last = i
		if best < 0 || e < errors[best] {
			best = i
		}
	}
	key := "fits_noise"
	if errors[last] > 2*errors[best] {
		key = "fits_worse"
	}
	return c.Say(key, "width", width, "many", samples[last], "after", errors[last], "few", samples[best], "before", errors[best])
}

// studentNeeds says, width by width, from how many samples on the student is its teacher.
func studentNeeds(c figure.Context) string {
	var sentences []string
	widths := c.Table("widths")
	for i, needed := range widths.Numbers("samples_needed") {
		key := "never"
		if studentPinned(widths, i) {
			key = "needs"
		} else if needed > 0 {
			key = "enough"
		}
		sentences = append(sentences, c.Say(key, "width", widths.Numbers("width")[i], "count", needed, "fewer", needed-1))
	}
	return strings.Join(sentences, " ")
}

// studentPinned reports whether one sample fewer than a width needed was seen to be too few.
func studentPinned(widths *table.Table, row int) bool {
	return widths.Numbers("samples_too_few")[row] == widths.Numbers("samples_needed")[row]-1
}

func studentFitSentence(c figure.Context) string {
	students := c.Table("students")
	sentence := c.Say("all_fit", "students", students.Len())
	if failed := studentFailures(students).Len(); failed > 0 {
		sentence = c.Say("some_fail", "failed", failed, "students", students.Len())
	}
	if diverged := students.Where("outcome", "diverged").Len(); diverged > 0 {
		sentence += " " + c.Say("diverged", "count", diverged)
	}
	sentence += studentUnfitSentence(c)
	fits := students.Where("outcome", "fits")
	if restarted := fits.Len() - fits.Where("restarts", 0).Len(); restarted > 0 {
		sentence += " " + c.Say("restarted", "count", restarted)
	}
	if c.Values.Text("norms") == "unit" {
		sentence += " " + c.Say("norm", "norm", words.Fixed(slices.Max(students.Numbers("norm")), 2))
	}
	return sentence
}
