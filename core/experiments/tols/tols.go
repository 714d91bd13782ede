// Package tols learns networks by least squares on monomials.
package tols

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"example.com/polylab/core/experiments/params"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/network"
	"example.com/polylab/core/ortho"
	"example.com/polylab/core/poly"
	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/dense"
	"example.com/polylab/internal/fault"
	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/linalg"
	"example.com/polylab/internal/stats"
)

const (
	testPoints = 2000
	megabytes  = 300
	// sweepMonomials limits the degree in the studies that fit many times over.
	sweepMonomials = 300
	maxWidth       = 1024
	maxDepth       = 4
)

// Experiment returns the chapter's computation.
func Experiment() lab.Experiment {
	uses := func(more ...string) []string {
		return append(more, "activation", "dim", "degree", "law", "noise", "basis", "ridge", "seed")
	}
	return lab.Experiment{
		Name:    "tols",
		Summary: "Can least squares learn a network that it cannot see?",
		Params: []link.Param{
			params.Activation("relu", "poly:1,1,1", "poly:0,1,0,1"),
			link.Int("dim", "number of inputs", 3, 1, 1000).At(1, 2, 3, 4, 5, 6, 8, 10, 20, 50),
			link.Int("samples", "labelled points to fit", 2000, 1, 100000).At(10, 20, 35, 50, 100, 200, 500, 1000, 2000, 5000, 10000),
			link.Int("degree", "highest degree of the fit", 8, 1, 30),
			link.Int("teacher", "neurons in each of the teacher's layers", 10, 1, maxWidth).At(1, 2, 5, 10, 30, 100, 300, 1000),
			link.Int("depth", "the teacher's hidden layers", 1, 1, maxDepth),
			params.Law(),
			params.Noise(),
			link.Choice("basis", "fit in monomials, as the paper does, or in the law's orthonormal polynomials", "monomial", "orthonormal"),
			link.Float("ridge", "penalty on the squared coefficients", 0, 0, 1e6).At(0, 1e-8, 1e-6, 1e-4, 0.01, 1, 100),
			link.Int("trials", "repeats behind each median", 9, 1, 25),
			link.Text("layers", "a mixed teacher, as WIDTH:ACTIVATION/WIDTH:ACTIVATION", "40:relu/6:sigmoid/15:relu", "40:poly:0,1,1/6:poly:1,0,1"),
			link.Choice("unit", "draw the errors of the several teachers over the labels' variance, or as Theorem 3.2 bounds them", "relative", "unscaled"),
			link.Int("short", "samples too few, in the second fit of the coefficients", 1, 1, 20),
			link.Int("cube", "dimension of the Boolean cube", 6, 2, 10),
			link.Int("draws", "training sets drawn from the cube", 1000, 100, 20000).At(100, 300, 1000, 3000, 20000),
			link.Seed(),
		},
		Studies: []lab.Study{
			{Name: "degrees", Uses: uses("teacher", "depth", "samples"), Tables: []table.Shape{degreesTable, rankRoundedTable}, Plan: planDegrees},
			{Name: "samples", Uses: uses("teacher", "depth", "trials"), Tables: []table.Shape{samplesTable}, Plan: planSamples},
			{Name: "coefficients", Uses: []string{"activation", "dim", "teacher", "depth", "short", "noise", "seed"}, Tables: []table.Shape{coefficientsTable, recoveryTable}, Plan: planCoefficients},
			{Name: "teachers", Uses: uses("samples", "trials", "layers"), Tables: []table.Shape{teachersTable}, Plan: planTeachers},
			{Name: "cube", Uses: []string{"cube", "draws", "seed"}, Tables: []table.Shape{cubeTable, offCubeTable}, Plan: planCube},
			{Name: "sizes", Uses: []string{"activation", "dim", "depth", "law", "noise"}, Tables: []table.Shape{sizesTable}, Plan: planSizes},
		},
	}
}

// setting is what the studies of T-OLS have in common.
type setting struct {
	sigma             network.Activation
	law               ortho.Law
	dim, degree, seed int
	noise             float64
	options           poly.Options
}

func readSetting(v link.Values) (s setting, err error) {
	s = setting{dim: v.Int("dim"), degree: v.Int("degree"), seed: v.Int("seed"), options: poly.Options{Ridge: v.Float("ridge")}}
	s.noise = v.Float("noise")
	if s.sigma, err = network.ParseActivation(v.Text("activation")); err != nil {
		return s, err
	}
	if s.law, err = ortho.ParseLaw(v.Text("law")); err == nil && v.Text("basis") == "orthonormal" {
		s.options.Basis = ortho.Orthonormal(s.law, s.degree).Values
	}
	return s, err
}

func (s setting) fit(train network.Data, degree int) poly.Fit {
	return poly.TOLS(train.X, train.Y, degree, s.law.Support(), s.options)
}

// lesson is a teacher with the points that it has labelled. Only the training labels have noise.
type lesson struct {
	teacher     network.Network
	train, test network.Data
	// variance, of the test labels, is the unit of every error.
	variance float64
}

// newLesson draws a teacher and has it label the inputs. A teacher that gives
// one answer everywhere, as a narrow and deep ReLU network can, is drawn again.
func (s setting) newLesson(shape network.Shape, rng *rand.Rand, train, test *mat.Dense) (lesson, error) {
	for range 100 {
		teacher := network.Teacher(shape, rng)
		y := teacher.Predict(test)
		mean, variance := stat.PopMeanVariance(y, nil)
		if !(variance+mean*mean < 1e200) {
			return lesson{}, overflowError()
		}
		if variance > 1e-26*mean*mean+1e-200 {
			l := lesson{teacher, teacher.Label(train), network.Data{X: test, Y: y}, variance}
			if !kernel.Finite(linalg.Column(l.train.Y)) {
				return lesson{}, overflowError()
			}
			l.train = l.train.Noisy(s.noise*math.Sqrt(variance), rng)
			return l, nil
		}
		if shape.Parameters() > 1e4 { // too wide for it to be bad luck
			break
		}
	}
	return lesson{}, fault.Errorf("the teacher gives the same answer on every input, so there is nothing to learn: change the activation or the law")
}

func overflowError() error {
	return fault.Errorf("the teacher's answers overflow: use smaller coefficients or fewer layers")
}

// inputs draws n points to train on, and the test points.
func (s setting) inputs(n int) (train, test *mat.Dense) {
	return ortho.Sample(s.law, seeded.New(s.seed, 1), n, s.dim), ortho.Sample(s.law, seeded.New(s.seed, 2), testPoints, s.dim)
}

// teacher returns the shape of the link's teacher.
func (s setting) teacher(v link.Values) network.Shape {
	return network.Rectangle(s.dim, v.Int("teacher"), v.Int("depth"), s.sigma)
}

// lesson returns the link's teacher with n training points. A study's tasks share it.
func (s setting) lesson(t *lab.Task, study string, v link.Values, n int) (lesson, error) {
	return lab.Remember(t.Library, "tols "+study, fmt.Sprint(v), nil, func() (lesson, error) {
		train, test := s.inputs(n)
		return s.newLesson(s.teacher(v), seeded.New(s.seed, 0), train, test)
	})
}

// relativeError returns the mean squared error of predictions, over the labels' variance.
func (l lesson) relativeError(predictions []float64, on network.Data) float64 {
	distance := floats.Distance(predictions, on.Y, 2)
	return distance * distance / float64(len(on.Y)) / l.variance
}

// planDegrees fits one training set at each degree.
func planDegrees(v link.Values) (lab.Plan, error) {
	s, err := readSetting(v)
	if err != nil {
		return lab.Plan{}, err
	}
	seconds := labelSeconds(s.teacher(v), v.Int("samples")) + s.sweepSeconds(v.Int("samples"), s.degree)
	return lab.Plan{Tasks: s.degree, Seconds: seconds, Run: func(t *lab.Task) (table.Result, error) {
		l, err := s.lesson(t, "degrees", v, v.Int("samples"))
		if err != nil {
			return table.Result{}, err
		}
		degree := t.Index + 1
		h := s.fit(l.train, degree)
		train, test := l.relativeError(h.Predict(l.train.X), l.train), l.relativeError(h.Predict(l.test.X), l.test)
		fits := degreesTable.New()
		// Under a law with a density, only rounding can keep Ξ from full rank.
		rounded := rankRoundedTable.New()
		if s.law.Support() == poly.Infinite && h.Rank < min(len(h.Monomials), len(l.train.Y)) {
			rounded.Add(degree)
		}
		return table.Of(fits.Add(degree, len(h.Monomials), h.Rank, train, test), rounded), nil
	}}, poly.CheckSize(v.Int("samples"), s.dim, s.degree, s.law.Support(), megabytes)
}

// planSamples fits up to three degrees, each on sample sizes around its number
// of monomials. Every trial has training points of its own.
func planSamples(v link.Values) (lab.Plan, error) {
	s, err := readSetting(v)
	if err != nil {
		return lab.Plan{}, err
	}
	type point struct{ degree, monomials, samples int }
	var points []point
	top, most := ortho.HighestDegree(s.law, s.dim, s.degree, sweepMonomials), 0
	if top == 0 {
		return emptyPlan(), nil
	}
	for _, degree := range slices.DeleteFunc([]int{top / 4, top / 2, top}, func(degree int) bool { return degree == 0 }) {
		count := int(ortho.Count(s.law, s.dim, degree))
		sizes := []int{count - 1}
		for _, sevenths := range []int{2, 4, 6, 7, 8, 10, 14, 28, 56} {
			sizes = append(sizes, max(1, count*sevenths/7))
		}
		slices.Sort(sizes)
		for _, most = range slices.Compact(sizes) {
			points = append(points, point{degree, count, most})
		}
	}
	seconds := labelSeconds(s.teacher(v), v.Int("trials")*most)
	for _, p := range points {
		seconds += v.Float("trials") * s.fitSeconds(p.samples, p.degree)
	}
	return lab.Plan{Tasks: len(points), Seconds: seconds, Run: func(t *lab.Task) (table.Result, error) {
		p, errors := points[t.Index], make([]float64, v.Int("trials"))
		l, err := s.lesson(t, "samples", v, len(errors)*most)
		if err != nil {
			return table.Result{}, err
		}
		for trial := range errors {
			from, to := trial*most, trial*most+p.samples
			train := network.Data{X: dense.Of(l.train.X).Slice(from, to, 0, s.dim), Y: l.train.Y[from:to]}
			errors[trial] = l.relativeError(s.fit(train, p.degree).Predict(l.test.X), l.test)
		}
		low, middle, high := stats.Quartiles(errors)
		return table.Of(samplesTable.New().
			Add(p.degree, p.monomials, p.samples, middle, low, high)), nil
	}}, nil
}

// emptyPlan is the plan of a study that does not apply, or would pass sweepMonomials.
// It ends with no rows, which its figure explains, and lets the other studies go on.
func emptyPlan() lab.Plan {
	return lab.Plan{Tasks: 1, Run: func(*lab.Task) (table.Result, error) { return table.Result{}, nil }}
}
