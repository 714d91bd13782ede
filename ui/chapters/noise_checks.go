package chapters

import (
	"math"
	"slices"

	"example.com/polylab/core/cnn"
	"example.com/polylab/core/dataset"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/pixelreg"
	"example.com/polylab/core/zoo"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/words"
)

// noisePaper draws the paper's Figures 2 and 3, and sets what it says of each panel beside what they show.
func noisePaper(c figure.Context) figure.View {
	var view figure.View
	var claims []*html.Node
	for _, kind := range []string{"gaussian", "patch"} {
		for _, source := range dataset.InPaper() {
			data := source.Name
			curves := noiseOf(c.Table("paper").Where("kind", kind), "model", zoo.ID{Data: data})
			crossing := noiseOf(c.Table("paper_crossing").Where("kind", kind), "leader", zoo.ID{Data: data})
			plot := noiseFullPlot(c, kind, curves, crossing)
			plot.Title = c.Say("panel." + kind + "_" + data)
			if kind == "patch" {
				plot.Y.Min = 0.5
				for _, low := range curves.Numbers("low") {
					plot.Y.Min = min(plot.Y.Min, math.Floor(10*low)/10)
				}
			}
			finding := "…"
			if c.Done {
				finding = noiseVerdict(c, crossing)
			}
			view.Charts = append(view.Charts, plot)
			claims = append(claims, html.El("div", html.El("dt", plot.Title),
				html.El("dd", c.Say("claim."+kind+"_"+data)), html.El("dd", c.Say("ours", "finding", finding))))
		}
	}
	view.Below = html.El("dl", html.Class("claims"), claims)
	if chases := noiseOf(c.Table("paper_crossing"), "chaser", zoo.ID{Kind: pixelreg.Poly2Name}); c.Done {
		view.Sentence = c.Say("sentence", "count", chases.Where("verdict", "overtakes").Len())
		if unsure := chases.Where("verdict", "uncertain").Len(); unsure > 0 {
			view.Sentence += " " + c.Say("unsure", "count", unsure, "images", c.Values.Int("images"))
		}
	}
	return view
}

func noiseSeeds(c figure.Context) figure.View {
	kind, crossings := c.Values.Text("kind"), c.Table("seeds_crossing")
	plot := noisePlot(c, kind)
	for i, rows := range c.Table("seeds").Groups("model") {
		s := noiseSeries(c, rows)
		s.Label, s.Kind, s.Low, s.High = c.Say("seeded", "model", s.Label, "seed", i/2+1), chart.Line, nil, nil
		s.Style.Dashed, s.Style.Thin = i/2 == 1, i/2 == 2
		plot.Series = append(plot.Series, s)
	}
	levels := crossings.Where("verdict", "overtakes").Numbers("level")
	for _, level := range levels {
		plot.Marks = append(plot.Marks, chart.Mark{At: level, Color: chart.Muted})
	}
	view := figure.View{Charts: figure.Charts(plot)}
	if !c.Done || crossings.Len() == 0 {
		return view
	}
	found := c.Say("none")
	if len(levels) > 0 {
		found = c.Say("some", "count", len(levels), "low", noiseLevel(c, kind, slices.Min(levels)), "high", noiseLevel(c, kind, slices.Max(levels)))
	}
	if len(levels) == 1 {
		found = c.Say("one", "level", noiseLevel(c, kind, levels[0]))
	}
	spread := func(kind string) string {
		widest := 0.0
		for _, rows := range noiseOf(c.Table("seeds"), "model", zoo.ID{Kind: kind}).Groups("level") {
			widest = max(widest, slices.Max(rows.Numbers("accuracy"))-slices.Min(rows.Numbers("accuracy")))
		}
		return words.Fixed(100*widest, 1)
	}
	view.Sentence = noiseJoin(noiseAim(c, kind, ""), found, c.Say("spread", "cnn", spread(cnn.Name), "poly2", spread(pixelreg.Poly2Name)))
	return view
}

// noiseNoisy draws the models that were trained on clean images, which come first in both tables, beside their twins.
func noiseNoisy(c figure.Context) figure.View {
	kind := c.Values.Text("kind")
	clean, noisy := noiseHalves(c.Table("noisy"))
	cleanCrossing, noisyCrossing := noiseHalves(c.Table("noisy_crossing"))
	before, after := noiseFullPlot(c, kind, clean, cleanCrossing), noiseFullPlot(c, kind, noisy, noisyCrossing)
	before.Title, after.Title = c.Say("before"), c.Say("after")
	view := figure.View{Charts: figure.Charts(before, after)}
	if c.Done && noisy.Len() > 0 {
		level := noiseTelling(c.Table("noisy"))
		view.Sentence = noiseJoin(noiseAim(c, kind, ""), c.Say("sentence", "level", noiseLevel(c, kind, level),
			"before", noiseStandings(c, clean, level), "after", noiseStandings(c, noisy, level), "verdict", noiseVerdict(c, noisyCrossing)))
	}
	return view
}

func noiseHalves(t *table.Table) (first, second *table.Table) {
	rows := make([]int, t.Len())
	for i := range rows {
		rows[i] = i
	}
	return t.Pick(rows[:len(rows)/2]), t.Pick(rows[len(rows)/2:])
}
