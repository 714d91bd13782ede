package descent_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"

	"example.com/polylab/core/descent"
	"example.com/polylab/core/seeded"
)

func TestSmallestSingularIsTheSVDs(t *testing.T) {
	const samples, features = 24, 120
	f, rng := mat.NewDense(features, samples, nil), seeded.New(3)
	f.Apply(func(i, j int, _ float64) float64 {
		if i%5 == 4 { // a feature that repeats others
			return f.At(i-1, j) - 2*f.At(i-3, j)
		}
		return rng.NormFloat64() * float64(min(i%7, 1)) // or is blank
	}, f)
	path := descent.New(func(feature int, row []float64) { copy(row, f.RawRowView(feature)) }, samples)
	for path.Add(2); path.Count() < features; path.Add(2) {
		var svd mat.SVD
		svd.Factorize(f.Slice(0, path.Count(), 0, samples), mat.SVDNone)
		if got, want := path.SmallestSingular(), svd.Values(nil)[path.Rank()-1]; !(math.Abs(got/want-1) < 0.01) {
			t.Errorf("%d features give %g, want %g", path.Count(), got, want)
		}
	}
}
