package picture

import (
	"math"
	"slices"

	"example.com/polylab/core/dataset"
)

// fine is how many times finer than the final image strokes are redrawn.
const fine = 3

// Strokes are widened to nearly the pen's width, but narrowed only if they
// are bolder than boldest, because a bold scan has lost detail already.
const boldest = 3.0

// frame makes ink into an image as the pad does: strokes of about the pen's
// width, fitted to the 20×20 box, with the centre of mass in the middle.
func frame(ink plane) []uint8 {
	ink = repen(ink)
	box := ink.above(0.4 * slices.Max(ink.v))
	step := float64(longer(box)) / dataset.Box
	x, y := ink.centreOfMass()
	corner := func(centre float64, low, high int) float64 {
		return min(max(centre-dataset.Middle*step, float64(high)-dataset.Side*step), float64(low))
	}
	ink = ink.resampled(corner(x, box.Min.X, box.Max.X), corner(y, box.Min.Y, box.Max.Y), step, dataset.Side, dataset.Side)
	pixels, full := make([]uint8, dataset.Pixels), slices.Max(ink.v)
	for i, v := range ink.v {
		pixels[i] = uint8(255*v/full + 0.5)
	}
	return pixels
}

// repen scales ink to the fine grid, and there widens thin strokes to the
// pen's width and narrows the boldest.
func repen(ink plane) plane {
	const margin, side = 2 * fine, (dataset.Box + 4) * fine
	width, _ := strokes(ink)
	size := float64(longer(ink.bounds()))
	step := size / (dataset.Box * fine)
	// A hairline covers little of a pixel, and an enlarged stroke has soft edges.
	boost, sharpen := float32(max(1.5*step/width, 1)), float32(1)
	if step < 0.7 {
		sharpen = 1.5
	}
	ink = ink.resampled(-margin*step, -margin*step, step, side, side)
	full := min(slices.Max(ink.v), 1/boost)
	ink = ink.mapped(func(v float32) float32 { return clamped((v/full-0.5)*sharpen + 0.5) })
	width, _ = strokes(ink)
	switch {
	case width < dataset.PenWidth*fine*0.85:
		// Widening adds to the size too: (width + 2r)/(Box·fine + 2r) = PenWidth/Box.
		return ink.grown((dataset.PenWidth*fine*0.9 - width) / 2 / (1 - dataset.PenWidth/dataset.Box))
	case width > boldest*fine:
		return ink.negative().grown(min(width-boldest*fine, 2*fine) / 2).negative()
	}
	return ink
}

// grown spreads the light parts of p by a distance, a pixel at a time. Every
// third step takes in the diagonals, so that a dot grows nearly round.
func (p plane) grown(distance float64) plane {
	for k := range int(math.Ceil(distance)) {
		out, share := newPlane(p.w, p.h), float32(min(distance-float64(k), 1))
		for y := range p.h {
			above, row, below := p.row(max(y-1, 0)), p.row(y), p.row(min(y+1, p.h-1))
			for x, v := range row {
				left, right := max(x-1, 0), min(x+1, p.w-1)
				most := larger(larger(v, larger(row[left], row[right])), larger(above[x], below[x]))
				if k%3 == 1 {
					most = larger(larger(most, larger(above[left], above[right])), larger(below[left], below[right]))
				}
				out.v[y*p.w+x] = v + share*(most-v)
			}
		}
		p = out
	}
	return p
}
