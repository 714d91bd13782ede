package chapters

import (
	"math"
	"slices"
	"strings"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/experiments/draw"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/zoo"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/pad"
	"example.com/polylab/ui/words"
)

func drawChapter() figure.Chapter {
	return figure.Chapter{Name: "draw", Figures: []figure.Figure{
		{Name: "answers", Studies: []string{"answers"}, Tables: []string{"scores"}, More: []string{"trained", "data", "image"},
			Extras: figure.Pad | figure.Models, Live: pad.Live, Draw: drawAnswers},
		{Name: "puzzle", Studies: []string{"puzzle"}, Tables: []string{"fits", "points", "counts"}, Controls: []string{"unknowns"},
			Instant: draw.Puzzle, Draw: drawPuzzle},
		{Name: "reasons", Folded: true, Studies: []string{"reasons"}, Tables: []string{"parts", "sums"}, Live: pad.Live, Draw: drawReasons},
		{Name: "inside", Folded: true, Studies: []string{"reasons"}, Tables: []string{"pairs", "maps"}, Live: pad.Live, Draw: drawInside},
	}}
}

// teachFigure belongs to the chapter yours. The page supplies all of it, since it is made of the pad.
func teachFigure() figure.Figure {
	return figure.Figure{Name: "teach", Extras: figure.Teach, Live: pad.Live, Draw: func(figure.Context) figure.View { return figure.View{} }}
}

func drawAnswers(c figure.Context) figure.View {
	answers := c.Table("answers")
	state, live := c.State.(pad.Pad)
	switch {
	case live && state.Showing() && draw.FromPad(c.Live):
		return figure.View{Sentence: c.Say("demo")}
	case answers.Len() == 0:
		return figure.View{Sentence: c.Say("empty")}
	}
	seen := chart.Image(c.Blobs["image"])
	seen.Title, seen.Size = c.Say("seen"), 160
	view := figure.View{Charts: figure.Charts(seen)}
	var votes []string
	for i, model := range answers.Texts("model") {
		view.Charts = append(view.Charts, pad.Scores(c.Voice, c.Result, model))
		if vote := c.Class(answers.Texts("prediction")[i]); !zoo.Named(model).Own() && !slices.Contains(votes, vote) {
			votes = append(votes, vote)
		}
	}
	verdict := c.Table("verdict")
	view.Sentence = c.Say(verdict.Texts("doubt")[0], "answers", strings.Join(votes, c.Say("or")))
	if truth := verdict.Texts("truth")[0]; truth != "" {
		view.Sentence += " " + c.Say("truth", "image", c.Values.Int("image"), "truth", c.Class(truth))
	}
	if c.Blobs[draw.Earlier] != nil {
		view.Sentence += " " + c.Say("last")
	}
	view.Sentence += " " + c.Say("trained."+zoo.Named(answers.Texts("model")[0]).Data)
	return view
}

func drawReasons(c figure.Context) figure.View {
	view := figure.View{Above: drawQuestion(c), Sentence: c.Say("empty")}
	sums := c.Table("sums")
	if sums.Len() == 0 {
		blank := chart.Picture{Signed: true, Size: 220, Key: true, Title: " ", Caption: " "}
		view.Charts = slices.Repeat(figure.Charts(blank), len(draw.Models(c.Live)))
		if problems := c.Problems(); problems != nil {
			view.Sentence, view.Below = "", figure.Warning(c.Say("failed", "cause", c.Fault(problems[0])))
		}
		return view
	}
	for i, model := range sums.Texts("model") {
		picture := chart.Grid(c.Table("parts").Where("model", model).Numbers("part"), dataset.Side)
		picture.Title, picture.Signed, picture.Key, picture.Size = pad.ModelName(c.Voice, model), true, true, 220
		picture.Caption = drawAsked(c, sums, i)
		view.Charts = append(view.Charts, picture)
	}
	// The sentence is about the better polynomial, if it is there.
	i := max(0, slices.IndexFunc(sums.Texts("model"), func(model string) bool { return zoo.Named(model).Kind == zoo.Reader.Kind }))
	view.Sentence = c.Say("sentence", "model", pad.ModelName(c.Voice, sums.Texts("model")[i]), "question", drawAsked(c, sums, i),
		"gain", words.Fixed(sums.Numbers("score")[i]-sums.Numbers("blank")[i], 2), "sum", words.Fixed(sums.Numbers("sum")[i], 2))
	return view
}

func drawAsked(c figure.Context, sums *table.Table, i int) string {
	class, rival := c.Class(sums.Texts("class")[i]), sums.Texts("rival")[i]
	if rival == "" {
		return c.Say("why", "class", class)
	}
	return c.Say("why_not", "class", class, "rival", c.Class(rival))
}

// drawQuestion returns the menus of "why 7 and not 1", with the classes that the models know.
func drawQuestion(c figure.Context) *html.Node {
	classes := slices.Clone(draw.Source(c.Live).Classes)
	for _, class := range c.Table("scores").Texts("class") {
		if !slices.Contains(classes, class) {
			classes = append(classes, class)
		}
	}
	var menus []*html.Node
	for _, param := range []string{"why", "not"} {
		options := []figure.Option{{Label: c.Say("no_" + param)}}
		for _, class := range classes {
			options = append(options, figure.Option{Value: class, Label: c.Class(class)})
		}
		menus = append(menus, c.Menu(param, options))
	}
	return html.El("div", html.Class("controls"), menus)
}

func drawInside(c figure.Context) figure.View {
	pairs := c.Table("pairs")
	picture := chart.Image(c.Blobs["image"])
	picture.Title, picture.Limit, picture.Least = c.Say("pairs"), 600, 280
	centre := func(x, y string, i int) [2]float64 {
		return [2]float64{(pairs.Numbers(x)[i] + 0.5) / dataset.Side, (pairs.Numbers(y)[i] + 0.5) / dataset.Side}
	}
	raising := 0
	for i, part := range pairs.Numbers("part") {
		link := chart.Link{From: centre("x1", "y1", i), To: centre("x2", "y2", i), Color: chart.Orange}
		if part > 0 {
			link.Color, raising = chart.Blue, raising+1
		}
		picture.Links = append(picture.Links, link)
	}
	view := figure.View{Charts: figure.Charts(picture), Sentence: c.Say("empty")}
	for stage, channels := range []int{16, 32} {
		gallery := chart.Gallery{Title: c.Say("maps", "stage", stage+1), Size: 52 - 18*float64(stage), Pictures: make([]chart.Picture, channels)}
		if all := c.Table("maps").Where("stage", stage+1).Numbers("activation"); all != nil {
			for k, values := range slices.Collect(slices.Chunk(all, len(all)/channels)) {
				gallery.Pictures[k] = chart.Grid(values, int(math.Sqrt(float64(len(values)))))
			}
		}
		view.Charts = append(view.Charts, gallery)
	}
	if pairs.Len() > 0 {
		view.Sentence = c.Say("sentence", "pairs", pairs.Len(), "raising", raising, "question", drawAsked(c, c.Table("sums"), 0), "part", pairs.Numbers("part")[0])
	} else if c.Done {
		view.Sentence = c.Say("no_pairs")
	}
	return view
}
