package ui

import (
	"slices"
	"strings"

	"example.com/polylab/core/link"
	"example.com/polylab/ui/figure"
)

// classroom is the state of presenting, pinning and sharing.
type classroom struct {
	// pins and revealed are by figure id.
	pins     map[string]pin
	revealed map[string]bool
	// slide is the number of the lecture's slide that is in view, or 0 outside the lecture.
	slide   int
	sharing bool
	copied  string
	// address is where the site is published, for a teacher whose own copy no phone can reach.
	address string
}

// Key says that a key was pressed outside any control that uses it.
type Key struct{ Name string }

// Presenting reports whether the arrow and page keys belong to the presenter.
func (s *State) Presenting() bool { return s.Link.Values.Text("view") == "present" }

func (e Key) apply(s *State) {
	if do, ok := presenterKeys[e.Name]; s.class.sharing && slices.Contains([]string{"leave", "next", "previous"}, do) {
		s.class.sharing = false
	} else if ok && s.Presenting() {
		s.actInClass(Act{Do: do, Arg: s.figures()[0].Name})
	}
}

// presenterKeys includes what clickers send: the page keys, and a full stop or B to blank the screen.
var presenterKeys = map[string]string{
	"ArrowRight": "next", "ArrowDown": "next", "PageDown": "next",
	"ArrowLeft": "previous", "ArrowUp": "previous", "PageUp": "previous",
	".": "cover", "b": "cover", "p": "pin", "q": "share", "Escape": "leave",
}

// PresenterKey reports whether a key does something while presenting.
func PresenterKey(name string) bool { return presenterKeys[name] != "" }

func (s *State) covered(f figure.Figure) bool {
	return s.Link.Values.On("guess") && !s.class.revealed[s.id(f.Name)]
}

func (s *State) actInClass(e Act) {
	switch e.Do {
	case "present":
		s.change(s.Link.Apply("view=present&figure=" + e.Arg))
	case "leave":
		s.change(s.Link.With("view", "page"))
	case "next":
		s.next()
	case "previous":
		s.step(-1)
	case "lecture":
		s.toggleLecture()
	case "reveal":
		s.class.revealed[s.id(e.Arg)] = true
	case "cover":
		clear(s.class.revealed)
		s.change(s.Link.With("guess", map[bool]string{true: "no", false: "yes"}[s.Link.Values.On("guess")]))
	case "pin":
		s.togglePin(s.figure(e.Arg))
	case "share":
		s.class.sharing, s.class.copied = !s.class.sharing, ""
	case "share-figure":
		s.change(s.Link.With("figure", e.Arg))
		s.class.sharing, s.class.copied = true, ""
		s.do(ScrollTo{"share"})
	case "publish":
		s.publish(strings.TrimSpace(e.Value))
	case "copy":
		s.do(Copy{e.Arg})
	}
}

// next does what a clicker's one button should: uncover the figure, start it if it is waiting, or move on.
func (s *State) next() {
	f := s.figures()[0]
	st := s.status(f)
	waiting := st.state == "idle" && st.button != "" && !slices.ContainsFunc(f.Studies, func(study string) bool {
		return s.jobs[s.key(study)].phase == stopped
	})
	if !s.covered(f) && !waiting {
		s.step(1)
		return
	}
	s.class.revealed[s.id(f.Name)] = true
	if waiting {
		s.run(f)
	}
}

// step moves to a neighbouring slide of the lecture, or else figure, in the next chapter if need be.
func (s *State) step(by int) {
	s.class.sharing = false
	if s.class.slide > 0 {
		s.showSlide(s.class.slide + by)
		return
	}
	l, shown := s.Link, s.shownFigures()
	i := slices.IndexFunc(shown, named(s.figures()[0].Name)) + by
	if i < 0 || i >= len(shown) {
		c := slices.IndexFunc(s.catalog.Specs, func(spec link.Spec) bool { return spec.Name == l.Spec.Name }) + by
		if c < 0 || c >= len(s.catalog.Specs) {
			return
		}
		l = s.wayTo(s.catalog.Specs[c])
		there := State{chapters: s.chapters, Link: l}
		shown = there.shownFigures()
		i = max(-by, 0) * (len(shown) - 1)
	}
	s.change(l.With("figure", shown[i].Name))
}
