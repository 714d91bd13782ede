package model

import (
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/internal/parallel"
)

// attackSteps is the most gradients that [Attack] takes of one image.
const attackSteps = 4

// Attack returns a copy of a labelled set in which no pixel has moved by more
// than budget grey levels, each in the direction that hurts m most.
//
// It is projected descent on the sign of the gradient of the true class's lead
// over its nearest rival. The first step spends the whole budget and the others
// half of it. An image is left alone from the moment that m gets it wrong. A
// longer search could fool m more often, so the accuracy on the result is an
// upper bound on that in the very worst case.
func Attack(m Classifier, set dataset.Set, budget int) dataset.Set {
	clean := set
	set.Images = slices.Clone(set.Images)
	if budget == 0 {
		return set
	}
	parallel.For(set.Len(), func(_, i int) {
		attack(m, set.Image(i), clean.Image(i), int(set.Labels[i]), budget)
	})
	return set
}

// attack changes image, which starts as a copy of clean.
func attack(m Classifier, image, clean []uint8, label, budget int) {
	scores := m.Scores(image)
	size := budget
	for range attackSteps {
		var gradient []float32
		scores, gradient = m.Gradient(dataset.Unit(image), Contrast(m, label, Rival(scores, label)))
		if Best(scores) != label {
			return
		}
		for p, g := range gradient {
			switch pixel, centre := int(image[p]), int(clean[p]); {
			case g > 0:
				image[p] = uint8(max(pixel-size, centre-budget, 0))
			case g < 0:
				image[p] = uint8(min(pixel+size, centre+budget, 255))
			}
		}
		size = (budget + 1) / 2
	}
}
