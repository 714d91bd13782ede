package player

import (
	"cmp"
	"math"
	"slices"

	"example.com/polylab/core/experiments/network/sandbox"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/ui/act"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
)

// Eraser is the brush that takes points away.
const Eraser = -1

// Dip chooses a brush.
type Dip struct {
	event
	Brush int
}

// Paint says that the brush is at a point of the square, or has lifted there.
type Paint struct {
	event
	X1, X2 float64
	Held   bool
}

// Fill implements [html.Blank].
func (Paint) Fill(in html.Input) any {
	return Paint{X1: min(max(2*in.To[0]-1, -1), 1), X2: min(max(1-2*in.To[1], -1), 1), Held: in.Held}
}

// Nudge moves the keyboard's brush by some tenths of the way to the edge or, by none, paints where it is.
type Nudge struct {
	event
	By [2]float64
}

// Fill implements [html.Blank].
func (Nudge) Fill(in html.Input) any {
	return Nudge{By: [2]float64{float64(cmp.Compare(in.Moved[0], 0)), float64(cmp.Compare(0, in.Moved[1]))}}
}

func (p Player) nudge(e Nudge, v link.Values) (figure.State, []any) {
	if e.By == [2]float64{} {
		return p.paint(Paint{X1: p.Nib[0], X2: p.Nib[1]}, v)
	}
	for k, by := range e.By {
		p.Nib[k] = min(max(p.Nib[k]+by/10, -1), 1)
	}
	return p, nil
}

// Points returns the painted points, the wet ones included.
func (p Player) Points(v link.Values) []sandbox.Point {
	if p.Wet != nil {
		return p.Wet
	}
	points, _ := sandbox.ParsePoints(v.Text("points")) // damaged ones are reported by the session
	return points
}

// paint leaves a point wherever the brush finds none of its class near. The link, and so training, hears of a stroke at its end.
func (p Player) paint(e Paint, v link.Values) (figure.State, []any) {
	const spacing, reach = 0.07, 0.13
	within := func(radius float64) func(sandbox.Point) bool {
		return func(q sandbox.Point) bool {
			return math.Hypot(q.X1-e.X1, q.X2-e.X2) < radius && (p.Brush == Eraser || int(q.Label) == p.Brush)
		}
	}
	var asked []any
	p.Wet = append([]sandbox.Point{}, p.Points(v)...)
	switch {
	case p.Brush == Eraser:
		p.Wet = slices.DeleteFunc(p.Wet, within(reach))
	case len(p.Wet) >= sandbox.MostPainted:
		asked = append(asked, act.Tell("too_many_points", "most", sandbox.MostPainted))
	case !slices.ContainsFunc(p.Wet, within(spacing)):
		p.Wet = append(p.Wet, sandbox.Point{X1: e.X1, X2: e.X2, Label: float64(p.Brush)})
	}
	if !e.Held {
		asked, p.Wet = append([]any{act.Apply{Query: "points=" + sandbox.Spell(p.Wet)}}, asked...), nil
	}
	return p, asked
}
