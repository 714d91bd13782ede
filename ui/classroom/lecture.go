package classroom

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/ui/act"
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

// slideLink returns the link of a slide. They count from 1.
func slideLink(n int, specs []link.Spec) link.Link {
	l, err := link.Parse(lecture[n-1]+"&view=present", specs)
	if err != nil {
		panic(err)
	}
	return l
}

// showsSlide reports whether a link has a slide's figure, on any settings.
func showsSlide(l link.Link, n int, specs []link.Spec) bool {
	if n > len(lecture) || !strings.HasPrefix(lecture[n-1], l.Spec.Name+"?") {
		return false
	}
	return slideLink(n, specs).Values.Text("figure") == l.Values.Text("figure")
}

// slideOf returns the slide that a link is, or says that it came from, or else 0.
func slideOf(l link.Link, specs []link.Spec) int {
	if !Presenting(l) {
		return 0
	}
	if n := l.Values.Int("slide"); n > 0 && showsSlide(l, n, specs) {
		return n
	}
	for n := 1; n <= len(lecture); n++ {
		if showsSlide(l, n, specs) && maps.Equal(slideLink(n, specs).Values, l.Values) {
			return n
		}
	}
	return 0
}

// stamped returns a link that names its slide, unless it is that slide's own link.
func stamped(l link.Link, n int, specs []link.Spec) link.Link {
	l, _ = l.With("slide", "0")
	if n > 0 && Presenting(l) && slideOf(l, specs) != n {
		l, _ = l.With("slide", strconv.Itoa(n))
	}
	return l
}

// showSlide moves to a slide, if there is one of that number. Controls that were hidden stay so.
func (r *Room) showSlide(n int, st Stage) {
	if n < 1 || n > len(lecture) {
		return
	}
	l := slideLink(n, st.Specs)
	if st.Link.Values.Hides("all") {
		l, _ = l.With("hide", "all")
	}
	r.slide, r.revealed = n, nil
	r.ask(act.Go{Link: l})
}

// AtStart reports whether the lecture's first slide is in view.
func (r Room) AtStart() bool { return r.slide == 1 }

// Lecture leaves the lecture, or joins it at the first slide that is not before the figure in view.
type Lecture struct{}

func (Lecture) apply(r *Room, st Stage) {
	if r.slide > 0 {
		r.slide = 0
		r.ask(act.Go{Link: st.Link})
		return
	}
	n := 1
	for n < len(lecture) && order(slideLink(n, st.Specs), st.Link, st.Chapters) < 0 {
		n++
	}
	r.showSlide(n, st)
}

// order compares two links by where their figures stand on the page.
func order(a, b link.Link, chapters []figure.Chapter) int {
	place := func(l link.Link) (chapter, within int) {
		chapter = slices.IndexFunc(chapters, func(c figure.Chapter) bool { return c.Name == l.Spec.Name })
		return chapter, figure.Index(chapters[chapter].Figures, l.Values.Text("figure"))
	}
	chapterA, withinA := place(a)
	chapterB, withinB := place(b)
	return cmp.Or(chapterA-chapterB, withinA-withinB)
}
