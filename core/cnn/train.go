package cnn

import (
	"math"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/model"
	"example.com/polylab/core/seeded"
)

// The recipe.
const (
	batchSize     = 100
	defaultEpochs = 5
	leastSteps    = 150 // by default, however few the images
	peakRate      = 0.1 // for a full batch
	warmUp        = 0.2 // the part of the run in which the rate rises
)

// The random streams under a seed.
const (
	weightStream = iota
	orderStream
)

// Options adjusts [Train].
type Options struct {
	// Seed picks the first weights and the order of the images.
	Seed int
	// Epochs is the number of passes over the images. 0 means five, or as many
	// more as a small set needs to make 150 steps.
	Epochs int
}

// Train fits a network to a labelled set by stochastic gradient descent on the
// cross-entropy, in batches of up to 100 images. The watcher is told of every
// step. The result does not depend on the number of cores.
func Train(set dataset.Set, options Options, watch model.Watcher) (*Model, error) {
	if err := set.CheckTrainable(); err != nil {
		return nil, err
	}
	n := set.Len()
	batches := (n + batchSize - 1) / batchSize
	epochs := options.Epochs
	if epochs <= 0 {
		epochs = max(defaultEpochs, (leastSteps+batches-1)/batches)
	}
	steps := epochs * batches
	peak := peakRate * math.Sqrt(float64(n)/float64(batches*batchSize)) // smaller batches are noisier

	trainer := NewTrainer(set.Classes, options.Seed)
	current := func() model.Classifier { return trainer.Model() }
	rng := seeded.New(options.Seed, orderStream)
	order := rng.Perm(n)
	for step := range steps {
		b := step % batches
		if b == 0 {
			rng.Shuffle(n, func(i, j int) { order[i], order[j] = order[j], order[i] })
		}
		rate := peak * oneCycle((float64(step)+0.5)/float64(steps))
		if _, err := trainer.Step(set.Pick(order[b*n/batches:(b+1)*n/batches]), float32(rate)); err != nil {
			return nil, err
		}
		if err := watch.Tell(float64(step+1)/float64(steps), current); err != nil {
			return nil, err
		}
	}
	return trainer.Model(), nil
}

// oneCycle is the learning rate, over its peak, when a fraction of the run is
// done. It rises from 0 to 1 in a line, and falls back in another.
func oneCycle(done float64) float64 { return min(done/warmUp, (1-done)/(1-warmUp)) }
