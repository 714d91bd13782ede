package shelf

import (
	"slices"

	"example.com/polylab/core/zoo"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/words"
)

// Label asks the page to have the drawing on its pad learnt: see [Learn]. With no label it takes its form's text.
type Label struct {
	Lesson, Label string
	html.Input
}

// Fill implements [html.Blank].
func (e Label) Fill(in html.Input) any {
	if e.Input = in; e.Label == "" {
		e.Label = in.Text
	}
	return e
}

// ViewCorrection lets the visitor say which digit they meant, and take that back.
// Reads is what the corrected model makes of the pad, if anything.
func (s Shelf) ViewCorrection(v words.Voice, memo html.Memo, drawn bool, reads string) *html.Node {
	var digits []*html.Node
	for _, digit := range zoo.Reader.Source().Classes {
		digits = append(digits, html.Button(digit, Label{Lesson: Corrected, Label: digit}, html.Flag("disabled", !drawn)))
	}
	var outcome *html.Node
	if s.model(Corrected).value != nil {
		outcome = html.El("div", html.Class("row"), html.El("span", v.Say("shelf.corrected_reads")),
			html.El("output", html.Class("corrected"), html.A("data-model", Corrected), reads), s.ViewUse(v, Corrected))
	}
	return html.El("details", html.Class("correction"), html.El("summary", v.Say("shelf.correct")),
		html.El("p", html.Class("note"), v.Say("shelf.correct_how")), html.El("div", html.Class("row"), digits),
		html.El("div", s.viewTrouble(v, Corrected), outcome), s.viewSketches(v, memo, s.examplesOf(Corrected), nil),
		html.El("div", html.Class("row"), s.viewPutBack(v)),
		html.El("p", html.Class("note"), html.El("a", html.A("href", "#yours?figure=teach"), v.Say("shelf.examples_link", "count", len(s.examples())))))
}

// ViewLabelForm asks for the name of the symbol on the pad.
func (s Shelf) ViewLabelForm(v words.Voice) *html.Node {
	var labels []string
	var again []*html.Node
	for _, key := range s.examplesOf(Symbols) {
		if label := s.things[key].example.Label; !slices.Contains(labels, label) {
			labels = append(labels, label)
			again = append(again, html.Button(v.Say("shelf.another_of", "label", label), Label{Lesson: Symbols, Label: label}))
		}
	}
	field := []html.Attr{html.A("maxlength", longestLabel), html.A("autocomplete", "off"), html.A("autocapitalize", "off")}
	return html.El("div", html.Class("row"),
		html.Form(v.Say("shelf.label"), field, v.Say("shelf.add_example"), Label{Lesson: Symbols}, html.Class("primary")), again)
}

// ViewExamples lists every example.
func (s Shelf) ViewExamples(v words.Voice, memo html.Memo) *html.Node {
	all := s.examples()
	none := html.Flag("disabled", len(all) == 0)
	return html.El("div", html.El("div", s.viewTrouble(v, Symbols)), s.viewSketches(v, memo, all, s.examplesOf(Corrected)),
		html.El("div", html.Class("row"), html.El("span", html.Class("note"), v.Say("shelf.examples", "count", len(all))),
			html.Button(v.Say("shelf.export_examples"), Export{}, none), html.Button(v.Say("shelf.delete_examples"), Forget{}, none),
			s.viewPutBack(v), html.If(s.model(Symbols).value != nil, s.ViewUse(v, Symbols))))
}

// viewSketches draws some examples, and marks those among them that are corrections.
func (s Shelf) viewSketches(v words.Voice, memo html.Memo, keys, corrections []string) *html.Node {
	var items []*html.Node
	for _, key := range keys {
		e := s.things[key].example
		sketch := memo.One(key, key, func() *html.Node { return chart.Sketch(e.Strokes, 52) })
		_, marked := slices.BinarySearch(corrections, key)
		items = append(items, html.El("li", sketch, html.El("span", e.Label), html.If(marked, html.El("small", v.Say("shelf.correction"))),
			html.Button("×", Forget{key}, html.A("aria-label", v.Say("shelf.delete_named", "name", e.Label)))))
	}
	return html.El("ul", html.Class("examples"), items)
}

func (s Shelf) viewPutBack(v words.Voice) *html.Node {
	i := s.lastDeletion("")
	if i < 0 {
		return nil
	}
	return html.Button(v.Say("shelf.put_back_examples", "count", len(s.bin[i].values)), PutBack{})
}

func (s Shelf) viewTrouble(v words.Voice, lesson string) *html.Node {
	trouble := s.lessons[lesson].trouble
	if trouble == nil {
		return nil
	}
	return figure.Warning(v.Say("shelf.not_learnt", "cause", v.Fault(trouble)))
}
