package model

import (
	"math"

	"example.com/polylab/core/dataset"
)

// Best returns the index of the highest score, the first if several tie.
func Best(scores []float32) int {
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
	correct := 0
	for i, label := range labels {
		classes := len(scores) / len(labels)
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

// PaperAccuracy returns the test accuracies that the paper's Table 1 gives its
// polynomial and its CNN on "mnist" or "fashion".
func PaperAccuracy(data string) (polynomial, cnn float64) {
	if data == "fashion" {
		return 0.8711, 0.9080
	}
	return 0.9594, 0.9903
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

// Wilson returns the 95% interval for an accuracy after k right answers in n:
//
//	(k + z²/2 ± z·√(k(n − k)/n + z²/4)) / (n + z²),  z = 1.96.
//
// It always holds k/n, and is [0, 1] if n is 0.
func Wilson(k, n int) (low, high float64) {
	if n == 0 {
		return 0, 1
	}
	const z = 1.959963984540054
	right, all := float64(k), float64(n)
	centre := (right + z*z/2) / (all + z*z)
	radius := z * math.Sqrt(right*(all-right)/all+z*z/4) / (all + z*z)
	return max(0, min(centre-radius, right/all)), min(1, max(centre+radius, right/all))
}
