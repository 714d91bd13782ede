package picture

import (
	"image"
	"math"
	"slices"
)

// steepest is the greatest slope of a form's line.
const steepest = 0.3

// ruling is the darkness of a form's nearly level lines, in ink. The upright ones are found in its transpose.
type ruling struct {
	ink, lines plane
	short      []line // which are lines only if they join two others
}

// withoutLines returns ink less a form's straight lines, within 17° of level or of upright: those that are
// much longer than a symbol's height, the sides of boxes, and the dividers between them. Unlike [withoutRules],
// it follows lines that bend or stop short of the edge. Strokes that cross a line stay whole.
// It also returns the lines.
func withoutLines(ink plane, boxes []box, height int, floor float32) (mended, lines plane) {
	long := max(5*height/2, longer(ink.bounds())/12)
	short := min(max(height, smallestPiece), long)
	level, upright := rulingIn(ink, short, long, floor), rulingIn(ink.transposed(), short, long, floor)
	for _, b := range boxes {
		b.paint(level, upright)
	}
	level.addDividers(upright.lines, short)
	upright.addDividers(level.lines, short)
	lines, down := level.lines, upright.lines.transposed()
	out := ink.clone()
	for i, v := range ink.v {
		lines.v[i] += down.v[i]
		if lines.v[i] > 0 && v < 1.3*lines.v[i]+floor {
			out.v[i] = 0
		}
	}
	// A stroke that goes on at both sides of a line also goes through it.
	mended = out.clone()
	for i, v := range ink.v {
		if v == out.v[i] {
			continue
		}
		at, step := image.Pt(i%ink.w, i/ink.w), image.Pt(0, 1)
		if down.v[i] > 0 {
			step = image.Pt(1, 0)
		}
		if out.gap(at, step, v/2)+out.gap(at, step.Mul(-1), v/2) < widestLine {
			mended.v[i] = v
		}
	}
	return mended, lines
}

// widestLine is the width in pixels of the widest ruled line that strokes are mended across.
const widestLine = 7

// gap counts the steps from a point, up to widestLine, before ink is above a level.
func (p plane) gap(from, step image.Point, level float32) int {
	for k := range widestLine {
		if from = from.Add(step); p.at(from.X, from.Y) > level {
			return k
		}
	}
	return widestLine
}

func (l line) length() int { return l.to - l.from }

// darkness returns a quantile of the ink along the line.
func (l line) darkness(ink plane, q float64) float32 {
	const samples = 48
	values := make([]float32, 0, samples)
	for x := l.from; x < l.to; x += 1 + l.length()/samples {
		values = append(values, ink.at(x, l.y(x)))
	}
	slices.Sort(values)
	return values[int(q*float64(len(values)))]
}

// rulingIn finds the runs of ink above floor that are at least short, and takes the long ones for lines.
func rulingIn(ink plane, short, long int, floor float32) ruling {
	r := ruling{ink: ink, lines: newPlane(ink.w, ink.h)}
	slopes := min(int(steepest*float64(long)/2)+1, 20)
	// Every run passes one of these columns, and is taken at the first.
	for x := 0; x < ink.w; x += short {
		for y := range ink.h {
			if ink.at(x, y) <= floor {
				continue
			}
			for k := -slopes; k <= slopes; k++ {
				slope := steepest * float64(k) / float64(slopes)
				l := line{float64(y) + 0.5 - math.Round(slope*float64(x)), slope, x, x}
				for x-l.from < short && ink.at(l.from-1, l.y(l.from-1)) > floor {
					l.from--
				}
				if x-l.from == short {
					continue
				}
				for ink.at(l.to, l.y(l.to)) > floor {
					l.to++
				}
				if l.length() >= long {
					l.paint(r.lines, l.darkness(ink, 0.6))
				} else if l.length() >= short {
					r.short = append(r.short, l)
				}
			}
		}
	}
	return r
}

// addDividers takes for lines the short runs that go from one crossing line to another, and are as dark
// as those, as between the cells of a form's field. One that is in a cell already is a symbol's stroke.
func (r ruling) addDividers(crossing plane, height int) {
	dividers := slices.DeleteFunc(r.short, func(l line) bool {
		at := func(x int) float32 { return crossing.at(l.y(x), x) }
		ends := min(max(at(l.from), at(l.from+1)), max(at(l.to-1), at(l.to-2)))
		return ends == 0 || l.darkness(r.ink, 0.6) > 1.3*ends || l.darkness(r.ink, 0.1) < ends/2 || r.beside(l, height)
	})
	for _, l := range dividers {
		l.paint(r.lines, l.darkness(r.ink, 0.6))
	}
}

// beside reports whether a line is nearer to the middle of a run than a cell is wide.
func (r ruling) beside(l line, height int) bool {
	x, reach := (l.from+l.to)/2, min(l.length()*11/20, height*3/4)
	for y := l.y(x) - reach; y <= l.y(x)+reach; y++ {
		if r.lines.at(x, y) > 0 {
			return true
		}
	}
	return false
}
