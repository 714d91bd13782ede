package ui

import (
	"strings"

	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/words"
)

// viewBelongings returns the extras that go under a figure's sentence.
func (s *State) viewBelongings(f figure.Figure, memo Memo) (nodes []*html.Node) {
	if s.answersOn(f) {
		nodes = append(nodes, s.viewCorrection())
	}
	if f.Extras&figure.Teach != 0 {
		nodes = append(nodes, s.viewExamples(memo))
	}
	if f.Extras&figure.Models != 0 && !s.hidden("all") {
		nodes = append(nodes, s.viewShelf())
	}
	return nodes
}

func picker(label string, attrs ...html.Attr) *html.Node {
	return html.El("label", html.Class("picker"), html.El("input", html.A("type", "file"), html.Flag("multiple", true), attrs), html.El("span", label))
}

func (s *State) viewFiles() *html.Node {
	var names []string
	var size int64
	for i, f := range s.own.files {
		if size += f.Size; i < 4 {
			names = append(names, f.Name)
		} else if i == 4 {
			names = append(names, "…")
		}
	}
	note := s.say("files_private")
	if names != nil {
		note = s.say("files_open", "count", len(s.own.files), "size", words.Megabytes(size), "names", strings.Join(names, ", "))
	}
	return html.El("div", html.Class("drop"), picker(s.say("files_pick")), html.El("p", s.say("files_how")), html.El("p", html.Class("note"), note))
}

// viewShelf lists the visitor's models. The chosen one is "your model" in every chapter.
func (s *State) viewShelf() *html.Node {
	var items []*html.Node
	for _, m := range s.own.models {
		chosen, next := m.Name == s.own.chosen, m.Name
		if chosen {
			next = ""
		}
		items = append(items, html.El("li", html.Class("row"), button(m.Name, "choose-model", next, html.A("aria-pressed", chosen)),
			button(s.say("save"), "save-model", m.Name, html.A("aria-label", s.say("save_named", "name", m.Name))),
			html.If(m.Name != taughtModel, button(s.say("delete"), "delete-model", m.Name, html.A("data-confirm", s.say("delete_model", "name", m.Name)),
				html.A("aria-label", s.say("delete_named", "name", m.Name))))))
	}
	return html.El("details", html.Class("shelf"), html.El("summary", s.say("shelf", "count", len(items))),
		html.El("p", html.Class("note"), s.say("shelf_how")), html.El("ul", items), picker(s.say("open_model"), html.A("accept", modelSuffix)))
}

func (s *State) viewExamples(memo Memo) *html.Node {
	var items []*html.Node
	for _, e := range s.own.examples {
		items = append(items, memo.keep("example "+e.id, e.id, func() []*html.Node {
			return []*html.Node{html.El("li", chart.Sketch(e.Strokes, 52), html.El("span", e.Label),
				button("×", "delete-example", e.id, html.A("aria-label", s.say("delete_named", "name", e.Label))))}
		})...)
	}
	none := html.Flag("disabled", items == nil)
	return html.El("div", html.El("div", s.viewTeachTrouble()), html.El("ul", html.Class("examples"), items), html.El("div", html.Class("row"),
		html.El("span", html.Class("note"), s.say("examples", "count", len(items))), button(s.say("export_examples"), "export-examples", "", none),
		button(s.say("delete_examples"), "delete-examples", "", none, html.A("data-confirm", s.say("delete_examples_sure", "count", len(items))))))
}
