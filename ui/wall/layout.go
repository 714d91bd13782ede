// Package wall lays out the noise chapter's wall of test images, and says what
// to paint where. It knows no graphics library.
package wall

import "image"

// The parts of a tile, in units of its picture's side.
const (
	stripHeight = 0.26 // the marks under the picture
	denseStrip  = 0.5  // the same, on a wall of more than denseTiles
	spacing     = 0.12 // between tiles, and around the wall
)

const denseTiles = 300

// Layout places tiles in rows, as large as they fit and centred.
type Layout struct {
	tiles, columns int
	// origin is the top left of the first cell. A cell holds a tile and half the space around it.
	origin, cell image.Point
	side, strip  int
}

// Arrange lays out some tiles on a wall whose size is given in pixels.
func Arrange(tiles int, size image.Point) Layout {
	l := Layout{tiles: tiles, columns: 1}
	strip := stripHeight
	if tiles > denseTiles {
		strip = denseStrip
	}
	largest, rows := 0.0, 1
	for columns := 1; columns <= tiles; columns++ {
		r := (tiles + columns - 1) / columns
		side := min(float64(size.X)/float64(columns)/(1+spacing), float64(size.Y)/float64(r)/(1+strip+spacing))
		if side > largest {
			largest, rows, l.columns = side, r, columns
		}
	}
	l.side = int(largest)
	l.strip = int(strip * float64(l.side))
	l.cell = image.Pt(min(size.X/l.columns, int(largest*(1+3*spacing))), int(largest*(1+strip+spacing)))
	l.origin = size.Sub(image.Pt(l.columns*l.cell.X, rows*l.cell.Y)).Div(2)
	return l
}

// Side returns the side of a picture.
func (l Layout) Side() int { return l.side }

// Tile returns the place of tile i, counting from 0: its picture and its marks.
func (l Layout) Tile(i int) image.Rectangle {
	size := image.Pt(l.side, l.side+l.strip)
	corner := l.origin.Add(image.Pt(i%l.columns*l.cell.X, i/l.columns*l.cell.Y)).Add(l.cell.Sub(size).Div(2))
	return image.Rectangle{corner, corner.Add(size)}
}

// Picture returns the square in which tile i shows its image.
func (l Layout) Picture(i int) image.Rectangle {
	r := l.Tile(i)
	r.Max.Y = r.Min.Y + l.side
	return r
}

// Mark returns the place under tile i for one of several models.
func (l Layout) Mark(i, model, models int) image.Rectangle {
	r, gap := l.Tile(i), max(l.side/40, 1)
	if l.side < 16 { // there is no pixel to spare
		gap = 0
	}
	edge := func(k int) int { return r.Min.X + k*(l.side+gap)/models }
	return image.Rectangle{image.Pt(edge(model), r.Min.Y+l.side+gap), image.Pt(edge(model+1)-gap, r.Max.Y)}
}

// Ring returns the outline that singles out tile i, and the clear space within it.
func (l Layout) Ring(i int) (outer, inner image.Rectangle) {
	reach := max(int(spacing/2*float64(l.side)), 2)
	return l.Tile(i).Inset(-reach), l.Tile(i).Inset(-reach / 3)
}

// Hit returns the tile whose cell holds a point, so that a finger need not be exact.
func (l Layout) Hit(p image.Point) (tile int, ok bool) {
	if p = p.Sub(l.origin); l.side == 0 || p.X < 0 || p.Y < 0 || p.X >= l.columns*l.cell.X {
		return 0, false
	}
	tile = p.Y/l.cell.Y*l.columns + p.X/l.cell.X
	return tile, tile < l.tiles
}
