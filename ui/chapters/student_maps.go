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

// studentColumns names the two students in the tables of maps and of coefficients.
var studentColumns = []string{"first", "second"}

func drawStudentMaps(c figure.Context) figure.View {
	var frame, maps, coefficients *table.Table
	if frames := c.Table("frames").Groups("step"); len(frames) > 0 {
		frame = frames[int(math.Round(float64(len(frames)-1)*c.Live.Float("replay")/100))]
		step := frame.Numbers("step")[0]
		maps, coefficients = c.Table("maps").Where("step", step), c.Table("coefficients").Where("step", step)
	}
	// The colours span the teacher's range, so that a student which strays is saturated.
	var middle, reach float64
	if heights := maps.Numbers("teacher"); len(heights) > 0 {
		middle, reach = (slices.Max(heights)+slices.Min(heights))/2, (slices.Max(heights)-slices.Min(heights))/2
	}
	picture := func(column, title, caption string) chart.Picture {
		p := chart.Picture{Title: title, Caption: caption, Signed: true, Limit: reach, Columns: int(math.Sqrt(float64(maps.Len())))}
		for _, height := range maps.Numbers(column) {
			p.Values = append(p.Values, height-middle)
		}
		return p
	}
	view := figure.View{Charts: figure.Charts(picture("teacher", c.Say("teacher"), c.Say("neurons", "width", c.Values.Int("teacher"))))}
	points := c.Table("points")
	for i, column := range studentColumns {
		samples, caption := c.Values.Int("points")+i, c.Say("waiting")
		if frame != nil {
			key := "caption"
			ended := c.Done && final(frame, "step") == final(c.Table("frames"), "step")
			if ended && frame.Texts("outcome")[i] != "fits" {
				key = "caption_unfit"
			}
			caption = c.Say(key, "step", int(frame.Numbers("step")[i]), "error", frame.Numbers("test_error")[i])
		}
		p := picture(column, c.Say("student", "samples", samples), caption)
		for k := range min(samples, points.Len()) {
			p.Dots = append(p.Dots, [2]float64{(1 + points.Numbers("x1")[k]) / 2, (1 - points.Numbers("x2")[k]) / 2})
		}
		view.Charts = append(view.Charts, p)
	}
	if c.Done {
		view.Sentence = studentMapsSentence(c, frame) + studentCaveats(c, frame)
	}
	if coefficients.Len() > 0 {
		view.Sheet = append(chart.Sheet{studentTerms(c, coefficients)}, studentCoefficients(c, coefficients)...)
		view.Below = figure.Grid(c.Say("expanded"), view.Sheet[0], view.Sheet[1:])
	}
	return view
}

func studentMapsSentence(c figure.Context, frame *table.Table) string {
	step, steps := final(frame, "step"), final(c.Table("frames"), "step")
	errors, samples, monomials := frame.Numbers("test_error"), c.Values.Int("points"), studentMonomials(frame)
	numbers := []any{
		"weights", int(frame.Numbers("weights")[0]), "fewer", samples, "more", samples + 1, "first", errors[0], "second", errors[1], "count", monomials,
	}
	switch {
	case step < steps:
		return c.Say("training", append(numbers, "step", step, "steps", steps)...)
	case slices.Contains(frame.Texts("outcome"), "diverged"):
		return c.Say("diverged")
	case frame.Where("outcome", "fits").Len() < 2:
		sentence := c.Say("unfitted", append(numbers, "error", slices.Max(frame.Numbers("train_error")))...)
		if !labelsAreNoisy(c) {
			return sentence + " " + c.Say("allow")
		}
		if monomials > 0 && monomials <= samples {
			return sentence + " " + c.Say("impossible", numbers...)
		}
		return sentence
	case labelsAreNoisy(c) && errors[1] > 2*errors[0]:
		return c.Say("fits_worse", numbers...)
	case labelsAreNoisy(c):
		return c.Say("fits_noise", numbers...)
	case studentDiscrete(frame):
		return c.Say("on_support", numbers...)
	case errors[0] < studentLearnt && errors[1] < studentLearnt:
		return c.Say("both", numbers...)
	case errors[1] < studentLearnt:
		return c.Say("one", numbers...)
	case errors[0] < studentLearnt:
		return c.Say("lucky", numbers...)
	case monomials > samples+1:
		return c.Say("too_few", numbers...)
	}
	return c.Say("neither", numbers...)
}

func studentTerms(c figure.Context, t *table.Table) []string {
	letters := strings.NewReplacer("x₁", "x", "x₂", "y")
	header := []string{c.Say("term")}
	for _, term := range t.Texts("term") {
		header = append(header, letters.Replace(prettyMonomial(term)))
	}
	return header
}

func studentCoefficients(c figure.Context, t *table.Table) (rows [][]string) {
	samples := c.Values.Int("points")
	names := []string{c.Say("teacher"), c.Say("row", "samples", samples), c.Say("row", "samples", samples+1)}
	for i, column := range append([]string{"teacher"}, studentColumns...) {
		row := []string{names[i]}
		for _, coefficient := range t.Numbers(column) {
			row = append(row, words.Number(coefficient))
		}
		rows = append(rows, row)
	}
	return rows
}
