package descent_test

import (
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"

	"example.com/polylab/core/descent"
	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/dense"
	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/linalg"
	"example.com/polylab/internal/oracle"
)

// The features are sparse and of many sizes, and some are zero or the sum of two others.
func TestEveryStageMatchesLeastSquaresFromScratch(t *testing.T) {
	const samples, count = 40, 400
	for seed := range 6 {
		rng := seeded.New(seed)
		f, y := linalg.New(count, samples), linalg.New(samples, 3)
		for j := 1; j < count; j++ {
			switch rng.IntN(5) {
			case 0:
			case 1:
				kernel.Axpy(1, f.Row(rng.IntN(j)), f.Row(j))
				kernel.Axpy(1, f.Row(rng.IntN(j)), f.Row(j))
			default:
				size := math.Pow(10, -2*rng.Float64())
				for range 8 {
					f.Set(j, rng.IntN(samples), size*rng.Float64())
				}
			}
		}
		for i := range y.Data {
			y.Data[i] = rng.NormFloat64()
		}
		features := descent.Features(func(j int, row []float64) { copy(row, f.Row(j)) })
		path := descent.New(features, samples)
		for _, more := range []int{1, 2, 20, 25, 10, 5, 5, 1, 10, 40, 281} {
			path.Add(more)
			design := f.Slice(0, path.Count(), 0, samples).T()
			for _, ridge := range []float64{0, 0.1} {
				what := fmt.Sprintf("seed %d, %d features, ridge %v", seed, path.Count(), ridge)
				want, rank := linalg.LeastSquares(design, y, ridge)
				if path.Rank() != rank {
					t.Fatalf("%s: rank %d, want %d", what, path.Rank(), rank)
				}
				oracle.Scaled(t, what, path.Solve(dense.From(y), ridge).RawMatrix().Data, want.Data, 1e-6)
				scores := linalg.New(samples, 3)
				kernel.Gemm(1, design, want, 0, scores)
				oracle.Scaled(t, what, features.Predict(dense.From(want), samples).RawMatrix().Data, scores.Data, 1e-8)
			}
		}
	}
}

func ramp(feature int, row []float64) {
	for i := range row {
		row[i] = math.Pow(float64(i), float64(feature))
	}
}

func TestAnyMatrixWillDo(t *testing.T) {
	path, y := descent.New(ramp, 3), mat.NewDense(3, 2, []float64{1, 0, 3, 1, 5, 2})
	path.Add(2)
	w := mat.NewDense(2, 2, []float64{1, 0, 2, 1})
	for name, labels := range oracle.Forms(y) {
		oracle.Scaled(t, name, path.Solve(labels, 0).RawMatrix().Data, w.RawMatrix().Data, 1e-14)
		scores := descent.Features(ramp).Predict(oracle.Forms(w)[name], 3)
		oracle.Scaled(t, name, scores.RawMatrix().Data, y.RawMatrix().Data, 0)
	}
}

func TestBadArgumentsPanic(t *testing.T) {
	path, y := descent.New(ramp, 3), mat.NewVecDense(3, nil)
	oracle.Panics(t, "no features", func() { path.Solve(y, 0) })
	path.Add(2)
	oracle.Panics(t, "for each sample", func() { path.Solve(y.SliceVec(0, 2), 0) })
	oracle.Panics(t, "ridge", func() { path.Solve(y, -1) })
	oracle.Panics(t, "taken away", func() { path.Add(-1) })
	oracle.Panics(t, "not finite", func() { path.Add(2000) })
	oracle.Panics(t, "one sample", func() { descent.New(ramp, 0) })
}
