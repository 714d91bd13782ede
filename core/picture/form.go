package picture

import (
	"image"
	"slices"
)

// apartFromForm sorts the pieces above a share of the ink's strength into what was written and what is
// printed on a form: grids, lines across the page, and boxes. It reports whether a box was around a symbol.
func apartFromForm(ink plane, floor, share float32) (written, form []blob, boxed bool) {
	pieces := piecesOf(ink, max(floor, share*inkStrength(ink, floor)))
	for _, b := range pieces {
		switch {
		case b.hollow() && b.surrounds(pieces) && b.closed(ink):
			form, boxed = append(form, b), true
		case b.ruling(ink):
			form = append(form, b)
		default:
			written = append(written, b)
		}
	}
	return written, form, boxed
}

// erase clears the blob, and a pixel around it.
func (b blob) erase(ink plane) {
	for _, p := range b.pixels {
		ink.wipe(image.Rect(p.X-1, p.Y-1, p.X+2, p.Y+2))
	}
}

// eraseLines erases a part of a form, but for the much darker strokes that touch it.
func (b blob) eraseLines(ink plane) {
	values := b.values(ink)
	stroke := 2.2 * quantile(values, 0.4)
	b.erase(ink)
	for i, p := range b.pixels {
		if values[i] > stroke {
			ink.row(p.Y)[p.X] = values[i]
		}
	}
}

// ruling reports whether the blob is a mesh, or a line across much of the picture.
func (b blob) ruling(ink plane) bool {
	if 8*longer(b.box) < min(ink.w, ink.h) {
		return false
	}
	m, size := b.mark(ink, 0.8*b.strength(ink)), float64(longer(b.box))
	across := 2*b.box.Dx() > ink.w && b.box.Dx() > 3*b.box.Dy()
	return m.length > 5*size || (across || b.crosses(ink)) && size > 40*m.width
}

// hollow reports whether the blob keeps to the edges of its rectangle.
func (b blob) hollow() bool {
	side := min(b.box.Dx(), b.box.Dy())
	inside, within := b.box.Inset(side/5), 0
	for _, p := range b.pixels {
		if p.In(inside) {
			within++
		}
	}
	return side >= 2*smallestPiece && 10*within < len(b.pixels)
}

// closed reports whether the blob is long enough to go all round its rectangle, as a circle is
// and a C is not, or may close beyond the picture's edge.
func (b blob) closed(ink plane) bool {
	m := b.mark(ink, 0.8*b.strength(ink))
	return m.atEdge(ink) || m.length > 1.35*float64(b.box.Dx()+b.box.Dy())
}

// surrounds reports whether one of the heaviest pieces is inside the blob, and is tall enough to be a symbol.
func (b blob) surrounds(pieces []blob) bool {
	return slices.ContainsFunc(pieces[:min(len(pieces), 2*MaxSymbols)], func(inner blob) bool {
		return inner.box.In(b.box.Inset(2)) && 3*inner.box.Dy() > b.box.Dy()
	})
}
