//go:build !js

package components_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/experiments/internal/components"
	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/labtest"
)

func TestProjectionMatchesTheSVD(t *testing.T) {
	const n, dim = 150, 30
	set := labtest.MNIST(t, dataset.MNIST.Test(), n)
	pixels := mat.NewDense(n, dataset.Pixels, nil)
	for i, grey := range set.Images {
		pixels.RawMatrix().Data[i] = float64(grey)
	}
	var pc stat.PC
	pc.PrincipalComponents(pixels, nil)
	variances, total := pc.VarsTo(nil)[:dim], 0.0
	for _, variance := range variances {
		total += variance
	}
	p := components.Project(set, set.Slice(3, 5), dim)
	moments := kernel.New[float32](dim, dim)
	kernel.Gram(1.0/n, p.Train.X.T(), 0, moments)
	for a := range dim {
		want := make([]float64, dim)
		want[a] = dim * variances[a] / total
		for b, got := range moments.Row(a) {
			if math.Abs(float64(got)-want[b]) > 1e-4 {
				t.Fatalf("moment (%d, %d) is %g, want %g", a, b, got, want[b])
			}
		}
	}
	if !slices.Equal(p.Test.X.Row(1), p.Train.X.Row(4)) || p.Test.Y.At(1, int(set.Labels[4])) != 1 {
		t.Error("the same image differs as a test point")
	}
}

func TestFewImagesHaveFewComponents(t *testing.T) {
	three := labtest.MNIST(t, dataset.MNIST.Test(), 150).Slice(0, 3)
	for rank, set := range map[int]dataset.Set{0: three.Pick([]int{1, 1, 1}), 2: three} {
		x := components.Project(set, set.Slice(0, 0), 40).Train.X
		for j, v := range x.Row(0) {
			if (v != 0) != (j < rank) || !kernel.Finite(x) {
				t.Fatalf("at rank %d, coordinate %d is %g", rank, j, v)
			}
		}
	}
}

func TestSamplesAreNested(t *testing.T) {
	set := labtest.MNIST(t, dataset.MNIST.Test(), 150)
	points := components.Project(set, set, 2).Train
	few, all := points.Sample(5, seeded.New(1)), points.Sample(1000, seeded.New(1))
	if all.Len() != 150 || !slices.Equal(few.X.Data, all.X.Data[:10]) || !slices.Equal(few.Y.Data, all.Y.Data[:50]) {
		t.Errorf("%v is not the start of the rest", few)
	}
}
