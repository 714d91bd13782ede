package model

import (
	"example.com/polylab/core/dataset"
)

// Best returns the index of the highest score, the first if several tie.
func Best[T float32 | float64](scores []T) int {
	best := 0
	for c, s := range scores {
		if s > scores[best] {
			best = c
		}
	}
	return best
}

// Correct counts the rows of scores whose best class is their label.
func Correct(scores []float32, labels []uint8) int {
	correct, classes := 0, len(scores)/max(len(labels), 1)
	for i, label := range labels {
		if Best(scores[i*classes:(i+1)*classes]) == int(label) {
			correct++
		}
	}
	return correct
}

// Accuracy returns the fraction of a labelled set that m classifies correctly.
func Accuracy(m Classifier, set dataset.Set) float64 {
	return float64(Correct(m.Scores(set.Images), set.Labels)) / float64(set.Len())
}

// Rival returns the index of the highest score but that of class. There must
// be at least two scores.
func Rival(scores []float32, class int) int {
	rival := -1
	for c, s := range scores {
		if c != class && (rival < 0 || s > scores[rival]) {
			rival = c
		}
	}
	return rival
}
