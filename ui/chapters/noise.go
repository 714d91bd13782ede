package chapters

import (
	"cmp"
	"slices"
	"strings"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/zoo"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/pad"
	"example.com/polylab/ui/words"
)

func noiseChapter() figure.Chapter {
	has := func(models func(data string) []zoo.ID) func(link.Values) bool {
		return func(v link.Values) bool { return models(v.Text("data")) != nil }
	}
	sweep, sample := []string{"data", "kind"}, []string{"images", "seed"}
	return figure.Chapter{Name: "noise", Figures: []figure.Figure{
		{
			Name: "own", Extras: figure.Files, Controls: []string{"data", "transpose"},
			When: func(v link.Values) bool { return v.Text("data") == zoo.Yours },
			Draw: func(figure.Context) figure.View { return figure.View{} },
		},
		{
			Name: "wall", Studies: []string{"wall", "cover"}, Tables: []string{"tiles", "pairs"}, Extras: figure.Wall, Draw: noiseWall,
			Controls: []string{"data", "sigma", "tiles", "differ"},
			More:     []string{"area", "shift", "angle", "budget", "target", "tile", "cover", "models", "mine", "images", "seed"},
		},
		{
			Name: "curves", Studies: []string{"curves"}, Tables: []string{"curves", "crossing"}, Extras: figure.Models, Draw: noiseCurves,
			Controls: []string{"data", "kind", "mine"}, More: []string{"models", "target", "images", "seed"},
		},
		{Name: "paper", Folded: true, Studies: []string{"paper"}, Tables: []string{"paper", "paper_crossing"}, Controls: sample, Draw: noisePaper},
		{
			Name: "seeds", Folded: true, Studies: []string{"seeds"}, Tables: []string{"seeds", "seeds_crossing"}, Draw: noiseSeeds,
			Controls: sweep, More: sample, Manual: true, When: has(zoo.Seeded),
		},
		{
			Name: "noisy", Folded: true, Studies: []string{"noisy"}, Tables: []string{"noisy", "noisy_crossing"}, Draw: noiseNoisy,
			Controls: sweep, More: sample, Manual: true, When: has(zoo.Twins),
		},
		{
			Name: "drawing", Folded: true, Studies: []string{"drawing"}, Tables: []string{"drawing"}, Extras: figure.Pad, Live: pad.Live, Draw: noiseDrawing,
			Controls: []string{"kind"}, More: []string{"data", "target", "models", "mine", "seed"},
		},
	}}
}

// noiseName names a model's kind, from a name such as "mnist-cnn-seed2".
func noiseName(c figure.Context, model string) string {
	id := zoo.Named(model)
	if id.Own() {
		return c.Say("your_model")
	}
	return c.Choice("models", id.Kind)
}

// noiseLevel spells a level with its unit.
func noiseLevel(c figure.Context, kind string, level float64) string {
	return c.Say("level."+kind, "level", noiseNumber(kind, level))
}

// noiseNumber spells a level no more finely than a crossing can be known.
func noiseNumber(kind string, level float64) string {
	decimals := map[string]int{"gaussian": 2, "shift": 1}[kind]
	if level == float64(int(level)) {
		decimals = 0
	}
	return words.Fixed(level, decimals)
}

// noisePlot returns a plot with no curves yet, whose axes will hold them all.
func noisePlot(c figure.Context, kind string) chart.Plot {
	reach := map[string]float64{"gaussian": 0.5, "patch": 200, "shift": 5, "rotate": 60, "worst": 48}[kind]
	return chart.Plot{
		X: chart.Axis{Label: c.Say("axis." + kind), Min: 0, Max: reach},
		Y: chart.Axis{Label: c.Say("accuracy"), Min: 0, Max: 1, Percent: true},
	}
}

// noiseSeries draws one model's rows, with their interval.
func noiseSeries(c figure.Context, rows *table.Table) chart.Series {
	model := rows.Texts("model")[0]
	return chart.Series{
		Label: noiseName(c, model), Kind: chart.Marked, Style: figure.ModelStyle(model),
		X: rows.Numbers("level"), Y: rows.Numbers("accuracy"), Low: rows.Numbers("low"), High: rows.Numbers("high"),
	}
}

// noiseFullPlot draws every model of a table, and marks a crossing that is beyond doubt.
func noiseFullPlot(c figure.Context, kind string, accuracies, crossings *table.Table) chart.Plot {
	plot := noisePlot(c, kind)
	for _, rows := range accuracies.Groups("model") {
		plot.Series = append(plot.Series, noiseSeries(c, rows))
	}
	for _, level := range crossings.Where("verdict", "overtakes").Numbers("level") {
		plot.Marks = append(plot.Marks, chart.Mark{At: level, Label: noiseLevel(c, kind, level), Color: chart.Muted})
	}
	return plot
}

// noiseVerdict says what the first row of a table of crossings means.
func noiseVerdict(c figure.Context, crossing *table.Table) string {
	if crossing.Len() == 0 {
		return ""
	}
	kind := crossing.Texts("kind")[0]
	return c.Say("verdict."+crossing.Texts("verdict")[0],
		"leader", noiseName(c, crossing.Texts("leader")[0]), "chaser", noiseName(c, crossing.Texts("chaser")[0]),
		"level", noiseLevel(c, kind, crossing.Numbers("level")[0]),
		"low", noiseNumber(kind, crossing.Numbers("low")[0]), "high", noiseNumber(kind, crossing.Numbers("high")[0]))
}

// noiseProblem says why the visitor's model takes no part, or which models meet their images.
func noiseProblem(c figure.Context) *html.Node {
	if problems := c.Problems(); problems != nil {
		return figure.Warning(c.Say("without_yours", "cause", c.Fault(problems[0])))
	}
	return html.If(c.Values.Text("data") == zoo.Yours, html.El("p", html.Class("note"), c.Say("from_mnist")))
}

func noiseJoin(sentences ...string) string {
	return strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " ")
}

// noiseStandings lists the models' accuracies at one level, best first.
func noiseStandings(c figure.Context, accuracies *table.Table, level float64) string {
	rows := accuracies.Where("level", level).Groups("model")
	slices.SortStableFunc(rows, func(a, b *table.Table) int { return cmp.Compare(b.Numbers("accuracy")[0], a.Numbers("accuracy")[0]) })
	var items []string
	for _, row := range rows {
		items = append(items, c.Say("standing", "model", noiseName(c, row.Texts("model")[0]), "result", words.Percent(row.Numbers("accuracy")[0], 1)))
	}
	return strings.Join(items, ", ")
}

// noiseTelling returns the highest level at which some model still reads a
// third of the images. Beyond it, comparisons say little.
func noiseTelling(accuracies *table.Table) (level float64) {
	for i, accuracy := range accuracies.Numbers("accuracy") {
		if accuracy >= 1.0/3 {
			level = max(level, accuracies.Numbers("level")[i])
		}
	}
	return level
}

// noiseAim says at whom a worst case is aimed: one model, or each if the target is "".
func noiseAim(c figure.Context, kind, target string) string {
	switch {
	case kind != "worst":
		return ""
	case target == "":
		return c.Say("aim_each")
	}
	return c.Say("aim_one", "model", noiseName(c, target))
}

func noiseCurves(c figure.Context) figure.View {
	kind, curves := c.Values.Text("kind"), c.Table("curves")
	view := figure.View{Charts: figure.Charts(noiseFullPlot(c, kind, curves, c.Table("crossing"))), Above: noiseProblem(c)}
	if c.Done && curves.Len() > 0 {
		level, sample := noiseTelling(curves), c.Table("sample")
		standings := c.Say("clean", "images", int(final(sample, "images")), "standings", noiseStandings(c, curves, 0))
		if level > 0 {
			standings += " " + c.Say("standings", "level", noiseLevel(c, kind, level), "standings", noiseStandings(c, curves, level))
		}
		view.Sentence = noiseJoin(noiseAim(c, kind, sample.Texts("target")[0]), noiseVerdict(c, c.Table("crossing")), standings)
	}
	return view
}

// noiseOf returns the rows in which the model that a column names is like another: it has that one's data, or its kind.
func noiseOf(t *table.Table, column string, like zoo.ID) *table.Table {
	var rows []int
	for i, name := range t.Texts(column) {
		if id := zoo.Named(name); id.Data == like.Data || id.Kind == like.Kind {
			rows = append(rows, i)
		}
	}
	return t.Pick(rows)
}
