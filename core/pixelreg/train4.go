package pixelreg

import (
	"math"
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/model"
	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/parallel"
)

const (
	passes     = 5
	sampleSize = 500  // the images from which the terms are made
	restSlack  = 0.15 // an image sits out one pass for each of these in its slack
	recency    = 3    // the average weighs fit t in proportion to about t³
	termPower  = 0.7
)

// TrainPoly4 fits a [Poly4] to a labelled set by least squares, a batch at a
// time, and averages the fits as it goes. The watcher can have the average so
// far after each batch. Memory hardly depends on the number of images.
func TrainPoly4(set dataset.Set, seed int, watch model.Watcher) (*Poly4, error) {
	if err := set.CheckTrainable(); err != nil {
		return nil, err
	}
	b, err := learnBasis(set.Pick(Recipe{Size: sampleSize, Seed: seed}.Batch(0, set.Len())), watch)
	if err != nil {
		return nil, err
	}
	fit := newRefit(newPoly4(b, set.Classes), set)
	average, fits := fit.model, 0
	wake := make([]uint8, set.Len()) // the pass in which each image is next looked at
	rounds := passes
	if set.Len() <= batchSize {
		rounds = 1 // one batch holds them all
	}
	for pass := range rounds {
		due := slices.DeleteFunc(seeded.New(seed, 1, pass).Perm(set.Len()), func(i int) bool { return int(wake[i]) > pass })
		for seen := 0; seen < len(due); {
			images := due[seen:min(seen+glance, len(due))]
			for k, slack := range fit.gather(images) {
				wake[images[k]] = uint8(pass + 1 + int(min(max(slack/restSlack, 0), passes)))
			}
			var current func() model.Classifier
			if seen += len(images); len(fit.batch) >= batchSize || seen == len(due) && len(fit.batch) > 0 {
				fit.solve()
				fits++
				average = average.towards(fit.model, (recency+1)/(recency+float32(fits)))
				current = func() model.Classifier { return average }
			}
			if err := watch.Tell((float64(pass)+float64(seen)/float64(len(due)))/float64(rounds), current); err != nil {
				return nil, err
			}
		}
	}
	if err := watch.Tell(1, nil); err != nil {
		return nil, err
	}
	return average, nil
}

// towards returns (1 − share)·m + share·other.
func (m *Poly4) towards(other *Poly4, share float32) *Poly4 {
	mix := newPoly4(m.basis, m.classes)
	kernel.Axpy(1-share, m.weights.Data, mix.weights.Data)
	kernel.Axpy(share, other.weights.Data, mix.weights.Data)
	kernel.Axpy(1-share, m.bias, mix.bias)
	kernel.Axpy(share, other.bias, mix.bias)
	return mix
}

// learnBasis learns each stage from a sample of its input, and then how to
// standardize the terms.
func learnBasis(sample dataset.Set, watch model.Watcher) (*basis, error) {
	maps := kernel.View(sample.Len(), dataset.Pixels, dataset.Unit(sample.Images))
	var stages [2]stage
	for i, shape := range []stageShape{first, second} {
		mean, covariance, err := shape.moments(maps, watch)
		if err != nil {
			return nil, err
		}
		stages[i] = shape.principal(mean, covariance)
		if err := watch.Tell(0, nil); err != nil {
			return nil, err
		}
		in, filters := maps, shape.prepare(stages[i])
		maps = kernel.New[float32](in.Rows, shape.outLen())
		parallel.For(in.Rows, func(_, k int) {
			w := workspaces.Get().(*workspace)
			defer workspaces.Put(w)
			w.stages[i].forward(maps.Row(k), in.Row(k), filters)
		})
	}
	b := newBasis(stages[0], stages[1])
	b.measure(maps)
	return b, nil
}

// measure sets the means and scales from the terms of some images. A term is
// divided by its deviation to termPower, which leaves those that vary much
// somewhat more say, and then all by the root of their mean squared norm. The
// floors are for images that hardly differ.
func (b *basis) measure(terms kernel.Matrix[float32]) {
	share := 1 / float32(terms.Rows)
	for i := range terms.Rows {
		kernel.Axpy(share, terms.Row(i), b.mean)
	}
	variances, typical := make([]float64, terms.Cols), 0.0
	for i := range terms.Rows {
		for t, v := range terms.Row(i) {
			variances[t] += float64((v - b.mean[t]) * (v - b.mean[t]) * share)
		}
	}
	for _, v := range variances {
		typical += math.Sqrt(v) / float64(terms.Cols)
	}
	norm := 1e-6
	for t, v := range variances {
		scale := math.Pow(math.Sqrt(v)+typical/100+1e-6, -termPower)
		b.scale[t], norm = float32(scale), norm+v*scale*scale
	}
	kernel.Scale(float32(1/math.Sqrt(max(norm, 1))), b.scale)
}
