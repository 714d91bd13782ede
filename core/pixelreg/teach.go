package pixelreg

import (
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/model"
	"example.com/polylab/core/seeded"
)

// Teach makes up to so many copies of an example, turned and moved by up to so
// many degrees and pixels.
const (
	mostCopies = 8
	mostTurn   = 20
	mostShift  = 1.5
)

// Teach fits a new polynomial to a few examples of each class. It also shows
// the fit copies of them, slightly turned and moved, as another hand might
// have drawn them. An image that is given twice takes its later label.
func Teach(examples dataset.Set) (model.Classifier, error) {
	if err := examples.CheckTrainable(); err != nil {
		return nil, err
	}
	examples = latest(examples)
	set := dataset.Set{Images: slices.Clone(examples.Images), Labels: slices.Clone(examples.Labels), Classes: examples.Classes}
	turned, moved := make([]uint8, dataset.Pixels), make([]uint8, dataset.Pixels)
	for k := range min(mostCopies, batchSize/examples.Len()-1) {
		for i, label := range examples.Labels {
			rng := seeded.New(1, i, k)
			dataset.Rotate(turned, examples.Image(i), mostTurn*rng.Float64(), rng)
			dataset.Shift(moved, turned, mostShift*rng.Float64(), rng)
			set.Images, set.Labels = append(set.Images, moved...), append(set.Labels, label)
		}
	}
	return TrainPoly4(set, 1, nil)
}

// latest keeps only the last label of an image that was given more than once.
func latest(examples dataset.Set) dataset.Set {
	var kept []int
	places := map[string]int{}
	for i := range examples.Len() {
		if place, ok := places[string(examples.Image(i))]; ok {
			kept[place] = i
		} else {
			places[string(examples.Image(i))], kept = len(kept), append(kept, i)
		}
	}
	return examples.Pick(kept)
}
