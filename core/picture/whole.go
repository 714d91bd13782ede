package picture

import (
	"image"
	"math"
	"slices"

	"example.com/polylab/core/dataset"
)

// largestEnlargement is the side of the largest picture that can be taken for an enlarged image.
const largestEnlargement = 40 * dataset.Side

// asItIs returns the 28×28 image that a picture shows, in light ink, or nil if
// it is not such an image or an enlargement of one. It is exact if the picture
// has that size, or was enlarged in blocks.
func asItIs(picture image.Image, turn orientation) (pixels []uint8, exact bool) {
	box := picture.Bounds()
	if box.Dx() != box.Dy() || box.Dx() < dataset.Side || box.Dx() > largestEnlargement {
		return nil, false
	}
	grey := turn.apply(reduce(picture, box, 1).greys())
	centres := cellCentres(grey)
	pixels = make([]uint8, dataset.Pixels)
	for i, v := range centres.v {
		pixels[i] = uint8(255*v + 0.5)
	}
	paper := FindPaper(pixels)
	if paper.Polarity == NoPaper {
		return nil, false
	}
	paper.Lift(pixels, paper.Polarity)
	means := grey.resampled(0, 0, float64(grey.w)/dataset.Side, dataset.Side, dataset.Side)
	size, level := longer(dataset.Extent(pixels, 32)), float32(paper.Level)/255
	exact = departure(inBlocks(centres, grey.w), grey, level) < 0.02
	// A smooth enlargement cannot be told from a bold drawing, unless it fills the frame.
	fills := size >= dataset.Side-3 && departure(centres, means, level) < 0.35 && plainCorners(pixels)
	if size < smallestMark || !exact && !fills || !shaped(pixels) {
		return nil, false
	}
	return pixels, exact
}

// cellCentres samples a square plane at the middle of each of 28×28 cells,
// where any way of enlarging an image leaves its pixels nearly as they were.
func cellCentres(p plane) plane {
	centres, step := newPlane(dataset.Side, dataset.Side), float64(p.w)/dataset.Side
	for i := range centres.v {
		x, y := float64(i%dataset.Side)+0.5, float64(i/dataset.Side)+0.5
		// A centre that falls between two pixels takes both.
		left, right, top, bottom := int(x*step-0.25), int(x*step+0.25), int(y*step-0.25), int(y*step+0.25)
		centres.v[i] = (p.at(left, top) + p.at(right, top) + p.at(left, bottom) + p.at(right, bottom)) / 4
	}
	return centres
}

// inBlocks enlarges a square plane to a side, without smoothing.
func inBlocks(p plane, side int) plane {
	out := newPlane(side, side)
	cell := func(k int) int { return (2*k + 1) * p.w / (2 * side) }
	for i := range out.v {
		out.v[i] = p.at(cell(i%side), cell(i/side))
	}
	return out
}

// departure returns how far q is from p, as a share of the ink in p.
func departure(p, q plane, paper float32) float64 {
	var gap, ink float64
	for i, v := range p.v {
		gap += math.Abs(float64(v - q.v[i]))
		ink += math.Abs(float64(v - paper))
	}
	return gap / ink
}

// plainCorners reports whether at least three corners are bare, as they are
// not under a shadow or beside a desk.
func plainCorners(pixels []uint8) bool {
	corners := []uint8{pixels[0], pixels[dataset.Side-1], pixels[dataset.Pixels-dataset.Side], pixels[dataset.Pixels-1]}
	slices.Sort(corners)
	return corners[2] < 8
}

// shaped reports whether the ink is mostly in a few pieces, and so is not grain.
func shaped(pixels []uint8) bool {
	all := blobs(plane{dataset.Side, dataset.Side, dataset.Unit(pixels)}, 0.1, 2, 1)
	return len(all) <= 8 && longer(all[0].box) >= smallestMark
}
