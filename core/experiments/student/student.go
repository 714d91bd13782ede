// Package student trains students of any width on a teacher's labels.
package student

import (
	"math"
	"math/rand/v2"
	"slices"

	"example.com/polylab/core/experiments/params"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/network"
	"example.com/polylab/internal/fault"
)

// Errors are mean squares over the variance of the teacher's labels on fresh points.
// Noise goes on the training labels alone, so a test error is the distance from the teacher itself.
const (
	goal    = 1e-22 // the training error at which training stops
	exact   = 1e-20 // the largest training error that counts as an exact fit
	learnt  = 1e-12 // the largest test error that counts as having become the teacher
	ceiling = 1e100 // what is reported for any larger error
)

const (
	testPoints   = 400
	maxMonomials = 500
	maxSamples   = 2 * maxMonomials
	maxMegabytes = 200
)

// Experiment returns the chapter's computation.
func Experiment() lab.Experiment {
	teacher := []string{"activation", "depth", "teacher", "law", "noise", "seed"}
	training := []string{"widths", "scale", "norms", "method", "rate", "steps"}
	sweep := []string{"dim", "samples", "trials"}
	return lab.Experiment{
		Name:    "student",
		Summary: "Does the width of a network matter once it fits the data?",
		Params: []link.Param{
			params.Activation("poly:1,1,1", "poly:1,1,1", "poly:0,1,1", "poly:0,0,1", "poly:1,1,1,1"),
			link.Int("dim", "dimension of the inputs", 4, 1, 100).At(1, 2, 3, 4, 5, 6, 7, 8),
			link.Int("depth", "hidden layers of the teacher and of every student", 1, 1, 4).At(1, 2, 3),
			link.Int("teacher", "width of the teacher", 10, 1, 10000).At(1, 2, 4, 10, 30, 100, 300, 1000),
			params.Law(),
			params.Noise(),
			link.Int("widths", "widths of the students", 8, 1, 10000).List("8,64,1024", 8),
			link.Int("samples", "sample sizes; if empty, a sweep around the number of monomials", 15, 1, maxSamples).List("", 40),
			link.Int("trials", "teachers, each with its own samples and students", 5, 1, 100).At(1, 3, 5, 9, 15, 25),
			link.Float("scale", "size of a free student's first weights", 1, 0.001, 100).At(0.03, 0.1, 0.3, 1, 3, 10),
			link.Choice("norms", "free weights, or every ℓ1 norm held at 1 as in Theorem 3.4", "free", "unit"),
			link.Choice("method", "Levenberg–Marquardt or gradient descent", "lm", "gd"),
			link.Float("rate", "step of gradient descent; up to 2 is stable near the start", 1.5, 0.001, 1000).At(0.1, 0.5, 1, 1.5, 2, 5, 20),
			link.Int("steps", "training steps for a student, restarts included", 300, 1, 100000).At(10, 30, 100, 300, 1000, 3000, 10000),
			link.Int("points", "samples of the first student on the maps; the second has one more", 5, 1, 200).At(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 14, 20, 44),
			link.Int("pause", "milliseconds to wait after each map, so that the eye can follow", 300, 0, 1000).At(0, 100, 300, 600, 1000),
			link.Int("replay", "how far into training the maps are shown, in percent", 100, 0, 100),
			link.Float("lie", "how far above the teacher the adversary pins its extra point", 10, 0, 1e6).At(0, 0.01, 0.1, 1, 10, 100, 1000),
			link.Choice("directions", "whether the frozen neurons of Theorem 3.5 include the teacher's own", "included", "random"),
			link.Float("nu", "outer weight ν of each cancelling pair of neurons", 1, 0.001, 1e6).At(0.01, 0.1, 1, 10, 100, 1000),
			link.Seed(),
		},
		Studies: []lab.Study{
			{Name: "cliff", Uses: slices.Concat(teacher, training, sweep), Tables: []table.Shape{errorsTable, studentsTable, mediansTable, widthsTable}, Plan: planCliff},
			{Name: "maps", Uses: slices.Concat(teacher, training, []string{"points", "pause"}), Tables: []table.Shape{framesTable, mapsTable, pointsTable, coefficientsTable}, Plan: planMaps},
			{Name: "adversary", Uses: slices.Concat(teacher, sweep, []string{"lie"}), Tables: []table.Shape{adversariesTable, adversaryTable}, Plan: planAdversary},
			{Name: "positive", Uses: []string{"directions", "nu", "law", "noise", "trials", "seed"}, Tables: []table.Shape{positivesTable, normsTable, learningTable}, Plan: planPositive},
		},
	}
}

// setting is what a teacher and its students have in common.
type setting struct {
	source
	sigma                    network.Activation
	dim, depth, teacherWidth int
	// monomials is NaN unless the activation is a polynomial.
	monomials float64
}

func newSetting(v link.Values, dim int) (setting, error) {
	sigma, err := network.ParseActivation(v.Text("activation"))
	if err != nil {
		return setting{}, err
	}
	from, err := newSource(v)
	if err != nil {
		return setting{}, err
	}
	s := setting{from, sigma, dim, v.Int("depth"), v.Int("teacher"), math.NaN()}
	if beta, ok := sigma.(network.Polynomial); ok {
		degree := math.Pow(float64(len(beta)-1), float64(s.depth))
		if degree > maxMonomials {
			return s, fault.Errorf("this network is a polynomial of degree %.0f, and the limit is %d: lower the depth", degree, maxMonomials)
		}
		if s.monomials, _ = s.shape(1).Monomials(); s.monomials > maxMonomials {
			return s, fault.Errorf("a polynomial of degree %.0f in %d dimensions has %s monomials, and the limit is %d: lower the dimension or the depth",
				degree, dim, fault.Count(s.monomials), maxMonomials)
		}
	}
	return s, s.checkMemory(s.teacherWidth, 0)
}

// threshold returns the samples whose exact labels pin a student down, by Theorem 3.3(b). It is NaN for
// a discrete law, whose points repeat, so that no number is sure to be enough.
func (s setting) threshold() float64 {
	if s.discrete() {
		return math.NaN()
	}
	return s.monomials
}

func (s setting) shape(width int) network.Shape {
	return network.Rectangle(s.dim, width, s.depth, s.sigma)
}

// checkMemory refuses a network that is too large to train on so many samples.
// A step holds three copies of the weights, four numbers for each neuron and
// sample, and four matrices with a row and a column for each sample.
func (s setting) checkMemory(width, samples int) error {
	weights := s.shape(width).Parameters()
	need := 8 * (3*int64(weights) + 4*int64(samples)*int64(width*s.depth+samples)) / 1e6
	if need > maxMegabytes {
		return fault.Errorf("a network of width %d and depth %d has %d weights and needs %d MB, and the limit is %d MB", width, s.depth, weights, need, maxMegabytes)
	}
	return nil
}

// sizes returns the sample sizes that a link lists or else a sweep to twice the
// number of monomials, with both neighbours of that number. Where there is no
// such number it sweeps as for a quadratic, to compare with. Noise and repeated
// points take more samples to overcome, so with either the sweep goes twice as far.
func (s setting) sizes(v link.Values) []int {
	sizes := v.Ints("samples")
	if len(sizes) == 0 {
		count := min((s.dim+1)*(s.dim+2)/2, maxMonomials)
		if !math.IsNaN(s.monomials) {
			count = int(s.monomials)
		}
		sizes = []int{max(count-1, 1), count + 1}
		for _, fifths := range []int{1, 2, 3, 4, 5, 6, 8, 10} {
			sizes = append(sizes, (count*fifths+4)/5)
		}
		if s.noise > 0 || s.discrete() {
			sizes = append(sizes, min(3*count, maxSamples), min(4*count, maxSamples))
		}
	}
	slices.Sort(sizes)
	return slices.Compact(sizes)
}

// trainer is a way to train students.
type trainer struct {
	norms       network.Norms
	descend     bool
	scale, rate float64
	steps       int
}

func newTrainer(v link.Values) trainer {
	tr := trainer{network.Free, v.Text("method") == "gd", v.Float("scale"), v.Float("rate"), v.Int("steps")}
	if v.Text("norms") == "unit" {
		tr.norms = network.Unit
	}
	return tr
}

// start draws a student and sets it training.
func (tr trainer) start(shape network.Shape, data network.Data, rng *rand.Rand) network.Training {
	var student network.Network
	if tr.norms == network.Unit {
		student = network.Teacher(shape, rng)
	} else {
		student = network.Student(shape, tr.scale, rng)
	}
	if tr.descend {
		return network.GradientDescent(student, data, tr.norms, tr.rate)
	}
	return network.LevenbergMarquardt(student, data, tr.norms)
}

// outcome words how a training ended.
func outcome(trainError float64, diverged bool) string {
	switch {
	case trainError <= exact:
		return "fits"
	case diverged:
		return "diverged"
	}
	return "does not fit"
}
