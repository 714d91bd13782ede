package cnn

import (
	"math"
	"slices"
	"testing"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/seeded"
)

func randomTwinParts() (*Model, []uint8) {
	rng, net := seeded.New(7), newNetwork(3)
	for _, tensor := range net.tensors() {
		inputs := len(tensor.Data) / tensor.Shape[len(tensor.Shape)-1]
		for i := range tensor.Data {
			tensor.Data[i] = float32(rng.NormFloat64() / math.Sqrt(float64(inputs+10)))
		}
	}
	image := make([]uint8, dataset.Pixels)
	for i := range image {
		image[i] = uint8(rng.IntN(256))
	}
	return newModel([]string{"a", "b", "c"}, net), image
}

func TestWalkWithReLUIsTheNetwork(t *testing.T) {
	m, image := randomTwinParts()
	var bends []int
	got := m.net.newWalk(func(k int, z []float64) {
		bends = append(bends, k)
		for i := range z {
			z[i] = max(z[i], 0)
		}
	}).scores(image).Data
	for class, want := range m.Scores(image) {
		if math.Abs(float64(got[class]-want)) > 1e-4 {
			t.Errorf("score %d is %g, want %g", class, got[class], want)
		}
	}
	if !slices.Equal(bends, []int{0, 1, 2, 3, 4, 5, 6}) {
		t.Errorf("it bent at %v", bends)
	}
}

// The coefficients are (2/π)·∫ ReLU(cos θ)·cos jθ dθ, and half of that for j = 0.
func TestReLUSeriesMatchesQuadrature(t *testing.T) {
	const nodes = 20000
	for j, got := range ReLUSeries(30) {
		want := 0.0
		for i := range nodes {
			theta := math.Pi * (float64(i) + 0.5) / nodes
			want += float64(min(j+1, 2)) / nodes * max(math.Cos(theta), 0) * math.Cos(float64(j)*theta)
		}
		if math.Abs(got-want) > 1e-7 {
			t.Errorf("coefficient %d is %g, want %g", j, got, want)
		}
	}
}

func TestTwinIsTheSeriesAtEveryBend(t *testing.T) {
	m, image := randomTwinParts()
	ranges := m.Ranges(image).Times(3)
	for degree, whole := range map[int]float64{1: 1, 9: 1 << 21, 30: 2.187e10} {
		series := ReLUSeries(degree)
		want := m.net.newWalk(func(k int, z []float64) {
			for i := range z {
				r := ranges[k][i%len(ranges[k])]
				z[i] = r * series.At(z[i]/r)
			}
		}).scores(image).Data
		twin := m.Twin(ranges, degree)
		got, _ := twin.Scores(image)
		near := func(a, b float32) bool { return math.Abs(float64(a-b)) <= 1e-4*(1+math.Abs(float64(b))) }
		if overflows := math.IsNaN(float64(want[0])); overflows != (got == nil) || !overflows && !slices.EqualFunc(got, want, near) {
			t.Errorf("degree %d gives %v, want %v", degree, got, want)
		}
		if _, got := twin.Degree(); got != whole {
			t.Errorf("degree %d makes %g in all", degree, got)
		}
	}
}

func TestTwinThatOverflowsHasNoScores(t *testing.T) {
	m, image := randomTwinParts()
	if scores, strayed := m.Twin(m.Ranges(image).Times(0.2), 30).Scores(image); scores != nil || !strayed {
		t.Errorf("got %v, %v", scores, strayed)
	}
}
