package network

import (
	"math"
	"slices"

	"example.com/polylab/core/experiments/network/sandbox"
	"example.com/polylab/core/network"
	"example.com/polylab/core/seeded"
)

// runaway is the loss past which training has diverged.
const runaway = 1e6

// course is a recipe with its data, as the network takes them.
type course struct {
	recipe
	data
	loss           network.Loss
	train, test    samples
	batchX, batchY []float32
}

type samples struct {
	points []sandbox.Point
	x, y   []float32
}

func newCourse(r recipe, d data) *course {
	c := &course{recipe: r, data: d, loss: r.loss(d)}
	off := float32(-1)
	if c.loss == network.CrossEntropy {
		off = 0
	}
	c.train = samples{d.train, inputs[float32](r.features, d.train), d.targets(d.train, off)}
	c.test = samples{d.test, inputs[float32](r.features, d.test), d.targets(d.test, off)}
	return c
}

// batch returns the samples of the step that follows so many. They depend on nothing that came before.
func (c *course) batch(steps, size int) (x, y []float32) {
	count := len(c.train.points)
	if size >= count {
		return c.train.x, c.train.y
	}
	rng, in, out := seeded.New(c.values.Int("seed"), batchStream, steps), len(c.features), c.outputs()
	c.batchX, c.batchY = c.batchX[:0], c.batchY[:0]
	for range size {
		i := rng.IntN(count)
		c.batchX, c.batchY = append(c.batchX, c.train.x[i*in:(i+1)*in]...), append(c.batchY, c.train.y[i*out:(i+1)*out]...)
	}
	return c.batchX, c.batchY
}

// run is a network some way into its training.
type run struct {
	steps     int
	net       *network.Dense[float32]
	pass      *network.Pass[float32]
	optimizer network.Optimizer[float32]
	// before holds the weights before the last step.
	before []float32
	// curves has a row of that table for some of the steps before this one.
	curves   [][5]float64
	diverged bool
}

func newRun(n *network.Dense[float32]) *run { return &run{net: n, pass: n.NewPass()} }

func (r *run) clone() *run {
	twin := newRun(network.Convert[float32](r.net))
	twin.steps, twin.optimizer, twin.before, twin.curves = r.steps, r.optimizer.Clone(), slices.Clone(r.before), slices.Clip(r.curves)
	return twin
}

// advance trains until so many steps have been taken in all, unless it diverges or is told to stop after a step.
func (r *run) advance(c *course, until int, stop func() bool) {
	for r.steps < until && !r.diverged {
		gradient := r.prepare(c)
		if r.diverged {
			return
		}
		if r.steps%curveStride(r.steps) == 0 {
			r.curves = append(r.curves, r.measure(c))
		}
		rule, _ := c.rule(r.steps)
		r.before = append(r.before[:0], r.net.Parameters...)
		r.optimizer.Step(r.net, gradient, rule)
		if r.steps++; stop() {
			return
		}
	}
}

// prepare makes the visitor's edits, and returns the gradient for the next step.
// If the loss has run away, it ends the run, and takes back the last step unless an edit came after that.
func (r *run) prepare(c *course) []float32 {
	if r.diverged {
		return nil
	}
	edited := c.edit(r.net, r.steps)
	_, size := c.rule(r.steps)
	x, y := c.batch(r.steps, size)
	loss, gradient := r.pass.Gradient(x, y, c.loss)
	r.diverged = !(loss < runaway)
	if r.diverged && r.steps > 0 && !edited {
		copy(r.net.Parameters, r.before)
		r.steps--
		r.curves = slices.DeleteFunc(slices.Clone(r.curves), func(row [5]float64) bool { return int(row[0]) == r.steps })
	}
	return gradient
}

// curveStride returns the distance between the curves' rows, which keeps them to about a hundred.
func curveStride(steps int) int {
	switch {
	case steps < 10:
		return 1
	case steps < 100:
		return 5
	case steps < 1000:
		return 25
	case steps < 10000:
		return 100
	}
	return 1000
}

// measure returns a row of the curves. What there is no measure of is NaN.
func (r *run) measure(c *course) [5]float64 {
	row := [5]float64{float64(r.steps), math.NaN(), math.NaN(), math.NaN(), math.NaN()}
	for i, s := range []samples{c.train, c.test} {
		if s.points != nil {
			outputs := r.pass.Predict(nil, s.x)
			row[1+i], row[3+i] = network.MeanLoss(c.loss, outputs, s.y, c.outputs())/c.unit(), accuracy(c.data, s.points, outputs)
		}
	}
	return row
}
