//go:build !js

package descent

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/descent"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/internal/oracle"
	"example.com/polylab/public"
)

// Just past the peak, features that are far from dependent join a factorization that was nearly singular.
func TestPathMatchesTheSVDAroundThePeak(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	images := func(split dataset.Split) dataset.Set {
		set, err := public.Images("mnist", split, split.ShardLen(0))
		if err != nil {
			t.Fatal(err)
		}
		return set
	}
	p := newProblem(images(dataset.Train), images(dataset.Test), link.Values{"samples": "500", "seed": "1", "noise": "0"})
	samples, y := len(p.train), p.targets()
	path := descent.New(p.pixels.values, samples)
	for _, count := range []int{740, 769, 805} {
		path.Add(count - path.Count())
		f, rank := mat.NewDense(count, samples, nil), path.Rank()
		for feature := range count {
			p.pixels.values(feature, f.RawRowView(feature))
		}
		var svd mat.SVD
		var want mat.Dense
		svd.Factorize(f.T(), mat.SVDThin)
		svd.SolveTo(&want, y, rank)
		if got, smallest := path.SmallestSingular(), svd.Values(nil)[rank-1]; !(math.Abs(got/smallest-1) < 1e-3) {
			t.Errorf("%d features have a smallest singular value of %g, want %g", count, got, smallest)
		}
		oracle.Scaled(t, "weights", path.Solve(y, 0).RawMatrix().Data, want.RawMatrix().Data, 1e-6)
	}
}
