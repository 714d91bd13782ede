package pixelreg

import (
	"example.com/polylab/core/dataset"
	"example.com/polylab/core/model"
	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/parallel"
)

// Recipe is the paper's modification (b): fit random batches and average them.
type Recipe struct {
	Batches int // how many batches are fitted
	Size    int // the images in each
	Filter  int // see [Features]
	Seed    int
}

// PaperRecipe returns the paper's settings, with seed 1.
func PaperRecipe() Recipe { return Recipe{Batches: 50, Size: 1000, Filter: 3, Seed: 1} }

// IsPapers reports whether r is the paper's recipe, with any seed.
func (r Recipe) IsPapers() bool {
	r.Seed = PaperRecipe().Seed
	return r == PaperRecipe()
}

// Batch returns the indices, among n images, of those in batch i: Size
// different ones drawn uniformly, or all n if there are no more than that.
func (r Recipe) Batch(i, n int) []int {
	// Floyd's algorithm takes time for the batch alone, however large n is.
	rng, size := seeded.New(r.Seed, i), min(r.Size, n)
	batch, taken := make([]int, 0, size), make(map[int]bool, size)
	for last := n - size; last < n; last++ {
		k := rng.IntN(last + 1)
		if taken[k] {
			k = last
		}
		batch, taken[k] = append(batch, k), true
	}
	return batch
}

// Train follows the whole recipe. The watcher can have the average so far
// after each batch.
func (r Recipe) Train(set dataset.Set, watch model.Watcher) (*Poly2, error) {
	if err := set.CheckTrainable(); err != nil {
		return nil, err
	}
	if set.Len() <= r.Size {
		r.Batches = 1 // all would be the same
	}
	var average Average
	for first := 0; first < r.Batches; first += parallel.Workers() {
		fits := make([]*Poly2, min(parallel.Workers(), r.Batches-first))
		parallel.For(len(fits), func(_, k int) {
			fits[k] = FitBatch(set.Pick(r.Batch(first+k, set.Len())), r.Filter)
		})
		for _, fit := range fits {
			average.Add(fit)
			done := float64(average.count) / float64(r.Batches)
			if err := watch.Tell(done, func() model.Classifier { return average.Model() }); err != nil {
				return nil, err
			}
		}
	}
	return average.Model(), nil
}

// Average is the mean of some models with the same classes and filter, summed
// in float64. Its scores are the mean of theirs. The zero value holds none.
type Average struct {
	last          *Poly2
	count         int
	weights, bias []float64
}

// Add takes in one more model.
func (a *Average) Add(m *Poly2) {
	if a.count == 0 {
		a.weights, a.bias = make([]float64, len(m.weights.Data)), make([]float64, len(m.bias))
	} else if m.stencil != a.last.stencil || len(m.bias) != len(a.bias) {
		panic("pixelreg: averaging models of different shapes")
	}
	for i, w := range m.weights.Data {
		a.weights[i] += float64(w)
	}
	for c, b := range m.bias {
		a.bias[c] += float64(b)
	}
	a.last, a.count = m, a.count+1
}

// Model returns the mean of the models so far, of which there is at least one.
func (a *Average) Model() *Poly2 {
	mean := func(sums []float64) []float32 {
		means := make([]float32, len(sums))
		for i, s := range sums {
			means[i] = float32(s / float64(a.count))
		}
		return means
	}
	return newPoly2(a.last.stencil, a.last.classes, mean(a.weights), mean(a.bias))
}
