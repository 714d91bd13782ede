package cnn

import (
	"example.com/polylab/core/dataset"
	"example.com/polylab/core/model"
)

// Name is that of the [Kind].
const Name = "cnn"

// Kind is the [model.Kind] of a [Model].
type Kind struct{}

// Name returns [Name].
func (Kind) Name() string { return Name }

// Cost is as measured.
func (Kind) Cost() model.Cost { return model.Cost{Train: 2e-3, Score: 3e-5, Attack: 3e-4} }

// Train is [Train] for the usual number of epochs.
func (Kind) Train(set dataset.Set, seed int, watch model.Watcher) (model.Classifier, error) {
	return Train(set, Options{Seed: seed}, watch)
}

// FromTensors is [FromTensors].
func (Kind) FromTensors(classes []string, tensors []model.Tensor) (model.Classifier, error) {
	return FromTensors(classes, tensors)
}
