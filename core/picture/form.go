package picture

import (
	"image"
	"math"
	"slices"
)

// apartFromForm sorts the pieces above a share of the ink's strength into what was written and what is
// printed on a form: grids, lines across the page, and boxes. It reports whether a box was around a symbol.
func apartFromForm(ink plane, floor, share float32) (written, form []blob, boxed bool) {
	pieces := piecesOf(ink, max(floor, share*inkStrength(ink, floor)))
	for _, b := range pieces {
		switch {
		case b.hollow() && b.surrounds(pieces):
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
		for y := max(p.Y-1, 0); y < min(p.Y+2, ink.h); y++ {
			clear(ink.row(y)[max(p.X-1, 0):min(p.X+2, ink.w)])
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

// surrounds reports whether one of the heaviest pieces is inside the blob, and is tall enough to be a symbol.
func (b blob) surrounds(pieces []blob) bool {
	return slices.ContainsFunc(pieces[:min(len(pieces), 2*MaxSymbols)], func(inner blob) bool {
		return inner.box.In(b.box.Inset(2)) && 3*inner.box.Dy() > b.box.Dy()
	})
}

// withoutRuns returns ink less the straight runs of at least some length, within 17° of level
// or of upright. Unlike [withoutRules], it follows lines that bend or stop short of the edge.
// In mended, the strokes that cross a line are whole again.
func withoutRuns(ink plane, length int, floor float32) (out, mended plane) {
	across, down := runs(ink, length, floor), runs(ink.transposed(), length, floor).transposed()
	out = ink.clone()
	for i, v := range ink.v {
		if rule := across.v[i] + down.v[i]; rule > 0 && v < 1.3*rule+floor {
			out.v[i] = 0
		}
	}
	// A stroke that goes on at both sides of a line also goes through it.
	mended = out.clone()
	for i, v := range ink.v {
		at, step := image.Pt(i%ink.w, i/ink.w), image.Pt(0, 1)
		if down.v[i] > 0 {
			step = image.Pt(1, 0)
		}
		if v > out.v[i] && out.gap(at, step, v/2)+out.gap(at, step.Mul(-1), v/2) < widestLine {
			mended.v[i] = v
		}
	}
	return out, mended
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

// runs returns the darkness of the nearly level runs of ink above floor that have at least some length.
func runs(ink plane, length int, floor float32) plane {
	const steepest = 0.3
	found, slopes := newPlane(ink.w, ink.h), min(int(steepest*float64(length)/2)+1, 20)
	var inked []image.Point
	for i, v := range ink.v {
		if v > floor {
			inked = append(inked, image.Pt(i%ink.w, i/ink.w))
		}
	}
	var values []float32
	rise := make([]int, ink.w+1)
	for k := -slopes; k <= slopes; k++ {
		for x := range rise {
			rise[x] = int(math.Round(steepest * float64(k*x) / float64(slopes)))
		}
		for _, p := range inked {
			start := p.Y - rise[p.X]
			if p.X > 0 && ink.at(p.X-1, start+rise[p.X-1]) > floor {
				continue
			}
			values = values[:0]
			for x := p.X; ink.at(x, start+rise[x]) > floor; x++ {
				values = append(values, ink.at(x, start+rise[x]))
			}
			if len(values) < length {
				continue
			}
			slices.Sort(values)
			level := values[len(values)*6/10]
			for x := p.X; x < p.X+len(values); x++ {
				for y := max(start+rise[x]-1, 0); y <= min(start+rise[x]+1, ink.h-1); y++ {
					found.v[y*ink.w+x] = max(found.v[y*ink.w+x], level)
				}
			}
		}
	}
	return found
}
