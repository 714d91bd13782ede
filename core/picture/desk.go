package picture

import "image"

// clearDesk takes away the ink where the paper is far darker than a shadow makes it.
func (w writing) clearDesk() {
	darkest := quantile(w.tones.v, 0.9) / 3
	for i, v := range w.ruled.v {
		if w.tones.v[i]+v*glare < darkest*(1-v) {
			w.ruled.v[i] = 0
		}
	}
}

// liftGrain moves the grain of a table out of the ink, and returns it. A table reaches the picture's edge,
// is darker than the paper, and has faint marks above trace all over it, where writing is sparse.
func (w writing) liftGrain(trace float32) (grain plane) {
	const across, dense, faint = 48, 0.33, 0.3
	grain = newPlane(w.ruled.w, w.ruled.h)
	side := longer(w.ruled.bounds()) / across
	if side < smallestPiece {
		return grain
	}
	density := newPlane((w.ruled.w+side-1)/side, (w.ruled.h+side-1)/side)
	darkness := density.clone()
	area := func(cell image.Point) image.Rectangle { return image.Rect(0, 0, side, side).Add(cell.Mul(side)) }
	paper := quantile(w.tones.v, 0.9)
	for i := range density.v {
		var all, marked, sum float32
		for at := range w.ruled.within(area(image.Pt(i%density.w, i/density.w))) {
			v, tone := w.ruled.v[at], w.tones.v[at]
			all++
			if v > trace && v < faint && tone+v*(tone+glare) < 0.95*paper {
				marked, sum = marked+1, sum+v
			}
		}
		density.v[i], darkness.v[i] = marked/all, sum/max(marked, 1)
	}
	for _, patch := range blobs(density.blurred(), dense, 1, 1) {
		if patch.box.In(density.bounds().Inset(1)) {
			continue
		}
		// Much darker strokes stay, because the patch may be finely squared paper in a shadow.
		stroke := 4 * quantile(patch.values(darkness), 0.7)
		for _, cell := range patch.pixels {
			for at := range w.ruled.within(area(cell).Inset(-side)) {
				if v := w.ruled.v[at]; v > 0 && v < stroke {
					w.ruled.v[at], grain.v[at] = 0, v
				}
			}
		}
	}
	return grain
}

// onTable reports whether there is grain beside a blob, which may then be the shadow of the sheet's edge.
func (w writing) onTable(b blob) bool {
	for at := range w.grain.within(b.box.Inset(-2)) {
		if w.grain.v[at] > 0 {
			return true
		}
	}
	return false
}
