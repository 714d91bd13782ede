package kernel

import (
	"math/bits"

	"example.com/polylab/internal/parallel"
)

const (
	// windowLanes is the number of images in a panel, which one image is multiplied with at once.
	windowLanes = 16
	// windowSide is the largest side of an image, and windowReach the largest reach.
	windowSide, windowReach = 32, 15
	// windowRow is the length of a row of products with its blank margin.
	windowRow = windowSide + windowReach + 1
)

// WindowGram returns the Gram matrix of square 8-bit images, where 255 stands
// for 1, under the inner product
//
//	⟨a, b⟩ = Σ p[i] + Σ p[i]·p[j],    p[i] = a[i]·b[i],
//
// whose second sum is over the ordered pairs of pixels at most reach rows and
// reach columns apart. That sum equals Σ H[i]·V[i], where H and V are sliding
// sums of p along rows and columns, so its cost hardly depends on reach. Both
// sums are exact. The side is at most 32, and the reach at most 15.
func WindowGram(images []uint8, side, reach int) Matrix[float64] {
	if side > windowSide || reach > windowReach {
		panic("kernel: the image or the window is too large")
	}
	n := len(images) / (side * side)
	folds := make([]folded, n)
	parallel.For(n, func(_, i int) { folds[i] = fold(images[i*side*side:][:side*side], side, reach) })

	g := New[float64](n, n)
	windows := make([]*window, parallel.Workers())
	parallel.For((n+windowLanes-1)/windowLanes, func(worker, panel int) {
		if windows[worker] == nil {
			windows[worker] = newWindow(len(folds[0].pixels), reach)
		}
		w := windows[worker]
		first, end := panel*windowLanes, min(n, (panel+1)*windowLanes)
		w.load(folds[first:end])
		for i := first; i < n; i++ {
			w.multiply(g.Data[i*n+first:i*n+end], &folds[i])
		}
	})
	mirror(g)
	return g
}

// folded is an image folded across its middle, so that each element holds two pixels as 16-bit integers:
// one from the top down, the other from the bottom up. Its rows go on past the fold as far as the window reaches.
type folded struct {
	pixels []uint32 // windowSide to a row
	// Before the fold, it is zero outside this box, which ends there.
	top, left, height, width int
}

func fold(image []uint8, side, reach int) (f folded) {
	half := (side + 1) / 2
	f.pixels = make([]uint32, (half+reach)*windowSide)
	var blank [windowSide]uint8
	row := func(y int) []uint8 {
		if y < 0 || y >= side {
			return blank[:side]
		}
		return image[y*side:][:side]
	}
	var lit uint64 // a bit for each column
	for y := range half + reach {
		down, up, out := row(y), row(2*half-1-y), f.pixels[y*windowSide:][:side]
		for x := range out {
			out[x] = uint32(down[x]) | uint32(up[x])<<16
			lit |= (uint64(down[x]|up[x]) + 255) >> 8 << (x & 63)
		}
		if lit == 0 {
			f.top++
		}
	}
	if lit != 0 {
		f.left = bits.TrailingZeros64(lit)
		f.height, f.width = half-f.top, bits.Len64(lit)-f.left
	}
	return f
}

// window slides down the products of one image with a panel of others. The vector kernel splits
// each product into its two bytes, whose sliding sums fit 16 bits. Σ H·V is a symmetric form in p,
// so three products of those sums give it.
type window struct {
	reach int
	panel []uint32 // each pixel has windowLanes elements, one for each image
	// v and rows are the kernel's V and p. The first 2·reach+1 rows stay blank.
	v, rows []uint32
	// sums has for each image Σ p, then Σ H·V modulo 2³², and then that in units of 2²⁴, too low by less than 256.
	sums [3][windowLanes]uint32
}

// windowPixel is the number of elements in a pixel of V or p: a vector for each byte.
const windowPixel = 2 * vectorBytes / 4

func newWindow(pixels, reach int) *window {
	return &window{
		reach: reach,
		panel: make([]uint32, pixels*windowLanes),
		v:     make([]uint32, windowSide*windowPixel),
		rows:  make([]uint32, (2*reach+1+pixels/windowSide)*windowRow*windowPixel),
	}
}

func (w *window) load(images []folded) {
	for lane, image := range images {
		for i, p := range image.pixels {
			w.panel[i*windowLanes+lane] = p
		}
	}
}

// multiply sets products to those of a with the first images of the panel. It leaves them alone if a is blank.
func (w *window) multiply(products []float64, a *folded) {
	if a.height == 0 {
		return
	}
	if corner := a.top*windowSide + a.left; vectorized {
		slideWindow(a.height, a.width, w.reach, &w.sums[0][0], &a.pixels[corner], &w.panel[corner*windowLanes],
			&w.v[0], &w.rows[(2*w.reach+1)*windowRow*windowPixel])
	} else {
		w.slide(a, len(products))
	}
	for lane := range products {
		linear, wrapped, coarse := w.sums[0][lane], w.sums[1][lane], w.sums[2][lane]
		quadratic := int64(coarse)<<24 + int64(wrapped-coarse<<24)
		products[lane] = (float64(linear) + float64(quadratic)/(255*255)) / (255 * 255)
	}
}

// slide is the plain twin of slideWindow, for the first lanes.
func (w *window) slide(a *folded, lanes int) {
	// A row of p has a blank margin on either side, and one more blank row stands for those above the box.
	var p [windowSide + 1][windowRow + windowReach]int32
	const margin = windowReach + 1
	for lane := range lanes {
		var linear, quadratic int64
		for shift := 0; shift <= 16; shift += 16 {
			var v [windowSide]int32
			for y := range a.height + w.reach {
				corner := (a.top+y)*windowSide + a.left
				enter, leave := p[1+y][margin:], p[max(0, y-2*w.reach)][margin:]
				for x, pixels := range a.pixels[corner:][:a.width] {
					enter[x] = int32(uint8(pixels>>shift)) * int32(uint8(w.panel[(corner+x)*windowLanes+lane]>>shift))
					v[x] += enter[x] - leave[x]
				}
				if y < w.reach {
					continue
				}
				middle, h := p[1+y-w.reach][:], int32(0)
				for _, product := range middle[margin:][:w.reach] {
					h += product
				}
				for x := range a.width {
					h += middle[margin+x+w.reach] - middle[margin+x-w.reach-1]
					linear += int64(middle[margin+x])
					quadratic += int64(h) * int64(v[x])
				}
			}
		}
		w.sums[0][lane], w.sums[1][lane], w.sums[2][lane] = uint32(linear), uint32(quadratic), uint32(quadratic>>24)
	}
}
