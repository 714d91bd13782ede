package cnn

import (
	"math"
	"slices"
	"testing"

	"example.com/polylab/core/model"
	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/kernel"
)

// A ReLU network is the same function if one layer is scaled up and the next down.
func TestScoresIgnoreTheScaleOfTheWeights(t *testing.T) {
	set := blobs(seeded.New(7), 6, 3)
	m := mustTrain(t, set, Options{Seed: 1, Epochs: 2})
	want := m.Scores(set.Images)
	for _, s := range []float32{1e-12, 3e-4, 7e3, 1e12} {
		factors := map[string]float32{
			"conv1.weight": s, "conv1.bias": s, "conv2.weight": 1 / s / s, "conv2.bias": 1 / s, "dense1.weight": s,
			"dense1.bias": 1, "dense2.weight": 1, "dense2.bias": 1,
		}
		var tensors []model.Tensor
		for _, tensor := range m.Tensors() {
			tensor.Data = slices.Clone(tensor.Data)
			kernel.Scale(factors[tensor.Name], tensor.Data)
			tensors = append(tensors, tensor)
		}
		scaled, err := FromTensors(m.Classes(), tensors)
		if err != nil {
			t.Fatal(err)
		}
		for i, got := range scaled.Scores(set.Images) {
			if !(math.Abs(float64(got-want[i])) < 1e-4) {
				t.Fatalf("at a scale of %v, score %d is %v, want %v", s, i, got, want[i])
			}
		}
	}
}

func TestScoresIgnoreTheOtherImages(t *testing.T) {
	set := blobs(seeded.New(8), together+3, 3)
	m := mustTrain(t, set.Slice(0, 6), Options{Seed: 1, Epochs: 1})
	scores := m.Scores(set.Images)
	for i := range set.Len() {
		if alone := m.Scores(set.Image(i)); !slices.Equal(alone, scores[3*i:][:3]) {
			t.Fatalf("image %d scores %v alone, and %v among others", i, alone, scores[3*i:][:3])
		}
	}
}
