package ui

import (
	"math"
	"slices"
	"strings"

	"example.com/polylab/core/fault"
	"example.com/polylab/core/link"
)

// Arrived says that the address changed: the page opened, a link was followed, or Back was pressed.
type Arrived struct{ URL string }

func (e Arrived) apply(s *State) {
	home, fragment, _ := strings.Cut(e.URL, "#")
	s.Home = home
	l, err := link.Parse("#"+fragment, s.catalog.Specs)
	s.goTo(l)
	s.steered = false
	s.followLecture()
	if name := l.Values.Text("figure"); err == nil && name != "" && s.figure(name).Name == "" {
		var known []string
		for _, f := range s.chapter().Figures {
			known = append(known, f.Name)
		}
		err = fault.Errorf("%s has no figure %q; it has %s", l.Spec.Name, name, strings.Join(known, ", "))
	}
	s.dismiss("link")
	if err != nil {
		s.notify("link", s.say("bad_link", "cause", s.voice("").Fault(err)))
	}
}

func (s *State) goTo(l link.Link) {
	from := s.Link
	s.visits++
	s.Link, s.sliding, s.pad.down = l, false, false
	s.steered = from.Spec.Name == l.Spec.Name && (s.steered || slices.ContainsFunc(l.Spec.Params, func(p link.Param) bool {
		return from.Values[p.Name] != l.Values[p.Name]
	}))
	if from.Spec.Name != l.Spec.Name {
		s.left[from.Spec.Name] = from
	}
	name := l.Values.Text("figure")
	elsewhere := from.Spec.Name != l.Spec.Name || from.Values.Text("figure") != name
	if elsewhere {
		s.class.slide = 0
	}
	switch moved := elsewhere || from.Values.Text("view") != l.Values.Text("view"); {
	case moved && name != "" && l.Values.Text("view") == "page":
		s.do(ScrollTo{"panel-" + s.id(name)})
	case moved:
		s.do(ScrollTo{})
	}
}

// Set says that a control changed. A held one will change again, and its moves share a history entry.
type Set struct {
	Param, Value string
	Held         bool
}

func (e Set) apply(s *State) {
	sliding := s.sliding
	s.change(s.Link.With(e.Param, e.Value))
	s.sliding = e.Held && (sliding || len(s.effects) > 0)
}

// Moved says that a handle of a plot was dragged, or moved by a key, to a point.
type Moved struct {
	Param  string
	Handle int
	To     [2]float64
	Held   bool
}

func (e Moved) apply(s *State) {
	p, err := s.Link.Spec.Param(e.Param)
	if err != nil || 2*e.Handle+1 >= len(s.Link.Values.Texts(e.Param)) {
		return
	}
	items := s.Link.Values.Texts(e.Param)
	for k, x := range e.To {
		items[2*e.Handle+k] = link.Number(min(max(math.Round(100*x)/100, p.Min), p.Max))
	}
	Set{e.Param, strings.Join(items, ","), e.Held}.apply(s)
}

// change moves to a link that a control made, or says why its value was refused.
func (s *State) change(l link.Link, err error) {
	s.dismiss("link")
	if err != nil {
		s.notify("link", s.say("bad_value", "cause", s.voice("").Fault(err)))
	} else if l.String() != s.Link.String() {
		s.do(Visit{Link: l.String(), Replace: s.sliding})
		down := s.pad.down
		s.goTo(l)
		s.pad.down = down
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
	if s.hidden("all") {
		l, _ = l.With("hide", "all")
	}
	return l
}

// address returns the whole URL of a link.
func (s *State) address(l link.Link) string { return s.Home + "#" + l.String() }

// Resized gives the width that a figure can take, in CSS pixels.
type Resized struct{ Width float64 }

func (e Resized) apply(s *State) { s.width = max(e.Width, 240) }

// Act says that a button with data-do and data-arg was pressed. Value is the text of its form.
type Act struct{ Do, Arg, Value string }

func (e Act) apply(s *State) {
	switch e.Do {
	case "apply":
		s.change(s.Link.Apply(e.Arg))
	case "dismiss":
		s.dismiss(e.Arg)
	case "unfold":
		s.unfolded[s.id(e.Arg)] = e.Value == "open"
	case "run":
		s.run(s.figure(e.Arg))
	case "stop":
		s.stop(s.figure(e.Arg))
	case "export":
		s.export(e.Arg)
	case "store-site":
		s.offline.storing = true
		s.do(StoreSite{})
	default:
		s.actOnPad(e)
		s.actOnOwn(e)
		s.actInClass(e)
	}
}
