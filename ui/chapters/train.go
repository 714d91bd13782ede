package chapters

import (
	"cmp"
	"math"
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/model"
	"example.com/polylab/core/pixelreg"
	"example.com/polylab/core/training"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/words"
)

func trainChapter() figure.Chapter {
	recipe := []string{"recipe"}
	return figure.Chapter{Name: "train", Figures: []figure.Figure{
		{
			Name: "curve", Studies: recipe, Tables: []string{"curve"}, Trains: true, Extras: figure.Kept | figure.Models, Draw: trainCurve,
			Controls: []string{"data", "batches", "size", "filter"}, More: []string{"seed"},
		},
		{Name: "mistakes", Studies: recipe, Tables: []string{"confusion", "mistakes"}, Trains: true, Draw: trainMistakes},
		{Name: "coefficients", Studies: recipe, Tables: []string{"coefficients"}, Trains: true, Draw: trainCoefficients},
		{
			Name: "race", Studies: training.Names(), Tables: training.Names(), Manual: true, Extras: figure.Kept, Draw: trainRace,
			Controls: []string{"data", "images", "models"}, More: []string{"seed"},
		},
	}}
}

func trainData(c figure.Context) *dataset.Source { return dataset.Named(c.Values.Text("data")) }

// trainAxis reaches down to a floor that suits the data, or to the lowest accuracy that must be seen.
func trainAxis(c figure.Context, seen ...float64) chart.Axis {
	floor, ceiling := trainData(c).Usual[0], trainData(c).Usual[1]
	for _, accuracy := range seen {
		floor = min(floor, math.Floor(20*accuracy)/20)
	}
	return chart.Axis{Label: c.Say("accuracy"), Min: floor, Max: ceiling, Percent: true}
}

func trainCurve(c figure.Context) figure.View {
	t := c.Table("curve")
	batch, single, averaged := t.Numbers("batch"), t.Numbers("single"), t.Numbers("averaged")
	paper := trainData(c).Paper
	kind, style := chart.Line, figure.KindStyle(pixelreg.Poly2Name)
	if c.Values.Int("batches") <= 10 {
		kind = chart.Marked
	}
	plot := chart.Plot{
		X: chart.Axis{Label: c.Say("batch"), Min: 0, Max: c.Values.Float("batches"), Whole: true},
		Y: trainAxis(c, slices.Concat(single, averaged)...),
		Series: []chart.Series{
			{Label: c.Say("single"), Kind: chart.Marked, Style: style.Fade(), X: batch, Y: single},
			{Label: c.Say("averaged"), Kind: kind, Style: style, X: batch, Y: averaged},
		},
	}
	if paper != nil {
		plot.Levels = []chart.Mark{
			{At: paper.CNN, Label: c.Say("paper_cnn", "accuracy", words.Percent(paper.CNN, 2)), Color: chart.Muted},
			{At: paper.Polynomial, Label: c.Say("paper_polynomial", "accuracy", words.Percent(paper.Polynomial, 2)), Color: chart.Muted},
		}
	}
	view := figure.View{Charts: figure.Charts(plot)}
	if c.Done && t.Len() > 0 {
		last := averaged[len(averaged)-1]
		view.Sentence = trainGain(c, single, last)
		if paper != nil {
			view.Sentence += " " + trainAgainstPaper(c, last, paper.Polynomial)
		}
	}
	return view
}

func trainGain(c figure.Context, single []float64, averaged float64) string {
	mean := 0.0
	for _, accuracy := range single {
		mean += accuracy / float64(len(single))
	}
	places := []any{"single", words.Percent(mean, 1), "averaged", words.Percent(averaged, 2), "batches", len(single)}
	switch {
	case len(single) == 1:
		return c.Say("alone", places...)
	case averaged <= slices.Max(single):
		return c.Say("no_gain", places...)
	}
	return c.Say("gain", places...)
}

// trainAgainstPaper calls two accuracies the same if the paper's lies within
// the 95% interval that the number of test images gives ours.
func trainAgainstPaper(c figure.Context, ours, paper float64) string {
	places := []any{"paper", words.Percent(paper, 2), "points", words.Fixed(100*math.Abs(ours-paper), 1)}
	recipe := pixelreg.Recipe{Batches: c.Values.Int("batches"), Size: c.Values.Int("size"), Filter: c.Values.Int("filter")}
	if !recipe.IsPapers() {
		r := pixelreg.PaperRecipe()
		return c.Say("other_recipe", append(places, "batches", r.Batches, "size", r.Size, "filter", r.Filter)...)
	}
	switch model.Compare(ours, trainData(c).Test().Len(), paper) {
	case 0:
		return c.Say("agrees", places...)
	case -1:
		return c.Say("short", places...)
	}
	return c.Say("beyond", places...)
}

func trainClasses(c figure.Context) (names []string) {
	for _, class := range trainData(c).Classes {
		names = append(names, c.Class(class))
	}
	return names
}

func trainMistakes(c figure.Context) figure.View {
	const shown = 20
	matrix := chart.Matrix{Title: c.Say("matrix"), RowLabel: c.Say("label"), ColumnLabel: c.Say("prediction"), Classes: trainClasses(c)}
	n := len(matrix.Classes)
	counts := c.Table("confusion").Numbers("images")
	wrong, row, column := 0, 0, 1
	for i := range n {
		matrix.Counts = append(matrix.Counts, make([]int, n))
		for j := 0; j < n && counts != nil; j++ {
			matrix.Counts[i][j] = int(counts[i*n+j])
			if i != j {
				wrong += matrix.Counts[i][j]
			}
			if i != j && matrix.Counts[i][j] > matrix.Counts[row][column] {
				row, column = i, j
			}
		}
	}
	gallery := chart.Gallery{Title: c.Say("worst"), Size: 68, Pictures: slices.Repeat([]chart.Picture{{Signed: true, Caption: "\u00a0"}}, shown)}
	mistakes := c.Table("mistakes")
	for i := range mistakes.Len() {
		gallery.Pictures[i] = chart.Image(dataset.Set{Images: c.Blobs["mistakes"]}.Image(i))
		gallery.Pictures[i].Caption = c.Say("caption", "label", c.Class(mistakes.Texts("label")[i]), "prediction", c.Class(mistakes.Texts("prediction")[i]))
	}
	view := figure.View{Charts: figure.Charts(matrix, gallery)}
	if counts != nil {
		view.Sentence = c.Say("sentence", "wrong", wrong, "images", trainData(c).Test().Len(),
			"label", matrix.Classes[row], "prediction", matrix.Classes[column], "count", matrix.Counts[row][column])
	}
	return view
}

func trainCoefficients(c figure.Context) figure.View {
	t := c.Table("coefficients")
	linear, quadratic := t.Numbers("pixel"), t.Numbers("products")
	view := figure.View{Charts: figure.Charts(trainPictures(c, c.Say("linear"), linear), trainPictures(c, c.Say("quadratic"), quadratic), trainPictures(c, c.Say("effect"), t.Numbers("effect")))}
	if len(linear) > 0 {
		i := slices.Index(linear, slices.Max(linear))
		view.Sentence = c.Say("sentence", "class", c.Class(t.Texts("class")[i]),
			"row", t.Numbers("row")[i], "column", t.Numbers("column")[i], "weight", linear[i])
	}
	return view
}

// trainPictures draws one picture for each class, all on a scale at which few pixels saturate.
func trainPictures(c figure.Context, title string, values []float64) chart.Gallery {
	squares := 0.0
	for _, v := range values {
		squares += v * v / float64(len(values))
	}
	gallery := chart.Gallery{Title: title, Size: 62}
	for class, name := range trainClasses(c) {
		var p chart.Picture
		if len(values) > 0 {
			p = chart.Grid(values[class*dataset.Pixels:][:dataset.Pixels], dataset.Side)
		}
		p.Signed, p.Limit, p.Caption = true, 3.5*math.Sqrt(squares), name
		gallery.Pictures = append(gallery.Pictures, p)
	}
	return gallery
}

// trainFinish is where a model ended the race.
type trainFinish struct {
	name              string
	seconds, accuracy float64
}

func trainRace(c figure.Context) figure.View {
	plot := chart.Plot{X: chart.Axis{Label: c.Say("seconds"), Log: true, Min: 0.1, Max: 10}}
	var finishes []trainFinish
	var seen []float64
	for _, kind := range training.Names() {
		if !slices.Contains(c.Values.Texts("models"), kind) {
			continue
		}
		t, name := c.Table(kind), c.Choice("models", kind)
		plot.Series = append(plot.Series, chart.Series{Label: name, Style: figure.KindStyle(kind), X: t.Numbers("seconds"), Y: t.Numbers("accuracy")})
		for _, seconds := range t.Numbers("seconds") {
			plot.X.Min = min(plot.X.Min, math.Pow(10, math.Floor(math.Log10(max(seconds, 0.001)))))
			plot.X.Max = max(plot.X.Max, math.Pow(10, math.Ceil(2*math.Log10(seconds))/2))
		}
		if whole := t.Where("tested", trainData(c).Test().Len()); whole.Len() > 0 {
			end := whole.Pick([]int{whole.Len() - 1}) // few test images are all used on the way too
			finishes = append(finishes, trainFinish{name, end.Numbers("seconds")[0], end.Numbers("accuracy")[0]})
			plot.Series = append(plot.Series, chart.Series{Kind: chart.Marked, Style: figure.KindStyle(kind), X: end.Numbers("seconds"), Y: end.Numbers("accuracy")})
			seen = append(seen, end.Numbers("accuracy")[0]-0.05)
		}
	}
	plot.Y = trainAxis(c, seen...)
	view := figure.View{Charts: figure.Charts(plot)}
	if c.Done && finishes != nil {
		view.Sentence = trainWinner(c, finishes)
	}
	return view
}

func trainWinner(c figure.Context, finishes []trainFinish) string {
	best := slices.MaxFunc(finishes, func(a, b trainFinish) int { return cmp.Compare(a.accuracy, b.accuracy) })
	first := slices.MinFunc(finishes, func(a, b trainFinish) int { return cmp.Compare(a.seconds, b.seconds) })
	places := []any{
		"images", min(c.Values.Int("images"), trainData(c).Train().Len()),
		"best", best.name, "best_accuracy", words.Percent(best.accuracy, 2), "best_seconds", trainSeconds(best.seconds),
		"first", first.name, "first_accuracy", words.Percent(first.accuracy, 2), "first_seconds", trainSeconds(first.seconds),
	}
	switch {
	case len(finishes) == 1:
		return c.Say("solo", places...)
	case best == first:
		return c.Say("sweep", places...)
	}
	return c.Say("split", places...)
}

// trainSeconds spells a time, with a second decimal if it is under a second.
func trainSeconds(seconds float64) string {
	if seconds < 1 {
		return words.Fixed(seconds, 2)
	}
	return words.Fixed(seconds, 1)
}
