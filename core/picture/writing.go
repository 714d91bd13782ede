package picture

import (
	"cmp"
	"slices"
)

// writing is the ink on a sheet, in connected pieces.
type writing struct {
	factor int   // by which the picture was reduced
	tones  plane // upright, with dark ink
	light  bool  // whether the ink was lighter than the paper
	ruled  plane // the ink with its ruled lines
	ink    plane // and without them
	lines  plane // the darkness of those lines
	pieces []blob
	grain  plane // of a table around the sheet
	stains plane // the ink that is in no piece
	height int   // of a typical symbol
	framed bool  // whether a box or a sheet, which could be taken for a symbol, is around the ink
}

// writingIn finds the strokes that are less than 2·radius wide.
func writingIn(tones plane, factor, radius int, light bool) writing {
	w := writing{factor: factor, tones: tones, light: light}
	if light {
		w.tones = tones.negative()
	}
	var noise float32
	w.ruled, noise = darkness(w.tones, radius)
	floor, trace := max(1.5*faintest, 5*noise), max(2.5*noise, faintest/2)
	w.clearDesk()
	w.grain = w.liftGrain(trace)

	rough, _, _ := apartFromForm(w.ruled, floor, 0.35)
	boxes := boxesAmong(piecesOf(w.ruled, floor), w.ruled)
	rough = slices.DeleteFunc(rough, func(b blob) bool { return b.box.Dx() > 2*b.box.Dy() })
	w.ink, w.lines = withoutLines(w.ruled, boxes, typicalHeight(rough), trace)
	_, form, boxed := apartFromForm(w.ink, floor, 0.2)
	boxed = boxed || len(boxes) > 0
	for _, b := range form {
		b.eraseLines(w.ink)
	}
	full := inkStrength(w.ink, floor)
	// Beside much darker ink, faint marks are what is left of ruled lines.
	if full < 1.6*floor || !boxed && full < 0.3*slices.Max(w.ruled.v) && len(form) > 0 {
		return w
	}
	level := max(floor, 0.35*full)
	w.part(piecesOf(w.ink, level))
	pieces := piecesOf(w.ink, level)
	pieces = slices.DeleteFunc(pieces, func(b blob) bool { return b.strength(w.ink) < 0.5*full })
	w.height = typicalHeight(pieces)
	if w.height >= smallestPiece {
		w.pieces = slices.DeleteFunc(pieces, func(b blob) bool { return 15*longer(b.box) < w.height })
		w.framed, w.stains = boxed, w.ink.clone()
		for _, b := range w.pieces {
			b.erase(w.stains)
		}
	}
	return w
}

// part cuts the pieces that are too large for one symbol where a line goes through their middle: they are two.
func (w writing) part(pieces []blob) {
	height := typicalHeight(pieces)
	for _, b := range pieces {
		if 2*longer(b.box) <= 3*height {
			continue
		}
		middle := b.box
		if b.box.Dx() > b.box.Dy() {
			middle.Min.X, middle.Max.X = middle.Min.X+height/5, middle.Max.X-height/5
		} else {
			middle.Min.Y, middle.Max.Y = middle.Min.Y+height/2, middle.Max.Y-height/2
		}
		for _, p := range b.pixels {
			if p.In(middle) && w.lines.at(p.X, p.Y) > 0 {
				w.ink.row(p.Y)[p.X] = 0
			}
		}
	}
}

// inkIsDark reports whether narrow features are mostly darker than what lies to
// both sides of them. The edge of a shadow or of the sheet is no such feature.
func inkIsDark(tones plane, reach int) bool {
	ridge := func(v, before, after float32) float64 {
		if (v-before)*(v-after) <= 0 {
			return 0
		}
		return float64((v - before) * (v - after) * (2*v - before - after))
	}
	var skew float64
	for y := range tones.h {
		row, above, below := tones.row(y), tones.row(max(y-reach, 0)), tones.row(min(y+reach, tones.h-1))
		for x, v := range row {
			skew += ridge(v, row[max(x-reach, 0)], row[min(x+reach, tones.w-1)]) + ridge(v, above[x], below[x])
		}
	}
	return skew < 0
}

// piecesOf returns the blobs above a level that are more than grain.
func piecesOf(ink plane, level float32) []blob {
	return slices.DeleteFunc(blobs(ink, level, 1, 1), func(b blob) bool { return longer(b.box) < 3 })
}

// inkStrength returns the level of the typical stroke.
func inkStrength(ink plane, floor float32) float32 {
	return weightedMedian(piecesOf(ink, floor), func(b blob) (float32, float64) { return b.strength(ink), b.weight })
}

// typicalHeight gives flags, dots and specks little say.
func typicalHeight(pieces []blob) int {
	return weightedMedian(pieces, func(b blob) (int, float64) {
		return b.box.Dy(), b.weight / float64(longer(b.box)) * float64(b.box.Dy())
	})
}

func weightedMedian[T cmp.Ordered](all []blob, measure func(blob) (value T, weight float64)) (median T) {
	type sample struct {
		value  T
		weight float64
	}
	samples, left := make([]sample, len(all)), 0.0
	for i, b := range all {
		samples[i].value, samples[i].weight = measure(b)
		left += samples[i].weight / 2
	}
	slices.SortFunc(samples, func(a, b sample) int { return cmp.Compare(a.value, b.value) })
	for _, s := range samples {
		if left -= s.weight; left <= 0 {
			return s.value
		}
	}
	return median
}

// bare reports whether the paper around a symbol is plain, as a photograph of anything else is not.
func (w writing) bare(symbol blob) bool {
	level := 0.2 * symbol.strength(w.ink)
	all, stained := 0, 0
	for at := range w.stains.within(symbol.box.Inset(-w.height / 3)) {
		all++
		if w.stains.v[at]+w.grain.v[at] > level {
			stained++
		}
	}
	return 12*stained < all
}
