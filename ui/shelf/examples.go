package shelf

import (
	"bytes"
	"encoding/json"
	"math"
	"path"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/experiments/draw"
	"example.com/polylab/core/zoo"
	"example.com/polylab/ui/act"
)

// The lessons, each named as the model that is fitted to its examples. Those models are not stored, since the examples are.
const (
	// Corrected is the digit model, changed to read some drawings as the visitor meant them.
	Corrected = zoo.Corrected
	// Symbols knows the visitor's own symbols.
	Symbols = zoo.Symbols
	// firstLesson is, in a stored choice, the lesson of the examples whose keys name none.
	firstLesson = "taught"
)

var lessonNames = []string{Corrected, Symbols}

func isLesson(name string) bool { return slices.Contains(lessonNames, name) }

// Limits on teaching by hand.
const (
	mostExamples = 500
	longestLabel = 40
)

// example is a labelled drawing. One that cannot be read has no label.
type example = draw.Example

func readExample(line []byte) (e example) {
	if json.Unmarshal(line, &e) != nil {
		return example{}
	}
	return e
}

// examples returns the keys of the examples, oldest first.
func (s Shelf) examples() []string {
	return slices.DeleteFunc(s.keys(exampleKey), func(key string) bool { return s.things[key].example.Label == "" })
}

// examplesOf returns the keys of one lesson's examples.
func (s Shelf) examplesOf(lesson string) (keys []string) {
	unmarked := s.lessonOfUnmarked()
	for _, key := range s.examples() {
		if mark := path.Base(key); mark == lesson || !isLesson(mark) && unmarked == lesson {
			keys = append(keys, key)
		}
	}
	return keys
}

// lessonOfUnmarked returns the lesson of the examples whose keys name none:
// they correct the digit model if they are all digits.
func (s Shelf) lessonOfUnmarked() string {
	digits := zoo.Reader.Source().Classes
	for key, t := range s.things {
		if label := t.example.Label; label != "" && !isLesson(path.Base(key)) && !slices.Contains(digits, label) {
			return Symbols
		}
	}
	return Corrected
}

// Learn keeps a drawing, given in a unit square, as an example in a lesson.
type Learn struct {
	Lesson, Label string
	Drawing       dataset.Drawing
	At            time.Time
	// Then is sent if the example is kept.
	Then any
}

func (e Learn) apply(s *Shelf) {
	label := strings.TrimSpace(e.Label)
	line, _ := json.Marshal(example{Label: label, Strokes: rounded(e.Drawing)}) // a pen's points are finite
	line = append(line, '\n')
	switch {
	case len(e.Drawing) == 0:
		s.ask(act.Say("shelf.draw_first").About("teach"))
	case label == "" || utf8.RuneCountInString(label) > longestLabel:
		s.ask(act.Say("shelf.name_it", "most", longestLabel).About("teach"))
	case len(s.examples()) >= mostExamples:
		s.ask(act.Say("shelf.full", "most", mostExamples).About("teach"))
	default:
		if !s.lastTaught(e.Lesson, line) {
			s.add(exampleKey+e.At.UTC().Format("20060102T150405.000")+"/"+e.Lesson, line)
		}
		s.adopt(e.Lesson)
		s.ask(act.Notify{Topic: "teach"})
		s.ask(e.Then)
	}
}

// lastTaught reports whether an example is the latest word on its drawing, so that saying it again would add nothing.
func (s Shelf) lastTaught(lesson string, line []byte) bool {
	strokes := readExample(line).Strokes
	for _, key := range slices.Backward(s.examplesOf(lesson)) {
		if t := s.things[key]; slices.EqualFunc(t.example.Strokes, strokes, slices.Equal) {
			return bytes.Equal(t.value, line)
		}
	}
	return false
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

// Forget deletes one example, or all of them if there is no key.
type Forget struct{ Key string }

func (e Forget) apply(s *Shelf) {
	if e.Key == "" {
		s.remove(deletion{}, s.examples()...)
	} else {
		s.remove(deletion{}, e.Key)
	}
}

// Export gives the visitor their examples as a strokes file.
type Export struct{}

func (Export) apply(s *Shelf) {
	var file []byte
	for _, key := range s.examples() {
		file = append(file, s.things[key].value...)
	}
	s.ask(act.Save{Name: "examples.jsonl", Contents: file})
}
