package network

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"example.com/polylab/core/experiments/network/sandbox"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
)

// session animates a run. Each frame is what the command line gives for a link
// with that many steps; the session only saves starting again for each.
type session struct {
	founding string
	studio   *studio
	// recent holds the run at the last frames, since the page may be behind by one or two when the visitor acts.
	recent []checkpoint
	// drawing is how long the last frame took to draw.
	drawing time.Duration
}

type checkpoint struct {
	*run
	past string
}

func newSession() lab.Session { return new(session).answer }

// answer gives what is wrong with the link or the data as a problem, so that the page keeps the means to mend it.
func (s *session) answer(q lab.Question, lib *lab.Library) (table.Result, error) {
	var request sandbox.Request
	if err := json.Unmarshal(q.Input, &request); err != nil {
		return table.Result{}, err
	}
	d, err := s.found(q.Values, lib)
	if err != nil {
		return d.legend().WithProblems("training", err), nil
	}
	last := q.Values.Int("steps")
	if request.Playing {
		last = sandbox.MostSteps
	}
	r, err := s.resume(last)
	if err != nil {
		return d.legend().WithProblems("training", err), nil
	}
	s.train(r, last, request)
	began := time.Now()
	result := s.studio.frame(r, r.steps == last || r.diverged)
	s.drawing = time.Since(began)
	return result, nil
}

// found takes a link's recipe, and starts afresh if its data or first weights are not the last one's.
func (s *session) found(v link.Values, lib *lab.Library) (data, error) {
	r, err := readRecipe(v)
	if err != nil {
		return data{}, err
	}
	founding := fmt.Sprint(v.Only(sandbox.Founding))
	for _, asset := range needs(v) {
		file, _ := lib.First(asset) // loading the data reports that there is none
		founding += file.Version
	}
	if founding != s.founding {
		d, err := loadData(v, lib)
		if err != nil {
			return d, err
		}
		*s = session{founding: founding, studio: newStudio(newCourse(r, d))}
	}
	s.studio.recipe = r
	return s.studio.data, nil
}

// resume returns the run as far along as it is known, up to some step.
func (s *session) resume(last int) (*run, error) {
	start, err := s.studio.start(s.studio.data)
	if err != nil {
		return nil, err
	}
	for _, c := range slices.Backward(s.recent) {
		if c.steps <= last && c.past == s.studio.past(c.steps) {
			return c.clone(), nil
		}
	}
	return newRun(start), nil
}

// train takes a run to its next frame: slowly at first, when most happens, and never for longer than a frame takes to draw.
func (s *session) train(r *run, last int, request sandbox.Request) {
	const (
		kept       = 3
		frameTime  = 10 * time.Millisecond
		usualPace  = 10
		mostFrames = 200
	)
	until, patience := last, time.Duration(1<<63-1)
	switch {
	case request.Frame && request.Hurry:
		patience = time.Second
	case request.Frame && request.Playing:
		until, patience = r.steps+min(1+r.steps/20, usualPace), max(frameTime, s.drawing)
	case request.Frame:
		until, patience = r.steps+min(1+r.steps/20, max(usualPace, last/mostFrames)), max(frameTime, s.drawing)
	}
	began, from := time.Now(), r.steps
	r.advance(s.studio.course, min(until, last), func() bool { return time.Since(began) > patience })
	if r.steps > from && !r.diverged {
		s.recent = append(s.recent[max(len(s.recent)-kept+1, 0):], checkpoint{r.clone(), s.studio.past(r.steps)})
	}
	r.prepare(s.studio.course)
}
