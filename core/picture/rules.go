package picture

import "math"

// withoutRules returns ink less the straight lines that cross the whole picture,
// within 22° of level or of upright. Strokes that are darker than a line stay
// where they cross it. Values above floor count as part of a line.
func withoutRules(ink plane, floor float32) plane {
	across, down := rules(ink, floor), rules(ink.transposed(), floor).transposed()
	ink = ink.clone()
	for i, v := range ink.v {
		if rule := across.v[i] + down.v[i]; rule > 0 && v < 1.3*rule+floor {
			ink.v[i] = 0
		}
	}
	return ink
}

// rules returns the darkness of the lines that run from the left edge to the
// right, or leave by the top or bottom after a third of the way.
func rules(ink plane, floor float32) plane {
	const steepest = 0.4
	found, most := newPlane(ink.w, ink.h), 2*int(steepest*float64(ink.w)/2)
	if ink.w <= tinySide {
		return found
	}
	var values []float32
	for rise := -most; rise <= most; rise += 2 {
		for start := min(-rise, 0); start < ink.h+max(-rise, 0); start++ {
			l := newLine(ink, start, rise)
			if 3*(l.to-l.from) < ink.w || !l.inked(ink, floor) {
				continue
			}
			values = values[:0]
			for x := l.from; x < l.to; x += 5 {
				values = append(values, ink.at(x, l.y(x)))
			}
			// A long stroke that lies on the line must not set its level.
			l.paint(found, min(quantile(values, 0.6), 1.6*quantile(values, 0.15)))
		}
	}
	return found
}

// line is the part of y = start + slope·x that is inside a plane, from ≤ x < to.
type line struct {
	start, slope float64
	from, to     int
}

func newLine(p plane, start, rise int) line {
	l := line{float64(start) + 0.5, float64(rise) / float64(p.w), 0, p.w}
	if rise != 0 {
		top, bottom := -l.start/l.slope, (float64(p.h)-l.start)/l.slope
		l.from, l.to = max(int(math.Ceil(min(top, bottom))), 0), min(int(max(top, bottom)), p.w)
	}
	return l
}

func (l line) y(x int) int { return int(l.start + l.slope*float64(x)) }

// inked reports whether nearly all of 64 points along the line are on ink. It
// visits them in a scattered order, so that most lines fail after a few.
func (l line) inked(ink plane, floor float32) bool {
	misses := 0
	for k := range 64 {
		x := l.from + (k*39%64*2+1)*(l.to-l.from)/128
		if ink.at(x, l.y(x)) <= floor {
			if misses++; misses > 1+k/12 {
				return false
			}
		}
	}
	return true
}

// paint raises p to level on the line and a pixel to either side.
func (l line) paint(p plane, level float32) {
	for x := l.from; x < l.to; x++ {
		for y := max(l.y(x)-1, 0); y <= min(l.y(x)+1, p.h-1); y++ {
			if level > p.v[y*p.w+x] {
				p.v[y*p.w+x] = level
			}
		}
	}
}
