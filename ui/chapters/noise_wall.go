package chapters

import (
	"fmt"
	"slices"
	"strings"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/zoo"
	"example.com/polylab/ui/act"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/wall"
)

// noiseWall draws what goes with the wall: its key, and the chosen tile with every model's scores.
func noiseWall(c figure.Context) figure.View {
	models := c.Table("tiles").Groups("model")
	if len(models) == 0 {
		return noiseNoWall(c)
	}
	tile := min(c.Live.Int("tile"), models[0].Len())
	picture := chart.Image(dataset.Set{Images: c.Blobs["tiles"]}.Image(tile - 1))
	picture.Size, picture.Title = noiseTileSize, c.Say("tile", "tile", tile, "label", c.Class(models[0].Texts("label")[tile-1]))
	if target := models[0].Texts("target")[tile-1]; target != "" {
		picture.Caption = c.Say("aimed", "model", noiseName(c, target))
	}
	patch := chart.Patch{Left: c.Live.Int("left"), Top: c.Live.Int("top"), Side: c.Live.Int("cover")}
	view := figure.View{Charts: figure.Charts(chart.Covered{Picture: picture, Patch: patch, Edit: noiseMovePatch, Label: c.Say("patch")})}
	answers, scores := c.Table("tiles"), c.Table("scores")
	if patch.Side > 0 {
		answers, scores = c.Table("covered"), c.Table("covered_scores")
	}
	answers, scores = answers.Where("tile", tile), scores.Where("tile", tile)
	var key []*html.Node
	for _, rows := range models {
		model := rows.Texts("model")[0]
		view.Charts = append(view.Charts, noiseScores(c, model, answers.Where("model", model), scores.Where("model", model)))
		key = append(key, noiseKey(figure.ModelStyle(model), c.Say("tally", "model", noiseName(c, model), "right", rows.Where("right", true).Len(), "tiles", rows.Len())))
	}
	view.Above = html.El("div", html.El("ul", html.Class("wall-key"), key, html.El("li", html.El("span", html.Class("mark"), html.A("aria-hidden", true), "×"), c.Say("wrong"))), noiseProblem(c))
	view.Below = html.El("p", html.Class("note"), c.Say("drag"))
	if patch.Side > 0 {
		view.Below = html.El("p", html.Class("note"), html.Button(c.Say("uncover"), act.Apply{Query: "cover=0"}))
	}
	view.Sentence = noiseJoin(noiseDisputes(c, models), noiseWallSentence(c, models))
	return view
}

const noiseTileSize, noiseMostScores = 190, 10

func noiseMovePatch(patch chart.Patch, held bool) any {
	return act.Apply{Query: fmt.Sprintf("cover=%d&left=%d&top=%d", patch.Side, patch.Left, patch.Top), Held: held}
}

// noiseDisputes counts the tiles on a wall that shows only those on which the models differ.
func noiseDisputes(c figure.Context, models []*table.Table) string {
	if !c.Live.On("differ") {
		return ""
	}
	count := len(wall.Disputed(models))
	if count == 0 {
		return c.Say("undisputed", "tiles", models[0].Len())
	}
	return c.Say("disputed", "count", count, "tiles", models[0].Len())
}

// noiseNoWall keeps the place of the enlarged tile.
func noiseNoWall(c figure.Context) figure.View {
	view := figure.View{Charts: figure.Charts(chart.Picture{Title: "\u00a0", Size: noiseTileSize})}
	var key []*html.Node
	data := dataset.MNIST // whose models meet the visitor's images
	if c.Values.Text("data") != zoo.Yours {
		data = dataset.Named(c.Values.Text("data"))
	}
	for _, kind := range c.Values.Texts("models") {
		if !(zoo.ID{Data: data.Name, Kind: kind}).Bundled() {
			continue
		}
		view.Charts = append(view.Charts, chart.Bars{Title: c.Choice("models", kind), Names: make([]string, min(len(data.Classes), noiseMostScores))})
		key = append(key, noiseKey(figure.KindStyle(kind), c.Choice("models", kind)))
	}
	view.Above = html.El("div", html.El("ul", html.Class("wall-key"), key))
	return view
}

// noiseKey shows a model's mark as the wall draws it.
func noiseKey(style chart.Style, text string) *html.Node {
	shape := map[chart.Shape]string{chart.Circle: "●", chart.Square: "■", chart.Diamond: "◆", chart.Triangle: "▲"}[style.Shape]
	return html.El("li", html.El("span", html.Class("mark "+string(style.Color)), html.A("aria-hidden", true), shape), text)
}

func noiseScores(c figure.Context, model string, answer, scores *table.Table) chart.Bars {
	if answer.Len() == 0 { // the covered tile is not yet scored
		return chart.Bars{Title: noiseName(c, model), Names: make([]string, noiseMostScores)}
	}
	verdict := "misreads"
	if answer.Numbers("right")[0] == 1 {
		verdict = "reads"
	}
	bars := chart.Bars{
		Title:  c.Say(verdict, "model", noiseName(c, model), "class", c.Class(answer.Texts("prediction")[0])),
		Values: scores.Numbers("score"), Color: figure.ModelStyle(model).Color, Lead: true,
	}
	for _, class := range scores.Texts("class") {
		bars.Names = append(bars.Names, c.Class(class))
	}
	return bars
}

// noiseWallSentence gives the counts, and ranks the models only as far as the tiles can tell them apart.
func noiseWallSentence(c figure.Context, models []*table.Table) string {
	count := func(rows *table.Table) int { return rows.Where("right", true).Len() }
	ranked := slices.SortedStableFunc(slices.Values(models), func(a, b *table.Table) int { return count(b) - count(a) })
	best, worst := ranked[0], ranked[len(ranked)-1]
	aim := ""
	if targets := best.Groups("target"); len(targets) > 1 {
		aim = c.Say("aim_turns")
	} else if target := best.Texts("target")[0]; target != "" {
		aim = noiseAim(c, "worst", target)
	}
	if count(best) == count(worst) {
		return noiseJoin(aim, c.Say("even", "tiles", best.Len(), "most", count(best)))
	}
	var standings []string
	for _, rows := range ranked {
		standings = append(standings, c.Say("standing", "model", noiseName(c, rows.Texts("model")[0]), "result", count(rows)))
	}
	return noiseJoin(aim, c.Say("counts", "tiles", best.Len(), "standings", strings.Join(standings, ", ")),
		noiseRanking(c, best.Texts("model")[0], worst.Texts("model")[0], len(models)-1))
}

// noiseRanking says which of its rivals the best model beats, and the worst loses to, by more than chance.
func noiseRanking(c figure.Context, best, worst string, rivals int) string {
	decided := func(pairs *table.Table) (n int) {
		for _, p := range pairs.Numbers("p_value") {
			if p < 0.05 {
				n++
			}
		}
		return n
	}
	pairs := c.Table("pairs")
	leads, trails := decided(pairs.Where("model", best)), decided(pairs.Where("model", worst))
	key := "close"
	switch {
	case leads == rivals && trails == rivals && rivals > 1:
		key = "apart"
	case leads == rivals:
		key = "leads"
	case trails == rivals:
		key = "trails"
	case decided(pairs) > 0:
		key = "unranked"
	}
	return c.Say(key, "best", noiseName(c, best), "worst", noiseName(c, worst))
}

// noiseDrawing shows, for each model, the visitor's drawing at every level and what the model reads.
func noiseDrawing(c figure.Context) figure.View {
	kind, images := c.Values.Text("kind"), dataset.Set{Images: c.Blobs["drawing"]}
	view := figure.View{Above: noiseProblem(c)}
	var sentences []string
	for m, rows := range c.Table("drawing").Groups("model") {
		model, levels, answers := rows.Texts("model")[0], rows.Numbers("level"), rows.Texts("prediction")
		gallery := chart.Gallery{Title: noiseName(c, model), Size: 56}
		for i := range levels {
			p := chart.Image(images.Image(m*len(levels) + i))
			p.Caption, p.CaptionColor = c.Say("caption", "level", noiseNumber(kind, levels[i]), "class", c.Class(answers[i])), figure.ModelStyle(model).Color
			gallery.Pictures = append(gallery.Pictures, p)
		}
		view.Charts = append(view.Charts, gallery)
		key, last := "changes", slices.IndexFunc(answers, func(a string) bool { return a != answers[0] })
		if last < 0 {
			key, last = "holds", len(levels)-1
		}
		sentences = append(sentences, c.Say(key, "model", gallery.Title, "first", c.Class(answers[0]), "then", c.Class(answers[last]), "level", noiseLevel(c, kind, levels[last])))
	}
	view.Sentence = noiseJoin(sentences...)
	if c.Done && sentences == nil {
		view.Sentence = c.Say("empty")
	}
	return view
}
