package dataset

import (
	"slices"

	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/parallel"
)

// Handwritten returns n labelled drawings from [Handwrite], always the same, with the digits in turn.
func Handwritten(n int) Set {
	set := Set{Images: make([]uint8, n*Pixels), Labels: make([]uint8, n), Classes: slices.Clone(MNIST.Classes)}
	for i := range n {
		set.Labels[i] = uint8(i % 10)
		Handwrite(i%10, seeded.New(1, i)).render(set.Image(i), PenWidth)
	}
	return set
}

// PenSet returns what the pen- models are trained on: labelled MNIST images,
// and five drawings from [Handwrite] for every six of them, shuffled. Most
// drawings have the pad's pen; the others are finer or bolder, as in pictures.
func PenSet(mnist Set, seed int) Set {
	const stream = -2 // apart from the streams that tasks number from 0
	total := mnist.Len() + mnist.Len()*5/6
	set := Set{Images: make([]uint8, total*Pixels), Labels: make([]uint8, total), Classes: mnist.Classes}
	places := seeded.New(seed, stream).Perm(total)
	parallel.For(total, func(_, i int) {
		place := places[i]
		if i < mnist.Len() {
			copy(set.Image(place), mnist.Image(i))
			set.Labels[place] = mnist.Labels[i]
			return
		}
		rng, pen := seeded.New(seed, stream, i-mnist.Len()), PenWidth
		if rng.IntN(4) == 0 {
			pen = 1.6 + 2.2*rng.Float64()
		}
		set.Labels[place] = uint8(i % 10)
		Handwrite(i%10, rng).render(set.Image(place), pen)
	})
	return set
}
