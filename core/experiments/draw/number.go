package draw

import (
	"math"
	"sort"

	"example.com/polylab/core/dataset"
)

// span is some strokes, and the rectangle that holds them.
type span struct {
	strokes                  dataset.Drawing
	left, right, top, bottom float64
	length                   float64 // of the strokes
}

func (s span) with(t span) span {
	return span{
		append(s.strokes, t.strokes...),
		min(s.left, t.left), max(s.right, t.right), min(s.top, t.top), max(s.bottom, t.bottom), s.length + t.length,
	}
}

func (s span) height() float64 { return s.bottom - s.top }

func (s span) width() float64 { return s.right - s.left }

// winding is at most 1 for a line or an L, and π/2 for a circle.
func (s span) winding() float64 { return s.length / (s.width() + s.height()) }

// Digits cuts a drawing into the digits of a number, from the left. Strokes are of
// one digit unless there is a gap between them and neither side is a mere part.
func Digits(d dataset.Drawing) (digits []dataset.Drawing) {
	var spans []span
	for _, stroke := range d {
		s := span{dataset.Drawing{stroke}, math.Inf(1), math.Inf(-1), math.Inf(1), math.Inf(-1), 0}
		for i, p := range stroke {
			before := stroke[max(i-1, 0)]
			s = s.with(span{nil, p[0], p[0], p[1], p[1], math.Hypot(p[0]-before[0], p[1]-before[1])})
		}
		if len(stroke) > 0 {
			spans = append(spans, s)
		}
	}
	sort.SliceStable(spans, func(i, j int) bool { return spans[i].left < spans[j].left }) // a generic sort would add to the first download
	// Strokes that share columns go together first, so that a flag finds its own digit.
	for _, together := range []func(a, b span) bool{overlap, oneDigit} {
		var joined []span
		for _, s := range spans {
			if last := len(joined) - 1; last >= 0 && together(joined[last], s) {
				joined[last] = joined[last].with(s)
			} else {
				joined = append(joined, s)
			}
		}
		spans = joined
	}
	for _, s := range spans {
		digits = append(digits, s.strokes)
	}
	return digits
}

// overlap reports whether b, which starts no further left than a, shares more than a fringe of its columns.
func overlap(a, b span) bool { return a.right-b.left >= 0.2*min(a.width(), b.width()) }

// oneDigit reports whether two neighbours are close and narrow, as the parts of a 4 are, or one is a flag or a speck.
// A small digit beside a large one is neither: it is upright, and it winds about or stands well clear.
func oneDigit(a, b span) bool {
	small := a
	if b.height() < a.height() {
		small = b
	}
	short, tall := small.height(), max(a.bottom, b.bottom)-min(a.top, b.top)
	gap, wide := b.left-a.right, b.right-a.left
	upright := short > 0.2*tall && short > 0.7*small.width()
	digit := upright && (small.winding() > 1.3 && gap > 0.08*short || gap > 0.3*tall)
	part := short <= 0.45*tall || gap < 0.2*tall && short < 0.75*tall && wide < tall
	return gap < 0.04*tall && wide < 1.1*tall || part && !digit
}
