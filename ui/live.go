package ui

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/ui/act"
	"example.com/polylab/ui/figure"
)

// conversation is the page's side of a [figure.Live].
type conversation struct {
	state figure.State
	// asked identifies the last question, and out is that question until it is answered.
	asked string
	out   *Ask
	err   error
	// answer is the latest, to a question about the values and assets that about identifies.
	answer          table.Result
	about, outAbout string
	// final says that the question that is out is not to be followed, and undrawn that an answer has yet to be drawn.
	final, undrawn bool
	// answers counts them.
	answers int
	// gave names the local assets that its answers have made.
	gave []string
}

// conversation returns a live figure's, which starts with the page.
func (s *State) conversation(live *figure.Live) conversation {
	c, begun := s.live[live.Experiment]
	if !begun {
		c.state = live.Start
	}
	return c
}

func (s *State) place(live *figure.Live) figure.Place {
	at := figure.Place{Values: s.Link.Values, Borrowed: s.Link.Spec.Name != live.Experiment}
	at.Has = func(asset string) bool { return len(s.files(asset)[asset]) > 0 }
	if at.Borrowed {
		spec := slices.IndexFunc(s.catalog.Specs, func(spec link.Spec) bool { return spec.Name == live.Experiment })
		at.Values = s.catalog.Specs[spec].Defaults().Values
	}
	c := s.conversation(live)
	at.Answer, at.Calm = c.answer, s.calm
	at.Fresh = c.about == s.subject(live, at)
	return at
}

// subject identifies the values and assets that a question is about.
func (s *State) subject(live *figure.Live, at figure.Place) (key string) {
	for _, name := range s.uses(live) {
		key += at.Values[name] + "&"
	}
	return key + s.versions(s.conversation(live).state.Needs(at))
}

// lives returns the conversations of the figures in view, each once.
func (s *State) lives() (lives []*figure.Live) {
	for _, f := range s.figures() {
		if f.Live != nil && !slices.Contains(lives, f.Live) {
			lives = append(lives, f.Live)
		}
	}
	return lives
}

// Drawing says that the page is about to be drawn, so that an animation may ask for its next frame.
type Drawing struct{}

func (Drawing) apply(s *State) {
	for name, c := range s.live {
		c.undrawn = false
		s.live[name] = c
	}
}

// answers reports whether a study of the figure is answered at once or live, and so is never planned.
func (s *State) answers(f figure.Figure, study string) bool {
	if s.compares(study) {
		return false
	}
	return f.Instant != nil || f.Live != nil && f.Live.Experiment == s.Link.Spec.Name && slices.Contains(f.Live.Studies, study)
}

// planned returns the figure's other studies.
func (s *State) planned(f figure.Figure) []string {
	return slices.DeleteFunc(slices.Clone(f.Studies), func(study string) bool { return s.answers(f, study) })
}

// tell gives an event to the live state whose it is.
func (s *State) tell(e figure.Event) (asked []any) {
	for _, chapter := range s.chapters {
		for _, f := range chapter.Figures {
			if f.Live != nil && f.Live.Experiment == e.Experiment() {
				c := s.conversation(f.Live)
				c.state, asked = c.state.Update(e, s.place(f.Live))
				s.live[e.Experiment()] = c
				return asked
			}
		}
	}
	panic("ui: no figure is live for " + e.Experiment())
}

func (s *State) advanceLive() {
	s.advanceInstant()
	for _, live := range slices.DeleteFunc(s.lives(), s.replaced) {
		s.live[live.Experiment] = s.converse(s.conversation(live), live)
	}
}

// converse asks about a live state whenever it, the link or the assets at hand have changed.
func (s *State) converse(c conversation, live *figure.Live) conversation {
	at := s.place(live)
	needs := c.state.Needs(at)
	// One at a time, so that on a slow line the first answer comes soonest.
	for _, name := range withProgram(live, needs) {
		if !s.fetch(name) && s.assets.begun[name].trouble == "" {
			break
		}
	}
	q := c.state.Question(at)
	if q.Empty {
		for _, study := range live.Studies {
			delete(s.jobs, live.Experiment+"/"+study)
		}
		for _, name := range c.gave {
			delete(s.locals, name)
		}
		return conversation{state: c.state, out: c.out}
	}
	unable := c.out != nil || live.Program != "" && s.Asset(live.Program) == nil
	if q.Studies == nil || unable || q.Frame && c.undrawn {
		return c
	}
	subject := s.subject(live, at)
	key := fmt.Sprint(q.Version, q.Studies, subject)
	if key != c.asked || q.Frame && c.err == nil {
		c.asked, c.outAbout, c.final = key, subject, !q.Frame
		c.out = &Ask{live.Experiment, at.Values.Only(s.uses(live)), q.Studies, q.Input, live.Program, s.files(needs...)}
		s.do(*c.out)
	}
	return c
}

func withProgram(live *figure.Live, needs []string) []string {
	if live.Program == "" {
		return needs
	}
	return append([]string{live.Program}, needs...)
}

// uses names the parameters on which a conversation's answers depend.
func (s *State) uses(live *figure.Live) (names []string) {
	for _, spec := range s.catalog.Specs {
		for _, study := range live.Studies {
			if spec.Name == live.Experiment {
				names = append(names, spec.Uses[study]...)
			}
		}
	}
	return names
}

// Answered gives the answer to the question that is out. Its blobs that are named as local assets become those.
type Answered struct {
	Experiment string
	Result     table.Result
	Err        error
}

func (e Answered) apply(s *State) {
	c := s.live[e.Experiment]
	asked := c.out
	c.out, c.err, c.answer, c.about, c.undrawn = nil, e.Err, e.Result, c.outAbout, true
	for _, study := range asked.Studies {
		key, id := e.Experiment+"/"+study, s.nextID()
		if e.Err != nil {
			delete(s.jobs, key)
		} else {
			s.jobs[key] = job{id: id, phase: finished, shown: shown{id, id, asked.Values, e.Result, c.final, modelIn(asked.Files), nil}}
		}
	}
	for name, blob := range e.Result.Blobs {
		old := s.locals[name]
		if link.IsLocal(name) && (old == nil || !bytes.Equal(old[0].Contents.([]byte), blob)) {
			s.locals[name] = []act.File{{Name: name, Version: strconv.Itoa(s.nextID()), Size: int64(len(blob)), Contents: blob}}
			if !slices.Contains(c.gave, name) {
				c.gave = append(slices.Clone(c.gave), name)
			}
		}
	}
	c.answers++
	s.live[e.Experiment] = c
	if c.answers%bookmarkEvery == 0 {
		s.bookmark()
	}
}

// liveStatus is that of a figure which has only live studies, or none.
func (s *State) liveStatus(f figure.Figure) status {
	c, at := s.conversation(f.Live), s.place(f.Live)
	q, needs := c.state.Question(at), withProgram(f.Live, c.state.Needs(at))
	chore, waiting := s.shelf.Chore()
	hasPad := having(figure.Pad | figure.Teach)(f)
	if hasPad {
		needs = append(needs, chore.Needs...)
	}
	d := s.assets.download(needs)
	switch {
	case c.err != nil:
		return s.failure(c.err)
	case hasPad && s.shelf.Failure() != nil:
		return s.failure(s.shelf.Failure())
	case d.pending && (hasPad || f.Live.Program != ""):
		return s.downloading(d)
	case q.Empty || q.Idle:
		return status{state: "idle"}
	case c.out != nil || c.asked == "" || q.More || q.Frame || hasPad && (waiting || s.shelf.Busy()):
		return status{state: "running"}
	}
	return status{state: "done"}
}
