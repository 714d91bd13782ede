package pixelreg

import (
	"example.com/polylab/core/dataset"
	"example.com/polylab/core/model"
)

// The names of the kinds.
const (
	Poly2Name = "poly2"
	Poly4Name = "poly4"
)

// Poly2Kind is the [model.Kind] of a [Poly2].
type Poly2Kind struct{}

// Name returns [Poly2Name].
func (Poly2Kind) Name() string { return Poly2Name }

// Cost is as measured.
func (Poly2Kind) Cost() model.Cost { return model.Cost{Train: 1.6e-4, Score: 4e-6, Attack: 1e-4} }

// Train follows [PaperRecipe].
func (Poly2Kind) Train(set dataset.Set, seed int, watch model.Watcher) (model.Classifier, error) {
	recipe := PaperRecipe()
	recipe.Seed = seed
	return recipe.Train(set, watch)
}

// FromTensors is [Poly2FromTensors].
func (Poly2Kind) FromTensors(classes []string, tensors []model.Tensor) (model.Classifier, error) {
	return Poly2FromTensors(classes, tensors)
}

// Poly4Kind is the [model.Kind] of a [Poly4].
type Poly4Kind struct{}

// Name returns [Poly4Name].
func (Poly4Kind) Name() string { return Poly4Name }

// Cost is as measured.
func (Poly4Kind) Cost() model.Cost { return model.Cost{Train: 5e-4, Score: 4e-5, Attack: 3e-4} }

// Train is [TrainPoly4].
func (Poly4Kind) Train(set dataset.Set, seed int, watch model.Watcher) (model.Classifier, error) {
	return TrainPoly4(set, seed, watch)
}

// FromTensors is [Poly4FromTensors].
func (Poly4Kind) FromTensors(classes []string, tensors []model.Tensor) (model.Classifier, error) {
	return Poly4FromTensors(classes, tensors)
}
