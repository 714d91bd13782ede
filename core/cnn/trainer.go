package cnn

import (
	"math"
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/parallel"
)

// group is the number of images that share a tally of the filters' gradient.
// It is fixed, so that sums are taken in the same order on any number of cores.
const group = 5

// Trainer is a network in training. [Train] runs one on a schedule.
type Trainer struct {
	classes    []string
	net        *network
	norms      [2]*normalizer
	parameters []*parameter
	filters    [2]*parameter
	dense      [2]struct{ weight, bias *parameter }

	// Working space, which grows to the largest batch.
	trace   *trace
	sums    []sums
	tallies [2][][]float32
}

// NewTrainer starts a network for two or more classes from random weights.
func NewTrainer(classes []string, seed int) *Trainer {
	t := &Trainer{classes: classes, net: newNetwork(len(classes))}
	learn := func(value []float32, decay float32) *parameter {
		p := &parameter{value, zeros(len(value)), zeros(len(value)), decay}
		t.parameters = append(t.parameters, p)
		return p
	}
	rng := seeded.New(seed, weightStream)
	randomize := func(weight []float32, outputs int) *parameter {
		bound := 1 / math.Sqrt(float64(len(weight)/outputs))
		for i := range weight {
			weight[i] = float32(bound * (2*rng.Float64() - 1))
		}
		return learn(weight, weightDecay)
	}
	for i, s := range t.net.stages {
		t.filters[i] = randomize(s.weight, s.out)
		t.norms[i] = &normalizer{
			stage: s, logGamma: learn(zeros(s.out), 0), beta: learn(zeros(s.out), 0),
			batch: make([]moments, s.out), running: slices.Repeat([]moments{{0, 1}}, s.out),
		}
	}
	for i, d := range t.net.dense.Layers {
		t.dense[i].weight, t.dense[i].bias = randomize(d.Weights.Data, len(d.Bias)), learn(d.Bias, 0)
	}
	return t
}

// Step takes one step of stochastic gradient descent on a labelled batch that
// is not empty, and returns the batch's mean loss before it.
func (t *Trainer) Step(batch dataset.Set, rate float32) (loss float64, err error) {
	at, loss := t.forward(batch)
	t.backward(at)
	return loss, descend(t.parameters, loss, rate)
}

// Model returns a copy of the network as it stands.
func (t *Trainer) Model() *Model {
	net := newNetwork(len(t.classes))
	from := t.net.tensors()
	for i, to := range net.tensors() {
		copy(to.Data, from[i].Data)
	}
	for i, n := range t.norms {
		n.fold(net.stages[i])
	}
	return newModel(t.classes, net)
}

// forward returns the batch's trace and mean loss. Every image must pass a
// stage's convolution before any can be normalized.
func (t *Trainer) forward(batch dataset.Set) (at *trace, loss float64) {
	n := batch.Len()
	t.reserve(n)
	t.net.prepare()
	at = t.trace.first(n)
	for i := range n {
		at.load(i, batch.Image(i))
	}
	for k, s := range t.net.stages {
		images := at.stages[k]
		parallel.For(n, func(_, i int) {
			s.convolve(&images[i])
			t.sums[i].set(s.out, images[i].z, images[i].z)
		})
		t.norms[k].forward(t.sums[:n])
		parallel.For(n, func(_, i int) { s.rectify(&images[i]) })
	}
	t.net.classify(at)
	for i, label := range batch.Labels {
		loss += crossEntropy(at.dScores.Row(i), at.scores.Row(i), int(label), 1/float64(n))
	}
	return at, loss / float64(n)
}

// backward sets every parameter's gradient.
func (t *Trainer) backward(at *trace) {
	t.net.classifyBack(at)
	for k, d := range t.net.dense.Layers {
		dW := kernel.View(d.Weights.Rows, d.Weights.Cols, t.dense[k].weight.gradient)
		t.net.dense.Gradient(at.dense, k, dW, t.dense[k].bias.gradient)
	}
	for k, s := range slices.Backward(t.net.stages[:]) {
		images := at.stages[k]
		parallel.For(len(images), func(_, i int) {
			s.rectifyBack(&images[i])
			t.sums[i].set(s.out, images[i].dy, images[i].pooled)
		})
		t.norms[k].backward(t.sums[:len(images)])
		t.convolveBack(k, images)
	}
}

// convolveBack takes images back through stage k's convolution.
func (t *Trainer) convolveBack(k int, images []stageTrace) {
	s, tallies := t.net.stages[k], t.tallies[k][:(len(images)+group-1)/group]
	parallel.For(len(tallies), func(_, g int) {
		clear(tallies[g])
		for i := g * group; i < min(len(images), (g+1)*group); i++ {
			s.convolveBack(&images[i], tallies[g])
		}
	})
	for _, tally := range tallies[1:] {
		kernel.Axpy(1, tally, tallies[0])
	}
	s.filters.WeightGradient(t.filters[k].gradient, tallies[0])
}

// reserve makes room for a batch of n images.
func (t *Trainer) reserve(n int) {
	if n <= len(t.sums) {
		return
	}
	t.trace, t.sums = t.net.newTrace(n), make([]sums, n)
	for k, s := range t.net.stages {
		for len(t.tallies[k])*group < n {
			t.tallies[k] = append(t.tallies[k], s.filters.NewTally())
		}
	}
}
