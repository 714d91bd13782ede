package pixelreg

import (
	"testing"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/model"
)

func BenchmarkFitBatch(b *testing.B) {
	for _, data := range []string{"mnist", "fashion"} {
		b.Run(data, func(b *testing.B) {
			batch := load(b, data, dataset.Train, 1000)
			for b.Loop() {
				FitBatch(batch, 3)
			}
		})
	}
}

func BenchmarkTrainPoly4(b *testing.B) {
	set := load(b, "mnist", dataset.Train, 2000)
	for b.Loop() {
		fitPoly4(b, set)
	}
}

// BenchmarkUse times 1,000 images' scores, one gradient and one correction.
func BenchmarkUse(b *testing.B) {
	set := load(b, "mnist", dataset.Train, 1000)
	x, weights := dataset.Unit(set.Image(0)), []float32{1: -1, 7: 1, 9: 0}
	for _, m := range []model.Classifier{FitBatch(set.Slice(0, 50), 3), fitPoly4(b, set.Slice(0, 50))} {
		for name, use := range map[string]func(){
			"scores":   func() { m.Scores(set.Images) },
			"gradient": func() { m.Gradient(x, weights) },
			"correct":  func() { _, _ = Correct(m, set.Slice(50, 51)) },
		} {
			b.Run(m.Kind()+"/"+name, func(b *testing.B) {
				for b.Loop() {
					use()
				}
			})
		}
	}
}
