package cnn

import (
	"slices"

	"example.com/polylab/core/kernel"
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

func (s *stage) newTrace(x, dx []float32) stageTrace {
	n := s.side * s.side * s.out
	return stageTrace{x: x, dx: dx, z: zeros(n), pooled: zeros(n / 4), y: zeros(n / 4), dy: zeros(n / 4)}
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

// dense is the layer y = Wᵀx + b, whose input x comes out of a ReLU.
type dense struct {
	name   string
	weight kernel.Matrix[float32]
	bias   []float32
}

func newDense(name string, in, out int) *dense {
	return &dense{name, kernel.New[float32](in, out), zeros(out)}
}

func (d *dense) forward(y, x []float32) {
	copy(y, d.bias)
	kernel.AddRows(y, x, d.weight.Data)
}

// backward sets dx = W·dy, but 0 where the ReLU that made x is flat.
func (d *dense) backward(dx, x, dy []float32) {
	for k, v := range x {
		dx[k] = 0
		if v > 0 {
			dx[k] = kernel.Dot(dy, d.weight.Row(k))
		}
	}
}

// weightGradient sets dW = Xᵀ·dY and db = Σ dy, from a row of x and of dy for each image.
func (d *dense) weightGradient(dW, db []float32, x, dy kernel.Matrix[float32]) {
	kernel.Gemm(1, x.T(), dy, 0, kernel.View(d.weight.Rows, d.weight.Cols, dW))
	clear(db)
	for i := range dy.Rows {
		kernel.Axpy(1, dy.Row(i), db)
	}
}
