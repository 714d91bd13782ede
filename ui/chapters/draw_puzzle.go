package chapters

import (
	"example.com/polylab/core/cnn"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/words"
)

func drawPuzzle(c figure.Context) figure.View {
	plot := chart.Plot{Title: c.Say("fits"), X: chart.Axis{Min: -1, Max: 1}, Y: chart.Axis{Min: -1.5, Max: 1.5}, Low: true, Moving: true}
	counts, points, curves := c.Table("counts"), c.Table("points"), c.Table("fits").Groups("curve")
	if counts.Len() == 0 {
		return figure.View{Charts: figure.Charts(plot)}
	}
	for i, curve := range curves {
		plot.Series = append(plot.Series, chart.Series{X: curve.Numbers("x"), Y: curve.Numbers("y"), Style: chart.Style{Color: chart.Nth(i).Color}})
	}
	plot.Series = append(plot.Series, chart.Series{Kind: chart.Dots, X: points.Numbers("x"), Y: points.Numbers("y"), Style: chart.Style{Color: chart.Ink}})

	weights, images, unknowns := counts.Numbers("weights")[0], counts.Numbers("images")[0], c.Values.Int("unknowns")
	tally := chart.Bars{Title: c.Say("tally"), Names: []string{c.Say("weights"), c.Say("images")}, Values: []float64{weights, images},
		Color: figure.KindStyle(cnn.Name).Color, Axis: chart.Axis{Whole: true}}
	sentence := c.Say("one", "points", points.Len())
	if len(curves) > 1 {
		sentence = c.Say("many", "points", points.Len(), "unknowns", unknowns, "ratio", words.Fixed(float64(unknowns)/float64(points.Len()), 1))
	}
	return figure.View{Charts: figure.Charts(plot, tally), Sentence: sentence + " " + c.Say("network", "ratio", words.Fixed(weights/images, 1))}
}
