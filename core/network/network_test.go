package network_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"example.com/polylab/core/network"
	"example.com/polylab/core/ortho"
	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/oracle"
)

var quadratic = network.Polynomial{1, 1, 1}

func uniform(rng *rand.Rand, n, d int) *mat.Dense { return ortho.Sample(ortho.Uniform(), rng, n, d) }

func TestTeacherIsAtTheNormLimits(t *testing.T) {
	shape := network.Shape{Dim: 3, Widths: []int{7, 2, 5}, Activations: []network.Activation{network.ReLU{}, network.Sigmoid{}, network.ReLU{}}}
	rng := seeded.New(1)
	teacher, weights := network.Teacher(shape, rng), 5
	oracle.Absolute(t, "‖a‖₁", floats.Norm(teacher.A, 1), 1, 1e-14)
	for p, layer := range teacher.Layers {
		weights += len(layer.W.RawMatrix().Data)
		for j := range shape.Widths[p] {
			oracle.Absolute(t, "‖w‖₁", floats.Norm(layer.W.RawRowView(j), 1), 1, 1e-14)
		}
	}
	if weights != shape.Parameters() {
		t.Errorf("the teacher has %d weights, its shape %d", weights, shape.Parameters())
	}
}

func TestGradientOfMixedLayersMatchesFiniteDifferences(t *testing.T) {
	rng := seeded.New(2)
	shape := network.Shape{Dim: 3, Widths: []int{4, 2, 5}, Activations: []network.Activation{network.Sigmoid{}, quadratic, network.ReLU{}}}
	n := network.Student(shape, 1, rng)
	data := network.Teacher(shape, rng).Label(uniform(rng, 70, 3))
	gradient := n.Gradient(data)
	for p, layer := range n.Layers {
		const h = 1e-6
		weights := layer.W.RawMatrix().Data
		differences := make([]float64, len(weights))
		for i, w := range weights {
			weights[i] = w + h
			up := n.Loss(data)
			weights[i] = w - h
			differences[i] = (up - n.Loss(data)) / (2 * h)
			weights[i] = w
		}
		oracle.Scaled(t, "gradient", gradient.Layers[p].W.RawMatrix().Data, differences, 1e-7)
	}
}

// plain hides an activation's type, so that a network must call At and Slope.
type plain struct{ network.Activation }

func TestVectorKernelsAgreeWithAtAndSlope(t *testing.T) {
	for _, sigma := range []network.Activation{network.ReLU{}, network.Sigmoid{}, network.Polynomial{0.5, -1, 0, 2}} {
		rng := seeded.New(8)
		shape := network.Rectangle(3, 9, 2, sigma)
		n, data := network.Student(shape, 1, rng), network.Teacher(shape, rng).Label(uniform(rng, 11, 3))
		oracle.Scaled(t, "outputs", n.Predict(data.X), n.With(plain{sigma}).Predict(data.X), 1e-13)
		oracle.Scaled(t, "gradient", n.Gradient(data).Layers[0].W.RawMatrix().Data, n.With(plain{sigma}).Gradient(data).Layers[0].W.RawMatrix().Data, 1e-13)
	}
}

func TestMonomialsCountsTheTermsOfTheExpansion(t *testing.T) {
	for _, c := range []struct {
		dim    int
		layers []network.Activation
		want   float64
	}{
		{4, []network.Activation{quadratic}, 15},
		{4, []network.Activation{network.Polynomial{0, 1, 1}}, 14},
		{4, []network.Activation{network.Polynomial{0, 0, 1}}, 10},
		{1, []network.Activation{quadratic}, 3},
		{2, []network.Activation{quadratic, quadratic, quadratic}, 45},
		{2, []network.Activation{network.Polynomial{1, 0, 1}, network.Polynomial{0, 0, 0, 1}}, 1 + 3 + 5 + 7},
	} {
		rng := seeded.New(3)
		shape := network.Shape{Dim: c.dim, Widths: slices.Repeat([]int{3}, len(c.layers)), Activations: c.layers}
		n, x := network.Teacher(shape, rng), uniform(rng, 1, c.dim)
		expansion := n.Expand()
		terms := floats.Count(func(q float64) bool { return q != 0 }, expansion.Coefficients)
		if got, ok := shape.Monomials(); !ok || got != c.want || float64(terms) != c.want {
			t.Errorf("%v: counted %v and expanded to %d terms, want %v", c.layers, got, terms, c.want)
		}
		oracle.Absolute(t, "expansion", expansion.At(x.RawRowView(0)), n.Predict(x)[0], 1e-12)
	}
	if _, ok := network.Rectangle(2, 3, 1, network.ReLU{}).Monomials(); ok {
		t.Error("a ReLU network has no count of monomials")
	}
}

func TestNonNegativeFitMeetsTheOptimalityConditions(t *testing.T) {
	for seed := range 20 {
		rng := seeded.New(seed)
		data := network.Teacher(network.Rectangle(3, 5, 1, network.ReLU{}), rng).Label(uniform(rng, 30, 3))
		fit := network.Student(network.Rectangle(3, 10+5*seed, 1, network.ReLU{}), 1, rng).FitNonNegative(data)
		for j, slope := range fit.Gradient(data).A {
			if a := fit.A[j]; a < 0 || slope < -1e-10 || a > 0 && math.Abs(slope) > 1e-10 {
				t.Errorf("seed %d: weight %v has the slope %v", seed, a, slope)
			}
		}
	}
}
