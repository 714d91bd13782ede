// Package cnn is the convolutional network that the paper's §4 sets against
// polynomial regression, with a narrower dense layer:
//
//	28×28 image
//	→ 16 filters of 5×5, batch normalization, ReLU, 2×2 max-pool → 14×14×16
//	→ 32 filters of 5×5, batch normalization, ReLU, 2×2 max-pool → 7×7×32
//	→ dense 128, ReLU → dense, one score for each class
//
// The scores are logits. In the code, dx is the gradient with respect to x of
// the loss, or of whatever else is being differentiated.
package cnn

import (
	"slices"
	"sync"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/model"
	"example.com/polylab/internal/parallel"
)

// Model is a trained network, with its normalization folded into the filters.
type Model struct {
	classes []string
	net     *network
	traces  sync.Pool
	reader  func() *reader
}

// newModel takes over a network whose stages have a scale of 1.
func newModel(classes []string, net *network) *Model {
	net.prepare()
	m := &Model{classes: classes, net: net, reader: sync.OnceValue(net.newReader)}
	m.traces.New = func() any { return net.newTrace(1) }
	return m
}

// FromTensors returns the model whose [Model.Tensors] these are. It has two classes or more.
func FromTensors(classes []string, tensors []model.Tensor) (*Model, error) {
	net := newNetwork(len(classes))
	if err := model.Fill(net.tensors(), tensors); err != nil {
		return nil, err
	}
	return newModel(classes, net), nil
}

// Weights counts the weights of a model of some classes.
func Weights(classes int) (count int) {
	for _, t := range newNetwork(classes).tensors() {
		count += len(t.Data)
	}
	return count
}

// Kind returns [Name].
func (*Model) Kind() string { return Name }

// Classes names the scores.
func (m *Model) Classes() []string { return m.classes }

// Degree returns 0: the scores are not polynomials.
func (*Model) Degree() int { return 0 }

// Tensors returns the weights, which the caller must not change. A filter is
// indexed by row, column, input channel and output channel, a dense layer by
// input and output, and a map is flattened by row, column and channel.
func (m *Model) Tensors() []model.Tensor { return m.net.tensors() }

// Scores returns a row of logits for each image.
func (m *Model) Scores(pixels []uint8) []float32 {
	set, classes := dataset.Set{Images: pixels}, len(m.classes)
	scores := make([]float32, set.Len()*classes)
	r := m.reader()
	parallel.For((set.Len()+together-1)/together, func(_, g int) {
		from, to := g*together, min(set.Len(), (g+1)*together)
		r.read(scores[from*classes:to*classes], dataset.Set{Images: pixels[from*dataset.Pixels : to*dataset.Pixels]})
	})
	return scores
}

// Gradient returns the logits at x and the gradient there of Σ weights[c]·score[c].
func (m *Model) Gradient(x, weights []float32) (scores, gradient []float32) {
	t := m.traces.Get().(*trace)
	defer m.traces.Put(t)
	image := &t.stages[0][0]
	copy(image.x, x[:dataset.Pixels])
	image.dx = zeros(dataset.Pixels)
	m.net.forward(t)
	copy(t.dScores.Data, weights[:len(m.classes)])
	m.net.backward(t)
	return slices.Clone(t.scores.Data), image.dx
}

// FeatureMaps returns what the two convolutional stages, "conv1" and "conv2",
// pass on for one image. Each is indexed by channel, row and column.
func (m *Model) FeatureMaps(image []uint8) []model.Tensor {
	t := m.traces.Get().(*trace)
	defer m.traces.Put(t)
	t.load(0, image)
	m.net.forward(t)
	var maps []model.Tensor
	for i, s := range m.net.stages {
		side, y := s.side/2, t.stages[i][0].y
		planes := make([]float32, len(y))
		for j, v := range y {
			planes[j%s.out*side*side+j/s.out] = v
		}
		maps = append(maps, model.Tensor{Name: s.name, Shape: []int{s.out, side, side}, Data: planes})
	}
	return maps
}
