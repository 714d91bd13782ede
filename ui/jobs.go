package ui

import (
	"maps"
	"slices"
	"strings"

	"example.com/polylab/core/link"
	"example.com/polylab/core/table"
	"example.com/polylab/ui/figure"
)

// phase is how far a job has come.
type phase int

const (
	waiting  phase = iota // for the program that runs experiments
	planning              // to hear what it needs
	asking                // for the visitor's button
	fetching              // its data
	running
	finished
	needless // the study does not apply to these values
	stopped
	failed
)

// job is one run of a study.
type job struct {
	id     int
	values link.Values // those that the study uses
	phase  phase
	// allowed says that the visitor has pressed its button.
	allowed bool
	needs   []string
	// locals identifies the visitor's files that it was started with.
	locals   string
	progress float64
	err      error
	// shown is the latest result, which may be an earlier job's.
	shown shown
}

type shown struct {
	job, version int
	values       link.Values
	result       table.Result
	done         bool
}

func (j job) bundledNeeds() []string { return slices.DeleteFunc(slices.Clone(j.needs), link.IsLocal) }

func (s *State) key(study string) string { return s.Link.Spec.Name + "/" + study }

// advanceJobs moves on the studies behind the figures in view, and cancels any other that is under way.
func (s *State) advanceJobs() {
	var wanted []string
	automatic := map[string]bool{}
	for _, f := range s.figures() {
		for _, study := range f.Studies {
			if !slices.Contains(wanted, study) && s.Link.Spec.Name != padChapter {
				wanted = append(wanted, study)
			}
			automatic[study] = automatic[study] || !f.Manual && (!f.Trains || s.steered)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(s.jobs)) {
		chapter, study, _ := strings.Cut(key, "/")
		if j := s.jobs[key]; chapter != padChapter && j.phase <= running && (chapter != s.Link.Spec.Name || !slices.Contains(wanted, study)) {
			s.cancel(j)
			delete(s.jobs, key)
		}
	}
	for _, study := range wanted {
		s.jobs[s.key(study)] = s.advance(s.jobs[s.key(study)], study, automatic[study])
	}
}

func (s *State) advance(j job, study string, automatic bool) job {
	values := s.Link.Values.Only(s.Link.Spec.Uses[study])
	if j.id == 0 || !maps.Equal(j.values, values) || j.phase >= running && j.locals != s.localVersions(j.needs) {
		s.cancel(j)
		j = job{id: s.nextID(), values: values, shown: j.shown}
	}
	request := Plan{j.id, s.Link.String(), study}
	if j.phase == waiting && s.fetch(LabProgram) {
		j.phase = planning
		s.do(request)
	}
	if j.phase == asking && (j.allowed || automatic && s.download(j.bundledNeeds()).unasked <= askAbove) {
		j.phase = fetching
	}
	if j.phase == fetching && s.fetch(j.bundledNeeds()...) {
		files := Files{}
		for _, name := range j.needs {
			files[name] = s.files(name)
		}
		j.phase, j.locals = running, s.localVersions(j.needs)
		s.do(Start{request, files})
	}
	return j
}

func (s *State) cancel(j job) {
	if j.phase == running {
		s.do(Cancel{j.id})
	}
}

// run starts what a figure is waiting for, or has failed at, or else runs it again.
func (s *State) run(f figure.Figure) {
	s.refetch()
	s.pad.asked, s.pad.err, s.own.unfitted = "", nil, s.own.unfitted || s.own.trouble != nil
	again := s.status(f).state == "done"
	for _, study := range f.Studies {
		j := s.jobs[s.key(study)]
		if s.Link.Spec.Name != padChapter && (again || j.phase >= stopped) {
			j = job{id: s.nextID(), values: j.values, shown: j.shown}
		}
		j.allowed = true
		s.jobs[s.key(study)] = j
	}
}

func (s *State) stop(f figure.Figure) {
	for _, study := range f.Studies {
		if j := s.jobs[s.key(study)]; j.phase <= running {
			s.cancel(j)
			j.phase, j.locals = stopped, s.localVersions(j.needs)
			s.jobs[s.key(study)] = j
		}
	}
}
