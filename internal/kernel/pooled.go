package kernel

const (
	imageSide  = 28
	paddedSide = imageSide + 2*margin
)

// PooledConvolution takes a 28×28 image of bytes, where 255 stands for 1, to a 14×14 map of 16 channels:
//
//	y = max(0, pool(w ∗ x) + bias),
//
// as a [Convolution], [MaxPool] and [Rectify] do, but in one pass that stores nothing between them.
type PooledConvolution struct {
	w    [taps * channelBlock]float32
	bias [channelBlock]float32
}

// NewPooledConvolution copies the weights, which are laid out as a [Convolution]'s.
func NewPooledConvolution(w, bias []float32) *PooledConvolution {
	c := &PooledConvolution{[taps * channelBlock]float32(w), [channelBlock]float32(bias)}
	Scale(1./255, c.w[:])
	return c
}

// PooledWork is the memory in which one goroutine applies a [PooledConvolution].
type PooledWork struct {
	spread [paddedSide * paddedSide * vectorBytes / 4]float32 // a vector for each pixel; its margin stays zero
}

// Apply sets y from an image.
func (c *PooledConvolution) Apply(y []float32, image []uint8, work *PooledWork) {
	y, image = y[:imageSide*imageSide/4*channelBlock], image[:imageSide*imageSide]
	if vectorized {
		spreadPixels(work.spread[margin*(paddedSide+1)*lanesOf[float32]():], image)
		convolveAndPool(y, work.spread[:], c.w[:], c.bias[:])
		return
	}
	clear(y)
	for i := range image {
		row, col, sum := i/imageSide, i%imageSide, c.bias
		for u := max(0, margin-row); u < min(FilterSide, imageSide+margin-row); u++ {
			for v := max(0, margin-col); v < min(FilterSide, imageSide+margin-col); v++ {
				if pixel := float32(image[i+(u-margin)*imageSide+v-margin]); pixel != 0 {
					for k, w := range (*[channelBlock]float32)(c.w[(u*FilterSide+v)*channelBlock:]) {
						sum[k] += pixel * w
					}
				}
			}
		}
		pooled := y[(row/2*imageSide/2+col/2)*channelBlock:][:channelBlock]
		for k, z := range sum {
			pooled[k] = max(pooled[k], z)
		}
	}
}
