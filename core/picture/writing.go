package picture

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// writing is the ink on a sheet, in connected pieces.
type writing struct {
	factor int   // by which the picture was reduced
	tones  plane // upright, with dark ink
	ruled  plane // the ink with its ruled lines
	ink    plane // and without them
	pieces []blob
	stains plane // the ink that is in no piece
	height int   // of a typical symbol
	boxed  bool  // whether a form's box was taken away
}

// Sizes in pixels, on a sheet.
const (
	sheetPixels   = 2_200_000 // larger pictures are reduced to this many
	smallestPiece = 8         // the least typical height
)

// findWriting returns a picture's symbols in reading order, or none unless it is ink on paper.
// It looks for a pen's strokes, and then for a marker's if the likeliest single mark is that wide.
func findWriting(picture image.Image, turn orientation, likeliest mark) (writing, [][]blob, error) {
	whole := picture.Bounds()
	factor := int(math.Ceil(math.Sqrt(float64(whole.Dx()*whole.Dy()) / sheetPixels)))
	tones := turn.apply(reduce(picture, whole, factor).tones())
	size := longer(tones.bounds())
	if size > 128 {
		tones = tones.blurred()
	}
	pen := max(size/80, min(tones.w/12, tones.h/12, 10), 3)
	marker := min(int(1.5*likeliest.width*max(float64(size)/workingSide, 1)), size/7)
	w := writingIn(tones, factor, pen)
	rows, err := w.rows()
	if err == nil && likeliest.legible && marker > pen && !w.fine(rows, pen) {
		w = writingIn(tones, factor, marker)
		rows, err = w.rows()
	}
	return w, rows, err
}

// fine reports whether the symbols cannot be the thin ends of a marker's strokes.
func (w writing) fine(rows [][]blob, radius int) bool {
	symbols := slices.Concat(rows...)
	crisp := 0
	for _, symbol := range symbols {
		m := w.mark(symbol)
		sharp, _ := m.outline(w.tones, symbol.strength(w.ink))
		if sharp > 0.85 && m.width < float64(radius)/2 && m.penLike(6) {
			crisp++
		}
	}
	return crisp > 1 && 5*crisp > 4*len(symbols)
}

// writingIn finds the strokes that are less than 2·radius wide.
func writingIn(tones plane, factor, radius int) writing {
	w := writing{factor: factor, tones: tones}
	if !inkIsDark(tones, radius) {
		w.tones = tones.negative()
	}
	var noise float32
	w.ruled, noise = darkness(w.tones, radius)
	w.clearDesk()
	floor := max(1.5*faintest, 5*noise)

	rough, _, _ := apartFromForm(w.ruled, floor, 0.35)
	shortestRule := max(5*typicalHeight(rough)/2, longer(tones.bounds())/12)
	cut, mended := withoutRuns(w.ruled, shortestRule, max(2.5*noise, faintest/2))
	w.ink = mended
	_, form, boxed := apartFromForm(w.ink, floor, 0.2)
	for _, b := range form {
		b.erase(w.ink)
	}
	full := inkStrength(w.ink, floor)
	// Beside much darker ink, faint marks are what is left of ruled lines.
	if full < 1.6*floor || !boxed && full < 0.3*slices.Max(w.ruled.v) && len(form) > 0 {
		return w
	}
	level := max(floor, 0.35*full)
	w.part(piecesOf(w.ink, level), cut)
	pieces := piecesOf(w.ink, level)
	pieces = slices.DeleteFunc(pieces, func(b blob) bool { return b.strength(w.ink) < 0.5*full })
	w.height = typicalHeight(pieces)
	if w.height >= smallestPiece {
		w.pieces = slices.DeleteFunc(pieces, func(b blob) bool { return 15*longer(b.box) < w.height })
		w.boxed, w.stains = boxed, w.ink.clone()
		for _, b := range w.pieces {
			b.erase(w.stains)
		}
	}
	return w
}

// part undoes the mending of pieces that are too large for one symbol: they are two, with a line between.
func (w writing) part(pieces []blob, cut plane) {
	height := typicalHeight(pieces)
	for _, b := range pieces {
		if 2*longer(b.box) > 3*height {
			for _, p := range b.pixels {
				w.ink.row(p.Y)[p.X] = cut.at(p.X, p.Y)
			}
		}
	}
}

// inkIsDark reports whether narrow features are mostly darker than what lies to
// either side of them. The edge of a shadow counts equally both ways.
func inkIsDark(tones plane, reach int) bool {
	var skew float64
	for y := range tones.h {
		row, above, below := tones.row(y), tones.row(max(y-reach, 0)), tones.row(min(y+reach, tones.h-1))
		for x, v := range row {
			across, down := 2*v-row[max(x-reach, 0)]-row[min(x+reach, tones.w-1)], 2*v-above[x]-below[x]
			skew += float64(across*across*across + down*down*down)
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

// clearDesk takes away the ink where the paper is far darker than a shadow makes it.
func (w writing) clearDesk() {
	darkest := quantile(w.tones.v, 0.9) / 3
	for i, v := range w.ruled.v {
		if w.tones.v[i]+v*glare < darkest*(1-v) {
			w.ruled.v[i] = 0
		}
	}
}

// bare reports whether the paper around a symbol is plain, as a photograph of anything else is not.
func (w writing) bare(symbol blob) bool {
	near, level := symbol.box.Inset(-w.height/3).Intersect(w.stains.bounds()), 0.2*symbol.strength(w.ink)
	stained := 0
	for y := near.Min.Y; y < near.Max.Y; y++ {
		for _, v := range w.stains.row(y)[near.Min.X:near.Max.X] {
			if v > level {
				stained++
			}
		}
	}
	return 12*stained < near.Dx()*near.Dy()
}
