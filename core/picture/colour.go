package picture

import (
	"image"
	"math"
	"slices"
	"sort"
)

// colours is a picture as red, green, blue and alpha in [0, 1], the first
// three multiplied by alpha.
type colours struct {
	w, h int
	v    [][4]float32
}

// tones returns one number in [0, 1] for each pixel: its place along the line
// of colours on which ink and paper differ most, scaled so that the largest is 1.
func (c colours) tones() plane {
	c.flatten()
	axis, p := c.contrastAxis(), newPlane(c.w, c.h)
	black := min(axis[0], 0) + min(axis[1], 0) + min(axis[2], 0)
	for i, v := range c.v {
		p.v[i] = larger(axis[0]*v[0]+axis[1]*v[1]+axis[2]*v[2]-black, 0)
	}
	brightest := max(slices.Max(p.v), 1e-6)
	return p.mapped(func(v float32) float32 { return v / brightest })
}

// greys returns each pixel's brightness, unscaled.
func (c colours) greys() plane {
	c.flatten()
	p := newPlane(c.w, c.h)
	for i, v := range c.v {
		p.v[i] = 0.299*v[0] + 0.587*v[1] + 0.114*v[2]
	}
	return p
}

// contrastAxis returns the first principal axis of the changes in colour
// between nearby pixels, weighted so that sharp edges outvote noise.
func (c colours) contrastAxis() [3]float32 {
	var moment [3][3]float64
	for i := 2*c.w + 2; i < len(c.v); i += 3 {
		for _, other := range [2]*[4]float32{&c.v[i-2], &c.v[i-2*c.w]} {
			d := [3]float64{float64(c.v[i][0] - other[0]), float64(c.v[i][1] - other[1]), float64(c.v[i][2] - other[2])}
			weight := d[0]*d[0] + d[1]*d[1] + d[2]*d[2]
			for j := range 3 {
				for k := range 3 {
					moment[j][k] += weight * d[j] * d[k]
				}
			}
		}
	}
	axis := [3]float64{0.3, 0.59, 0.11} // power iteration, from brightness
	for range 8 {
		var next [3]float64
		for j, m := range moment {
			next[j] = m[0]*axis[0] + m[1]*axis[1] + m[2]*axis[2]
		}
		if norm := math.Abs(next[0]) + math.Abs(next[1]) + math.Abs(next[2]); norm > 0 {
			axis = [3]float64{next[0] / norm, next[1] / norm, next[2] / norm}
		}
	}
	return [3]float32{float32(axis[0]), float32(axis[1]), float32(axis[2])}
}

// flatten lays a picture with transparent parts on a backdrop.
func (c colours) flatten() {
	if !slices.ContainsFunc(c.v, func(v [4]float32) bool { return v[3] < 0.99 }) {
		return
	}
	backdrop := c.backdrop()
	for i, v := range c.v {
		for k := range 3 {
			c.v[i][k] += (1 - v[3]) * backdrop[k]
		}
	}
}

// backdrop is black under light ink and white under dark ink. But if the
// opaque part is a card with something written on it, it has the card's colour.
func (c colours) backdrop() [4]float32 {
	brightness := func(v [4]float32) float32 { return (v[0] + v[1] + v[2]) / 3 }
	var sum [4]float32
	var opaque [][4]float32
	var box image.Rectangle
	for i, v := range c.v {
		sum = [4]float32{sum[0] + v[0], sum[1] + v[1], sum[2] + v[2], sum[3] + v[3]}
		if v[3] >= 0.99 {
			opaque, box = append(opaque, v), box.Union(image.Rect(i%c.w, i/c.w, i%c.w+1, i/c.w+1))
		}
	}
	if float64(len(opaque)) > 0.7*float64(box.Dx()*box.Dy()) {
		sort.Slice(opaque, func(i, j int) bool { return brightness(opaque[i]) < brightness(opaque[j]) })
		if brightness(opaque[len(opaque)-1])-brightness(opaque[0]) > 0.25 {
			return opaque[len(opaque)/2]
		}
	}
	if brightness(sum) > sum[3]/2 {
		return [4]float32{}
	}
	return [4]float32{1, 1, 1}
}
