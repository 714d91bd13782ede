package chapters

import (
	"math"
	"slices"

	"example.com/polylab/core/lab/table"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/words"
)

func spectrumChapter() figure.Chapter {
	controls := []string{"law", "dim", "degree"}
	return figure.Chapter{Name: "spectrum", Figures: []figure.Figure{{
		Name: "law", Studies: []string{"law"}, Tables: []string{"moments", "law", "polynomials"},
		Controls: []string{"law", "degree"}, Draw: spectrumLaw,
	}, {
		Name: "sigma", Studies: []string{"sigma"}, Tables: []string{"sigma"}, Controls: controls, Draw: spectrumSigma,
	}, {
		Name: "spectrum", Studies: []string{"spectrum"}, Tables: []string{"spectrum"}, Controls: controls,
		Presets: []figure.Preset{
			{Name: "four", Query: "law=uniform&dim=4&degree=6"},
			{Name: "thirty", Query: "dim=1&degree=30"},
			{Name: "cube", Query: "law=rademacher&dim=6"},
		},
		Draw: spectrumEigenvalues,
	}, {
		Name: "bounds", Studies: []string{"spectrum"}, Tables: []string{"bounds"},
		Controls: []string{"quantity", "dim", "degree"}, More: []string{"law"},
		Presets: []figure.Preset{
			{Name: "loose", Query: "quantity=condition&law=uniform&dim=4&degree=6"},
			{Name: "biased", Query: "quantity=lambda_min&law=discrete:-1:0.1,1:0.9&dim=1&degree=4"},
		},
		Draw: spectrumBounds,
	}}}
}

func spectrumLaw(c figure.Context) figure.View {
	law, family := c.Table("law"), c.Table("polynomials").Groups("n")
	input := chart.Axis{Label: c.Say("input")}
	if len(family) > 0 { // a little wider than where the law has its mass
		low, high := family[0].Numbers("x")[0], final(family[0], "x")
		input.Min, input.Max = low-(high-low)/30, high+(high-low)/30
		law = spectrumWithin(law, input)
	}
	discrete := law.Len() > 0 && final(law, "discrete") == 1
	height, label := trace("", chart.Line, chart.Style{Color: chart.Ink}, law, "x", "height"), c.Say("density")
	height.Low, height.High = make([]float64, law.Len()), height.Y // shades a density, and gives a point a stem
	if discrete {
		height.Kind, label = chart.Dots, c.Say("probability")
	}
	shape := chart.Plot{X: input, Y: chart.Axis{Label: label, Min: 0, Max: 1.05}, Series: []chart.Series{height}}
	orthonormal := chart.Plot{X: input, Y: chart.Axis{Label: c.Say("orthonormal")}}
	powers := chart.Plot{X: input, Y: chart.Axis{Label: c.Say("powers")}}
	for n, t := range family[min(1, len(family)):] {
		powers.Series = append(powers.Series, trace(prettyMonomial("x^"+words.Count(n+1)), chart.Line, chart.Nth(n), t, "x", "power"))
		orthonormal.Series = append(orthonormal.Series, trace(prettyMonomial("T"+words.Count(n+1)), chart.Line, chart.Nth(n), t, "x", "value"))
	}
	view := figure.View{Charts: figure.Charts(shape, powers, orthonormal)}
	switch moments := c.Table("moments"); {
	case !c.Done:
	case discrete && law.Len() <= c.Values.Int("degree"):
		view.Sentence = c.Say("finite", "values", law.Len(), "omega", law.Len()-1, "hankel", prettyMonomial("D"+words.Count(law.Len())))
	default:
		// D_n/D_{n−1} is the mean square of what lower powers leave of x^n.
		n, hankel := moments.Len()-1, moments.Numbers("log10_hankel")
		view.Sentence = c.Say("sentence", "power", prettyMonomial("x^"+words.Count(n)), "rest", math.Pow(10, (hankel[n]-hankel[n-1])/2),
			"hankel", prettyMonomial("D"+words.Count(n)), "determinant", fromLog(hankel[n]))
	}
	return view
}

// spectrumWithin leaves out the tails of a density, which cannot be told from zero.
func spectrumWithin(law *table.Table, input chart.Axis) *table.Table {
	var rows []int
	for i, x := range law.Numbers("x") {
		if x >= input.Min && x <= input.Max {
			rows = append(rows, i)
		}
	}
	return law.Pick(rows)
}

func spectrumSigma(c figure.Context) figure.View {
	sigma := c.Table("sigma")
	side := int(math.Sqrt(float64(sigma.Len())))
	var view figure.View
	for _, column := range []string{"monomial", "cosine", "orthonormal"} {
		view.Charts = append(view.Charts, chart.Picture{Title: c.Say(column), Values: sigma.Numbers(column), Columns: side, Signed: true, Limit: 1, Key: true, Size: 320})
	}
	if !c.Done {
		return view
	}
	closest, pair := 0.0, 0
	for i, cosine := range sigma.Numbers("cosine") {
		if i/side < i%side && math.Abs(cosine) > closest+1e-9 {
			closest, pair = math.Abs(cosine), i
		}
	}
	switch {
	case closest > 0:
		// A cosine short of 1 must not be rounded to it.
		decimals := min(max(3, math.Ceil(-math.Log10(max(1-closest, 0)))), 9)
		view.Sentence = c.Say("sentence", "monomials", side, "cosine", words.Fixed(closest, int(decimals)),
			"first", prettyMonomial(sigma.Texts("row")[pair]), "second", prettyMonomial(sigma.Texts("column")[pair]))
	case c.Values.Int("degree") == 1:
		view.Sentence = c.Say("linear", "monomials", side)
	default:
		view.Sentence = c.Say("diagonal", "monomials", side)
	}
	shown, dim := c.Table("shown"), c.Values.Int("dim")
	if inputs := int(final(shown, "inputs")); inputs < dim {
		view.Sentence += " " + c.Say("fewer_inputs", "inputs", inputs, "dim", dim, "degree", final(shown, "degree"))
	} else if final(shown, "whole") == 0 {
		view.Sentence += " " + c.Say("lower_degree", "degree", final(shown, "degree"))
	}
	return view
}

func spectrumEigenvalues(c figure.Context) figure.View {
	t := c.Table("spectrum")
	view := figure.View{Charts: figure.Charts(chart.Plot{
		X: degreeAxis(c), Y: chart.Axis{Label: c.Say("eigenvalue"), Log: true},
		Series: []chart.Series{
			trace(c.Say("largest"), chart.Marked, chart.Nth(1), t, "degree", "lambda_max"),
			trace(c.Say("smallest"), chart.Marked, chart.Nth(0), t, "degree", "lambda_min"),
		},
		Levels: []chart.Mark{{At: 1, Color: chart.Muted}},
	})}
	if c.Done {
		key, condition := "sentence", final(t, "condition")
		if condition < 1+1e-9 {
			key = "perfect"
		} else if condition < 10 {
			key = "mild"
		} else if condition > 1e16 {
			key = "hopeless"
		}
		view.Sentence = c.Say(key, "degree", t.Len(), "monomials", int(final(t, "monomials")), "condition", condition, "digits", words.Fixed(math.Log10(condition), 0))
	}
	return view
}

func spectrumBounds(c figure.Context) figure.View {
	quantity := c.Live.Text("quantity")
	t := c.Table("bounds").Where("quantity", quantity)
	view := figure.View{Charts: figure.Charts(chart.Plot{
		X: degreeAxis(c), Y: chart.Axis{Label: c.Say(quantity), Exponents: true},
		Series: []chart.Series{
			trace(c.Say("printed"), chart.Marked, chart.Nth(1).Dash(), t, "degree", "log10_printed"),
			trace(c.Say("corrected"), chart.Marked, chart.Nth(2).Dash(), t, "degree", "log10_corrected"),
			trace(c.Say("true"), chart.Marked, chart.Nth(0), t, "degree", "log10_true"),
		},
	})}
	if !c.Done {
		return view
	}
	key, row := "holds", t.Len()-1
	if i := slices.Index(t.Numbers("corrected_holds"), 0); i >= 0 {
		key, row = "corrected_fails", i
	} else if i := slices.Index(t.Numbers("printed_holds"), 0); i >= 0 {
		if key, row = "fails", i; quantity == "condition" && c.Values.Int("dim") < 4 {
			key = "unclaimed"
		}
	}
	value := func(column string) string { return fromLog(t.Numbers(column)[row]) }
	view.Sentence = c.Say(key, "degree", row+1, "true", value("log10_true"), "printed", value("log10_printed"), "corrected", value("log10_corrected"))
	return view
}

// fromLog spells a number from its base-10 logarithm, in plain digits if it is moderate.
func fromLog(log10 float64) string {
	if math.Abs(log10) < 6 {
		return words.Number(math.Pow(10, log10))
	}
	return words.Power(log10)
}
