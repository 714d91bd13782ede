// Package ui is the page without the browser. [Update] turns a state and an
// event into the next state and the effects to carry out, and [State.Regions]
// says what that state looks like.
//
// The state is made of small models, each with events of its own: the
// visitor's work (package shelf), the class (package classroom), lessons (package
// lesson), and that of each live figure, such as the pad. What they ask of the page is in package act.
package ui

import (
	"maps"
	"slices"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/ui/act"
	"example.com/polylab/ui/chapters"
	"example.com/polylab/ui/classroom"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/lesson"
	"example.com/polylab/ui/shelf"
	"example.com/polylab/ui/words"
)

// Catalog is what the site's builder tells the page.
type Catalog struct {
	Specs  []link.Spec
	Book   words.Book
	Assets map[string]AssetFile
	// Page is the name of this language's page, or empty if it is the site's index.
	Page string
	// Usual lists the assets that each chapter downloads unasked.
	Usual map[string][]string
	// Address is where the class reaches the site, if its server knows.
	Address string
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
	calm  bool
	// sliding says that a slider is held, so that its moves share one history entry.
	sliding bool
	// begun says that there has been an event.
	begun bool
	// visits counts the changes of link.
	visits int
	// steered names the studies of the figure whose control was last used, until a link is opened.
	steered []string
	// left holds each chapter's link as the visitor left it.
	left    map[string]link.Link
	notices notices
	assets  assets
	jobs    map[string]job          // by chapter/study
	live    map[string]conversation // by experiment
	// locals holds the visitor's files and drawing, by asset. Their models are on the shelf.
	locals    act.Files
	unpacking unpacking
	album     album
	shelf     shelf.Shelf
	room      classroom.Room
	desk      lesson.Desk
	offline   offline
	prefetch  prefetch
	wall      wallPhase
	// pins and unfolded hold the runs that are kept and the tables of numbers that are open, by figure id.
	pins     map[string]pin
	unfolded map[string]bool
	// openedFolds holds the ids of the folded figures that are open.
	openedFolds []string
	// draft is the comparison that is being set up.
	draft draft
	// keptFigure identifies the figure that a worksheet was last given.
	keptFigure string
	// counter numbers jobs, results and files.
	counter int
	effects []Effect
}

// New returns the state before any event, which the HTML shows: the first chapter's first figure, on a wide screen.
func New(catalog *Catalog) State {
	s := State{
		catalog: catalog, chapters: chapters.All(), Link: catalog.Specs[0].Defaults(), width: 1040,
		assets: assets{catalog.Assets, map[string]asset{}}, jobs: map[string]job{}, live: map[string]conversation{}, locals: act.Files{},
		left: map[string]link.Link{}, pins: map[string]pin{}, unfolded: map[string]bool{},
	}
	return s
}

// Event is something that happened to the page as a whole.
type Event interface{ apply(s *State) }

// Effect is something for the browser to do: one of effects.go, or of packages act, shelf, classroom or lesson.
type Effect any

// Update returns the state after an event of the page or of one of its models, and what to do about it. It does not change s.
func Update(s State, event any) (State, []Effect) {
	s.assets.begun, s.jobs, s.live, s.locals = maps.Clone(s.assets.begun), maps.Clone(s.jobs), maps.Clone(s.live), maps.Clone(s.locals)
	s.left, s.pins, s.unfolded = maps.Clone(s.left), maps.Clone(s.pins), maps.Clone(s.unfolded)
	s.begun = true
	s.do(event)
	s.advanceLesson()
	s.advanceUnpacking()
	s.advancePacking()
	s.advanceShelf()
	s.advanceLive()
	s.advanceJobs()
	s.advanceWall()
	s.advancePrefetch()
	s.keepFigure(false)
	effects := s.effects
	s.effects = nil
	return s, effects
}

// do gives each message to the model whose event it is. Any other is an effect.
func (s *State) do(messages ...any) {
	for _, message := range messages {
		var asked []any
		switch m := message.(type) {
		case nil:
		case Event:
			m.apply(s)
		case shelf.Event:
			s.shelf, asked = s.shelf.Update(m)
		case classroom.Event:
			s.room, asked = s.room.Update(m, s.stage())
		case lesson.Event:
			asked = s.tellDesk(m)
		case lesson.Show:
			s.show(m)
		case lesson.Offer:
			asked = []any{classroom.Offer(m)}
		case figure.Event:
			asked = s.tell(m)
		case shelf.Label:
			asked = []any{s.example(m)}
		case act.Apply:
			s.slide(m.Held, func() { s.change(s.Link.Apply(m.Query)) })
		case act.Hold:
			s.hold(m)
		case act.CatchUp:
			s.catchUp()
		case act.Go:
			s.change(m.Link, nil)
		case act.Run:
			s.press(s.chapter().Figure(m.Figure))
		case act.Pin:
			s.togglePin(s.chapter().Figure(m.Figure))
		case act.Notify:
			s.notices = s.notices.with(m, s.catalog.Book.In())
		default:
			s.effects = append(s.effects, m)
		}
		s.do(asked...)
	}
}

func (s *State) nextID() int {
	s.counter++
	return s.counter
}

func (s *State) stage() classroom.Stage {
	return classroom.Stage{Link: s.Link, Specs: s.catalog.Specs, Chapters: s.chapters, Slide: s.desk.Place(s.Link), WayTo: s.wayTo, Waits: s.waits}
}

func (s *State) chapter() figure.Chapter { return figure.Find(s.chapters, s.Link.Spec.Name) }

// figures returns the figures in view.
func (s *State) figures() []figure.Figure {
	if !s.begun {
		return s.chapter().Figures[:1]
	}
	if s.desk.Bare(s.Link) {
		return nil
	}
	return slices.DeleteFunc(s.chapter().InView(s.Link.Values), s.foldedAway)
}

// having returns a test for a figure with one of some extras.
func having(extras figure.Extras) func(figure.Figure) bool {
	return func(f figure.Figure) bool { return f.Extras&extras != 0 }
}

// shows reports whether a figure in view has one of some extras.
func (s *State) shows(extras figure.Extras) bool {
	return slices.ContainsFunc(s.figures(), having(extras))
}

// voice speaks for a figure of the chapter.
func (s *State) voice(figureName string) words.Voice {
	return s.catalog.Book.In(s.Link.Spec.Name, figureName)
}

// say gives one of the page's own phrases.
func (s *State) say(key string, pairs ...any) string { return s.catalog.Book.In().Say(key, pairs...) }
