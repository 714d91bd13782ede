package student

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/network"
	"example.com/polylab/core/ortho"
	"example.com/polylab/core/poly"
	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/fault"
	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/linalg"
)

// source is where samples come from: the law of their inputs, and the noise on their labels.
type source struct {
	law   ortho.Law
	noise float64
	seed  int
}

func newSource(v link.Values) (source, error) {
	law, err := ortho.ParseLaw(v.Text("law"))
	return source{law, v.Float("noise"), v.Int("seed")}, err
}

func (s source) discrete() bool { return s.law.Support() != poly.Infinite }

// support returns how many values an input can take, or NaN if it has a density.
func (s source) support() float64 {
	if s.discrete() {
		return float64(s.law.Support())
	}
	return math.NaN()
}

// trial is a teacher with its labelled samples. A trial is the same for
// every student, and a smaller sample is the start of a larger one.
type trial struct {
	teacher     network.Network
	train, test network.Data
	variance    float64
}

// trial draws the teacher and the samples of a trial, numbered from 1.
func (s setting) trial(number, samples int) (trial, error) {
	rng := seeded.New(s.seed, number)
	return s.label(number, network.Teacher(s.shape(s.teacherWidth), rng), samples, rng)
}

// label draws the inputs of a trial, and has its teacher label them.
func (s source) label(number int, teacher network.Network, samples int, rng *rand.Rand) (trial, error) {
	_, dim := teacher.Layers[0].W.Dims()
	t := trial{teacher: teacher, test: teacher.Label(ortho.Sample(s.law, rng, testPoints, dim))}
	t.train = teacher.Label(ortho.Sample(s.law, rng, samples, dim))
	mean, variance := stat.MeanVariance(t.test.Y, nil)
	t.variance = variance
	if !(variance < ceiling) || !kernel.Finite(linalg.Column(t.train.Y)) {
		return t, fault.Errorf("the teacher's labels overflow: use smaller coefficients or fewer layers")
	}
	if variance <= 1e-24*mean*mean {
		return t, fault.Errorf("a teacher gave every input the same label, so there is nothing to learn: widen it, or change the seed or the law")
	}
	// The noise has a stream of its own, so that it does not depend on the number of samples.
	t.train = t.train.Noisy(s.noise*math.Sqrt(variance), seeded.New(s.seed, number, 0))
	return t, nil
}

// relative turns a mean square into an error.
func (t trial) relative(loss float64) float64 {
	if e := loss / t.variance; e < ceiling {
		return e
	}
	return ceiling
}
