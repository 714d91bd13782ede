package network_test

import (
	"math"
	"testing"

	"example.com/polylab/core/network"
	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/oracle"
)

func TestStudentBecomesItsTeacherAtAnyDepth(t *testing.T) {
	for depth := 1; depth <= 3; depth++ {
		rng := seeded.New(depth)
		sigma := network.Polynomial{0, 0, 1}
		teacher, shape := network.Teacher(network.Rectangle(2, 3, depth, sigma), rng), network.Rectangle(2, 16, depth, sigma)
		count, _ := shape.Monomials()
		data := teacher.Label(uniform(rng, 2*int(count), 2))
		fit, _ := network.Train(func() network.Training {
			return network.LevenbergMarquardt(network.Student(shape, 0.7, rng), data, network.Free)
		}, 1e-28, 300)
		oracle.Scaled(t, "coefficients", fit.Expand().Coefficients, teacher.Expand().Coefficients, 1e-9)
	}
}

func TestUnitNormsHoldAtEveryStep(t *testing.T) {
	for depth := 1; depth <= 2; depth++ {
		rng := seeded.New(4)
		shape := network.Rectangle(4, 32, depth, network.ReLU{})
		data, student := network.Teacher(shape, rng).Label(uniform(rng, 10, 4)), network.Teacher(shape, rng)
		for _, c := range []struct {
			training network.Training
			goal     float64
		}{
			{network.LevenbergMarquardt(student, data, network.Unit), 1e-24},
			{network.GradientDescent(student, data, network.Unit, 1), student.Loss(data) / 10},
		} {
			for fit := range c.training {
				oracle.Absolute(t, "norm", fit.Norm(), 1, 1e-12)
				if fit.Steps == 20 {
					break
				}
			}
			if fit, _ := network.Train(func() network.Training { return c.training }, c.goal, 300); fit.Error > c.goal {
				t.Errorf("depth %d: the loss is %v, want %v", depth, fit.Error, c.goal)
			}
		}
	}
}

func TestGradientDescentFollowsTheGradient(t *testing.T) {
	rng := seeded.New(5)
	shape := network.Rectangle(3, 4, 2, network.Sigmoid{})
	data, student := network.Teacher(shape, rng).Label(uniform(rng, 9, 3)), network.Student(shape, 1, rng)
	fit, _ := network.Train(func() network.Training { return network.GradientDescent(student, data, network.Free, 1) }, 0, 1)
	gradient := student.Gradient(data)
	size := (student.A[0] - fit.A[0]) / gradient.A[0]
	if size <= 0 || fit.Error >= student.Loss(data) {
		t.Errorf("a step of size %v took the loss from %v to %v", size, student.Loss(data), fit.Error)
	}
	for p, layer := range student.Layers {
		oracle.Relative(t, "step", layer.W.At(1, 2)-fit.Layers[p].W.At(1, 2), size*gradient.Layers[p].W.At(1, 2), 1e-8)
	}
}

func TestDivergenceIsReportedWithAFiniteLoss(t *testing.T) {
	rng := seeded.New(6)
	shape := network.Rectangle(2, 8, 2, quadratic)
	data := network.Teacher(shape, rng).Label(uniform(rng, 10, 2))
	for name, training := range map[string]network.Training{
		"a large rate": network.GradientDescent(network.Student(shape, 1, rng), data, network.Free, 100),
		"a huge start": network.LevenbergMarquardt(network.Student(shape, 1e90, rng), data, network.Free),
	} {
		fit, restarts := network.Train(func() network.Training { return training }, 0, 300)
		if !fit.Diverged || restarts > 0 || math.IsNaN(fit.Error) || math.IsInf(fit.Error, 0) {
			t.Errorf("%s: diverged %t after %d restarts with the loss %v", name, fit.Diverged, restarts, fit.Error)
		}
	}
}

// With 1 + z + z², m neurons give a quadratic whose (d+1)×(d+1) matrix has rank
// at most m. So d of them cannot match a wide teacher, however many weights they have.
func TestATooNarrowStudentRestartsAndFails(t *testing.T) {
	rng := seeded.New(7)
	data := network.Teacher(network.Rectangle(4, 100, 1, quadratic), rng).Label(uniform(rng, 15, 4))
	for width, fits := range map[int]bool{4: false, 5: true} {
		rng := seeded.New(width)
		fit, restarts := network.Train(func() network.Training {
			return network.LevenbergMarquardt(network.Student(network.Rectangle(4, width, 1, quadratic), 1, rng), data, network.Free)
		}, 1e-24, 300)
		if fit.Error <= 1e-24 != fits || !fits && restarts == 0 {
			t.Errorf("width %d: the loss is %v after %d restarts", width, fit.Error, restarts)
		}
	}
}
