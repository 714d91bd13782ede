package collapse

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/experiments/internal/components"
	"example.com/polylab/core/poly"
	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/kernel"
)

func randomLesson() (lesson, components.Projection) {
	rng := seeded.New(3)
	set := dataset.Set{Images: make([]uint8, 40*dataset.Pixels), Classes: []string{"a", "b", "c"}}
	for i := range set.Images {
		set.Images[i] = uint8(rng.IntN(256))
	}
	for i := range set.Len() {
		set.Labels = append(set.Labels, uint8(i%3))
	}
	p := components.Project(set, set, 4)
	return setting{dim: 4, steps: 20, rate: 0.05}.lesson(p, 30), p
}

func TestLessonIsAlgorithm1(t *testing.T) {
	l, _ := randomLesson()
	x := mat.NewDense(l.train.Len(), l.dim, widen(l.train.X).Data)
	fit := poly.TOLS(x, widen(l.train.Y).T().Clone().Row(2), 2, poly.Infinite, poly.Options{})
	for i, want := range fit.Coefficients {
		if got := l.tols.At(i, 2); math.Abs(got-want) > 1e-10 {
			t.Errorf("coefficient %d is %g, want %g", i, got, want)
		}
	}
}

func TestCoefficientsGiveTheNetworksScores(t *testing.T) {
	l, _ := randomLesson()
	n := l.learner(7)
	for range l.steps {
		n.learn()
	}
	l.tols = n.coefficients()
	l.scores = l.predict(l.test)
	if gap := l.gap(n.testScores()); gap > 1e-10 || math.IsNaN(gap) {
		t.Errorf("the gap is %g", gap)
	}
}

// A picture's weights, applied to its class's mean image, give that image's score less the constant.
func TestPicturesWeighThePixels(t *testing.T) {
	l, p := randomLesson()
	art := newPainter(p, l.tols)
	mean, image := art.means.Row(1), make([]float64, dataset.Pixels)
	kernel.Gemv(1/kernel.Dot(art.axes.Row(0), art.axes.Row(0)), art.axes.T(), mean, image)
	score := poly.Polynomial{Monomials: l.terms, Coefficients: l.tols.T().Clone().Row(1)}
	if got, want := kernel.Dot(art.weights(l.tols, 1), image), score.At(mean)-l.tols.At(0, 1); math.Abs(got-want) > 1e-6 {
		t.Errorf("got %g, want %g", got, want)
	}
}
