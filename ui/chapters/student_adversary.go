package chapters

import (
	"example.com/polylab/core/lab/table"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
)

func drawStudentAdversary(c figure.Context) figure.View {
	t := c.Table("adversary")
	y := studentErrorAxis(c.Say("y"))
	y.Max = 1e10
	view := figure.View{Charts: figure.Charts(chart.Plot{
		X: chart.Axis{Label: c.Say("samples"), Whole: true}, Y: y, Marks: studentCountMark(c, studentMonomials(t)), Levels: noiseFloor(c),
		Series: []chart.Series{
			trace(c.Say("fresh"), chart.Marked, testStyle, t, "samples", "test_error"),
			trace(c.Say("seen"), chart.Marked, trainStyle, t, "samples", "train_error"),
		},
	})}
	if c.Done {
		view.Sentence = studentAdversarySentence(c, t) + studentCaveats(c, t)
	}
	return view
}

// studentFooled reports whether errors are those of a student that is close to its samples and far
// from its teacher. It need not be exact: a smooth activation lies with huge weights, which round badly.
func studentFooled(train, test float64) bool {
	return train < 1e-3 && test > max(1e6*train, studentLearnt)
}

func studentAdversarySentence(c figure.Context, t *table.Table) string {
	samples, train, test := t.Numbers("samples"), t.Numbers("train_error"), t.Numbers("test_error")
	say := func(key string, i int) string {
		return c.Say(key, "samples", int(samples[i]), "train", train[i], "test", test[i])
	}
	last := t.Len() - 1
	for last >= 0 && !studentFooled(train[last], test[last]) {
		last--
	}
	// The count is NaN, and so above no size, unless the networks are polynomials and the law has a density.
	count := final(t, "monomials")
	var sentence string
	switch {
	case c.Values.Float("lie") == 0:
		return c.Say("honest")
	case last < 0:
		return say("loses", 0)
	case last == t.Len()-1:
		sentence = say("wins", last)
	case samples[last] < count && samples[last+1] >= count:
		sentence = say("until", last) + " " + say("no_room", last+1)
	default:
		sentence = say("until", last) + " " + say("stopped", last+1)
	}
	if samples[last] >= count {
		sentence += " " + c.Say("close", "count", int(count))
	}
	return sentence
}
