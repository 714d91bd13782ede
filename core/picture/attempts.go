package picture

import (
	"image"
	"math"
	"slices"
)

// Sizes in pixels, on a sheet.
const (
	sheetPixels   = 2_200_000 // larger pictures are reduced to this many
	smallestPiece = 8         // the least typical height
)

// findWriting returns a picture's symbols in reading order, or none unless it is ink on paper.
// If a coarse copy shows one large symbol, the picture is not searched for small ones.
func findWriting(picture image.Image, turn orientation, likeliest mark) (writing, [][]blob, error) {
	const large = workingSide / 8
	whole := picture.Bounds()
	factor := int(math.Ceil(math.Sqrt(float64(whole.Dx()*whole.Dy()) / sheetPixels)))
	coarse := workingFactor(whole)
	if coarse >= 2*factor && likeliest.legible && longer(likeliest.box) > large && likeliest.penLike(5) {
		w, rows, err := writingAt(picture, coarse, turn, likeliest)
		// A large light mark may be the lit part of a sheet on a desk.
		if err == nil && count(rows) == 1 && w.height > large && !w.framed && !w.light {
			return w, rows, nil
		}
	}
	return writingAt(picture, factor, turn, likeliest)
}

// writingAt reduces a picture by a factor. It looks for a pen's strokes, and
// then for a marker's if the likeliest single mark is that wide.
func writingAt(picture image.Image, factor int, turn orientation, likeliest mark) (writing, [][]blob, error) {
	tones := turn.apply(reduce(picture, picture.Bounds(), factor).tones())
	size := longer(tones.bounds())
	if size > 128 {
		tones = tones.blurred()
	}
	pen := max(size/80, min(tones.w/12, tones.h/12, 10), 3)
	marker := min(int(1.5*likeliest.width*max(float64(size)/workingSide, 1)), size/7)
	broad := marker > 4*pen // as the lit part of a sheet on a desk is
	w := writingIn(tones, factor, pen, !inkIsDark(tones, pen))
	rows, err := w.rows()
	doubtful := count(rows) < 2 && !likeliest.legible || broad && count(rows) <= fewSymbols
	if w.light && err == nil && doubtful {
		// Slivers of lit paper may outweigh a few thin strokes.
		dark := writingIn(tones, factor, pen, false)
		darkRows, _ := dark.rows()
		if (count(darkRows) > 1 || broad) && dark.winding(darkRows) {
			w, rows = dark, darkRows
		}
	}
	if err != nil || !likeliest.legible || marker <= pen || w.fine(rows, pen) {
		return w, rows, err
	}
	bold := writingIn(tones, factor, marker, !inkIsDark(tones, marker))
	boldRows, err := bold.rows()
	if bold.light && !w.light && broad && count(boldRows) < 2 && w.winding(rows) {
		w.framed = true // the wide mark was the lit part of the paper
		return w, rows, nil
	}
	return bold, boldRows, err
}

func count(rows [][]blob) int { return len(slices.Concat(rows...)) }

// winding reports whether a symbol is a thin stroke that bends, as the gaps in a marker's strokes are not.
func (w writing) winding(rows [][]blob) bool {
	return slices.ContainsFunc(slices.Concat(rows...), func(symbol blob) bool {
		m := w.mark(symbol)
		return m.penLike(5) && m.length > 1.4*float64(longer(m.box))
	})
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
