// Package network holds the paper's teachers and students: networks without
// biases, as in equation (3),
//
//	f(x) = aᵀ σ(W_L σ(W_{L−1} ⋯ σ(W₁x))).
//
// A [Teacher] makes the labels, and a [Student] is trained on them by
// [LevenbergMarquardt] or [GradientDescent]. With polynomial activations a
// network is a polynomial, which [Network.Expand] writes out; a student that
// fits as many samples as [Shape.Monomials] counts is then the same function as
// its teacher, whatever their widths (Theorem 3.3). [Unit] norms are the setting
// of Theorem 3.4, and [Network.FitNonNegative] that of Theorems 3.5 and 3.7.
//
// A [Dense] is a network as it is used in practice, with biases and several
// outputs. A [Pass] finds its gradient, and an [Optimizer] follows that.
//
// Shapes that do not match, or training data that are not finite, are a panic.
package network

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/mat"

	"example.com/polylab/internal/backprop"
	"example.com/polylab/internal/dense"
	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/linalg"
)

// Layer is a hidden layer: it maps h to σ(W·h). Row j of W holds the weights of neuron j.
type Layer struct {
	W     *mat.Dense
	Sigma Activation
}

// Network is the function of equation (3). Its layers, of which there is at
// least one, may differ in width and activation.
type Network struct {
	Layers []Layer
	// A holds the outer weights, one for each neuron of the last layer.
	A []float64
}

// Shape is a network without its weights.
type Shape struct {
	// Dim is the dimension d of the input.
	Dim int
	// Widths and Activations have one entry for each hidden layer.
	Widths      []int
	Activations []Activation
}

// Rectangle returns the paper's shape: depth layers, all of one width and activation.
func Rectangle(dim, width, depth int, sigma Activation) Shape {
	return Shape{dim, slices.Repeat([]int{width}, depth), slices.Repeat([]Activation{sigma}, depth)}
}

// Parameters counts the weights: dm + (L−1)m² + m for a [Rectangle].
func (s Shape) Parameters() int {
	s.check()
	count, inputs := 0, s.Dim
	for _, width := range s.Widths {
		count, inputs = count+width*inputs, width
	}
	return count + inputs
}

// Teacher draws a network at the norm limits of Theorem 3.2: Gaussian weights,
// with a and each row of each W scaled to ℓ1 norm 1.
func Teacher(shape Shape, rng *rand.Rand) Network {
	n := Student(shape, 1, rng)
	n.normalize()
	return n
}

// Student draws an untrained network: a weight that is one of n inputs to a
// neuron, or to the output, is Gaussian with variance scale²/n.
func Student(shape Shape, scale float64, rng *rand.Rand) Network {
	shape.check()
	if !(scale > 0) {
		panic("network: the scale must be positive")
	}
	var n Network
	inputs := shape.Dim
	for p, width := range shape.Widths {
		n.Layers = append(n.Layers, Layer{mat.NewDense(width, inputs, nil), shape.Activations[p]})
		inputs = width
	}
	n.A = make([]float64, inputs)
	for _, w := range n.rows() {
		deviation := scale / math.Sqrt(float64(len(w)))
		for i := range w {
			w[i] = deviation * rng.NormFloat64()
		}
	}
	return n
}

// rows lists, without copying, the vectors whose ℓ1 norms the paper limits:
// the rows of each W, then a.
func (n Network) rows() [][]float64 {
	var rows [][]float64
	for _, layer := range n.Layers {
		for j := range layer.W.RawMatrix().Rows {
			rows = append(rows, layer.W.RawRowView(j))
		}
	}
	return append(rows, n.A)
}

// With returns the network that shares n's weights but has the activation
// sigma in every layer, like the polynomial twin of Theorem 6.6.
func (n Network) With(sigma Activation) Network {
	n.Layers = slices.Clone(n.Layers)
	for p := range n.Layers {
		n.Layers[p].Sigma = sigma
	}
	return n
}

// Predict returns f at each row of x.
func (n Network) Predict(x mat.Matrix) []float64 {
	const block = 64 // rows at a time, so that memory does not grow with their number
	samples, dim := x.Dims()
	n.checkInputs(dim)
	inputs, y, chain := dense.View(x), make([]float64, samples), chainOf(n.Layers)
	trace := chain.NewTrace()
	for from := 0; from < samples; from += block {
		h := chain.Forward(trace, inputs.Slice(from, min(from+block, samples), 0, dim))
		for i := range h.Rows {
			y[from+i] = kernel.Dot(n.A, h.Row(i))
		}
	}
	return y
}

// features returns the outputs of the last hidden layer, with a row for each row of x.
func (n Network) features(x mat.Matrix) *mat.Dense {
	chain := chainOf(n.Layers)
	return dense.From(chain.Forward(chain.NewTrace(), dense.View(x)))
}

// chainOf shows some layers to package backprop, without copying their weights.
func chainOf(layers []Layer) backprop.Chain[float64] {
	chain := backprop.Chain[float64]{Product: func(a, b linalg.Matrix, beta float64, c linalg.Matrix) { kernel.Gemm(1, a, b, beta, c) }}
	for _, layer := range layers {
		w := view(layer.W)
		chain.Layers = append(chain.Layers, backprop.Layer[float64]{Weights: w.T(), Transpose: w, Sigma: vectorForm[float64](layer.Sigma)})
	}
	return chain
}
