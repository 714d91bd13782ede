package cnn

import (
	"slices"
	"strconv"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/model"
	"example.com/polylab/internal/backprop"
	"example.com/polylab/internal/kernel"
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
	stages [2]*stage
	dense  backprop.Chain[float32] // a hidden layer, and the scores
}

func newNetwork(classes int) *network {
	return &network{
		stages: [2]*stage{
			newStage("conv1", dataset.Side, 1, channels1),
			newStage("conv2", dataset.Side/2, channels1, channels2),
		},
		dense: backprop.Chain[float32]{Product: kernel.GemmSparse, Layers: []backprop.Layer[float32]{
			newDense(features, hiddenUnits, backprop.ReLU[float32]()),
			newDense(hiddenUnits, classes, backprop.Activation[float32]{}),
		}},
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
	for k, d := range n.dense.Layers {
		add("dense"+strconv.Itoa(k+1), d.Weights.Data, d.Bias, d.Weights.Rows, d.Weights.Cols)
	}
	return tensors
}

// prepare must follow every change of the weights.
func (n *network) prepare() {
	for _, s := range n.stages {
		s.filters.SetWeights(s.weight)
	}
	for _, d := range n.dense.Layers {
		kernel.Copy(d.Transpose, d.Weights.T())
	}
}

// trace holds the values, and the gradients, of some images' way through the
// network. Each matrix has a row for each image.
type trace struct {
	stages              [2][]stageTrace
	features, dFeatures matrix // the second stage's y and dy
	dense               backprop.Trace[float32]
	scores, dScores     matrix
}

type matrix = kernel.Matrix[float32]

func (n *network) newTrace(images int) *trace {
	rows := func(width int) matrix { return kernel.New[float32](images, width) }
	t := &trace{
		features: rows(features), dFeatures: rows(features),
		dense: n.dense.NewTrace(), dScores: rows(len(n.dense.Layers[1].Bias)),
	}
	for i := range images {
		y, dy := zeros(dataset.Pixels/4*channels1), zeros(dataset.Pixels/4*channels1)
		t.stages[0] = append(t.stages[0], newStageTrace(zeros(dataset.Pixels), nil, y, dy))
		t.stages[1] = append(t.stages[1], newStageTrace(y, dy, t.features.Row(i), t.dFeatures.Row(i)))
	}
	return t
}

// first returns the part of t that is about its first n images.
func (t trace) first(n int) *trace {
	t.stages[0], t.stages[1] = t.stages[0][:n], t.stages[1][:n]
	for _, m := range []*matrix{&t.features, &t.dFeatures, &t.dScores} {
		*m = kernel.View(n, m.Cols, m.Data)
	}
	return &t
}

// load makes pixels the ith image.
func (t *trace) load(i int, pixels []uint8) {
	x := t.stages[0][i].x
	for p, v := range pixels[:len(x)] {
		x[p] = float32(v) / 255
	}
}

// forward takes a trace of one image to its scores.
func (n *network) forward(t *trace) {
	for k, s := range n.stages {
		s.convolve(&t.stages[k][0])
		s.rectify(&t.stages[k][0])
	}
	n.classify(t)
}

// backward takes dScores to the image's gradient, with the normalization held still.
func (n *network) backward(t *trace) {
	n.classifyBack(t)
	for k, s := range slices.Backward(n.stages[:]) {
		s.rectifyBack(&t.stages[k][0])
		s.convolveBack(&t.stages[k][0], nil)
	}
}

// classify takes the features to the scores.
func (n *network) classify(t *trace) { t.scores = n.dense.Forward(t.dense, t.features) }

func (n *network) classifyBack(t *trace) {
	n.dense.Backward(t.dense, t.dScores)
	n.dense.InputGradient(t.dense, 0, t.dFeatures)
}

func zeros(n int) []float32 { return make([]float32, n) }
