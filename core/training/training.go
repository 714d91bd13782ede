// Package training trains any kind of classifier by name, with its usual settings.
package training

import (
	"example.com/polylab/core/cnn"
	"example.com/polylab/core/dataset"
	"example.com/polylab/core/model"
	"example.com/polylab/core/pixelreg"
	"example.com/polylab/internal/fault"
)

// Kinds names the kinds of classifier.
var Kinds = []string{"poly2", "poly4", "cnn"}

// Train fits one of [Kinds] to a labelled set.
func Train(kind string, set dataset.Set, seed int, watch model.Watcher) (model.Classifier, error) {
	switch kind {
	case "poly2":
		recipe := pixelreg.PaperRecipe()
		recipe.Seed = seed
		return recipe.Train(set, watch)
	case "poly4":
		return pixelreg.TrainPoly4(set, seed, watch)
	case "cnn":
		return cnn.Train(set, cnn.Options{Seed: seed}, watch)
	}
	return nil, fault.Errorf("there is no kind of model %q; there are poly2, poly4 and cnn", kind)
}
