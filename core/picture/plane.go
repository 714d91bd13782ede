package picture

import (
	"image"
	"iter"
	"math"
	"slices"
)

// plane is a raster of numbers, row after row.
type plane struct {
	w, h int
	v    []float32
}

func newPlane(w, h int) plane { return plane{w, h, make([]float32, w*h)} }

func (p plane) clone() plane { return plane{p.w, p.h, slices.Clone(p.v)} }

func (p plane) bounds() image.Rectangle { return image.Rect(0, 0, p.w, p.h) }

func (p plane) row(y int) []float32 { return p.v[y*p.w : (y+1)*p.w] }

// at extends p with zeros on every side.
func (p plane) at(x, y int) float32 {
	if uint(x) >= uint(p.w) || uint(y) >= uint(p.h) {
		return 0
	}
	return p.v[y*p.w+x]
}

func (p plane) mapped(f func(float32) float32) plane {
	out := newPlane(p.w, p.h)
	for i, v := range p.v {
		out.v[i] = f(v)
	}
	return out
}

func (p plane) negative() plane { return p.mapped(func(v float32) float32 { return 1 - v }) }

func (p plane) transposed() plane {
	out := newPlane(p.h, p.w)
	for y := range p.h {
		for x, v := range p.row(y) {
			out.v[x*p.h+y] = v
		}
	}
	return out
}

// wipe sets a part of p to zero.
func (p plane) wipe(part image.Rectangle) {
	part = part.Intersect(p.bounds())
	for y := part.Min.Y; y < part.Max.Y; y++ {
		clear(p.row(y)[part.Min.X:part.Max.X])
	}
}

// within yields the index of each pixel in a part of p.
func (p plane) within(part image.Rectangle) iter.Seq[int] {
	part = part.Intersect(p.bounds())
	return func(yield func(int) bool) {
		for y := part.Min.Y; y < part.Max.Y; y++ {
			for x := part.Min.X; x < part.Max.X; x++ {
				if !yield(y*p.w + x) {
					return
				}
			}
		}
	}
}

// mirrored counts k from the other end of n, if asked to.
func mirrored(k, n int, asked bool) int {
	if asked {
		return n - 1 - k
	}
	return k
}

// above returns the smallest rectangle that holds all values above a level.
func (p plane) above(level float32) (box image.Rectangle) {
	for y := range p.h {
		row := p.row(y)
		if left := slices.IndexFunc(row, func(v float32) bool { return v > level }); left >= 0 {
			right := p.w
			for row[right-1] <= level {
				right--
			}
			box = box.Union(image.Rect(left, y, right, y+1))
		}
	}
	return box
}

// quantile returns the value that a fraction q of the values are below,
// judging from a few thousand of them.
func quantile(values []float32, q float64) float32 {
	var sample []float32
	for i := 0; i < len(values); i += 1 + len(values)/3001 {
		sample = append(sample, values[i])
	}
	slices.Sort(sample)
	return sample[int(q*float64(len(sample)-1))]
}

// resampled returns w×h pixels of side step, from the corner (left, top) of p.
// It averages when it shrinks, and interpolates linearly when it enlarges.
func (p plane) resampled(left, top, step float64, w, h int) plane {
	return p.resampledRows(top, step, h).transposed().resampledRows(left, step, w).transposed()
}

func (p plane) resampledRows(top, step float64, h int) plane {
	out, span := newPlane(p.w, h), max(step, 1)
	for y := range h {
		from, row := top+(float64(y)+0.5)*step-span/2, out.row(y)
		for source := max(math.Floor(from), 0); source < min(from+span, float64(p.h)); source++ {
			weight := float32((min(source+1, from+span) - max(source, from)) / span)
			for x, v := range p.row(int(source)) {
				row[x] += weight * v
			}
		}
	}
	return out
}

// blurred averages over 3×3 pixels with binomial weights.
func (p plane) blurred() plane {
	for range 2 {
		out := newPlane(p.h, p.w)
		for y := range p.h {
			row := p.row(y)
			for x, v := range row {
				out.v[x*p.h+y] = (row[max(x-1, 0)] + 2*v + row[min(x+1, p.w-1)]) / 4
			}
		}
		p = out
	}
	return p
}

// closed is the morphological closing by a square of side 2·radius + 1: it
// fills dark features narrower than that, and keeps slopes and wider steps.
// The edge of p is taken to continue outwards.
func (p plane) closed(radius int) plane {
	brightest := p.slidingMax(radius, radius).transposed().slidingMax(radius, radius)
	return brightest.negative().slidingMax(radius, -radius).transposed().slidingMax(radius, -radius).negative()
}

// slidingMax returns the maximum over the rows within radius of each row, for
// margin more rows at the top and at the bottom. Windows double at each pass.
func (p plane) slidingMax(radius, margin int) plane {
	pad := radius + margin
	out := newPlane(p.w, p.h+2*pad)
	for y := range out.h {
		copy(out.row(y), p.row(min(max(y-pad, 0), p.h-1)))
	}
	for window := 1; window < 2*radius+1; {
		shift := min(window, 2*radius+1-window)
		later := out.v[shift*p.w:]
		out.h, out.v, window = out.h-shift, out.v[:len(later)], window+shift
		for i, v := range later {
			// Numbers that are not negative are in the same order as their bits.
			out.v[i] = math.Float32frombits(uint32(max(int32(math.Float32bits(out.v[i])), int32(math.Float32bits(v)))))
		}
	}
	return out
}

// centreOfMass is measured from the top left corner of the first pixel.
func (p plane) centreOfMass() (x, y float64) {
	var mass float64
	for row := range p.h {
		for col, v := range p.row(row) {
			mass, x, y = mass+float64(v), x+float64(v)*float64(col), y+float64(v)*float64(row)
		}
	}
	return x/mass + 0.5, y/mass + 0.5
}

// larger is max for the loops over pixels, where WebAssembly would make a call of each float's max or min.
func larger(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

// clamped holds v between 0 and 1.
func clamped(v float32) float32 { return -larger(-larger(v, 0), -1) }
