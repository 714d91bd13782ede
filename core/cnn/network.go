package cnn

import (
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/kernel"
	"example.com/polylab/core/model"
)

// The widths of the layers.
const (
	channels1   = 16
	channels2   = 32
	features    = dataset.Pixels / 16 * channels2
	hiddenUnits = 128
)

// network holds the weights.
type network struct {
	stages         [2]*stage
	hidden, output *dense
}

func newNetwork(classes int) *network {
	return &network{
		stages: [2]*stage{
			newStage("conv1", dataset.Side, 1, channels1),
			newStage("conv2", dataset.Side/2, channels1, channels2),
		},
		hidden: newDense("dense1", features, hiddenUnits),
		output: newDense("dense2", hiddenUnits, classes),
	}
}

// tensors names the weights, without copying them.
func (n *network) tensors() []model.Tensor {
	var tensors []model.Tensor
	add := func(layer string, weight, bias []float32, shape ...int) {
		tensors = append(tensors,
			model.Tensor{Name: layer + ".weight", Shape: shape, Data: weight},
			model.Tensor{Name: layer + ".bias", Shape: []int{len(bias)}, Data: bias})
	}
	for _, s := range n.stages {
		add(s.name, s.weight, s.shift, kernel.FilterSide, kernel.FilterSide, s.in, s.out)
	}
	for _, d := range []*dense{n.hidden, n.output} {
		add(d.name, d.weight.Data, d.bias, d.weight.Rows, d.weight.Cols)
	}
	return tensors
}

// prepare must follow every change of the filters.
func (n *network) prepare() {
	for _, s := range n.stages {
		s.filters.SetWeights(s.weight)
	}
}

// trace holds the values, and the gradients, of one image's way through the network.
type trace struct {
	image, dImage   []float32
	stages          [2]stageTrace
	hidden, dHidden []float32
	scores, dScores []float32
}

func (n *network) newTrace() *trace {
	classes := len(n.output.bias)
	t := &trace{
		image: zeros(dataset.Pixels), dImage: zeros(dataset.Pixels),
		hidden: zeros(hiddenUnits), dHidden: zeros(hiddenUnits),
		scores: zeros(classes), dScores: zeros(classes),
	}
	t.stages[0] = n.stages[0].newTrace(t.image, t.dImage)
	t.stages[1] = n.stages[1].newTrace(t.stages[0].y, t.stages[0].dy)
	return t
}

func (t *trace) load(image []uint8) {
	for i, p := range image {
		t.image[i] = float32(p) / 255
	}
}

// forward takes t.image to t.scores.
func (n *network) forward(t *trace) {
	for i, s := range n.stages {
		s.convolve(&t.stages[i])
		s.rectify(&t.stages[i])
	}
	n.classify(t)
}

// backward takes t.dScores to t.dImage, with the normalization held still.
func (n *network) backward(t *trace) {
	n.classifyBack(t)
	for i, s := range slices.Backward(n.stages[:]) {
		s.rectifyBack(&t.stages[i])
		s.convolveBack(&t.stages[i], nil)
	}
}

// classify takes the second stage's output to the scores.
func (n *network) classify(t *trace) {
	n.hidden.forward(t.hidden, t.stages[1].y)
	for j, h := range t.hidden {
		t.hidden[j] = max(0, h)
	}
	n.output.forward(t.scores, t.hidden)
}

func (n *network) classifyBack(t *trace) {
	n.output.backward(t.dHidden, t.hidden, t.dScores)
	n.hidden.backward(t.stages[1].dy, t.stages[1].y, t.dHidden)
}

func zeros(n int) []float32 { return make([]float32, n) }
