package network

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// Float is the type of a [Dense] network's numbers.
type Float interface{ float32 | float64 }

// Dense is a network as it is used in practice: a chain of layers with biases, and any number of outputs.
type Dense[T Float] struct {
	Layers []DenseLayer[T]
	// Parameters holds each layer's W and then its B, which are slices of it.
	Parameters []T
}

// DenseLayer maps h to σ(W·h + B). Row j of W, which has Out rows of In, holds the weights of neuron j.
type DenseLayer[T Float] struct {
	In, Out int
	W, B    []T
	Sigma   Activation
}

// NewDense returns a network of zeros. Sizes counts the inputs and then each
// layer's neurons, and sigmas has an activation for each layer, the last included.
func NewDense[T Float](sizes []int, sigmas []Activation) *Dense[T] {
	count := 0
	for p, out := range sizes[1:] {
		count += (sizes[p] + 1) * out
	}
	n := &Dense[T]{Parameters: make([]T, count)}
	rest := n.Parameters
	for p, out := range sizes[1:] {
		weights := sizes[p] * out
		n.Layers = append(n.Layers, DenseLayer[T]{sizes[p], out, rest[:weights:weights], rest[weights : weights+out : weights+out], sigmas[p]})
		rest = rest[weights+out:]
	}
	return n
}

// Perceptron returns the usual [NewDense]: one activation in the hidden layers, and none at the output.
func Perceptron[T Float](sizes []int, sigma Activation) *Dense[T] {
	return NewDense[T](sizes, append(slices.Repeat([]Activation{sigma}, len(sizes)-2), Polynomial{0, 1}))
}

// Convert returns a copy of n in numbers of type U.
func Convert[U, T Float](n *Dense[T]) *Dense[U] {
	sizes, sigmas := []int{n.Layers[0].In}, []Activation{}
	for _, layer := range n.Layers {
		sizes, sigmas = append(sizes, layer.Out), append(sigmas, layer.Sigma)
	}
	converted := NewDense[U](sizes, sigmas)
	for i, x := range n.Parameters {
		converted.Parameters[i] = U(x)
	}
	return converted
}

// Randomize draws the weights from N(0, scale²/In), or N(0, outer²/In) in the last layer, and clears the biases.
func (n *Dense[T]) Randomize(scale, outer float64, rng *rand.Rand) {
	for p, layer := range n.Layers {
		if p == len(n.Layers)-1 {
			scale = outer
		}
		deviation := scale / math.Sqrt(float64(layer.In))
		for i := range layer.W {
			layer.W[i] = T(deviation * rng.NormFloat64())
		}
		clear(layer.B)
	}
}

// Outputs returns the number of outputs.
func (n *Dense[T]) Outputs() int { return n.Layers[len(n.Layers)-1].Out }

// Degree returns the most that the outputs' degree can be as polynomials of
// the inputs. ok is false unless every activation is a [Polynomial].
func (n *Dense[T]) Degree() (degree float64, ok bool) {
	degree = 1
	for _, layer := range n.Layers {
		beta, ok := layer.Sigma.(Polynomial)
		if !ok {
			return 0, false
		}
		degree *= float64(len(beta) - 1)
	}
	return degree, true
}

// Predict returns a row of outputs for each row of x.
func (n *Dense[T]) Predict(x mat.Matrix) *mat.Dense {
	rows, columns := x.Dims()
	inputs := make([]T, 0, rows*columns)
	for i := range rows {
		for j := range columns {
			inputs = append(inputs, T(x.At(i, j)))
		}
	}
	y := mat.NewDense(rows, n.Outputs(), nil)
	for i, output := range n.NewPass().Predict(nil, inputs) {
		y.RawMatrix().Data[i] = float64(output)
	}
	return y
}
