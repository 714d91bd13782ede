// Package model says what an image classifier is, and does what can be done
// with any of them: measure it, explain it and attack it.
//
// Packages pixelreg and cnn implement [Classifier], and package modelfile loads
// one. Start with [Accuracy], [Explain] and [Attack].
package model

import "example.com/polylab/core/progress"

// Classifier gives an image one score for each class. Its methods may be
// called from several goroutines at once.
type Classifier interface {
	// Kind is the name of its [Kind].
	Kind() string
	// Classes names the scores.
	Classes() []string
	// Degree is the scores' degree as polynomials of the pixels, or 0 if they are not polynomials.
	Degree() int
	// Scores returns a row of scores for each 28×28 image in pixels, where 255 stands for 1.
	Scores(pixels []uint8) []float32
	// Gradient returns the scores at x, an image of any real numbers, and the
	// gradient there of Σ weights[c]·score[c].
	Gradient(x, weights []float32) (scores, gradient []float32)
	// Tensors returns the weights, as a model file stores them.
	Tensors() []Tensor
}

// Tensor is a named array of weights in row-major order.
type Tensor struct {
	Name  string
	Shape []int
	Data  []float32
}

// Watcher is a [progress.Func] that can also see a model as it learns: when there
// is a new one, it can call current for it; otherwise current is nil. It may be nil.
type Watcher func(done float64, current func() Classifier) error

// Watch returns the watcher that follows only the progress.
func Watch(report progress.Func) Watcher {
	return func(done float64, _ func() Classifier) error { return report.Tell(done) }
}

// Tell calls the watcher, if there is one.
func (w Watcher) Tell(done float64, current func() Classifier) error {
	if w == nil {
		return nil
	}
	return w(done, current)
}
