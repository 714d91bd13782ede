package cnn

import (
	"slices"

	"example.com/polylab/internal/backprop"
)

// walk takes an image through a network in which nothing bends but one function, which stands for ReLU.
type walk struct {
	net   *network
	dense backprop.Chain[float32] // the network's, with the bend for its ReLU
	trace *trace
	// bend changes, in place, the inputs of one of the [Bends]. A pixel's channels lie together.
	bend func(k int, z []float64)
	z    []float64
}

func (n *network) newWalk(bend func(k int, z []float64)) *walk {
	t := n.newTrace(1)
	w := &walk{n, n.dense, t, bend, make([]float64, len(t.stages[0][0].z))}
	w.dense.Layers = slices.Clone(n.dense.Layers)
	w.dense.Layers[0].Sigma = backprop.Activation[float32]{Apply: func(h, _ []float32) { w.rectify(Bends-1, h) }}
	return w
}

// scores returns a row that lasts until the next call.
func (w *walk) scores(image []uint8) matrix {
	t := w.trace
	t.load(0, image)
	for k, s := range w.net.stages {
		maps := &t.stages[k][0]
		s.filters.Forward(maps.z, maps.x)
		across := w.pool(3*k, maps.z, s.out)
		down := w.pool(3*k+1, across, s.side/2*s.out)
		for i := 0; i < len(down); i += s.out {
			for c, shift := range s.shift {
				maps.y[i+c] = down[i+c] + shift
			}
		}
		w.rectify(3*k+2, maps.y)
	}
	return w.dense.Forward(t.dense, t.features)
}

// pool takes runs of x two at a time, a and b, and returns b + bend(a − b) for each pair, in the first half of x.
func (w *walk) pool(k int, x []float32, run int) []float32 {
	z := w.z[:len(x)/2]
	for i := 0; i < len(z); i += run {
		a, b := x[2*i:][:run], x[2*i+run:][:run]
		for j := range a {
			z[i+j] = float64(a[j] - b[j])
		}
	}
	w.bend(k, z)
	for i := 0; i < len(z); i += run {
		for j, b := range x[2*i+run:][:run] {
			x[i+j] = b + float32(z[i+j])
		}
	}
	return x[:len(z)]
}

func (w *walk) rectify(k int, x []float32) {
	z := w.z[:len(x)]
	for i, v := range x {
		z[i] = float64(v)
	}
	w.bend(k, z)
	for i, v := range z {
		x[i] = float32(v)
	}
}
