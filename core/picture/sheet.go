package picture

import (
	"image"
	"io"
	"math"
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/internal/fault"
)

// MaxSymbols is the most that a picture may hold. A page of squared paper has about 2,400 squares.
const MaxSymbols = 3000

// Sheet is what a picture shows: one symbol, or several in reading order.
type Sheet struct {
	// Views holds the images of the symbols, end to end.
	Views Views
	// Size is that of the upright picture.
	Size image.Point
	// Places says where each symbol is, if there are several.
	Places []Place
	// Written is the part of the upright picture around several symbols.
	Written image.Rectangle
	// Ink is a small copy of that part, evenly lit and light on black.
	Ink *image.Gray
}

// Place is where a symbol is.
type Place struct {
	Row int             // from 0
	Box image.Rectangle // in pixels of the upright picture
}

// ReadSheet is [ReadViews] for a picture that may hold several symbols.
func ReadSheet(r io.Reader) (Sheet, error) {
	picture, turn, err := decode(r)
	if err != nil {
		return Sheet{}, err
	}
	sheet := Sheet{Size: picture.Bounds().Size()}
	if turn >= 5 {
		sheet.Size = image.Pt(sheet.Size.Y, sheet.Size.X)
	}
	found := search(picture)
	whole, exact := asItIs(picture, turn)
	if whole == nil && longer(picture.Bounds()) > tinySide {
		w, rows, err := findWriting(picture, turn, found)
		switch {
		case err != nil:
			return Sheet{}, err
		case count(rows) > 1:
			sheet.fill(w, rows)
			return sheet, nil
		case len(rows) == 1 && w.framed:
			found, turn = w.mark(rows[0][0]), upright
			found.legible = true
		}
	}
	sheet.Views, err = viewsOf(found, turn, whole, exact)
	return sheet, err
}

func (s *Sheet) fill(w writing, rows [][]blob) {
	enlarged := func(r image.Rectangle) image.Rectangle {
		return image.Rectangle{r.Min.Mul(w.factor), r.Max.Mul(w.factor)}.Intersect(image.Rectangle{Max: s.Size})
	}
	var images []uint8
	var written image.Rectangle
	for k, row := range rows {
		for _, symbol := range row {
			s.Places, written = append(s.Places, Place{k, enlarged(symbol.box)}), written.Union(symbol.box)
			images = append(images, frame(w.mark(symbol).ink)...)
		}
	}
	s.Views[dataset.Pen], s.Views[dataset.Symbol], s.Views[dataset.Whole] = images, images, images
	written = written.Inset(-3 * w.height / 2).Intersect(w.ruled.bounds())
	s.Written, s.Ink = enlarged(written), w.thumbnail(written)
}

// rows returns the symbols in reading order, or none if the picture is not writing on paper.
func (w writing) rows() ([][]blob, error) {
	const piecesEach = 4
	tooMany := fault.Errorf("the picture has more than the limit of %d symbols: photograph it in parts", MaxSymbols)
	if len(w.pieces) > piecesEach*MaxSymbols {
		return nil, tooMany
	}
	symbols := w.legible(join(w.pieces, w.height, w.lines))
	if len(symbols) > MaxSymbols {
		return nil, tooMany
	}
	rows := inRows(symbols, w.height)
	if broken(rows) {
		return nil, nil
	}
	return rows, nil
}

// legible keeps the symbols that look like pen strokes, provided that they are most of the ink.
func (w writing) legible(symbols []blob) (kept []blob) {
	var good, bad float64
	for _, symbol := range symbols {
		m := w.mark(symbol)
		sharp, _ := m.outline(w.tones, symbol.strength(w.ink))
		sliver := m.atEdge(w.ink) && (symbol.box.Dy() < w.height*3/4 || symbol.box.Dx() < max(w.height, symbol.box.Dy())/4)
		underline := 2*symbol.box.Dx() > 5*w.height && m.length < 1.3*float64(symbol.box.Dx())
		if sliver || underline || 5*longer(symbol.box) < 2*w.height || 3*m.length < float64(w.height) {
			continue
		}
		if m.penLike(2.5) && m.boldness() < 0.45 && sharp > 0.6 && longer(symbol.box) < 6*w.height && w.bare(symbol) {
			kept, good = append(kept, symbol), good+symbol.weight
		} else if !w.onTable(symbol) {
			bad += symbol.weight
		}
	}
	if good < 1.5*bad {
		return nil
	}
	return kept
}

func (w writing) mark(symbol blob) mark { return symbol.mark(w.ink, 0.8*symbol.strength(w.ink)) }

func (w writing) thumbnail(part image.Rectangle) *image.Gray {
	const side = 480
	step := max(float64(longer(part))/side, 1)
	cells := func(n int) int { return max(int(math.Round(float64(n)/step)), 1) }
	small := w.ruled.resampled(float64(part.Min.X), float64(part.Min.Y), step, cells(part.Dx()), cells(part.Dy()))
	out, full := image.NewGray(small.bounds()), slices.Max(small.v)
	for i, v := range small.v {
		out.Pix[i] = uint8(255 * min(max(1.6*v/full-0.15, 0), 1))
	}
	return out
}
