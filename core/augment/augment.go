// Package augment makes copies of handwritten symbols as other hands and other scanners would give them.
package augment

import (
	"example.com/polylab/core/dataset"
	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/parallel"
)

// Each image has so many warped copies, and one image in so many a coarse one.
const (
	warps       = 2
	coarseEvery = 3
)

// WithCopies returns labelled images shuffled among their copies: two [Warped] ones of each, and a [Coarse] one of every third.
func WithCopies(set dataset.Set, seed int) dataset.Set {
	const stream = -3 // apart from the streams that tasks number from 0
	n := set.Len()
	total := (1+warps)*n + n/coarseEvery
	all := dataset.Set{Images: make([]uint8, total*dataset.Pixels), Labels: make([]uint8, total), Classes: set.Classes}
	places := seeded.New(seed, stream).Perm(total)
	parallel.For(total, func(_, i int) {
		original, round := i%n, i/n
		image, rng := set.Image(original), seeded.New(seed, stream, i)
		switch {
		case round > warps:
			original *= coarseEvery
			image = Coarse(set.Image(original), rng)
		case round > 0:
			image = Warped(image, rng)
		}
		copy(all.Image(places[i]), image)
		all.Labels[places[i]] = set.Labels[original]
	})
	return all
}
