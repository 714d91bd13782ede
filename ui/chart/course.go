package chart

import "slices"

// Course is the way of one line of a comparison, spelled as its axes do.
type Course struct {
	// Value is the place of its group in the comparison.
	Value            int
	Line, Start, End string
	// Peak and Low are where it goes above or below both its ends, if it does.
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
		turn := func(y float64) Turn {
			if height := p.Y.spell(y); height != c.Start && height != c.End {
				return Turn{p.X.spell(xs[slices.Index(ys, y)]), height}
			}
			return Turn{}
		}
		c.Peak, c.Low = turn(slices.Max(ys)), turn(slices.Min(ys))
		if spread {
			c.End = s.spell(last, p.Y)
		}
		courses = append(courses, c)
	}
	return courses
}
