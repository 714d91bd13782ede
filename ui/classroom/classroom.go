// Package classroom is what a teacher does with the page: presenting,
// covering a figure for a guess, and sharing a link.
package classroom

import (
	"maps"
	"slices"
	"strings"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/ui/act"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/lesson"
)

// Room is the state of a class. The zero Room is a reader alone.
type Room struct {
	// revealed holds the figures of this chapter, or this slide, that have been uncovered.
	revealed map[string]bool
	sharing  bool
	// offered is the link of a lesson, if that is what is being shared.
	offered string
	copied  string
	out     []any
}

// Stage is what the room sees of the page.
type Stage struct {
	Link     link.Link
	Specs    []link.Spec
	Chapters []figure.Chapter
	// Slide is the place in a lesson.
	Slide lesson.Place
	// WayTo returns the link to a chapter as the visitor left it.
	WayTo func(link.Spec) link.Link
	// Waits reports whether a figure has yet to be started by its button.
	Waits func(figure.Figure) bool
}

func (st Stage) chapter() figure.Chapter { return figure.Find(st.Chapters, st.Link.Spec.Name) }

// figure returns the first figure in view.
func (st Stage) figure() figure.Figure { return st.chapter().InView(st.Link.Values)[0] }

// Presenting reports whether a link shows one figure at a time, so that the arrow and page keys are the presenter's.
func Presenting(l link.Link) bool { return l.Values.Text("view") == "present" }

// Event is something that happens in class.
type Event interface{ apply(r *Room, st Stage) }

// Update returns the room after an event, and what it asks of the page. It does not change r.
func (r Room) Update(e Event, st Stage) (Room, []any) {
	e.apply(&r, st)
	out := r.out
	r.out = nil
	return r, out
}

func (r *Room) ask(something any) { r.out = append(r.out, something) }

// Follow returns the room after a control has changed the link.
func (r Room) Follow(from, to link.Link) Room {
	moved := Presenting(to) && from.Values.Text("figure") != to.Values.Text("figure")
	if moved || from.Spec.Name != to.Spec.Name || from.Values.On("guess") != to.Values.On("guess") {
		r.revealed = nil
	}
	return r
}

// Arrive returns the room at a link that was opened. A figure that is to be guessed is covered afresh.
func (r Room) Arrive() Room {
	r.revealed = nil
	Offer{}.apply(&r, Stage{})
	return r
}

// Covered reports whether a figure is hidden until the class has guessed.
func (r Room) Covered(l link.Link, figureName string) bool {
	return l.Values.On("guess") && !r.revealed[figureName]
}

// Reveal uncovers a figure.
type Reveal struct{ Figure string }

func (e Reveal) apply(r *Room, _ Stage) {
	revealed := map[string]bool{e.Figure: true}
	maps.Copy(revealed, r.revealed)
	r.revealed = revealed
}

// Guess turns guessing on or off.
type Guess struct{}

func (Guess) apply(r *Room, st Stage) {
	query := "guess=yes"
	if st.Link.Values.On("guess") {
		query = "guess=no"
	}
	r.ask(act.Apply{Query: query})
}

// Next does what a clicker's one button should: uncover the figure, start it if it is waiting, or move on.
type Next struct{}

func (Next) apply(r *Room, st Stage) {
	f := st.figure()
	waits := st.Waits(f)
	if !r.Covered(st.Link, f.Name) && !waits {
		r.step(1, st)
		return
	}
	Reveal{f.Name}.apply(r, st)
	if waits {
		r.ask(act.Run{Figure: f.Name})
	}
}

// Previous goes back one figure.
type Previous struct{}

func (Previous) apply(r *Room, st Stage) { r.step(-1, st) }

// step moves to a neighbouring slide of a lesson, or else figure, in the next chapter if need be.
func (r *Room) step(by int, st Stage) {
	r.sharing = false
	if lesson.Under(st.Link) {
		r.ask(lesson.Turn{By: by})
		return
	}
	l, shown := st.Link, st.chapter().Shown(st.Link.Values)
	i := figure.Index(shown, st.figure().Name) + by
	if i < 0 || i >= len(shown) {
		c := slices.IndexFunc(st.Specs, func(spec link.Spec) bool { return spec.Name == l.Spec.Name }) + by
		if c < 0 || c >= len(st.Specs) {
			return
		}
		l = st.WayTo(st.Specs[c])
		shown = figure.Find(st.Chapters, l.Spec.Name).Shown(l.Values)
		i = max(-by, 0) * (len(shown) - 1)
	}
	l, _ = l.With("figure", shown[i].Name) // any text will do
	r.ask(act.Go{Link: l})
}

// Key says that a key was pressed outside any control that uses it.
type Key struct{ Name string }

// keys includes what clickers send: the page keys, and a full stop or B to blank the screen.
var keys = map[string]Event{
	"arrowright": Next{}, "arrowdown": Next{}, "pagedown": Next{},
	"arrowleft": Previous{}, "arrowup": Previous{}, "pageup": Previous{},
	".": Guess{}, "b": Guess{}, "p": pin{}, "q": Share{}, "n": notes{}, "escape": leave{},
}

// Bound reports whether the key does something while presenting.
func (e Key) Bound() bool { return keys[strings.ToLower(e.Name)] != nil }

func (e Key) apply(r *Room, st Stage) {
	meant := keys[strings.ToLower(e.Name)]
	moves := meant == Next{} || meant == Previous{} || meant == leave{}
	if r.sharing && moves {
		r.sharing = false
	} else if meant != nil && Presenting(st.Link) {
		meant.apply(r, st)
	}
}

type pin struct{}

func (pin) apply(r *Room, st Stage) { r.ask(act.Pin{Figure: st.figure().Name}) }

type notes struct{}

func (notes) apply(r *Room, _ Stage) { r.ask(lesson.Notes{}) }

// Lecture starts the built-in lecture, or leaves it for the figures of the page.
type Lecture struct{}

func (Lecture) apply(r *Room, st Stage) {
	if lesson.Under(st.Link) {
		r.ask(act.Go{Link: lesson.Without(st.Link)})
	} else {
		r.ask(lesson.Begin{Ref: lesson.Lecture, View: lesson.PresentView})
	}
}

type leave struct{}

func (leave) apply(r *Room, _ Stage) { r.ask(act.Apply{Query: "view=page"}) }
