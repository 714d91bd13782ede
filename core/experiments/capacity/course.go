package capacity

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/experiments/assets"
	"example.com/polylab/core/experiments/internal/components"
	"example.com/polylab/core/experiments/yours"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/model"
	"example.com/polylab/core/network"
	"example.com/polylab/core/zoo"
	"example.com/polylab/internal/fault"
)

const (
	crossEntropy = "entropy"
	// settled is the loss at which training on images stops.
	settled      = 0.001
	maxMegabytes = 400
)

var errOverflow = fault.Errorf("the network's numbers overflowed: use an activation of lower degree, or with smaller coefficients")

// course says which images some networks learn, and how.
type course struct {
	// source is nil for the visitor's own images.
	source                    *dataset.Source
	transpose                 bool
	samples, dim, steps, seed int
	sigma                     network.Activation
	loss                      network.Loss
	rate, decay               float64
}

// readCourse refuses a course on which the widest network's sums, outputs and slopes cannot be held.
func readCourse(v link.Values, widest int) (course, error) {
	sigma, err := network.ParseActivation(v.Text("activation"))
	c := course{
		transpose: v.On("transpose"), samples: v.Int("samples"), dim: v.Int("dim"), steps: v.Int("steps"), seed: v.Int("seed"),
		sigma: sigma, rate: v.Float("rate"), decay: v.Float("decay"),
	}
	if v.Text("data") != zoo.Yours {
		c.source = dataset.Named(v.Text("data"))
	}
	if v.Text("loss") == crossEntropy {
		c.loss = network.CrossEntropy
	}
	megabytes := int(12 * float64(c.samples) * float64(widest) / 1e6)
	if megabytes > maxMegabytes {
		return c, fault.Errorf("%d neurons on %d images need %d MB, and the limit is %d MB: use fewer of either",
			widest, c.samples, megabytes, maxMegabytes)
	}
	return c, err
}

func (c course) needs() []string {
	if c.source == nil {
		return []string{link.LocalFiles}
	}
	return assets.PoolNeeds(c.source, c.samples)
}

// images returns those from which the samples are drawn, and those of the test.
func (c course) images(l *lab.Library) (train, test dataset.Set, err error) {
	if c.source != nil {
		return assets.Pool(l, c.source, c.samples)
	}
	if _, err := l.First(link.LocalFiles); err != nil {
		return train, test, err
	}
	const pool, tested = 4000, 2000
	train, test, err = yours.Split(l, c.transpose)
	if err != nil {
		return train, test, err
	}
	if slices.Min(train.Labels) == slices.Max(train.Labels) {
		return train, test, fault.Errorf("all of your images have the same label, so there is nothing to learn")
	}
	return train.Slice(0, min(train.Len(), max(pool, c.samples))), test.Slice(0, min(test.Len(), tested)), nil
}

func (c course) project(l *lab.Library) (components.Projection, error) {
	name := fmt.Sprint(zoo.Yours, c.transpose, c.samples)
	if c.source != nil {
		name = c.source.Name
	}
	return components.Projected(l, name, c.needs(), c.dim, func() (train, test dataset.Set, err error) { return c.images(l) })
}

// seconds estimates the time of a training that takes every step, with ten classes.
func (c course) seconds(width int) float64 { return seconds(c.steps, c.samples, width, c.dim+10) }

// seconds estimates the time of some steps on one core, where a neuron has so many weights in and out.
func seconds(steps, samples, width, weights int) float64 {
	n := float64(samples)
	return 1e-9 * float64(steps) * ((n+50)*float64(width)*(1+0.15*float64(weights)) + 100*n)
}

// learner is a network with one hidden layer, and the points that it learns.
type learner struct {
	train, test components.Points
	net         *network.Dense[float32]
	pass        *network.Pass[float32]
	optimizer   network.Optimizer[float32]
}

func newLearner(train, test components.Points, width int, sigma network.Activation) *learner {
	net := network.Perceptron[float32]([]int{train.X.Cols, width, train.Y.Cols}, sigma)
	return &learner{train: train, test: test, net: net, pass: net.NewPass()}
}

// correct counts the points whose label is the network's answer.
func (n *learner) correct(p components.Points) int {
	return model.Correct(n.pass.Predict(nil, p.X.Data), p.Labels)
}

func (n *learner) accuracyOn(p components.Points) float64 {
	return float64(n.correct(p)) / float64(p.Len())
}

// errorOn returns the share of some points whose label is not the network's answer.
func (n *learner) errorOn(p components.Points) float64 {
	return float64(p.Len()-n.correct(p)) / float64(p.Len())
}

// goal says whether training may stop, given the loss and the share of training labels that are missed.
type goal func(loss, trainError float64) bool

// teach trains a new network by Adam on all its samples at once, at a rate that falls to 0 along a cosine.
// It measures the errors at steps that lie further and further apart, and at the last.
func (c course) teach(t *lab.Task, n *learner, rng *rand.Rand, reached goal, measure func(step int, train, test float64)) error {
	n.net.Randomize(1, 0.1, rng)
	for step, due := 0, 1; ; step++ {
		loss, gradient := n.pass.Gradient(n.train.X.Data, n.train.Y.Data, c.loss)
		if math.IsNaN(loss) || math.IsInf(loss, 0) {
			return errOverflow
		}
		missed := n.train.Len() - model.Correct(n.pass.Layer(1), n.train.Labels)
		trainError := float64(missed) / float64(n.train.Len())
		last := step == c.steps || step > 0 && reached(loss, trainError)
		if last || step == due {
			measure(step, trainError, n.errorOn(n.test))
			due += 1 + due/3
		}
		if last {
			return nil
		}
		done := float64(step) / float64(c.steps)
		if err := t.Progress(done); err != nil {
			return err
		}
		rate := c.rate * (1 + math.Cos(math.Pi*done)) / 2
		n.optimizer.Step(n.net, gradient, network.Rule{Method: network.AdamW, Rate: rate, Decay: c.decay, FanIn: 16})
	}
}
