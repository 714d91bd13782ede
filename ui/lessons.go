package ui

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"example.com/polylab/ui/act"
	"example.com/polylab/ui/classroom"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/lesson"
	"example.com/polylab/ui/shelf"
)

const english = "en"

func (s *State) language() string {
	return cmp.Or(strings.TrimSuffix(s.catalog.Page, ".html"), english)
}

func (s *State) site() classroom.Site {
	served := s.catalog.Address
	return classroom.Site{Home: s.Home, Published: cmp.Or(served, s.shelf.Address()), Page: s.catalog.Page, Served: served != ""}
}

func (s *State) lessonStage() *lesson.Stage {
	return &lesson.Stage{Link: s.Link, Specs: s.catalog.Specs, Chapters: s.chapters, Shelf: s.shelf,
		Voice: s.catalog.Book.In(), Home: s.site().Shared(), Language: s.language()}
}

// tellDesk gives the desk an event. One that takes the figure as it stands first stops it there.
func (s *State) tellDesk(e lesson.Event) (asked []any) {
	switch e.(type) {
	case lesson.Add, lesson.HandIn, lesson.Turn:
		if !classroom.Presenting(s.Link) {
			stopped := s.ahead() != ""
			s.catchUp()
			s.do(lesson.Follow{})
			s.keepFigure(stopped || !s.runs())
		}
	case lesson.Write:
		s.keepFigure(!s.runs())
	}
	s.desk, asked = s.desk.Update(e, s.lessonStage())
	return asked
}

// runs reports whether a [figure.Runner] is under way, so that it shows another step than its link does.
func (s *State) runs() bool {
	live, runner := s.runner()
	return runner != nil && s.liveStatus(figure.Figure{Live: live}).state == "running"
}

// show opens a link of a lesson.
func (s *State) show(e lesson.Show) {
	if e.Link.String() != s.Link.String() {
		s.do(Visit{Link: e.Link.String(), Replace: e.Replace})
		s.arrive(e.Link)
		s.do(lesson.Follow{})
	}
}

// advanceLesson finds the link's lesson and slide, and downloads the file of a built-in one.
func (s *State) advanceLesson() {
	s.do(lesson.Follow{})
	name := s.desk.Wanted()
	if name == "" {
		return
	}
	file := path.Join("lessons", s.language(), name)
	if _, translated := s.catalog.Assets[file]; !translated {
		file = path.Join("lessons", english, name)
	}
	if ready, lost := s.fetchOnce(file); ready || lost {
		s.do(lesson.Fetched{Contents: s.Asset(file)})
	}
}

// keepFigure gives a worksheet its figure whenever that is finished. A live one never is, and is taken only if asked for.
func (s *State) keepFigure(evenLive bool) {
	if s.Link.Values.Text("view") != lesson.WorksheetView || s.sliding || !s.shelf.Loaded() {
		return
	}
	for _, f := range s.figures() {
		c, stale := s.context(f)
		ready := !stale && c.Done
		if c.State != nil {
			ready = evenLive && (ready || len(s.planned(f)) == 0)
		}
		look := fmt.Sprint(s.visits, s.pins[s.chapter().ID(f.Name)].version, s.results(f))
		if !ready || look == s.keptFigure || f.Numbers(c) == nil {
			continue
		}
		s.keptFigure = look
		// A figure that cannot be drawn says so on the page, and the worksheet that it has none.
		_ = guard(func() {
			view, comparison := s.draw(f, c)
			s.do(lesson.Drawn{Sentence: strings.TrimSpace(view.Sentence + " " + comparison + " " + view.Note), SVG: f.BareSVG(c, view)})
		})
	}
}

// lessonAttr tells the style sheet whether a slide is in view, or no figure at all.
func (s *State) lessonAttr() html.Attr {
	state := "none"
	if s.desk.Bare(s.Link) {
		state = "bare"
	} else if lesson.Under(s.Link) {
		state = "slide"
	}
	return html.A("data-lesson", state)
}

func (s *State) lessonRegions() []Region {
	st, covered := s.lessonStage(), !s.desk.Bare(s.Link) && s.room.Covered(s.Link, s.Link.Values.Text("figure"))
	return []Region{
		{"lessons", func() *html.Node { return s.desk.ViewDesk(st) }},
		{"slide", func() *html.Node { return s.desk.ViewSlide(st, covered) }},
		{"worksheet", func() *html.Node { return s.desk.ViewAnswer(st) }},
	}
}

func (s *State) addToLesson(f figure.Figure) *html.Node {
	return html.Button(s.say("lesson.add"), lesson.Add{Figure: f.Name})
}

// viewLessonTools returns the menu of a figure that has no numbers to compare or export.
func (s *State) viewLessonTools(f figure.Figure) *html.Node {
	if s.Link.Values.Text("view") != "page" {
		return html.El("div")
	}
	return html.El("details", html.Class("tools"), html.El("summary", s.say("tools")), html.El("div", html.Class("row"), s.addToLesson(f)))
}

// isLesson reports whether an opened file is a lesson: by its name, or because it was opened at the desk.
func (s *State) isLesson(f act.File, alone bool) bool {
	if s.Link.Values.Text("view") == lesson.DeskView {
		return !shelf.Wants(f.Name)
	}
	return alone && (strings.Contains(strings.ToLower(f.Name), ".lesson") || hasSuffix(f, ".md", ".markdown"))
}
