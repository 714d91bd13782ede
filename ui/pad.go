package ui

import (
	"fmt"
	"slices"
	"strconv"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/link"
	"example.com/polylab/core/reading"
	"example.com/polylab/core/table"
	"example.com/polylab/ui/figure"
)

// padChapter is the chapter whose studies the pad's own worker answers, and these are their jobs.
const (
	padChapter = "draw"
	answersJob = padChapter + "/answers"
	reasonsJob = padChapter + "/reasons"
)

// Limits on a drawing: its points, far above what a hand makes, and the steps that can be undone.
const (
	mostPoints = 20000
	mostUndos  = 100
)

// pad is the drawing, in a unit square, and the conversation with the worker
// that reads it. One question is out at a time, and the latest state is asked next.
type pad struct {
	drawing dataset.Drawing
	earlier []dataset.Drawing
	down    bool
	version int
	// asked identifies the last question, and question holds its values while it is out.
	asked    string
	question link.Values
	err      error
}

// Ink returns what the pad shows, a test image or else the drawing, with a number that changes when it does.
func (s *State) Ink() (drawing dataset.Drawing, image []uint8, version int) {
	if answer := s.jobs[answersJob].shown; !reading.FromPad(s.padValues()) && answer.values != nil && !reading.FromPad(answer.values) {
		return nil, answer.result.Blobs["image"], answer.version
	}
	return s.pad.drawing, nil, s.pad.version
}

// Drawing returns the visitor's drawing.
func (s *State) Drawing() dataset.Drawing { return s.pad.drawing }

// PenDown starts a stroke.
type PenDown struct{ At [2]float64 }

func (e PenDown) apply(s *State) {
	kept := s.pad.drawing
	if !reading.FromPad(s.padValues()) {
		s.change(s.Link.Apply("data=drawing&image=0&why=&not="))
		kept = nil
	}
	s.redraw(append(slices.Clone(kept), [][2]float64{e.At}))
	s.pad.down = true
}

// PenMoved adds points to the stroke.
type PenMoved struct{ Through [][2]float64 }

func (e PenMoved) apply(s *State) {
	points := 0
	for _, stroke := range s.pad.drawing {
		points += len(stroke)
	}
	if s.pad.down && points < mostPoints {
		d := slices.Clone(s.pad.drawing)
		d[len(d)-1] = slices.Concat(d[len(d)-1], e.Through)
		s.pad.drawing, s.pad.version = d, s.nextID()
	}
}

// PenUp ends the stroke.
type PenUp struct{}

func (PenUp) apply(s *State) { s.pad.down = false }

// Carried brings back the drawing from the page in another language.
type Carried struct{ Drawing dataset.Drawing }

func (e Carried) apply(s *State) { s.redraw(e.Drawing) }

// redraw replaces the drawing, in a step that can be undone.
func (s *State) redraw(d dataset.Drawing) {
	recent := s.pad.earlier[max(len(s.pad.earlier)-mostUndos, 0):]
	s.pad.earlier = append(slices.Clone(recent), s.pad.drawing)
	s.pad.drawing, s.pad.version, s.pad.down = d, s.nextID(), false
}

func (s *State) actOnPad(e Act) {
	last := len(s.pad.earlier) - 1
	switch onPad := reading.FromPad(s.padValues()); {
	case (e.Do == "undo" || e.Do == "clear") && !onPad:
		s.change(s.Link.Apply("data=drawing&image=0&why=&not="))
		if e.Do == "clear" {
			s.actOnPad(e)
		}
	case e.Do == "undo" && last >= 0:
		s.pad.drawing, s.pad.earlier, s.pad.version, s.pad.down = s.pad.earlier[last], s.pad.earlier[:last], s.nextID(), false
	case e.Do == "clear" && len(s.pad.drawing) > 0:
		s.redraw(nil)
	case e.Do == "sample":
		// Steps of one shard's stride stay within the shard that has been downloaded.
		next := 0
		if s.Link.Values.Text("data") == e.Arg {
			next = (s.Link.Values.Int("image") + dataset.Test.Shards) % dataset.Test.Len()
		}
		s.change(s.Link.Apply("why=&not=&data=" + e.Arg + "&image=" + strconv.Itoa(next)))
	}
}

// padValues returns the link's values in the pad's own chapter, and the defaults where another borrows it.
func (s *State) padValues() link.Values {
	if s.Link.Spec.Name == padChapter {
		return s.Link.Values
	}
	return s.catalog.Specs[0].Defaults().Values
}

// padNeeds names the assets that the pad reads, in the order in which they
// are fetched. Where another chapter borrows it, no bundled model answers.
func (s *State) padNeeds() (needs []string) {
	if s.Link.Spec.Name != padChapter {
		return nil
	}
	if v := s.padValues(); !reading.FromPad(v) {
		needs = append(needs, reading.Shard(v))
	}
	for _, name := range reading.Models(s.padValues()) {
		needs = append(needs, "models/"+name)
	}
	return needs
}

func (s *State) padEmpty() bool { return reading.FromPad(s.padValues()) && len(s.pad.drawing) == 0 }

// advancePad asks about the drawing whenever it, the link or the models at hand have changed.
func (s *State) advancePad() {
	s.advanceTeaching()
	if s.Link.Spec.Name != padChapter && !s.shows(figure.Pad|figure.Teach) {
		return
	}
	// One at a time, so that on a slow line the first model answers soonest.
	files := Files{}
	for _, name := range s.padNeeds() {
		if s.fetch(name) {
			files[name] = s.bundled(name)
		} else if s.assets[name].trouble == "" {
			break
		}
	}
	if s.padEmpty() {
		delete(s.jobs, answersJob)
		delete(s.jobs, reasonsJob)
		s.pad.asked, s.own.drawing = "", nil
		if s.own.trouble == nil {
			s.pad.err = nil
		}
		return
	}
	v := s.padValues()
	hasImage := reading.FromPad(v) || files[reading.Shard(v)] != nil
	hasModel := s.Link.Spec.Name != padChapter || slices.ContainsFunc(reading.Models(v), func(name string) bool { return files["models/"+name] != nil })
	if !hasImage || !hasModel || s.pad.question != nil {
		return
	}
	ask := Ask{Values: v, Drawing: s.pad.drawing, Explain: !s.pad.down && s.Link.Spec.Name == padChapter, Files: files}
	files[link.LocalModel] = s.files(link.LocalModel)
	v = v.Only(s.catalog.Specs[0].Uses["reasons"])
	if key := fmt.Sprint(s.pad.version, v, s.pad.down, ask.Explain, len(files), s.localVersions([]string{link.LocalModel})); key != s.pad.asked {
		s.pad.asked, s.pad.question = key, v
		s.do(ask)
	}
}

// Answered gives the pad's answers, with the reasons if they were asked for. An error may come with answers.
type Answered struct {
	Result table.Result
	Err    error
}

func (e Answered) apply(s *State) {
	values := s.pad.question
	s.pad.question, s.pad.err = nil, e.Err
	for key, tableName := range map[string]string{answersJob: "scores", reasonsJob: "sums"} {
		if e.Result.Table(tableName) != nil {
			id := s.nextID()
			s.jobs[key] = job{id: id, phase: finished, shown: shown{id, id, values, e.Result, true}}
		} else if e.Err != nil {
			delete(s.jobs, key)
		}
	}
	if image := e.Result.Blobs["image"]; image != nil && reading.FromPad(values) && !s.pad.down &&
		(s.own.drawing == nil || !slices.Equal(image, s.own.drawing[0].Contents.([]byte))) {
		s.own.drawing = []File{s.newFile("drawing", image)}
	}
}

func (s *State) padStatus(f figure.Figure) status {
	hasPad := f.Extras&(figure.Pad|figure.Teach) != 0
	needs := s.padNeeds()
	if s.own.unfitted && len(s.own.examples) > 0 {
		needs = append(needs, reading.Pupil)
	}
	switch d := s.download(needs); {
	case s.pad.err != nil && (!hasPad || s.jobs[answersJob].id == 0 || s.own.trouble != nil):
		return s.failure(s.pad.err)
	case hasPad && (d.trouble != "" || slices.ContainsFunc(needs, func(name string) bool { return s.Asset(name) == nil })):
		return s.downloading(d)
	case s.padEmpty():
		return status{state: "idle"}
	case s.pad.question != nil || s.pad.down || s.own.refitting || s.jobs[answersJob].id == 0:
		return status{state: "running"}
	}
	return status{state: "done"}
}
