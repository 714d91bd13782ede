package ui

import (
	"fmt"
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/link"
	"example.com/polylab/core/reading"
	"example.com/polylab/ui/chapters"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
)

// viewInputs returns the extras that go above a figure's controls.
func (s *State) viewInputs(f figure.Figure, memo Memo) *html.Node {
	switch {
	case s.answersOn(f):
		names := reading.Models(s.Link.Values)
		if len(s.files(link.LocalModel)) > 0 {
			names = append(names, reading.Yours)
		}
		return s.viewDesk(memo, names, s.viewSamples())
	case f.Extras&figure.Teach != 0:
		return s.viewDesk(memo, []string{reading.Yours}, s.viewLabelForm())
	case f.Extras&figure.Pad != 0:
		return s.viewDesk(memo, nil, nil)
	case f.Extras&figure.Files != 0:
		return s.viewFiles()
	}
	return nil
}

// answersOn reports whether f is the pad's own figure, where the bundled models answer.
func (s *State) answersOn(f figure.Figure) bool {
	return f.Extras&figure.Pad != 0 && s.Link.Spec.Name == padChapter
}

// viewDesk returns the pad with its buttons, beside the answers of some models.
func (s *State) viewDesk(memo Memo, names []string, below *html.Node) *html.Node {
	const id = "pad"
	answer := s.jobs[answersJob].shown
	drawn := memo.keep(id, fmt.Sprint(answer.version, names, s.own.chosen, s.chartWidth()), func() []*html.Node {
		seen := chart.Image(answer.result.Blobs["image"])
		return []*html.Node{s.viewAnswers(names), chart.Still(84, s.say("seen"), seen)}
	})
	return html.El("div", html.Class("desk"),
		html.El("div", html.Class("easel"),
			html.El("div", html.Class("sheet"), html.El("canvas", html.A("id", id), html.Class("pad"), html.A("role", "img"), html.A("aria-label", s.say("pad"))),
				html.El("span", html.Class("hint"), html.A("aria-hidden", true), html.Flag("hidden", !s.padEmpty()), s.say("pad_hint"))),
			html.El("div", html.Class("side"), drawn[1], html.El("span", html.Class("note"), s.say("seen")),
				button(s.say("undo"), "undo", ""), button(s.say("clear"), "clear", ""))),
		drawn[0], below)
}

// viewAnswers returns a card for each model: its name, its answer and its scores.
func (s *State) viewAnswers(names []string) *html.Node {
	if names == nil {
		return nil
	}
	width := s.chartWidth()
	if width >= 760 {
		width -= 410
	}
	perRow := len(names)
	if width/float64(perRow) < 105 {
		perRow = 2
	}
	width = min((width-12*float64(perRow-1))/float64(perRow), 260)
	voice, result := s.catalog.Book.In(padChapter), s.jobs[answersJob].shown.result
	var cards []*html.Node
	for _, name := range names {
		bars, answer := chapters.Scores(voice, result, name), ""
		bars.Title = ""
		if row := result.Table("answers").Where("model", name); row.Len() > 0 {
			answer = voice.Class(row.Texts("prediction")[0])
		}
		kind := chapters.ModelName(voice, name)
		detail := name
		if name == reading.Yours {
			detail = s.own.chosen
		}
		cards = append(cards, html.El("div", html.Class("answer "+string(bars.Color)),
			html.El("span", html.Class("kind"), kind), html.El("span", html.Class("note"), detail),
			html.El("output", html.A("data-model", name), html.A("aria-label", kind), html.A("aria-live", "off"),
				html.Flag("data-long", len([]rune(answer)) > 3), answer),
			chart.Still(width, s.say("scores_of", "model", name), bars)))
	}
	return html.El("div", html.Class("answers"), html.A("data-columns", perRow), cards)
}

// viewSamples offers test images, which are also the keyboard's way to use the pad.
func (s *State) viewSamples() *html.Node {
	if s.hidden("data") {
		return nil
	}
	var buttons []*html.Node
	for _, data := range dataset.Bundled {
		buttons = append(buttons, button(s.say("sample."+data), "sample", data))
	}
	return html.El("div", html.Class("row"), buttons)
}

// viewCorrection lets the visitor say which digit they meant.
func (s *State) viewCorrection() *html.Node {
	if s.hidden("all") {
		return nil
	}
	var buttons []*html.Node
	unable := html.Flag("disabled", len(s.pad.drawing) == 0 || !reading.FromPad(s.padValues()))
	for _, digit := range dataset.ClassNames("mnist") {
		buttons = append(buttons, button(digit, "label", digit, unable))
	}
	return html.El("details", html.El("summary", s.say("correct")), html.El("p", html.Class("note"), s.say("correct_how")),
		html.El("div", html.Class("row"), buttons), s.viewTeachTrouble(),
		html.El("p", html.Class("note"), html.El("a", html.A("href", "#yours?figure=teach"), s.say("examples_link", "count", len(s.own.examples)))))
}

func (s *State) viewTeachTrouble() *html.Node {
	if s.own.trouble == nil {
		return nil
	}
	return figure.Warning(s.say("teach_trouble", "cause", s.voice("").Fault(s.own.trouble)))
}

func (s *State) viewLabelForm() *html.Node {
	var labels []string
	var again []*html.Node
	for _, e := range s.own.examples {
		if !slices.Contains(labels, e.Label) {
			labels, again = append(labels, e.Label), append(again, button(s.say("another_of", "label", e.Label), "label", e.Label))
		}
	}
	return html.El("div", html.Class("row"), html.El("form", html.Class("row"), html.A("data-do", "label"),
		html.El("label", html.Class("control"), html.El("span", s.say("label")),
			html.El("input", html.Class("text"), html.A("name", "text"), html.A("maxlength", longestLabel), html.A("autocomplete", "off"), html.A("autocapitalize", "off"))),
		html.El("button", html.Class("primary"), s.say("add_example"))), again)
}
