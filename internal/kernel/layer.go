package kernel

// channelBlock divides the number of channels in a map, whose pixels each hold
// theirs one after another. Where a function takes a slice with a value for
// each channel, that gives their number.
const channelBlock = 16

// pixelsOf returns the number of pixels in a map.
func pixelsOf(x []float32, channels int) int {
	if channels%channelBlock != 0 || len(x)%channels != 0 {
		panic("kernel: not a map of whole blocks of channels")
	}
	return len(x) / channels
}

// MaxPool sets pooled to the largest of each 2×2 window of z, a square map with
// an even side.
func MaxPool(pooled, z []float32, side, channels int) {
	row := side * channels
	z = z[:side*row]
	pooled = pooled[:pixelsOf(z, channels)/4*channels]
	if vectorized {
		maxPoolMap(side/2, channels, pooled, z, 4*channels, 4*row)
		return
	}
	for i := range pooled {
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
	z, slope, offset = z[:side*row], slope[:channels], offset[:channels]
	d = d[:pixelsOf(z, channels)/4*channels]
	if vectorized {
		unpoolMap(side/2, channels, d, z, 4*channels, 4*row, scale, slope, offset)
		return
	}
	for i, share := range d {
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
	y, shift = y[:len(x)], shift[:len(scale)]
	if vectorized {
		rectifyMap(pixelsOf(x, len(scale)), len(scale), y, x, scale, shift)
		return
	}
	for i, v := range x {
		y[i] = max(0, scale[i%len(scale)]*v+shift[i%len(scale)])
	}
}

// ChannelSums sets sum to Σ x and dot to Σ x·y, over the pixels of two maps.
func ChannelSums(sum, dot, x, y []float32) {
	dot, y = dot[:len(sum)], y[:len(x)]
	if vectorized {
		pixels := pixelsOf(x, len(sum))
		for c := 0; c < len(sum); c += channelBlock {
			channelSums(pixels, sum[c:], dot[c:], x[c:], y[c:], 4*len(sum))
		}
		return
	}
	clear(sum)
	clear(dot)
	for i, v := range x {
		sum[i%len(sum)] += v
		dot[i%len(sum)] += v * y[i]
	}
}

// GemmSparse is [GemmSkipping] for a single row, and otherwise [Gemm], which is the quicker if X has few zeros.
func GemmSparse(x, w Matrix[float32], beta float32, y Matrix[float32]) {
	if x.Rows == 1 {
		GemmSkipping(x, w, beta, y)
	} else {
		Gemm(1, x, w, beta, y)
	}
}

// GemmSkipping is [Gemm] with an alpha of 1 and a beta of 0 or 1. It skips the zeros of X, which after a ReLU
// are most of it. Nothing is transposed.
func GemmSkipping(x, w Matrix[float32], beta float32, y Matrix[float32]) {
	const run = 48 // rows of W, which stay in the first-level cache for every row of X
	if x.Rows != y.Rows || w.Rows != x.Cols || w.Cols != y.Cols || x.transposed || w.transposed || y.transposed {
		panic("kernel: shapes do not match")
	}
	x, w, y = x.stored(), w.stored(), y.stored()
	for i := 0; i < y.Rows && beta == 0; i++ {
		clear(y.Row(i))
	}
	n := whole[float32](y.Cols)
	for k := 0; k < x.Cols && n > 0 && x.Rows > 0; k += run {
		addRows(x.Rows, min(run, x.Cols-k), n, y.Data, x.Data[k:], w.Row(k), 4*y.Stride, 4*x.Stride, 4*w.Stride)
	}
	for i := 0; i < y.Rows && n < y.Cols; i++ {
		rest := y.Row(i)[n:]
		for k, factor := range x.Row(i) {
			if factor != 0 {
				for j, v := range w.Data[k*w.Stride+n:][:len(rest)] {
					rest[j] += factor * v
				}
			}
		}
	}
}
