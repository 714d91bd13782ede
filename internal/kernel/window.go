package kernel

import "example.com/polylab/internal/parallel"

// windowLanes is the number of images that one image is multiplied with at once.
const windowLanes = 8

// WindowGram returns the Gram matrix of square 8-bit images, where 255 stands
// for 1, under the inner product
//
//	⟨a, b⟩ = Σ p[i] + Σ p[i]·p[j],    p[i] = a[i]·b[i],
//
// whose second sum is over the ordered pairs of pixels at most reach rows and
// reach columns apart. That sum equals Σ H[i]·V[i], where H and V are sliding
// sums of p along rows and columns, so its cost hardly depends on reach. For
// sides up to 32 both sums are exact: they are integers below 2⁵³.
func WindowGram(images []uint8, side, reach int) Matrix[float64] {
	pixels := side * side
	n := len(images) / pixels
	inks := make([]ink, n)
	parallel.For(n, func(_, i int) { inks[i] = cropInk(images[i*pixels:(i+1)*pixels], side) })

	g := New[float64](n, n)
	windows := make([]*window, parallel.Workers())
	parallel.For((n+windowLanes-1)/windowLanes, func(worker, panel int) {
		if windows[worker] == nil {
			windows[worker] = newWindow(side, reach)
		}
		w := windows[worker]
		first, end := panel*windowLanes, min(n, (panel+1)*windowLanes)
		w.load(images[first*pixels : end*pixels])
		for i := first; i < n; i++ {
			sums := w.slide(&inks[i])
			for j := first; j < end; j++ {
				v := (sums[j-first] + sums[windowLanes+j-first]/(255*255)) / (255 * 255)
				g.Data[i*n+j], g.Data[j*n+i] = v, v
			}
		}
	})
	return g
}

// ink is the smallest box of an image outside which it is zero.
type ink struct {
	top, left, height, width int
	values                   []float64
}

func cropInk(image []uint8, side int) ink {
	top, left, bottom, right := side, side, 0, 0
	for y := range side {
		for x, p := range image[y*side : (y+1)*side] {
			if p != 0 {
				top, left, bottom, right = min(top, y), min(left, x), y+1, max(right, x+1)
			}
		}
	}
	if bottom == 0 {
		return ink{}
	}
	values := make([]float64, 0, (bottom-top)*(right-left))
	for y := top; y < bottom; y++ {
		for _, p := range image[y*side+left : y*side+right] {
			values = append(values, float64(p))
		}
	}
	return ink{top, left, bottom - top, right - left, values}
}

// window slides down the products of one image with a panel of others. Every
// pixel of its arrays has windowLanes values, one for each image of the panel.
type window struct {
	side, reach int
	panel       []float64 // followed by reach blank rows
	rows        []float64 // V, then the last 2·reach+1 rows of p, with blank margins
	blank       []float64
	sums        [2 * windowLanes]float64
}

func newWindow(side, reach int) *window {
	return &window{
		side: side, reach: reach,
		panel: make([]float64, (side+reach)*side*windowLanes),
		rows:  make([]float64, (2*reach+3)*(side+2*reach+1)*windowLanes),
		blank: make([]float64, side),
	}
}

func (w *window) load(images []uint8) {
	pixels := w.side * w.side
	for lane := range len(images) / pixels {
		for i, p := range images[lane*pixels : (lane+1)*pixels] {
			w.panel[i*windowLanes+lane] = float64(p)
		}
	}
}

// slide returns Σ p for each image of the panel, then Σ H·V for each.
func (w *window) slide(a *ink) *[2 * windowLanes]float64 {
	clear(w.sums[:])
	if a.height == 0 {
		return &w.sums
	}
	span := 2*w.reach + 1
	stride := (span + a.width) * windowLanes
	clear(w.rows[:(span+1)*stride+w.reach*windowLanes])
	enter, centre := 0, (w.reach+1)%span
	for y := range a.height + w.reach {
		row := w.blank[:a.width]
		if y < a.height {
			row = a.values[y*a.width : (y+1)*a.width]
		}
		panel := w.panel[((a.top+y)*w.side+a.left)*windowLanes:]
		windowRow(w.sums[:], row, panel, w.rows, (enter+1)*stride, (centre+1)*stride, w.reach)
		if enter++; enter == span {
			enter = 0
		}
		if centre++; centre == span {
			centre = 0
		}
	}
	return &w.sums
}

// windowRow moves the window down a row. The products of a and b replace the
// row that starts at rows[enter], V follows, and H slides along the row at
// rows[centre]. Each row starts with a margin of 2·reach+1 pixels.
func windowRow(sums, a, b, rows []float64, enter, centre, reach int) {
	margin := (2*reach + 1) * windowLanes
	if vectorized {
		windowRow64(len(a), reach, &sums[0], &a[0], &b[0], &rows[margin], &rows[enter+margin],
			&rows[centre+margin], &rows[centre], &rows[margin-reach*windowLanes])
		return
	}
	for i := range len(a) * windowLanes {
		p := a[i/windowLanes] * b[i]
		rows[margin+i] += p - rows[enter+margin+i]
		rows[enter+margin+i] = p
		sums[i%windowLanes] += p
	}
	var h [windowLanes]float64
	for i := range (len(a) + reach) * windowLanes {
		h[i%windowLanes] += rows[centre+margin+i] - rows[centre+i]
		sums[windowLanes+i%windowLanes] += h[i%windowLanes] * rows[margin-reach*windowLanes+i]
	}
}
