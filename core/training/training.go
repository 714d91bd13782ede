// Package training lists the kinds of classifier, and trains any of them by name.
package training

import (
	"strings"

	"example.com/polylab/core/cnn"
	"example.com/polylab/core/dataset"
	"example.com/polylab/core/model"
	"example.com/polylab/core/pixelreg"
	"example.com/polylab/internal/fault"
)

// Kinds lists the kinds of classifier, in the order of menus.
var Kinds = []model.Kind{
	pixelreg.Poly2Kind{},
	pixelreg.Poly4Kind{},
	cnn.Kind{},
}

// Names names the [Kinds].
func Names() (names []string) {
	for _, kind := range Kinds {
		names = append(names, kind.Name())
	}
	return names
}

// Find returns one of [Kinds] by name.
func Find(name string) (model.Kind, error) {
	for _, kind := range Kinds {
		if kind.Name() == name {
			return kind, nil
		}
	}
	return nil, fault.Errorf("there is no kind of model %.40q; there are %s", name, strings.Join(Names(), ", "))
}

// Train fits one of [Kinds] to a labelled set, with its usual settings.
func Train(kind string, set dataset.Set, seed int, watch model.Watcher) (model.Classifier, error) {
	k, err := Find(kind)
	if err != nil {
		return nil, err
	}
	return k.Train(set, seed, watch)
}
