package ui

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/reading"
)

// taughtModel is the name on the shelf of the model fitted to the examples. It
// is not stored, since the examples are.
const taughtModel = "taught"

// Limits on teaching by hand.
const (
	mostExamples = 500
	longestLabel = 40
)

// lesson is the drawings that the visitor has labelled.
type lesson struct {
	examples []example
	// unfitted says that the examples have changed since the last refit began.
	unfitted, refitting bool
	// trouble says why they could not be learnt.
	trouble error
}

type example struct {
	id string
	reading.Example
}

// Labelled keeps the drawing as an example. The ID is unique, and sorts by time.
type Labelled struct{ ID, Label string }

func (e Labelled) apply(s *State) {
	label := strings.TrimSpace(e.Label)
	switch s.dismiss("teach"); {
	case len(s.pad.drawing) == 0:
		s.notify("teach", s.say("teach_draw_first"))
	case label == "" || utf8.RuneCountInString(label) > longestLabel:
		s.notify("teach", s.say("teach_name_it", "most", longestLabel))
	case len(s.own.examples) >= mostExamples:
		s.notify("teach", s.say("teach_full", "most", mostExamples))
	default:
		added := reading.Example{Label: label, Strokes: rounded(s.pad.drawing)}
		s.own.examples = append(slices.Clone(s.own.examples), example{e.ID, added})
		s.own.unfitted = true
		s.do(Store{exampleKey + e.ID, line(added)})
		s.choose(taughtModel)
		if s.Link.Spec.Name != padChapter {
			s.redraw(nil)
		}
	}
}

// rounded puts a drawing on a grid of 1000 × 1000, which is finer than any hand.
func rounded(d dataset.Drawing) (r dataset.Drawing) {
	for _, stroke := range d {
		var points [][2]float64
		for _, p := range stroke {
			points = append(points, [2]float64{math.Round(1000 * p[0]), math.Round(1000 * p[1])})
		}
		r = append(r, slices.Compact(points))
	}
	return r
}

// line returns an example as a line of a strokes file.
func line(e reading.Example) []byte {
	text, err := json.Marshal(e)
	if err != nil {
		panic(fmt.Sprint("ui: a drawing is not finite: ", err))
	}
	return append(text, '\n')
}

func (s *State) restoreExample(id string, stored []byte) {
	restored := example{id: id}
	if json.Unmarshal(stored, &restored.Example) == nil && !slices.ContainsFunc(s.own.examples, func(e example) bool { return e.id == id }) {
		s.own.examples, s.own.unfitted = append(slices.Clone(s.own.examples), restored), true
	}
}

func (s *State) actOnLesson(e Act) {
	switch e.Do {
	case "export-examples":
		var file []byte
		for _, x := range s.own.examples {
			file = append(file, line(x.Example)...)
		}
		s.do(Save{Name: "examples.jsonl", Contents: file})
	case "delete-example", "delete-examples":
		s.own.unfitted = true
		s.own.examples = slices.DeleteFunc(slices.Clone(s.own.examples), func(x example) bool {
			doomed := x.id == e.Arg || e.Do == "delete-examples"
			if doomed {
				s.do(Store{Key: exampleKey + x.id})
			}
			return doomed
		})
	}
}

func (s *State) advanceTeaching() {
	if !s.own.unfitted || s.own.refitting {
		return
	}
	if len(s.own.examples) == 0 {
		s.own.unfitted, s.own.trouble = false, nil
		s.shelve(taughtModel, nil)
	} else if s.fetch(reading.Pupil) {
		refit := Refit{Files: Files{reading.Pupil: s.bundled(reading.Pupil)}}
		for _, e := range s.own.examples {
			refit.Examples = append(refit.Examples, e.Example)
		}
		s.own.unfitted, s.own.refitting = false, true
		s.do(refit)
	}
}

// Refitted gives the model file fitted to the examples, or why there is none.
type Refitted struct {
	Contents []byte
	Err      error
	// Died says that the fault was the worker's, so that the earlier model stays and a retry is offered.
	Died bool
}

func (e Refitted) apply(s *State) {
	s.own.refitting, s.own.trouble = false, e.Err
	if e.Died {
		s.pad.err = e.Err
	} else {
		s.shelve(taughtModel, e.Contents)
	}
}
