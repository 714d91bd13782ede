package kernel

// Lit is one pixel of many 8-bit images, with a list of those in which it is not 0.
type Lit struct {
	greys []uint8
	lit   []int32
}

// NewLit returns the pixel that has some greys, which must not change afterwards.
func NewLit(greys []uint8) Lit {
	n := 0
	for _, grey := range greys {
		n += (int(grey) + 255) >> 8
	}
	lit := make([]int32, n+1)
	n = 0
	for i, grey := range greys {
		lit[n] = int32(i)
		n += (int(grey) + 255) >> 8
	}
	return Lit{greys, lit[:n]}
}

// shorterList returns some images outside which a·b is 0.
func shorterList(a, b Lit) []int32 {
	if len(a.greys) != len(b.greys) {
		panic("kernel: shapes do not match")
	}
	if len(a.lit) < len(b.lit) {
		return a.lit
	}
	return b.lit
}

// LitProducts sets dst[i] = scale·a[i]·b[i], for as many images as dst holds.
func LitProducts(dst []float64, scale float64, a, b Lit) {
	x, y := a.greys[:len(dst)], b.greys[:len(dst)]
	clear(dst)
	for _, i := range shorterList(a, b) {
		if uint(i) >= uint(len(dst)) {
			return
		}
		dst[i] = scale * float64(int(x[i])*int(y[i]))
	}
}

// AddLitProducts adds a[i]·b[i] times the weights to row i of sums, which has [PairLanes] numbers for each image.
func AddLitProducts(sums []float64, weights *[PairLanes]float64, a, b Lit) {
	lit := shorterList(a, b)
	sums = sums[: len(a.greys)*PairLanes : len(sums)]
	if vectorized {
		addLitProducts64(len(lit), lit, a.greys, b.greys, weights[:], sums)
		return
	}
	for _, i := range lit {
		product, row := float64(int(a.greys[i])*int(b.greys[i])), (*[PairLanes]float64)(sums[int(i)*PairLanes:])
		for lane, w := range weights {
			row[lane] += product * w
		}
	}
}
