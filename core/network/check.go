package network

import (
	"slices"

	"example.com/polylab/internal/dense"
	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/linalg"
)

// check panics unless s describes a network.
func (s Shape) check() {
	if len(s.Widths) == 0 || len(s.Activations) != len(s.Widths) || slices.Contains(s.Activations, nil) {
		panic("network: a shape needs at least one layer, and an activation for each")
	}
	if s.Dim < 1 || slices.Min(s.Widths) < 1 {
		panic("network: the dimension and the widths must be at least 1")
	}
}

// check panics unless each layer has a weight for each neuron of the one before, as A must for the last.
func (n Network) check() {
	if len(n.Layers) == 0 {
		panic("network: a network needs at least one layer")
	}
	inputs := len(n.A)
	for _, layer := range slices.Backward(n.Layers) {
		neurons, columns := layer.W.Dims()
		if neurons != inputs {
			panic("network: the shapes of the weights do not match")
		}
		inputs = columns
	}
}

// checkInputs is check for a network that is given inputs of some dimension.
func (n Network) checkInputs(dim int) {
	n.check()
	if _, columns := n.Layers[0].W.Dims(); columns != dim {
		panic("network: the inputs do not have the network's dimension")
	}
}

// trainingData returns the data with a dense X. It panics unless n can be fitted to them.
func (n Network) trainingData(data Data) Data {
	data.X = dense.Of(data.X)
	n.checkInputs(data.dim())
	if !kernel.Finite(dense.View(data.X)) || !kernel.Finite(linalg.Column(data.Y)) {
		panic("network: the data are not finite")
	}
	return data
}

// dim returns the dimension of the samples. It panics unless there are some, with a label for each.
func (d Data) dim() int {
	samples, dim := d.X.Dims()
	if samples == 0 || samples != len(d.Y) {
		panic("network: the data need at least one sample, and one label for each")
	}
	return dim
}
