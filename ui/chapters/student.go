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
		Controls: []string{"points", "activation", "replay"}, More: []string{"teacher", "widths", "pause", "seed"},
		Draw: drawStudentMaps,
	}, {
		Name: "cliff", Studies: []string{"cliff"}, Tables: []string{"medians", "students"},
		Controls: []string{"activation", "dim", "teacher", "widths"},
		More:     []string{"depth", "samples", "trials", "norms", "scale", "method", "rate", "steps", "seed"},
		Presets: []figure.Preset{
			{Name: "quadratic", Query: "activation=poly:1,1,1"},
			{Name: "wide", Query: "teacher=1000"},
			{Name: "narrow", Query: "teacher=4&widths=2,4,8"},
			{Name: "deep", Query: "depth=2&dim=2&widths=8,32,128&points=14"},
			{Name: "relu", Query: "activation=relu"},
			{Name: "sigmoid", Query: "activation=sigmoid&widths=8,64,256"},
			{Name: "tanh", Query: "activation=tanh&widths=8,64,256"},
			{Name: "limits", Query: "activation=relu&norms=unit&teacher=64&widths=64,256,1024&samples=3,6,10,15,30,50"},
		},
		Draw: drawStudentCliff,
	}, {
		Name: "weights", Studies: []string{"cliff"}, Tables: []string{"widths"},
		Controls: []string{"widths", "dim", "teacher"},
		Draw:     drawStudentWeights,
	}, {
		Name: "adversary", Studies: []string{"adversary"}, Tables: []string{"adversary", "adversaries"},
		Controls: []string{"lie", "activation", "dim"}, More: []string{"trials", "seed"},
		Draw: drawStudentAdversary,
	}, {
		Name: "positive", Studies: []string{"positive"}, Tables: []string{"norms", "learning", "positives"},
		Controls: []string{"nu", "directions"}, More: []string{"trials", "seed"},
		Draw: drawStudentPositive,
	}}}
}

// studentLearnt is the error on fresh points below which a student has become its teacher.
const studentLearnt = 1e-12

// studentErrorAxis spans rounding error to far worse than guessing.
func studentErrorAxis(label string) chart.Axis {
	return chart.Axis{Label: label, Log: true, Min: 1e-30, Max: 1e5}
}

// studentMonomials returns the count in a table's first row, or 0 if the networks are not polynomials.
func studentMonomials(t *table.Table) int {
	if t.Len() == 0 || math.IsNaN(t.Numbers("monomials")[0]) {
		return 0
	}
	return int(t.Numbers("monomials")[0])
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
		Marks: studentCountMark(c, monomials),
	}
	if sizes := c.Table("medians").Numbers("samples"); len(sizes) > 0 {
		plot.X.Max = max(slices.Max(sizes), float64(monomials))
		if monomials == 0 {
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
			plot.Series = append(plot.Series, chart.Series{
				Kind: chart.Dots, Style: chart.Style{Color: style.Color, Shape: chart.Cross}, X: failed.Numbers("samples"), Y: failed.Numbers("test_error"),
			})
		}
	}
	if failures {
		plot.Series = append(plot.Series, chart.Series{Label: c.Say("failed"), Kind: chart.Dots, Style: chart.Style{Color: chart.Muted, Shape: chart.Cross}})
	}
	view := figure.View{Charts: figure.Charts(plot)}
	if c.Done {
		view.Sentence = studentCliffSentence(c, monomials) + " " + studentFitSentence(c)
	}
	return view
}

// studentFailures returns the students that do not fit their samples.
func studentFailures(students *table.Table) *table.Table {
	var rows []int
	for i, outcome := range students.Texts("outcome") {
		if outcome != "fits" {
			rows = append(rows, i)
		}
	}
	return students.Pick(rows)
}

func studentCliffSentence(c figure.Context, monomials int) string {
	widths := c.Table("widths")
	widest := c.Table("medians").Where("width", slices.Max(widths.Numbers("width")))
	before := widest.Where("samples", monomials-1).Numbers("median")
	switch {
	case c.Table("students").Where("outcome", "fits").Len() == 0:
		return c.Say("nothing")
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
	fits := students.Where("outcome", "fits")
	if restarted := fits.Len() - fits.Where("restarts", 0).Len(); restarted > 0 {
		sentence += " " + c.Say("restarted", "count", restarted)
	}
	if c.Values.Text("norms") == "unit" {
		sentence += " " + c.Say("norm", "norm", words.Fixed(slices.Max(students.Numbers("norm")), 2))
	}
	return sentence
}

func drawStudentWeights(c figure.Context) figure.View {
	t := c.Table("widths")
	widths, weights, needed := t.Numbers("width"), t.Numbers("weights"), t.Numbers("samples_needed")
	if !c.Done {
		needed = slices.Repeat([]float64{math.NaN()}, len(needed))
	}
	y := chart.Axis{Label: c.Say("y"), Log: true}
	label := c.Say("needed")
	for i, count := range needed {
		if count > 0 && !studentPinned(t, i) {
			label = c.Say("at_most")
		}
	}
	if len(weights) > 0 {
		y.Min, y.Max = 1, 2*max(slices.Max(weights), float64(studentMonomials(t)))
	}
	view := figure.View{Charts: figure.Charts(chart.Plot{
		X: chart.Axis{Label: c.Say("x"), Log: true}, Y: y,
		Series: []chart.Series{
			{Label: c.Say("weights"), Kind: chart.Marked, Style: chart.Nth(3), X: widths, Y: weights},
			{Label: c.Say("count"), Style: chart.Style{Color: chart.Muted, Dashed: true}, X: widths, Y: t.Numbers("monomials")},
			{Label: label, Kind: chart.Marked, Style: chart.Nth(4), X: widths, Y: needed},
		},
	})}
	if !c.Done {
		return view
	}
	last := t.Len() - 1
	alike := last > 0 && t.Where("samples_needed", needed[0]).Len() == t.Len()
	numbers := []any{"fewest", int(weights[0]), "most", int(weights[last]), "count", needed[0], "fewer", needed[0] - 1}
	switch {
	case alike && studentPinned(t, 0):
		view.Sentence = c.Say("same", numbers...)
	case alike:
		view.Sentence = c.Say("all_enough", numbers...)
	case slices.ContainsFunc(needed, func(n float64) bool { return n > 0 }):
		view.Sentence = studentNeeds(c)
	default:
		view.Sentence = c.Say("none")
	}
	return view
}
