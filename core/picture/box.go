package picture

import (
	"image"
	"math"
	"slices"
)

// box is a printed rectangle, which may be turned a little. The sides are its
// top, bottom, left and right, and the last two are lines in the transposed plane.
type box struct {
	sides [4]line // along the outer edge
	width int     // of the printed line
}

// inward is the direction across a side towards the middle of its box.
func inward(side int) int { return 1 - side%2*2 }

// boxesAmong returns the pieces that have a rectangular outline and something written inside, which may touch it.
func boxesAmong(pieces []blob, ink plane) (boxes []box) {
	for _, piece := range pieces[:min(len(pieces), MaxSymbols)] {
		if min(piece.box.Dx(), piece.box.Dy()) < 2*smallestPiece || !piece.box.In(ink.bounds().Inset(1)) {
			continue
		}
		level := 0.7 * slices.Min(piece.values(ink))
		b, ok := outlineOf(piece, ink, level)
		if ok && b.filled(ink, level) {
			boxes = append(boxes, b)
		}
	}
	return boxes
}

// outlineOf fits a line to each side of a piece, and reports whether there is ink along all four, from corner to corner.
func outlineOf(piece blob, ink plane, level float32) (b box, ok bool) {
	for side := range b.sides {
		b.sides[side] = piece.edge(side)
		if math.Abs(b.sides[side].slope) > steepest {
			return b, false
		}
	}
	var widths []int
	for side := range b.sides {
		l, crossing := &b.sides[side], b.sides[2-side/2*2:]
		l.from, l.to = l.meets(crossing[0]), l.meets(crossing[1])+1
		inked := func(x, depth int) bool {
			p := along(side, image.Pt(x, l.y(x)+depth*inward(side)))
			return ink.at(p.X, p.Y) > level
		}
		bare := 0
		for x := l.from; x < l.to; x++ {
			if !inked(x, 0) && !inked(x, 1) {
				bare++
			}
			width := 1
			for inked(x, width) {
				width++
			}
			widths = append(widths, width)
		}
		if l.length() < 2*smallestPiece || bare > 2+l.length()/30 {
			return b, false
		}
	}
	b.width = median(widths)
	return b, 6*b.width < min(b.sides[0].length(), b.sides[2].length())
}

// along turns a point of the picture into one in a side's plane, or back.
func along(side int, p image.Point) image.Point {
	if side < 2 {
		return p
	}
	return image.Pt(p.Y, p.X)
}

// edge fits a line to the outermost pixels on one side. It goes through the medians
// of two stretches (Tukey's line), so that a stroke may cross it.
func (b blob) edge(side int) line {
	from, to := along(side, b.box.Min), along(side, b.box.Max)
	outermost := slices.Repeat([]int{math.MaxInt32}, to.X-from.X)
	for _, p := range b.pixels {
		p = along(side, p)
		outermost[p.X-from.X] = min(outermost[p.X-from.X], p.Y*inward(side))
	}
	margin, stretch := len(outermost)/6, len(outermost)/4
	first, second := margin, len(outermost)-margin-stretch
	y := func(start int) float64 { return float64(inward(side) * median(outermost[start:start+stretch])) }
	slope := (y(second) - y(first)) / float64(second-first)
	return line{start: y(first) + 0.5 - slope*float64(from.X+first+stretch/2), slope: slope}
}

func median(values []int) int { return slices.Sorted(slices.Values(values))[len(values)/2] }

// meets returns the x at which l crosses a line of the transposed plane.
func (l line) meets(other line) int {
	return int((other.start + other.slope*l.start) / (1 - other.slope*l.slope))
}

// filled reports whether a third of the rows inside the box have ink, as they do not in a square or a square 8.
func (b box) filled(ink plane, level float32) bool {
	top, bottom, left, right := b.sides[0], b.sides[1], b.sides[2], b.sides[3]
	margin, rows := b.width+2, 0
	for y := left.from; y < left.to; y++ {
		for x := left.y(y) + margin; x <= right.y(y)-margin; x++ {
			if ink.at(x, y) > level && y >= top.y(x)+margin && y <= bottom.y(x)-margin {
				rows++
				break
			}
		}
	}
	return 3*rows > left.length()
}

// paint adds the box to a form's lines.
func (b box) paint(level, upright ruling) {
	for side, l := range b.sides {
		r := [2]ruling{level, upright}[side/2]
		l.from, l.to = max(l.from-1, 0), min(l.to+1, r.ink.w)
		strands, darkest := make([]line, b.width+1), float32(0)
		for depth := range strands {
			strands[depth] = l
			strands[depth].start += float64((depth - 1) * inward(side))
			darkest = max(darkest, strands[depth].darkness(r.ink, 0.7))
		}
		for _, strand := range strands {
			strand.paint(r.lines, darkest)
		}
	}
}
