// Package pad is the drawing pad: its ink, and the questions that it asks about it.
package pad

import (
	"fmt"
	"slices"
	"strconv"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/experiments/draw"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/zoo"
	"example.com/polylab/ui/act"
	"example.com/polylab/ui/figure"
)

// Live is the pad's conversation, which every figure with a pad shares.
var Live = &figure.Live{Experiment: draw.Name, Studies: []string{"answers", "reasons"}, Start: Pad{}}

// Limits on a drawing: its points, far above what a hand makes, and the steps that can be undone.
const (
	mostPoints = 20000
	mostUndos  = 100
)

// Pad is the drawing, in a unit square.
type Pad struct {
	Drawing dataset.Drawing
	// Version changes whenever the drawing does.
	Version int
	earlier []dataset.Drawing
	down    bool
	// taken says that the visitor has used the pad. Until then digits draw themselves, and have for some seconds.
	taken   bool
	seconds float64
}

// Showing reports whether the pad has yet to be used, so that digits draw themselves.
func (p Pad) Showing() bool { return !p.taken }

// Demo returns the ink that draws itself, if it does so at this place.
func (p Pad) Demo(at figure.Place) (ink dataset.Drawing, version int) {
	if p.taken || at.Borrowed || !draw.FromPad(at.Values) {
		return nil, 0
	}
	return demo(p.seconds)
}

type event struct{}

func (event) Experiment() string { return Live.Experiment }

// The pad's events.
type (
	// PenDown starts a stroke.
	PenDown struct {
		event
		At [2]float64
	}
	// PenMoved adds points to the stroke.
	PenMoved struct {
		event
		Through [][2]float64
	}
	// PenUp ends the stroke.
	PenUp struct{ event }
	// Carried brings back the drawing from the page in another language.
	Carried struct {
		event
		Drawing dataset.Drawing
	}
	// Tick moves on the digits that draw themselves.
	Tick struct {
		event
		Seconds float64
	}
	// Undo takes back a stroke or a clearing, or returns from a test image.
	Undo struct{ event }
	// Clear empties the pad.
	Clear struct{ event }
	// Sample shows the next test image of a data set.
	Sample struct {
		event
		Data string
	}
)

// Update implements [figure.State].
func (p Pad) Update(e figure.Event, at figure.Place) (figure.State, []any) {
	if tick, is := e.(Tick); is {
		if !at.Calm {
			p.seconds += tick.Seconds
		}
		return p, nil
	}
	p.taken = true
	var back []any
	if !draw.FromPad(at.Values) {
		back = []any{act.Apply{Query: "data=drawing&image=0"}}
	}
	switch e := e.(type) {
	case PenDown:
		kept := p.Drawing
		if back != nil {
			kept = nil
		}
		p = p.redraw(append(slices.Clone(kept), [][2]float64{e.At}))
		p.down = true
		return p, back
	case PenMoved:
		return p.extend(e.Through), nil
	case PenUp:
		p.down = false
	case Carried:
		return p.redraw(e.Drawing), nil
	case Undo:
		if last := len(p.earlier) - 1; back == nil && last >= 0 {
			return Pad{Drawing: p.earlier[last], Version: p.Version + 1, earlier: p.earlier[:last], taken: true}, nil
		}
		return p, back
	case Clear:
		if len(p.Drawing) > 0 {
			p = p.redraw(nil)
		}
		return p, back
	case Sample:
		// Steps of one shard's stride stay within the shard that has been downloaded.
		next := 0
		if at.Values.Text("data") == e.Data {
			test := draw.Source(at.Values).Test()
			next = at.Values.Int("image") + test.Shards
			if next >= test.Len() {
				next %= test.Shards
			}
		}
		return p, []any{act.Apply{Query: "why=&not=&data=" + e.Data + "&image=" + strconv.Itoa(next)}}
	}
	return p, nil
}

// redraw replaces the drawing, in a step that can be undone.
func (p Pad) redraw(d dataset.Drawing) Pad {
	recent := p.earlier[max(len(p.earlier)-mostUndos, 0):]
	return Pad{Drawing: d, Version: p.Version + 1, earlier: append(slices.Clone(recent), p.Drawing), taken: true}
}

func (p Pad) extend(through [][2]float64) Pad {
	points := 0
	for _, stroke := range p.Drawing {
		points += len(stroke)
	}
	if p.down && points < mostPoints {
		last := len(p.Drawing) - 1
		p.Drawing = append(slices.Clone(p.Drawing[:last]), slices.Concat(p.Drawing[last], through))
		p.Version++
	}
	return p
}

// Needs implements [figure.State]. Where another chapter borrows the pad, no bundled model answers.
func (Pad) Needs(at figure.Place) []string {
	if at.Borrowed {
		return []string{link.LocalSymbols}
	}
	needs := []string{link.LocalModel, link.LocalCorrected}
	if !draw.FromPad(at.Values) {
		needs = append(needs, draw.Shard(at.Values))
	}
	for _, id := range draw.Models(at.Values) {
		needs = append(needs, id.Asset())
	}
	return needs
}

// Question implements [figure.State]. It asks as soon as one model has arrived, and for reasons once the pen is up.
func (p Pad) Question(at figure.Place) figure.Question {
	q := figure.Question{
		Input: draw.Ink{Drawing: p.Drawing, Wet: p.down, Whole: at.Borrowed}, Version: fmt.Sprint(p.Version, p.down, at.Borrowed),
		Empty: draw.FromPad(at.Values) && len(p.Drawing) == 0, More: p.down,
	}
	ink, version := p.Demo(at)
	if ink != nil {
		// It stays wet, so that it is never taken for the visitor's.
		q = figure.Question{Input: draw.Ink{Drawing: ink, Wet: true, Whole: true}, Version: fmt.Sprint("demo", version), Idle: true}
	}
	hasImage := draw.FromPad(at.Values) || at.Has(draw.Shard(at.Values))
	hasModel := slices.ContainsFunc(draw.Models(at.Values), func(id zoo.ID) bool { return at.Has(id.Asset()) })
	switch {
	case at.Borrowed || hasImage && hasModel && (p.down || q.Idle):
		q.Studies = []string{"answers"}
	case hasImage && hasModel:
		q.Studies = Live.Studies
	}
	return q
}

// Look implements [figure.State]. The ink is painted on a canvas, apart from the figure.
func (p Pad) Look() string { return strconv.FormatBool(p.taken) }
