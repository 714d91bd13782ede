package ui

import (
	"slices"
	"strings"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/ui/act"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/lesson"
)

// Arrived says that the address changed: the page opened, a link was followed, or Back was pressed.
type Arrived struct{ URL string }

func (e Arrived) apply(s *State) {
	home, fragment, _ := strings.Cut(e.URL, "#")
	s.Home = home
	l, err := link.Parse("#"+fragment, s.catalog.Specs)
	s.arrive(l)
	if name := l.Values.Text("figure"); err == nil && name != "" && s.chapter().Figure(name).Name == "" {
		err = figure.NotAmong(l.Spec.Name, name, s.chapter().Figures)
	}
	s.do(act.Notify{Topic: "link"})
	if err != nil {
		s.do(act.Say("bad_link", "cause", err).About("link"))
	}
}

// arrive moves to a link as a new tab would.
func (s *State) arrive(l link.Link) {
	s.goTo(l)
	s.openFolds()
	s.resetRunners()
	s.steered, s.room = nil, s.room.Arrive()
	if lesson.Under(l) && l.Values.Int("slide") == 0 {
		clear(s.pins) // those of a rehearsal would give the answers away
	}
}

func (s *State) goTo(l link.Link) {
	from := s.Link
	s.visits++
	s.Link, s.sliding, s.notices = l, false, s.notices.lasting()
	if from.Spec.Name != l.Spec.Name {
		s.left[from.Spec.Name], s.steered = from, nil
	}
	name := l.Values.Text("figure")
	moved := from.Spec.Name != l.Spec.Name || from.Values.Text("figure") != name || from.Values.Text("view") != l.Values.Text("view")
	if moved {
		s.openFolds()
	}
	switch {
	case moved && name != "" && l.Values.Text("view") == "page":
		s.do(act.ScrollTo{ID: "panel-" + s.chapter().ID(name)})
	case moved:
		s.do(act.ScrollTo{})
	}
}

// From is an event of a control within a figure, which is named by its element's id.
type From struct {
	Figure string
	Event  any
}

func (e From) apply(s *State) {
	before := s.Link
	s.notices = s.notices.lasting()
	s.do(e.Event)
	changed := slices.ContainsFunc(before.Spec.Params, func(p link.Param) bool { return before.Values[p.Name] != s.Link.Values[p.Name] })
	if name, here := strings.CutPrefix(e.Figure, s.chapter().ID("")); here && changed {
		s.steered = s.chapter().Figure(name).Studies
	}
}

// Set says that a control changed. A held one will change again, and its moves share a history entry.
type Set struct {
	Param, Value string
	Held         bool
}

func (e Set) apply(s *State) { s.slide(e.Held, func() { s.change(s.Link.With(e.Param, e.Value)) }) }

// slide makes a change, which joins the last in the history if that was held.
func (s *State) slide(held bool, change func()) {
	sliding, visits := s.sliding, s.visits
	change()
	s.sliding = held && (sliding || s.visits != visits)
}

// change moves to a link that a control made, or says why its value was refused.
func (s *State) change(l link.Link, err error) {
	if err != nil {
		s.do(act.Say("bad_value", "cause", err).About("link"))
		return
	}
	s.do(act.Notify{Topic: "link"})
	l = s.amended(l.After(s.Link))
	if l.Values.Text("view") == "page" {
		l = lesson.Without(l)
	}
	s.room = s.room.Follow(s.Link, l)
	if l.String() != s.Link.String() {
		s.do(Visit{Link: l.String(), Replace: s.sliding})
		s.goTo(l)
	}
}

// wayTo returns the link to a chapter as the visitor left it, shown the way that this one is.
func (s *State) wayTo(spec link.Spec) link.Link {
	l, visited := s.left[spec.Name]
	if spec.Name == s.Link.Spec.Name {
		l = s.Link
	} else if !visited {
		l = spec.Defaults()
	}
	l, _ = l.Apply("figure=&view=" + s.Link.Values.Text("view") + "&guess=" + s.Link.Values.Text("guess"))
	l = lesson.Without(l)
	if s.Link.Values.Hides("all") {
		l, _ = l.With("hide", "all")
	}
	return l
}

// address returns the whole URL of a link.
func (s *State) address(l link.Link) string { return s.Home + "#" + l.String() }

// Resized gives the width that a figure can take, in CSS pixels. Calm says that the visitor wants little motion.
type Resized struct {
	Width float64
	Calm  bool
}

func (e Resized) apply(s *State) { s.width, s.calm = max(e.Width, 240), e.Calm }
