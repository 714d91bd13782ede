package ui

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/polylab/core/link"
	"example.com/polylab/ui/figure"
)

// lecture lists the slides of docs/teaching.md, in the order of the page. The
// presenter steps through them, in place of every figure, once one's link is opened.
var lecture = []string{
	"draw?figure=answers",
	"draw?figure=reasons&data=mnist&why=7&not=1",
	"train?figure=curve&guess=yes",
	"train?figure=race&guess=yes",
	"noise?figure=wall&sigma=0",
	"noise?figure=wall&sigma=0.4&guess=yes",
	"noise?figure=curves&guess=yes",
	"noise?figure=curves&kind=shift",
	"descent?figure=curve&degree=9",
	"descent?figure=curve&degree=100",
	"descent?figure=sweep&guess=yes",
	"descent?figure=sweep&ridge=10",
	"descent?figure=nullspace&guess=yes",
	"student?figure=maps&guess=yes",
	"student?figure=cliff&guess=yes",
	"student?figure=cliff&teacher=1000",
	"student?figure=cliff&activation=relu",
	"student?figure=adversary&guess=yes",
	"approx?figure=curve&degree=4",
	"approx?figure=curve&degree=20",
	"tols?figure=teachers&guess=yes",
	"ledger?figure=stored&guess=yes",
}

// slide returns the link of a slide. They count from 1.
func (s *State) slide(n int) link.Link {
	l, err := link.Parse(lecture[n-1]+"&view=present", s.catalog.Specs)
	if err != nil {
		panic(err)
	}
	return l
}

// followLecture joins the lecture at a link that is one of its slides.
func (s *State) followLecture() {
	for i, text := range lecture {
		if s.Presenting() && strings.HasPrefix(text, s.Link.Spec.Name+"?") && maps.Equal(s.slide(i+1).Values, s.Link.Values) {
			s.class.slide = i + 1
		}
	}
}

// showSlide moves to a slide, if there is one of that number. Controls that were hidden stay so.
func (s *State) showSlide(n int) {
	if n < 1 || n > len(lecture) {
		return
	}
	l := s.slide(n)
	if s.hidden("all") {
		l, _ = l.With("hide", "all")
	}
	s.change(l, nil)
	s.class.slide = n
}

// toggleLecture leaves the lecture, or joins it at the first slide that is not before the figure in view.
func (s *State) toggleLecture() {
	if s.class.slide > 0 {
		s.class.slide = 0
		return
	}
	n := 1
	for n < len(lecture) && s.order(s.slide(n), s.Link) < 0 {
		n++
	}
	s.showSlide(n)
}

// order compares two links by where their figures stand on the page.
func (s *State) order(a, b link.Link) int {
	place := func(l link.Link) (chapter, within int) {
		chapter = slices.IndexFunc(s.chapters, func(c figure.Chapter) bool { return c.Name == l.Spec.Name })
		return chapter, slices.IndexFunc(s.chapters[chapter].Figures, named(l.Values.Text("figure")))
	}
	chapterA, withinA := place(a)
	chapterB, withinB := place(b)
	return cmp.Or(chapterA-chapterB, withinA-withinB)
}
