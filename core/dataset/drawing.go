package dataset

import "math"

// Drawing is a list of pen strokes. A stroke is a list of points (x, y), in
// any unit, with y pointing down.
type Drawing [][][2]float64

// How MNIST was made, in pixels.
const (
	// Box is the side of the square that the ink is scaled to fit.
	Box = 20
	// PenWidth is the width of a typical stroke.
	PenWidth = 2.4
	// Middle is where the centre of mass goes, on both axes: the centre of
	// pixel 14, counting from 0.
	Middle = 14.5
)

// Image returns what the models see of a drawing. As in MNIST, the ink fits a
// 20×20 box and keeps its proportions, the strokes are redrawn with a
// 2.4-pixel pen, and the centre of mass is at the middle of the image.
// Points that are not finite are skipped; without any other, ok is false.
func (d Drawing) Image() (pixels []uint8, ok bool) {
	pixels = make([]uint8, Pixels)
	if !d.render(pixels, PenWidth) {
		return nil, false
	}
	return pixels, true
}

// render is Image for a pen of any width.
func (d Drawing) render(pixels []uint8, pen float64) bool {
	fitted, size := d.fit(Box - pen)
	if fitted == nil {
		return false
	}
	// Draw once to find the centre of mass, and again in the right place.
	margin := (Side - Box + pen) / 2
	fitted.trace(pixels, pen, [2]float64{margin, margin})
	offset := Centring(pixels)
	for axis := range offset {
		offset[axis] = min(max(margin+offset[axis], pen/2), Side-pen/2-size[axis])
	}
	fitted.trace(pixels, pen, offset)
	return true
}

// Centring returns the move (right, down) that puts the centre of mass of an
// image where MNIST has it. The image must not be blank.
func Centring(pixels []uint8) [2]float64 {
	var mass, sumX, sumY int
	for i, p := range pixels {
		mass, sumX, sumY = mass+int(p), sumX+int(p)*(i%Side), sumY+int(p)*(i/Side)
	}
	return [2]float64{Middle - 0.5 - float64(sumX)/float64(mass), Middle - 0.5 - float64(sumY)/float64(mass)}
}

// fit returns the finite points of d, moved and scaled to fill the rectangle
// from (0, 0) to size, whose longer side is side. A lone dot has size zero.
func (d Drawing) fit(side float64) (fitted Drawing, size [2]float64) {
	// Coordinates are halved, so that no difference of two overflows.
	low, high := [2]float64{math.Inf(1), math.Inf(1)}, [2]float64{math.Inf(-1), math.Inf(-1)}
	for _, stroke := range d {
		halved := make([][2]float64, 0, len(stroke))
		for _, p := range stroke {
			if x, y := p[0]/2, p[1]/2; !math.IsNaN(x+y) && !math.IsInf(x+y, 0) {
				halved = append(halved, [2]float64{x, y})
				low, high = [2]float64{min(low[0], x), min(low[1], y)}, [2]float64{max(high[0], x), max(high[1], y)}
			}
		}
		if len(halved) > 0 {
			fitted = append(fitted, halved)
		}
	}
	extent := max(high[0]-low[0], high[1]-low[1], math.SmallestNonzeroFloat64)
	place := func(p [2]float64) [2]float64 {
		return [2]float64{(p[0] - low[0]) / extent * side, (p[1] - low[1]) / extent * side}
	}
	fitted.move(place)
	return fitted, place(high)
}

// move replaces each point p of d by to(p).
func (d Drawing) move(to func(p [2]float64) [2]float64) {
	for _, stroke := range d {
		for i, p := range stroke {
			stroke[i] = to(p)
		}
	}
}

// trace draws d, moved by offset, with a round pen. A pixel whose centre is at
// distance r from the nearest stroke gets the ink pen/2 + ½ − r, cut to [0, 1].
func (d Drawing) trace(pixels []uint8, pen float64, offset [2]float64) {
	const step = 0.25 // points closer than this to the last add nothing that shows
	reach := pen/2 + 0.5
	var nearest [Pixels]float64 // r²
	for i := range nearest {
		nearest[i] = reach * reach
	}
	for _, stroke := range d {
		from := stroke[0]
		for i, to := range stroke {
			dx, dy := to[0]-from[0], to[1]-from[1]
			if dx*dx+dy*dy >= step*step || i == len(stroke)-1 {
				approach(&nearest, from[0]+offset[0]-0.5, from[1]+offset[1]-0.5, dx, dy, reach)
				from = to
			}
		}
	}
	for i, r2 := range nearest {
		pixels[i] = uint8(255*min(reach-math.Sqrt(r2), 1) + 0.5)
	}
}

// approach lowers the squared distances of the pixels within reach of the
// segment from (x, y) to (x+dx, y+dy). Pixel centres have whole coordinates.
func approach(nearest *[Pixels]float64, x, y, dx, dy, reach float64) {
	span := func(from, by float64) (int, int) {
		return max(int(math.Ceil(from+min(by, 0)-reach)), 0), min(int(from+max(by, 0)+reach), Side-1)
	}
	left, right := span(x, dx)
	top, bottom := span(y, dy)
	inverse := 1 / (dx*dx + dy*dy + 1e-12)
	for row := top; row <= bottom; row++ {
		for col := left; col <= right; col++ {
			u, v := float64(col)-x, float64(row)-y
			switch along := (u*dx + v*dy) * inverse; {
			case along >= 1:
				u, v = u-dx, v-dy
			case along > 0:
				u, v = u-along*dx, v-along*dy
			}
			if r2 := u*u + v*v; r2 < nearest[row*Side+col] {
				nearest[row*Side+col] = r2
			}
		}
	}
}
