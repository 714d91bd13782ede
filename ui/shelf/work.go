package shelf

import (
	"strings"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/experiments/draw"
	"example.com/polylab/core/zoo"
	"example.com/polylab/ui/act"
)

// lesson is the model that is fitted to some examples.
type lesson struct {
	fit thing
	// of identifies the examples of the last fit that was begun, and trouble says why it failed.
	of      string
	trouble error
	died    bool
}

// The work that the pad's worker does for the shelf, one piece at a time.
type (
	// Refit learns a lesson's examples: [Refitted].
	Refit struct {
		Lesson   string
		Examples []draw.Example
	}
	// Measure tests a model on a bundled set's test images: [Tested].
	Measure struct {
		Model act.File `json:"-"`
		Data  string
	}
)

// Chore is work that is waiting, with the bundled assets that it needs.
type Chore struct {
	Work  any
	Needs []string
}

// Chore returns the next work to do, if there is any and the worker is free for it.
func (s Shelf) Chore() (Chore, bool) {
	if s.busy {
		return Chore{}, false
	}
	for _, name := range lessonNames {
		if keys := s.examplesOf(name); strings.Join(keys, " ") != s.lessons[name].of {
			refit := Refit{Lesson: name}
			for _, key := range keys {
				refit.Examples = append(refit.Examples, s.things[key].example)
			}
			return Chore{refit, []string{zoo.Reader.Asset()}}, true
		}
	}
	for _, name := range s.Names() {
		if m := s.model(name).model; m.testing {
			test := dataset.Named(testSet(m)).Test()
			return Chore{Measure{s.file(name)[0], test.Source.Name}, test.Assets(test.Len())}, true
		}
	}
	return Chore{}, false
}

// testSet names the bundled set on which a model can be tested, or is empty.
func testSet(m model) string {
	if set, bundled := dataset.FindTrainingSet(m.Data); bundled {
		return set.Source.Name
	}
	return ""
}

// Began says that a chore has gone to the worker.
type Began struct{ Chore }

func (e Began) apply(s *Shelf) {
	s.busy = true
	if refit, ok := e.Work.(Refit); ok {
		l := s.lessons[refit.Lesson]
		l.of = strings.Join(s.examplesOf(refit.Lesson), " ")
		s.lessons[refit.Lesson] = l
	}
}

// Busy reports whether the worker is doing a chore.
func (s Shelf) Busy() bool { return s.busy }

// Refitted gives the model file fitted to a lesson's examples, or why there is none.
type Refitted struct {
	Lesson   string
	Contents []byte
	Err      error
	// Died says that the fault was the worker's, so that the earlier model stays and a retry is offered.
	Died bool
}

func (e Refitted) apply(s *Shelf) {
	l := s.lessons[e.Lesson]
	s.busy, l.trouble, l.died = false, e.Err, e.Died
	if e.Err == nil {
		l.fit = thing{value: e.Contents, custody: stored, version: s.version, model: readModel(e.Contents)}
	} else if !e.Died {
		l.fit = thing{}
	}
	s.lessons[e.Lesson] = l
}

// Failure returns the fault of a worker that died in a fit, until [Retry].
func (s Shelf) Failure() error {
	for _, name := range lessonNames {
		if s.lessons[name].died {
			return s.lessons[name].trouble
		}
	}
	return nil
}

// Retry fits again what a worker died in.
type Retry struct{}

func (Retry) apply(s *Shelf) {
	for name, l := range s.lessons {
		if l.died {
			s.lessons[name] = lesson{fit: l.fit}
		}
	}
}

func (s *Shelf) dropEmptyLessons() {
	for name := range s.lessons {
		if s.examplesOf(name) == nil {
			delete(s.lessons, name)
		}
	}
}
