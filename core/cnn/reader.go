package cnn

import (
	"sync"

	"example.com/polylab/core/dataset"
	"example.com/polylab/internal/backprop"
	"example.com/polylab/internal/kernel"
)

// reader is a trained network laid out for scores alone. It keeps nothing for a way back, and so can
// take shorter ways than [network.forward], whose scores it matches up to rounding.
type reader struct {
	first  *kernel.PooledConvolution
	second *kernel.Spectral
	last   *stage
	dense  backprop.Chain[float32]
	traces sync.Pool // of the dense layers
}

func (n *network) newReader() *reader {
	one, two := n.stages[0], n.stages[1]
	r := &reader{
		first:  kernel.NewPooledConvolution(one.weight, one.shift),
		second: kernel.NewSpectral(kernel.FilterSide, two.in, two.weight, zeros(two.out)),
		last:   two,
		dense:  backprop.Chain[float32]{Layers: n.dense.Layers, Product: kernel.GemmSkipping},
	}
	r.traces.New = func() any {
		t := n.dense.NewTrace()
		return &t
	}
	return r
}

// together is the most images that are read together, so that each layer's weights are in the cache for all.
const together = 32

// reading is the memory in which one goroutine reads images, for any model.
type reading struct {
	first    kernel.PooledWork
	second   kernel.SpectralWork
	y        [dataset.Pixels / 4 * channels1]float32
	z        [dataset.Pixels / 4 * channels2]float32
	features [together * features]float32
}

var readings = sync.Pool{New: func() any { return new(reading) }}

// read sets the scores of a group of images.
func (r *reader) read(scores []float32, images dataset.Set) {
	w, t := readings.Get().(*reading), r.traces.Get().(*backprop.Trace[float32])
	defer readings.Put(w)
	defer r.traces.Put(t)
	x, s := kernel.View(images.Len(), features, w.features[:]), r.last
	for i := range x.Rows {
		r.first.Apply(w.y[:], images.Image(i), &w.first)
		r.second.Apply(w.z[:], w.y[:], &w.second)
		kernel.MaxPool(x.Row(i), w.z[:], s.side, s.out)
		kernel.Rectify(x.Row(i), x.Row(i), s.scale, s.shift)
	}
	kernel.Copy(kernel.View(x.Rows, len(scores)/x.Rows, scores), r.dense.Forward(*t, x))
}
