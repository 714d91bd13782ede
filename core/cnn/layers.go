package cnn

import (
	"slices"

	"example.com/polylab/internal/backprop"
	"example.com/polylab/internal/kernel"
)

// stage is a convolution, a normalization, a ReLU and a max-pool:
//
//	z = weight ∗ x,   y = max(0, scale·pool(z) + shift).
//
// Scale and shift have a value for each channel. The scale is positive, so
// pooling first gives the same y as pooling last, in a quarter of the work.
type stage struct {
	name          string
	side, in, out int
	weight        []float32
	filters       kernel.Convolution // the weights, prepared
	scale, shift  []float32
	// In training, scale and shift depend on the batch's z, which adds
	// slope·z + offset to dz. Otherwise both are 0.
	slope, offset []float32
}

func newStage(name string, side, in, out int) *stage {
	return &stage{
		name: name, side: side, in: in, out: out,
		weight:  zeros(kernel.FilterSide * kernel.FilterSide * in * out),
		filters: kernel.NewConvolution(side, in, out),
		scale:   slices.Repeat([]float32{1}, out), shift: zeros(out),
		slope: zeros(out), offset: zeros(out),
	}
}

// stageTrace is a stage's part of a [trace]. Going back, dz replaces z.
type stageTrace struct{ x, dx, z, pooled, y, dy []float32 }

func newStageTrace(x, dx, y, dy []float32) stageTrace {
	return stageTrace{x: x, dx: dx, z: zeros(4 * len(y)), pooled: zeros(len(y)), y: y, dy: dy}
}

// convolve takes x to pool(z).
func (s *stage) convolve(t *stageTrace) {
	s.filters.Forward(t.z, t.x)
	kernel.MaxPool(t.pooled, t.z, s.side, s.out)
}

// convolveBack sends scale·dy to the winner of each pooling window, and on
// through the filters to dx and to the tally of their gradient. Either may be nil.
func (s *stage) convolveBack(t *stageTrace, tally []float32) {
	kernel.Unpool(t.z, t.dy, s.side, s.scale, s.slope, s.offset)
	s.filters.Backward(t.dx, tally, t.x, t.z)
}

// rectify takes pool(z) to y.
func (s *stage) rectify(t *stageTrace) { kernel.Rectify(t.y, t.pooled, s.scale, s.shift) }

// rectifyBack clears dy where the ReLU is flat.
func (s *stage) rectifyBack(t *stageTrace) { kernel.KeepActive(t.dy, t.y) }

// newDense returns a layer of zeros. Its transpose is a copy, whose rows a single image's product can skip.
func newDense(in, out int, sigma backprop.Activation[float32]) backprop.Layer[float32] {
	return backprop.Layer[float32]{Weights: kernel.New[float32](in, out), Transpose: kernel.New[float32](out, in), Bias: zeros(out), Sigma: sigma}
}
