package poly_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"

	"example.com/polylab/core/ortho"
	"example.com/polylab/core/poly"
	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/oracle"
)

func TestAnyMatrixWillDo(t *testing.T) {
	x := ortho.Sample(ortho.Uniform(), seeded.New(1), 150, 3)
	y := mat.Col(nil, 0, ortho.Sample(ortho.Uniform(), seeded.New(2), 150, 1))
	want := poly.TOLS(x, y, 3, poly.Infinite, poly.Options{})
	for name, form := range oracle.Forms(x) {
		got := poly.TOLS(form, y, 3, poly.Infinite, poly.Options{})
		oracle.Scaled(t, name, got.Coefficients, want.Coefficients, 0)
		oracle.Scaled(t, name, got.Predict(form), want.Predict(x), 0)
	}
	line := poly.TOLS(mat.NewVecDense(3, []float64{0, 1, 2}), []float64{1, 3, 5}, 1, poly.Infinite, poly.Options{})
	oracle.Scaled(t, "vector", line.Coefficients, []float64{1, 2}, 1e-14)
}

func TestBadArgumentsPanic(t *testing.T) {
	x, y := mat.NewDense(3, 2, []float64{0, 1, 2, 3, 4, 6}), []float64{1, 2, 4}
	fit := func(x mat.Matrix, y []float64, degree, support int, ridge float64) func() {
		return func() { poly.TOLS(x, y, degree, support, poly.Options{Ridge: ridge}) }
	}
	oracle.Panics(t, "support must be", fit(x, y, 2, 0, 0))
	oracle.Panics(t, "support must be", fit(x, y, 2, -1, 0))
	oracle.Panics(t, "more values than the support", fit(x, y, 2, 1, 0))
	oracle.Panics(t, "more values than the support", fit(x, y, 2, 2, 0))
	oracle.Panics(t, "negative", fit(x, y, -1, poly.Infinite, 0))
	oracle.Panics(t, "ridge", fit(x, y, 1, poly.Infinite, -1))
	oracle.Panics(t, "ridge", fit(x, y, 1, poly.Infinite, math.NaN()))
	oracle.Panics(t, "one label for each", fit(x, y[:2], 1, poly.Infinite, 0))
	oracle.Panics(t, "not finite", fit(x, []float64{1, math.NaN(), 2}, 1, poly.Infinite, 0))
	oracle.Panics(t, "not finite", fit(mat.NewVecDense(3, []float64{0, 1, 1e200}), y, 2, poly.Infinite, 0))

	h := poly.TOLS(x, y, 1, poly.Infinite, poly.Options{})
	oracle.Panics(t, "variables", func() { h.Predict(x.ColView(0)) })
	oracle.Panics(t, "variables", func() { h.Polynomial().At(y) })
	oracle.Panics(t, "variables", func() { h.Polynomial().Coefficient(poly.Monomial{1}) })
	oracle.Panics(t, "variables", func() { h.Polynomial().Plus(1, poly.Linear(y)) })
	oracle.Panics(t, "variables", func() { poly.Linear(y).Times(h.Polynomial()) })
	oracle.Panics(t, "no monomials", func() { poly.Fit{}.Predict(x) })
	oracle.Panics(t, "negative", func() { poly.Count(2, -1, 2) })
	oracle.Panics(t, "negative", func() { poly.Minimax(math.Abs, -1) })
	oracle.Panics(t, "not finite", func() { poly.Minimax(math.Sqrt, 2) })
	oracle.Panics(t, "leaves [0, 1]", func() { poly.UnitRange(math.Tanh, 2) })
}
