package cnn

import (
	"math"
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/kernel"
	"example.com/polylab/core/parallel"
	"example.com/polylab/core/seeded"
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
	traces  []*trace
	sums    []sums
	tallies [2][][]float32
	x, dy   []float32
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
	for i, d := range []*dense{t.net.hidden, t.net.output} {
		t.dense[i].weight, t.dense[i].bias = randomize(d.weight.Data, len(d.bias)), learn(d.bias, 0)
	}
	return t
}

// Step takes one step of stochastic gradient descent on a labelled batch that
// is not empty, and returns the batch's mean loss before it.
func (t *Trainer) Step(batch dataset.Set, rate float32) (loss float64, err error) {
	loss = t.forward(batch)
	t.backward(batch.Len())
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

// forward returns the batch's mean loss. Every image must pass a stage's
// convolution before any can be normalized.
func (t *Trainer) forward(batch dataset.Set) float64 {
	n := batch.Len()
	t.reserve(n)
	t.net.prepare()
	parallel.For(n, func(_, i int) { t.traces[i].load(batch.Image(i)) })
	for k, s := range t.net.stages {
		parallel.For(n, func(_, i int) {
			at := &t.traces[i].stages[k]
			s.convolve(at)
			kernel.ChannelSums(t.sums[i].plain[:s.out], t.sums[i].product[:s.out], at.z, at.z)
		})
		t.norms[k].forward(t.sums[:n])
		parallel.For(n, func(_, i int) { s.rectify(&t.traces[i].stages[k]) })
	}
	parallel.For(n, func(_, i int) { t.net.classify(t.traces[i]) })
	var loss float64
	for i, at := range t.traces[:n] {
		loss += crossEntropy(at.dScores, at.scores, int(batch.Labels[i]), 1/float64(n))
	}
	return loss / float64(n)
}

// backward sets every parameter's gradient from the first n traces.
func (t *Trainer) backward(n int) {
	parallel.For(n, func(_, i int) { t.net.classifyBack(t.traces[i]) })
	t.denseGradient(1, t.net.output, n, func(at *trace) (x, dy []float32) { return at.hidden, at.dScores })
	t.denseGradient(0, t.net.hidden, n, func(at *trace) (x, dy []float32) { return at.stages[1].y, at.dHidden })
	for k, s := range slices.Backward(t.net.stages[:]) {
		parallel.For(n, func(_, i int) {
			at := &t.traces[i].stages[k]
			s.rectifyBack(at)
			kernel.ChannelSums(t.sums[i].plain[:s.out], t.sums[i].product[:s.out], at.dy, at.pooled)
		})
		t.norms[k].backward(t.sums[:n])
		t.convolveBack(k, n)
	}
}

// denseGradient sets the gradient of dense layer k, whose rows of x and dy are in the traces.
func (t *Trainer) denseGradient(k int, d *dense, n int, rows func(*trace) (x, dy []float32)) {
	xs, dys := kernel.View(n, d.weight.Rows, t.x), kernel.View(n, d.weight.Cols, t.dy)
	for i, at := range t.traces[:n] {
		x, dy := rows(at)
		copy(xs.Row(i), x)
		copy(dys.Row(i), dy)
	}
	d.weightGradient(t.dense[k].weight.gradient, t.dense[k].bias.gradient, xs, dys)
}

// convolveBack takes n images back through stage k's convolution.
func (t *Trainer) convolveBack(k, n int) {
	s, tallies := t.net.stages[k], t.tallies[k][:(n+group-1)/group]
	parallel.For(len(tallies), func(_, g int) {
		clear(tallies[g])
		for _, at := range t.traces[g*group : min(n, (g+1)*group)] {
			s.convolveBack(&at.stages[k], tallies[g])
		}
	})
	for _, tally := range tallies[1:] {
		kernel.Axpy(1, tally, tallies[0])
	}
	s.filters.WeightGradient(t.filters[k].gradient, tallies[0])
}

// reserve makes room for a batch of n images.
func (t *Trainer) reserve(n int) {
	if n <= len(t.traces) {
		return
	}
	for i := len(t.traces); i < n; i++ {
		at := t.net.newTrace()
		at.stages[0].dx = nil // training has no use for the image's gradient
		t.traces = append(t.traces, at)
		if i%group == 0 {
			for k, s := range t.net.stages {
				t.tallies[k] = append(t.tallies[k], s.filters.NewTally())
			}
		}
	}
	t.sums, t.x, t.dy = make([]sums, n), zeros(n*features), zeros(n*max(hiddenUnits, len(t.classes)))
}
