// Package ui is the page without the browser. [Update] turns a state and an
// event into the next state and the effects to carry out, and [State.Regions]
// says what that state looks like.
package ui

import (
	"maps"
	"slices"

	"example.com/polylab/core/link"
	"example.com/polylab/ui/chapters"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/words"
)

// Catalog is what the site's builder tells the page.
type Catalog struct {
	Specs  []link.Spec
	Book   words.Book
	Assets map[string]AssetFile
}

// AssetFile says where a bundled asset is.
type AssetFile struct {
	URL string
	// Size is the number of bytes to download, once gzipped, and Length that of the file itself.
	Size, Length int64
	Integrity    string
}

// State is all that the page knows.
type State struct {
	catalog  *Catalog
	chapters []figure.Chapter
	// Link is where the visitor is.
	Link link.Link
	// Home is the page's address without its fragment.
	Home  string
	width float64
	// sliding says that a slider is held, so that its moves share one history entry.
	sliding bool
	// visits counts the changes of link.
	visits int
	// steered says that the visitor has changed a parameter since arriving at the link.
	steered bool
	// left holds each chapter's link as the visitor left it.
	left    map[string]link.Link
	notices []notice
	assets  map[string]asset
	jobs    map[string]job // by chapter/study
	pad     pad
	own     own
	class   classroom
	offline offline
	noWall  bool
	// unfolded holds the tables of numbers that are open, by figure.
	unfolded map[string]bool
	// counter numbers jobs, results and files.
	counter int
	effects []Effect
}

// New returns the state before any event: the first chapter, on a wide screen.
func New(catalog *Catalog) State {
	return State{
		catalog: catalog, chapters: chapters.All(), Link: catalog.Specs[0].Defaults(), width: 1040,
		assets: map[string]asset{}, jobs: map[string]job{}, unfolded: map[string]bool{}, left: map[string]link.Link{},
		class: classroom{pins: map[string]pin{}, revealed: map[string]bool{}},
	}
}

// Event is something that happened.
type Event interface{ apply(s *State) }

// Effect is something for the browser to do. They are all in effects.go.
type Effect any

// Update returns the state after an event, and what to do about it. It does not change s.
func Update(s State, e Event) (State, []Effect) {
	s.assets, s.jobs, s.unfolded = maps.Clone(s.assets), maps.Clone(s.jobs), maps.Clone(s.unfolded)
	s.class.pins, s.class.revealed = maps.Clone(s.class.pins), maps.Clone(s.class.revealed)
	s.left = maps.Clone(s.left)
	e.apply(&s)
	s.advancePad()
	s.advanceJobs()
	s.advanceWall()
	effects := s.effects
	s.effects = nil
	return s, effects
}

func (s *State) do(e Effect) { s.effects = append(s.effects, e) }

func (s *State) nextID() int {
	s.counter++
	return s.counter
}

func (s *State) chapter() figure.Chapter {
	return s.chapters[slices.IndexFunc(s.chapters, func(c figure.Chapter) bool { return c.Name == s.Link.Spec.Name })]
}

// figures returns the figures in view: all of the chapter's, or the one being presented or embedded.
func (s *State) figures() []figure.Figure {
	shown := s.shownFigures()
	if s.Link.Values.Text("view") == "page" {
		return shown
	}
	i := max(slices.IndexFunc(shown, named(s.Link.Values.Text("figure"))), 0)
	return shown[i : i+1]
}

func (s *State) shownFigures() []figure.Figure {
	return slices.DeleteFunc(slices.Clone(s.chapter().Figures), func(f figure.Figure) bool { return !f.Shown(s.Link.Values) })
}

func named(name string) func(figure.Figure) bool {
	return func(f figure.Figure) bool { return f.Name == name }
}

func (s *State) figure(name string) (f figure.Figure) {
	if i := slices.IndexFunc(s.chapter().Figures, named(name)); i >= 0 {
		f = s.chapter().Figures[i]
	}
	return f
}

// shows reports whether a figure in view has one of some extras.
func (s *State) shows(extras figure.Extras) bool {
	return slices.ContainsFunc(s.figures(), func(f figure.Figure) bool { return f.Extras&extras != 0 })
}

// id returns the element id of one of the chapter's figures.
func (s *State) id(figureName string) string { return s.Link.Spec.Name + "-" + figureName }

// voice speaks for a figure of the chapter, or for the chapter if the name is empty.
func (s *State) voice(figureName string) words.Voice {
	if figureName == "" {
		return s.catalog.Book.In(s.Link.Spec.Name)
	}
	return s.catalog.Book.In(s.Link.Spec.Name, figureName)
}

// say gives one of the page's own phrases.
func (s *State) say(key string, pairs ...any) string { return s.catalog.Book.In().Say(key, pairs...) }
