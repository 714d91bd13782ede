package ui

import (
	"example.com/polylab/core/lab/link"
	"example.com/polylab/ui/act"
	"example.com/polylab/ui/figure"
)

// bookmarkEvery is the number of frames between changes of the address, of which Safari allows only a few a second.
const bookmarkEvery = 30

// runner returns the chapter's own live figure, if it is in view and a [figure.Runner].
func (s *State) runner() (*figure.Live, figure.Runner) {
	for _, live := range s.lives() {
		runner, runs := s.conversation(live).state.(figure.Runner)
		if runs && live.Experiment == s.Link.Spec.Name {
			return live, runner
		}
	}
	return nil, nil
}

// amended lets the runner have its say on a link that a control has made.
func (s *State) amended(l link.Link) link.Link {
	live, runner := s.runner()
	if live == nil || live.Experiment != l.Spec.Name {
		return l
	}
	state, query := runner.Amend(s.place(live), l.Values)
	next, err := l.Apply(query)
	if err != nil {
		s.do(act.Say("bad_value", "cause", err).About("link"))
		return s.Link
	}
	c := s.conversation(live)
	c.state = state
	s.live[live.Experiment] = c
	return next
}

// ahead returns the query that brings the link up to what is on the screen, or "".
func (s *State) ahead() string {
	if live, runner := s.runner(); live != nil {
		return runner.Ahead(s.place(live))
	}
	return ""
}

// bookmark writes how far the runner has come into the address alone, for a reload or the way back.
func (s *State) bookmark() {
	query := s.ahead()
	if l, err := s.Link.Apply(query); query != "" && err == nil {
		s.do(Visit{Link: l.String(), Replace: true})
	}
}

// catchUp stops the runner where it is, so that the link gives what is on the screen.
func (s *State) catchUp() {
	if query := s.ahead(); query != "" {
		s.do(act.Apply{Query: query})
	}
}

// resetRunners makes a link that is opened act as it would in a new tab.
func (s *State) resetRunners() {
	for name, c := range s.live {
		if runner, runs := c.state.(figure.Runner); runs {
			c.state = runner.Arrive()
			s.live[name] = c
		}
	}
}
