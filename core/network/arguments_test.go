package network_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"

	"example.com/polylab/core/network"
	"example.com/polylab/core/ortho"
	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/oracle"
)

func TestAnyMatrixWillDo(t *testing.T) {
	rng, shape := seeded.New(1), network.Rectangle(3, 6, 2, network.Sigmoid{})
	teacher, student := network.Teacher(shape, rng), network.Teacher(shape, rng)
	x := ortho.Sample(ortho.Uniform(), rng, 70, 3)
	results := func(student network.Network, x mat.Matrix) (all []float64) {
		data := teacher.Label(x)
		fit, _ := network.Train(func() network.Training {
			return network.LevenbergMarquardt(student, data, network.Unit)
		}, 0, 3)
		for _, n := range []network.Network{
			fit.Network, student.Gradient(data), student.FitOuter(data.First(9)), student.FitNonNegative(data),
		} {
			all = append(all, n.Predict(x)...)
		}
		return all
	}
	want := results(student, x)
	for name, form := range oracle.Forms(x) {
		oracle.Scaled(t, name, results(student, form), want, 0)
	}
	student.Layers[0].W = oracle.Strided(student.Layers[0].W)
	oracle.Scaled(t, "weights that are a slice", results(student, x), want, 0)
}

func TestBadArgumentsPanic(t *testing.T) {
	rng, shape := seeded.New(1), network.Rectangle(2, 4, 1, network.ReLU{})
	n := network.Student(shape, 1, rng)
	data := n.Label(ortho.Sample(ortho.Uniform(), rng, 3, 2))
	oracle.Panics(t, "at least one layer", func() { network.Teacher(network.Rectangle(2, 4, 0, network.ReLU{}), rng) })
	oracle.Panics(t, "an activation for each", func() { network.Teacher(network.Rectangle(2, 4, 1, nil), rng) })
	oracle.Panics(t, "at least 1", func() { network.Rectangle(2, 0, 1, network.Polynomial{0, 1}).Monomials() })
	oracle.Panics(t, "scale", func() { network.Student(shape, 0, rng) })
	oracle.Panics(t, "at least one layer", func() { network.Network{}.Predict(data.X) })
	oracle.Panics(t, "do not match", func() { network.Network{Layers: n.Layers, A: n.A[:3]}.Predict(data.X) })
	oracle.Panics(t, "dimension", func() { n.Predict(data.X.T()) })
	oracle.Panics(t, "one label for each", func() { n.Loss(network.Data{X: data.X, Y: data.Y[:2]}) })
	oracle.Panics(t, "not finite", func() { n.FitOuter(network.Data{X: data.X, Y: []float64{1, math.NaN(), 1}}) })
	oracle.Panics(t, "count", func() { data.First(2).First(3) })
	oracle.Panics(t, "rate", func() { network.GradientDescent(n, data, network.Free, 0) })
	oracle.Panics(t, "unit norms", func() { network.LevenbergMarquardt(n, data, network.Unit) })
	oracle.Panics(t, "same activation", func() { n.Join(n.With(network.Sigmoid{})) })
	oracle.Panics(t, "ReLUs", func() { n.With(network.Polynomial{0, 1}).NormBound() })
	oracle.Panics(t, "polynomial", func() { n.Expand() })
}

func TestATrainingThatNeverStartsIsNoFit(t *testing.T) {
	fit, _ := network.Train(func() network.Training { return nil }, 1e-9, 10)
	if fit.Error <= 1e-9 {
		t.Errorf("its error is %v", fit.Error)
	}
}

// shifted changes one method of an activation that has a vector form.
type shifted struct{ network.ReLU }

func (s shifted) At(z float64) float64 { return s.ReLU.At(z) + 1 }

func TestAnEmbeddedActivationDoesNotOverruleItsOwner(t *testing.T) {
	one := mat.NewDense(1, 1, []float64{1})
	n := network.Network{Layers: []network.Layer{{W: one, Sigma: shifted{}}}, A: []float64{1}}
	oracle.Scaled(t, "output", n.Predict(one), []float64{2}, 0)
}
