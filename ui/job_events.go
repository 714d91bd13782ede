package ui

import (
	"strings"

	"example.com/polylab/core/lab/table"
)

// withJob changes the job of that id if it is in that phase. News of a stale job is dropped.
func (s *State) withJob(id int, in phase, change func(*job)) {
	for key, j := range s.jobs {
		if j.id == id && j.phase == in {
			change(&j)
			s.jobs[key] = j
		}
	}
}

// Planned says what a study needs, or why it was refused.
type Planned struct {
	ID int
	// Needs are in the order of their use. The study can start without the last Later of them.
	Needs        []string
	Later, Tasks int
	// Seconds estimates the longest that it takes on these workers.
	Seconds float64
	Err     error
}

func (e Planned) apply(s *State) {
	s.withJob(e.ID, planning, func(j *job) {
		switch {
		case e.Err != nil:
			j.phase, j.err, j.needs, j.shown = failed, e.Err, nil, shown{}
		case e.Tasks == 0:
			j.phase, j.needs, j.shown = needless, nil, shown{}
		default:
			j.phase, j.needs, j.owed, j.seconds = asking, e.Needs, e.Needs[len(e.Needs)-e.Later:], e.Seconds
		}
	})
}

// Progressed says what fraction of a job is done.
type Progressed struct {
	ID   int
	Done float64
}

func (e Progressed) apply(s *State) { s.withJob(e.ID, running, func(j *job) { j.progress = e.Done }) }

// Grew gives a job's result so far.
type Grew struct {
	ID     int
	Result table.Result
}

func (e Grew) apply(s *State) {
	s.withJob(e.ID, running, func(j *job) { j.shown = shown{j.id, s.nextID(), j.values, e.Result, false, j.model, e.Result.Runs()} })
}

// Ended gives a job's final result, or its error.
type Ended struct {
	ID     int
	Result table.Result
	Err    error
}

func (e Ended) apply(s *State) {
	s.withJob(e.ID, running, func(j *job) {
		if e.Err != nil {
			if j.phase, j.err = failed, e.Err; j.shown.job != j.id {
				j.shown = shown{}
			}
			return
		}
		j.phase, j.shown = finished, shown{j.id, s.nextID(), j.values, e.Result, true, j.model, e.Result.Runs()}
	})
	// A run that a control started is a look, and its model is kept only on request. A comparison gives none.
	for key, j := range s.jobs {
		if _, study, _ := strings.Cut(key, "/"); j.id == e.ID && j.phase == finished && j.allowed {
			s.do(keep{study})
		}
	}
}

// LabDied says that the worker which runs the experiments is gone, with all its jobs.
type LabDied struct{ Err error }

func (e LabDied) apply(s *State) {
	for _, j := range s.jobs {
		Planned{ID: j.id, Err: e.Err}.apply(s)
		Ended{ID: j.id, Err: e.Err}.apply(s)
	}
}
