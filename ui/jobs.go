package ui

import (
	"maps"
	"slices"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/ui/act"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/shelf"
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
	// needs are the last that were planned, and seconds is the most that it should take.
	needs   []string
	seconds float64
	// owed are the last of its needs, which it starts without and has not yet been given.
	owed []string
	// versions identifies the files that it was started with, and model names "your model" among them.
	versions, model string
	progress        float64
	err             error
	// shown is the latest result, which may be an earlier job's.
	shown shown
}

type shown struct {
	job, version int
	values       link.Values
	result       table.Result
	done         bool
	model        string
	// runs are those of a comparison, by key.
	runs map[string]table.Run
}

// patience is the longest run, in seconds, that starts without a button which says how long it is.
const patience = 60

// key names a study's job. A comparison has its own, beside the plain or live one.
func (s *State) key(study string) string {
	if s.compares(study) {
		study += " compared"
	}
	return s.Link.Spec.Name + "/" + study
}

// advanceJobs moves on the studies behind the figures in view, and cancels any other that is under way.
func (s *State) advanceJobs() {
	var wanted []string
	automatic := map[string]bool{}
	for _, f := range s.figures() {
		for _, study := range s.planned(f) {
			if !slices.Contains(wanted, study) {
				wanted = append(wanted, study)
			}
			automatic[study] = automatic[study] || !f.Manual && (!f.Trains || slices.Contains(s.steered, study))
		}
	}
	for _, key := range slices.Sorted(maps.Keys(s.jobs)) {
		inView := slices.ContainsFunc(wanted, func(study string) bool { return s.key(study) == key })
		if j := s.jobs[key]; j.phase <= running && !inView {
			s.do(j.cancel())
			delete(s.jobs, key)
		}
	}
	for _, study := range wanted {
		s.jobs[s.key(study)] = s.advance(s.jobs[s.key(study)], study, automatic[study])
	}
}

func (s *State) advance(j job, study string, automatic bool) job {
	l, values := s.request(study)
	if j.id == 0 || !maps.Equal(j.values, values) || j.phase >= running && j.versions != s.versions(locals(j.needs)) {
		s.do(j.cancel())
		j = j.again(s.nextID(), values)
	}
	request := Plan{j.id, l.String(), study}
	if j.phase == waiting && s.fetch(act.LabProgram) {
		j.phase = planning
		s.do(request)
	}
	light := j.seconds <= patience && s.assets.download(j.needs).unasked <= askAbove
	if j.phase == asking && (j.allowed || automatic && light) {
		j.phase = fetching
	}
	if j.phase == fetching && s.fetch(j.first()...) {
		files := s.files(j.needs...)
		j.phase, j.versions, j.model = running, s.versions(locals(j.needs)), modelIn(files)
		j.owed = without(j.owed, files)
		s.do(Start{request, files})
	}
	if j.phase == running && len(j.owed) > 0 {
		j.owed = s.stream(j)
	}
	return j
}

// first names the needs that a job cannot start without.
func (j job) first() []string { return j.needs[:len(j.needs)-len(j.owed)] }

// stream gives a running job what has arrived, asks for what comes next, and returns what is still owed.
func (s *State) stream(j job) (owed []string) {
	// With two downloads at a time, the line is busy while one is checked and unpacked.
	const atOnce = 2
	files := s.files(j.owed...)
	if len(files) > 0 {
		s.do(Supply{j.id, files})
	}
	owed = without(j.owed, files)
	// Until the first result is seen, the visitor may be on the way to other values.
	if j.shown.job == j.id {
		s.fetch(owed[:min(atOnce, len(owed))]...)
	}
	return owed
}

func without(names []string, files act.Files) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		_, given := files[name]
		return given
	})
}

func locals(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !link.IsLocal(name) })
}

// again returns a new job of the same study, which shows the old result until it has its own.
func (j job) again(id int, values link.Values) job {
	return job{id: id, values: values, needs: j.needs, shown: j.shown}
}

// cancel returns the effect that stops the job, or nil if it is not running.
func (j job) cancel() any {
	if j.phase != running {
		return nil
	}
	return Cancel{j.id}
}

// run starts what a figure is waiting for, or has failed at, or else runs it again.
func (s *State) run(f figure.Figure) {
	s.do(s.assets.refetch()...)
	if f.Live != nil {
		c := s.conversation(f.Live)
		c.asked, c.err = "", nil
		s.live[f.Live.Experiment] = c
		s.do(shelf.Retry{})
	}
	again := s.status(f).state == "done"
	for _, study := range s.planned(f) {
		j := s.jobs[s.key(study)]
		if again || j.phase >= stopped {
			j = j.again(s.nextID(), j.values)
		}
		j.allowed = true
		s.jobs[s.key(study)] = j
	}
}

// waits reports whether a figure has yet to be started by its button.
func (s *State) waits(f figure.Figure) bool {
	st := s.status(f)
	wasStopped := slices.ContainsFunc(f.Studies, func(study string) bool { return s.jobs[s.key(study)].phase == stopped })
	return st.state == "idle" && st.button != "" && !wasStopped
}

// Stop stops a figure's studies.
type Stop struct{ Figure string }

func (e Stop) apply(s *State) {
	for _, study := range s.planned(s.chapter().Figure(e.Figure)) {
		if j := s.jobs[s.key(study)]; j.phase <= running {
			s.do(j.cancel())
			j.phase, j.versions = stopped, s.versions(locals(j.needs))
			s.jobs[s.key(study)] = j
		}
	}
}
