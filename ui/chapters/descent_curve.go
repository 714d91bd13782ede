package chapters

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/ui/act"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
)

var descentTruthStyle = chart.Style{Color: chart.Ink, Dashed: true, Thin: true}

// descentPresets offers degrees on either side of the one that has a coefficient for each point.
func descentPresets(v link.Values) []figure.Preset {
	preset := func(name string, degree int) figure.Preset {
		return figure.Preset{Name: name, Query: "degree=" + strconv.Itoa(degree)}
	}
	points := descentDistinct(v)
	presets := []figure.Preset{
		preset("small", points/3), preset("exact", max(points-1, 1)), preset("huge", 100), {Name: "careless", Query: "degree=100&calm=0"},
	}
	if points < 3 { // no degree is too low for two points
		return presets[1:]
	}
	return presets
}

// descentDistinct counts the points. Those with the same x count once, since a curve has one height there.
func descentDistinct(v link.Values) int {
	xs := map[float64]bool{}
	for point := range slices.Chunk(v.Floats("points"), 2) {
		xs[point[0]] = true
	}
	if len(xs) == 0 {
		return v.Int("count")
	}
	return len(xs)
}

// descentHandles returns the link's points, which follow a finger at once, or else those that were drawn for it.
func descentHandles(c figure.Context) chart.Handles {
	h := chart.Handles{Points: c.Live.Floats("points"), Label: c.Say("handle"), Add: c.Say("add")}
	drawn := c.Table("points").Where("split", "train")
	for i := 0; c.Live.Text("points") == "" && i < drawn.Len(); i++ {
		h.Points = append(h.Points, drawn.Numbers("x")[i], drawn.Numbers("y")[i])
	}
	h.Edit = func(points []float64, held bool) any {
		if len(points) < 4 {
			return act.Tell("two_points")
		}
		var texts []string
		for _, x := range points {
			texts = append(texts, link.Number(math.Round(100*x)/100))
		}
		return act.Apply{Query: "points=" + strings.Join(texts, ","), Held: held}
	}
	return h
}

// descentByDegree returns a plot against the degree, with a mark where the coefficients are as many as the points.
func descentByDegree(c figure.Context, y chart.Axis) chart.Plot {
	enough := max(descentDistinct(c.Values), 2)
	return chart.Plot{
		Title: c.Say("every"), X: chart.Axis{Label: c.Say("degree"), Log: true, Min: 1, Max: 100}, Y: y,
		Marks: []chart.Mark{{At: float64(enough - 1), Label: c.Say("enough_coefficients", "points", enough), Color: chart.Muted}},
	}
}

func descentSquare(title string) chart.Plot {
	return chart.Plot{Title: title, X: chart.Axis{Label: "x", Min: -1, Max: 1}, Y: chart.Axis{Label: "y", Min: -1, Max: 1}, Still: true}
}

func drawDescentCurve(c figure.Context) figure.View {
	curve, degrees, degree := c.Table("curve"), c.Table("degrees"), c.Values.Int("degree")
	shown, errors := degrees.Where("degree", degree), degrees.Numbers("test_error")
	picture, every := descentSquare(c.Say("fit", "degree", degree)), descentByDegree(c, chart.Axis{Label: c.Say("test_error"), Log: true})
	picture.Handles, picture.Series = descentHandles(c), []chart.Series{
		trace(c.Say("test_points"), chart.Dots, testStyle.Fade(), c.Table("points").Where("split", "test"), "x", "y"),
		trace(c.Say("truth"), chart.Line, descentTruthStyle, curve, "x", "truth"),
		trace(c.Say("fitted"), chart.Line, chart.Nth(0), curve, "x", "y"),
	}
	every.Series = []chart.Series{trace("", chart.Line, testStyle, degrees, "degree", "test_error"), trace("", chart.Dots, chart.Nth(0), shown, "degree", "test_error")}
	if c.Live.Compares() { // a comparison's sentence tells only of lines that have names
		every.Series[0].Label = every.Y.Label
	}
	view := figure.View{Charts: figure.Charts(picture, every)}
	if !c.Live.Hides("points") {
		view.Below = html.El("p", html.Class("row"), html.El("span", html.Class("note"), c.Say("how")),
			html.Button(c.Say("afresh"), act.Apply{Query: "points=&seed=" + strconv.Itoa(c.Live.Int("seed")%(1<<31-1)+1)}))
	}
	if !c.Done {
		return view
	}
	const exact = 1e-6
	first := slices.IndexFunc(degrees.Numbers("miss"), func(miss float64) bool { return miss < exact })
	miss, here := shown.Numbers("miss")[0], shown.Numbers("test_error")[0]
	switch {
	case miss >= exact:
		view.Sentence = c.Say("misses", "degree", degree, "miss", miss, "error", here)
	case degree == first+1:
		view.Sentence = c.Say("just", "degree", degree, "points", len(picture.Handles.Points)/2, "error", here)
	case here < errors[first]/1.5:
		view.Sentence = c.Say("calmer", "degree", degree, "error", here, "first", first+1, "wild", errors[first])
	default:
		view.Sentence = c.Say("no_calmer", "degree", degree, "error", here, "first", first+1, "wild", errors[first])
	}
	if miss < exact && degree > first+1 && c.Values.Float("calm") == 0 {
		view.Sentence += " " + c.Say("careless")
	}
	return view
}

func drawDescentResamples(c figure.Context) figure.View {
	fits, parts, degree := c.Table("fits"), c.Table("parts"), c.Values.Int("degree")
	picture, every := descentSquare(c.Say("fits", "degree", degree)), descentByDegree(c, chart.Axis{Label: c.Say("share"), Log: true})
	for i := 0; fits != nil && i < len(fits.Columns); i++ {
		if column := fits.Columns[i]; strings.HasPrefix(column.Name, "fit_") {
			picture.Series = append(picture.Series, chart.Series{Style: chart.Nth(0).Fade(), X: fits.Numbers("x"), Y: column.Numbers})
		}
	}
	picture.Series = append(picture.Series, trace(c.Say("truth"), chart.Line, chart.Style{Color: chart.Ink, Dashed: true}, fits, "x", "truth"),
		trace(c.Say("mean"), chart.Line, descentBiasStyle, fits, "x", "mean"))
	every.Series = []chart.Series{trace(c.Say("bias"), chart.Line, descentBiasStyle, parts, "degree", "bias")}
	if c.Values.Float("scatter") > 0 {
		every.Series = append(every.Series, trace(c.Say("variance"), chart.Line, descentVarianceStyle, parts, "degree", "variance"))
	}
	every.Marks = append(every.Marks, chart.Mark{At: float64(degree), Color: chart.Ink})
	view := figure.View{Charts: figure.Charts(picture, every)}
	if shown := parts.Where("degree", degree); shown.Len() > 0 {
		bias, variance, phrase := final(shown, "bias"), final(shown, "variance"), "biased"
		if variance > bias {
			phrase = "variable"
		}
		view.Sentence = c.Say(phrase, "degree", degree, "bias", bias, "variance", variance)
	}
	return view
}
