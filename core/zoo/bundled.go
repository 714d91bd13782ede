package zoo

import (
	"slices"

	"example.com/polylab/core/cnn"
	"example.com/polylab/core/dataset"
	"example.com/polylab/core/pixelreg"
	"example.com/polylab/core/training"
	"example.com/polylab/public/models"
)

// Reader is the model that reads handwriting best, and the one that corrections are made to.
var Reader = ID{Data: dataset.WithPen.Name, Kind: pixelreg.Poly4Name}

// Bundled reports whether the model comes with Polylab.
func (id ID) Bundled() bool { return models.Has(id.String()) }

// Of lists a training set's bundled models of the usual training, in the order of the kinds.
func Of(data string) (ids []ID) {
	for _, kind := range training.Names() {
		if id := (ID{Data: data, Kind: kind}); id.Bundled() {
			ids = append(ids, id)
		}
	}
	return ids
}

// Names names the bundled models of the usual training, set by set. In each, the kind of [Reader] comes first.
func Names() (names []string) {
	for _, set := range dataset.TrainingSets() {
		var others []string
		for _, id := range Of(set.Name) {
			if id.Kind == Reader.Kind {
				names = append(names, id.String())
			} else {
				others = append(others, id.String())
			}
		}
		names = append(names, others...)
	}
	return names
}

// Kinds names the kinds of which some data set has a bundled model.
func Kinds() []string {
	return slices.DeleteFunc(training.Names(), func(kind string) bool {
		return !slices.ContainsFunc(dataset.Names(), func(data string) bool { return ID{Data: data, Kind: kind}.Bundled() })
	})
}

// Sources names the data sets that have a bundled model.
func Sources() []string {
	return slices.DeleteFunc(dataset.Names(), func(data string) bool { return Of(data) == nil })
}

// Pair lists the two models that the paper compares, its polynomial and then
// its CNN, for each of some variants. It is nil unless all are bundled.
func Pair(data string, variants ...Variant) (ids []ID) {
	for _, variant := range variants {
		ids = append(ids, ID{data, pixelreg.Poly2Name, variant}, ID{data, cnn.Name, variant})
	}
	if slices.ContainsFunc(ids, func(id ID) bool { return !id.Bundled() }) {
		return nil
	}
	return ids
}

// Seeded lists the [Pair] as each of three seeds trained it.
func Seeded(data string) []ID { return Pair(data, Usual, Seed2, Seed3) }

// Twins lists the models that were also trained with noise, and then those
// twins. It is nil unless the [Pair] is among them.
func Twins(data string) []ID {
	if Pair(data, Usual, Noisy) == nil {
		return nil
	}
	var clean, noisy []ID
	for _, id := range Of(data) {
		if twin := (ID{data, id.Kind, Noisy}); twin.Bundled() {
			clean, noisy = append(clean, id), append(noisy, twin)
		}
	}
	return append(clean, noisy...)
}
