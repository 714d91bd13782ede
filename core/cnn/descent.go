package cnn

import (
	"math"
	"slices"

	"example.com/polylab/internal/fault"
	"example.com/polylab/internal/kernel"
)

const (
	momentum    = 0.9
	weightDecay = 5e-4
	// longestGradient bounds a step's length, which keeps tiny or odd batches from wrecking a run.
	longestGradient = 2
)

// parameter is an array that descent changes.
type parameter struct {
	value, gradient, velocity []float32
	decay                     float32
}

// descend takes a step of gradient descent with momentum:
//
//	v ← momentum·v + gradient + decay·w,   w ← w − rate·v.
//
// If the loss or its gradient is not finite, it changes nothing.
func descend(parameters []*parameter, loss float64, rate float32) error {
	var square float64
	for _, p := range parameters {
		square += float64(kernel.Dot(p.gradient, p.gradient))
	}
	if math.IsNaN(loss+square) || math.IsInf(loss+square, 0) {
		return fault.Errorf("the CNN's training diverged; try another seed")
	}
	clip := float32(min(1, longestGradient/math.Sqrt(square)))
	for _, p := range parameters {
		kernel.Scale(momentum, p.velocity)
		kernel.Axpy(clip, p.gradient, p.velocity)
		kernel.Axpy(p.decay, p.value, p.velocity)
		kernel.Axpy(-rate, p.velocity, p.value)
	}
	return nil
}

// crossEntropy returns the loss −log p[label], where p is the softmax of the
// scores, and sets dScores to weight times its gradient, p − onehot(label).
func crossEntropy(dScores, scores []float32, label int, weight float64) float64 {
	top := slices.Max(scores)
	var total float64
	for _, s := range scores {
		total += math.Exp(float64(s - top))
	}
	for c, s := range scores {
		p := math.Exp(float64(s-top)) / total
		if c == label {
			p--
		}
		dScores[c] = float32(weight * p)
	}
	return math.Log(total) - float64(scores[label]-top)
}
