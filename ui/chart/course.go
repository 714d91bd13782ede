package chart

import (
	"math"
	"slices"
)

// Course is the way of one line of a comparison, spelled as its axes do.
type Course struct {
	// Value is the place of its group in the comparison.
	Value            int
	Line, Start, End string
	// Peak is its most prominent, if any, and Low its lowest point, if that is below both ends.
	Peak, Low Turn
}

// Turn is a point on a line.
type Turn struct{ X, Y string }

// Courses describes the lines that carry the labels in a plot of [Compare]'s. With spread, an end has its band.
func (p Plot) Courses(spread bool) (courses []Course) {
	for _, s := range p.Series {
		var xs, ys []float64
		last := 0
		for i := range s.X {
			if s.has(i) {
				xs, ys, last = append(xs, s.X[i]), append(ys, s.Y[i]), i
			}
		}
		if !s.lead || s.tip == "" || s.Kind == Dots || len(ys) < 2 || s.turnsBack() {
			continue
		}
		c := Course{Value: s.value, Line: s.tip, Start: p.Y.spell(ys[0]), End: p.Y.spell(s.Y[last])}
		flat := p.Y.spell(slices.Min(ys)) == p.Y.spell(slices.Max(ys))
		if i := peak(ys, p.Y.Log); i > 0 && !flat {
			c.Peak = Turn{p.X.spell(xs[i]), p.Y.spell(ys[i])}
		}
		i := slices.Index(ys, slices.Min(ys))
		if low := p.Y.spell(ys[i]); low != c.Start && low != c.End {
			c.Low = Turn{p.X.spell(xs[i]), low}
		}
		if spread {
			c.End = s.spell(last, p.Y)
		}
		courses = append(courses, c)
	}
	return courses
}

// peak returns the place that stands highest above the lows on both its sides, or 0
// if that is by less than a tenth of the line's range. It may be lower than an end, as in double descent.
func peak(heights []float64, logarithmic bool) (place int) {
	ys := slices.Clone(heights)
	if logarithmic && slices.Min(ys) > 0 {
		for i, y := range ys {
			ys[i] = math.Log(y)
		}
	}
	most := (slices.Max(ys) - slices.Min(ys)) / 10
	for i := 1; i < len(ys)-1; i++ {
		if rise := ys[i] - max(slices.Min(ys[:i]), slices.Min(ys[i+1:])); rise > most {
			place, most = i, rise
		}
	}
	return place
}
