package kernel

// The functions in this file work on maps whose pixels each hold a multiple of
// 16 channels, one after another. A slice with a value for each channel gives
// their number.

// MaxPool sets pooled to the largest of each 2×2 window of z, a square map with
// an even side.
func MaxPool(pooled, z []float32, side, channels int) {
	row := side * channels
	for i := range pooled[:row*side/4] {
		at := poolCorner(i, side, channels)
		pooled[i] = max(z[at], z[at+channels], z[at+row], z[at+row+channels])
	}
}

// poolCorner returns where the window of element i of a pooled map starts.
func poolCorner(i, side, channels int) int {
	pixel := i / channels
	return (pixel/(side/2)*side+pixel%(side/2))*2*channels + i%channels
}

// Unpool replaces z with slope·z + offset, and adds scale·d to the first of the
// largest elements of each window that [MaxPool] saw, where d is the pooled map.
func Unpool(z, d []float32, side int, scale, slope, offset []float32) {
	channels := len(scale)
	row := side * channels
	for i, share := range d[:row*side/4] {
		at, c := poolCorner(i, side, channels), i%channels
		largest := max(z[at], z[at+channels], z[at+row], z[at+row+channels])
		share *= scale[c]
		for _, j := range [...]int{at, at + channels, at + row, at + row + channels} {
			won := z[j] == largest
			z[j] = slope[c]*z[j] + offset[c]
			if won {
				z[j], share = z[j]+share, 0
			}
		}
	}
}

// Rectify sets y = max(0, scale·x + shift).
func Rectify(y, x, scale, shift []float32) {
	for i, v := range x {
		y[i] = max(0, scale[i%len(scale)]*v+shift[i%len(scale)])
	}
}

// KeepActive clears the elements of d where y, the output of a ReLU, is 0.
func KeepActive(d, y []float32) {
	for i := range d {
		if y[i] <= 0 {
			d[i] = 0
		}
	}
}

// ChannelSums sets sum to Σ x and dot to Σ x·y, over the pixels of two maps.
func ChannelSums(sum, dot, x, y []float32) {
	clear(sum)
	clear(dot)
	for i, v := range x {
		sum[i%len(sum)] += v
		dot[i%len(sum)] += v * y[i]
	}
}

// AddRows adds xᵀ·W to y, where W has len(x) rows of any length len(y). It skips
// the rows where x is 0, which after a ReLU are most of them.
func AddRows(y, x, w []float32) {
	for k, factor := range x {
		if factor != 0 {
			Axpy(factor, w[k*len(y):][:len(y)], y)
		}
	}
}
