package pixelreg

import (
	"encoding/json"
	"math"
	"os"
	"reflect"
	"slices"
	"testing"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/model"
	"example.com/polylab/internal/linalg"
)

func TestFeatureCountsMatchTheOracle(t *testing.T) {
	data, err := os.ReadFile("../../testdata/oracle/counts.json")
	if err != nil {
		t.Fatal(err)
	}
	var oracle struct {
		Filters []struct{ Height, Filter, Cross, Squares, Linear int }
	}
	if err := json.Unmarshal(data, &oracle); err != nil {
		t.Fatal(err)
	}
	checked := 0
	for _, want := range oracle.Filters {
		if want.Height != dataset.Side {
			continue
		}
		got := want
		got.Cross, got.Squares, got.Linear = 0, 0, 0
		for _, f := range Features(want.Filter) {
			switch f.B {
			case Alone:
				got.Linear++
			case f.A:
				got.Squares++
			default:
				got.Cross++
			}
		}
		if checked++; got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	if checked != 3 {
		t.Errorf("checked %d filters, want 3", checked)
	}
}

// explicitFit solves FitBatch's problem on the features themselves, by QR.
func explicitFit(set dataset.Set, filter int) (weights linalg.Matrix, bias []float64) {
	features := Features(filter)
	design, means := linalg.New(set.Len(), len(features)), make([]float64, len(features))
	for j, f := range features {
		for i := range set.Len() {
			means[j] += f.Of(set.Image(i)) / float64(set.Len())
		}
		for i := range set.Len() {
			design.Set(i, j, f.Of(set.Image(i))-means[j])
		}
	}
	targets, bias := centredTargets(set)
	weights, _ = linalg.LeastSquares(design, targets, 0)
	for c := range bias {
		for j, mean := range means {
			bias[c] -= mean * weights.At(j, c)
		}
	}
	return weights, bias
}

func TestFitBatchIsTheMinimumNormFit(t *testing.T) {
	// Repeated images with other labels, and blank ones, make the Gram matrix singular.
	awkward := load(t, "mnist", dataset.Train, 12).Pick([]int{0, 1, 2, 3, 4, 5, 6, 7, 0, 0, 1, 8, 9})
	awkward.Labels[8] = (awkward.Labels[0] + 1) % 10
	clear(awkward.Images[11*dataset.Pixels:])
	for name, c := range map[string]struct {
		set    dataset.Set
		filter int
	}{
		"digits":       {load(t, "mnist", dataset.Train, 43), 3},
		"clothes":      {load(t, "fashion", dataset.Train, 21), 2},
		"no pairs":     {load(t, "mnist", dataset.Train, 9), 1},
		"widest":       {load(t, "fashion", dataset.Train, 5), MaxFilter},
		"singular":     {awkward, 3},
		"many classes": {speckles(30, 27), 3},
	} {
		m := FitBatch(c.set, c.filter)
		weights, bias := explicitFit(c.set, c.filter)
		for class, b := range bias {
			near(t, name+": bias", float64(m.bias[class]), b, 1e-6)
			for j, w := range m.weights.Row(class) {
				near(t, name+": weight", float64(w), weights.At(j, class), 1e-8)
			}
		}
	}
}

func TestPoly2ScoresFollowTheFeatures(t *testing.T) {
	for filter := 1; filter <= MaxFilter; filter += 2 {
		set := speckles(15, 13)
		m, images := FitBatch(set.Slice(0, 13), filter), set.Slice(13, 15)
		for k, got := range m.Scores(images.Images) {
			want := float64(m.bias[k%13])
			for j, f := range Features(filter) {
				want += float64(m.weights.At(k%13, j)) * f.Of(images.Image(k/13))
			}
			near(t, "score", float64(got), want, 1e-5)
		}
	}
}

func TestBatchesAreUniformAndDistinct(t *testing.T) {
	r, counts := Recipe{Size: 5, Seed: 3}, make([]int, 20)
	for i := range 4000 {
		batch := r.Batch(i, len(counts))
		slices.Sort(batch)
		if len(slices.Compact(batch)) != r.Size {
			t.Fatalf("batch %d repeats an image", i)
		}
		for _, k := range batch {
			counts[k]++
		}
	}
	for _, count := range counts {
		near(t, "times drawn", float64(count), 1000, 110) // 4σ
	}
	if got := r.Batch(0, 3); len(got) != 3 {
		t.Errorf("a batch of 3 images is %v", got)
	}
}

func TestRecipeIsTheAverageOfItsBatches(t *testing.T) {
	set, test := load(t, "mnist", dataset.Train, 2000), load(t, "mnist", dataset.Test, 500)
	r := Recipe{Batches: 5, Size: 200, Filter: 3, Seed: 7}
	whole, err := r.Train(set, nil)
	if err != nil {
		t.Fatal(err)
	}
	var average Average
	mean, best := make([]float64, 10*test.Len()), 0.0
	for i := range r.Batches {
		fit := FitBatch(set.Pick(r.Batch(i, set.Len())), r.Filter)
		average.Add(fit)
		best = max(best, model.Accuracy(fit, test))
		for k, s := range fit.Scores(test.Images) {
			mean[k] += float64(s) / float64(r.Batches)
		}
	}
	if !reflect.DeepEqual(whole.Tensors(), average.Model().Tensors()) {
		t.Error("Train differs from the average made by hand")
	}
	for k, s := range whole.Scores(test.Images) {
		near(t, "averaged score", float64(s), mean[k], 1e-5)
	}
	if got := model.Accuracy(whole, test); got < best+0.03 {
		t.Errorf("the average has accuracy %v, and the best batch %v", got, best)
	}
}

func TestPicturesAddUpToTheScoreOfFullInk(t *testing.T) {
	m := FitBatch(load(t, "fashion", dataset.Train, 30), 3)
	linear, quadratic := m.Pictures(4)
	sum := float64(m.bias[4])
	for i := range linear {
		sum += float64(linear[i] + quadratic[i])
	}
	near(t, "sum", sum, float64(m.Scores(slices.Repeat([]uint8{255}, dataset.Pixels))[4]), 1e-4)
}

func TestStrongestPairsAreMixedDifferences(t *testing.T) {
	set := load(t, "mnist", dataset.Train, 30)
	m, image := FitBatch(set, 3), set.Image(0)
	pairs := m.StrongestPairs(image, []float32{1: -1, 7: 1, 9: 0}, 5)
	if len(pairs) != 5 {
		t.Fatalf("got %d pairs", len(pairs))
	}
	contrast := func(pixels ...int) float64 {
		kept := make([]uint8, dataset.Pixels)
		for _, p := range pixels {
			kept[p] = image[p]
		}
		scores := m.Scores(kept)
		return float64(scores[7] - scores[1])
	}
	for i, p := range pairs {
		near(t, "part", p.Part, contrast(p.A, p.B)-contrast(p.A)-contrast(p.B)+contrast(), 1e-6)
		if i > 0 && math.Abs(p.Part) > math.Abs(pairs[i-1].Part) {
			t.Errorf("pair %d is stronger than the one before", i)
		}
	}
}
