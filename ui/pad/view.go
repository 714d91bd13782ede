package pad

import (
	"cmp"
	"sort"

	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/zoo"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/words"
)

// CanvasID is the id of the element that is drawn on.
const CanvasID = "pad"

// Card is the place of one model's answer.
type Card struct {
	// Model is its name in the answers, Slot that on the page, and Detail what is written under its kind.
	Model, Slot, Detail string
}

// Desk returns the pad with its buttons and what the models see, beside their answers.
func (p Pad) Desk(v words.Voice, at figure.Place, seen, answers, below *html.Node) *html.Node {
	canvas := html.El("canvas", html.A("id", CanvasID), html.Class("pad"), html.A("role", "img"), html.A("aria-label", v.Say("pad")))
	hint := html.El("span", html.Class("hint"), html.A("aria-hidden", true), html.Flag("hidden", !p.Question(at).Empty), v.Say("pad_hint"))
	var show *html.Node
	if ink, _ := p.Demo(at); ink != nil {
		show, hint = viewDemo(ink), html.El("span", html.Class("hint invite"), html.A("aria-hidden", true), v.Say("pad_invite"))
	}
	return html.El("div", html.Class("desk"),
		html.El("div", html.Class("easel"),
			html.El("div", html.Class("sheet"), canvas, hint, show),
			html.El("div", html.Class("side"), seen, html.El("span", html.Class("note"), v.Say("seen")),
				html.Button(v.Say("undo"), Undo{}), html.Button(v.Say("clear"), Clear{}))),
		answers, below)
}

// Seen returns the image that the models were given.
func Seen(v words.Voice, result table.Result) *html.Node {
	return chart.Still(84, v.Say("seen"), chart.Image(result.Blobs["image"]))
}

// Answers returns a card for each model, with its answer and its scores, for a desk of some width.
func Answers(v words.Voice, result table.Result, cards []Card, width float64) *html.Node {
	const easel, gap, narrowest, widest = 410, 12, 80, 260
	if cards == nil {
		return nil
	}
	least := float64(narrowest)
	if width >= 760 {
		width -= easel
	} else {
		least = 105 // here nothing enlarges the text, and there is room below
	}
	perRow := len(cards)
	if width/float64(perRow) < least {
		perRow = 2
	}
	width = min((width-gap*float64(perRow-1))/float64(perRow), widest)
	var nodes []*html.Node
	for _, card := range cards {
		bars, answer, kind := Scores(v, result, card.Model), Answer(v, result, card.Model), ModelName(v, card.Model)
		bars.Title = ""
		nodes = append(nodes, html.El("div", html.Class("answer "+string(bars.Color)),
			html.El("span", html.Class("kind"), html.A("title", card.Model), kind), html.El("span", html.Class("note"), html.A("title", card.Detail), card.Detail),
			html.El("output", html.A("data-model", card.Slot), html.A("aria-label", kind), html.A("aria-live", "off"),
				html.Flag("data-long", len([]rune(answer)) > 2), answer),
			chart.Still(width, v.Say("scores_of", "model", cmp.Or(card.Detail, kind)), bars)))
	}
	return html.El("div", html.Class("answers"), html.A("data-columns", perRow), nodes)
}

// Answer returns the class that a model has read, or "".
func Answer(v words.Voice, result table.Result, model string) string {
	row := result.Table("answers").Where("model", model)
	if row.Len() == 0 {
		return ""
	}
	return v.Class(row.Texts("prediction")[0])
}

// Samples offers test images, which are also the keyboard's way to use the pad.
func Samples(v words.Voice) *html.Node {
	var buttons []*html.Node
	for _, data := range zoo.Sources() {
		buttons = append(buttons, html.Button(v.Say("sample."+data), Sample{Data: data}))
	}
	return html.El("div", html.Class("row"), buttons)
}

// ModelName names a model of the pad, such as "pen-poly2", in words.
func ModelName(v words.Voice, model string) string {
	id := zoo.Named(model)
	return v.Choice("model", cmp.Or(id.Kind, id.Data))
}

// Scores returns one model's scores for the pad's image as bars, which are empty before it has answered.
func Scores(v words.Voice, result table.Result, model string) chart.Bars {
	const most = 10
	rows := result.Table("scores").Where("model", model)
	names, scores := rows.Texts("class"), rows.Numbers("score")
	if source := zoo.Named(model).Source(); names == nil && source != nil {
		names = source.Classes
	}
	order := make([]int, len(names))
	for i := range order {
		order[i] = i
	}
	if len(scores) > most {
		sort.SliceStable(order, func(i, j int) bool { return scores[order[i]] > scores[order[j]] })
	}
	bars := chart.Bars{Title: ModelName(v, model), Color: figure.ModelStyle(model).Color, Lead: true}
	for _, i := range order[:min(len(order), most)] {
		bars.Names = append(bars.Names, v.Class(names[i]))
		if scores != nil {
			bars.Values = append(bars.Values, scores[i])
		}
	}
	return bars
}
