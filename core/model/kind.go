package model

import "example.com/polylab/core/dataset"

// Kind is a kind of classifier. Package training lists them.
//
// It is an interface, and not a struct of functions, so that a program which
// only loads models does not link the code that trains them.
type Kind interface {
	// Name, a lower-case word, stands for it in links, commands and model files.
	Name() string
	Cost() Cost
	// Train fits a labelled set with the usual settings. A seed always gives the same model.
	Train(set dataset.Set, seed int, watch Watcher) (Classifier, error)
	// FromTensors is the inverse of [Classifier.Tensors]. It refuses any others.
	FromTensors(classes []string, tensors []Tensor) (Classifier, error)
}

// Cost is about how many seconds one core takes to train on, to score and to [Attack] an image. None is 0.
type Cost struct{ Train, Score, Attack float64 }
