package pixelreg

import (
	"math"
	"sort"

	"example.com/polylab/core/dataset"
)

// Pictures returns the coefficients of a class as two 28×28 pictures: those of
// the pixels, and those of the products, each shared equally by its two pixels.
// Their sum is what a pixel adds to the score inside a region of full ink.
func (m *Poly2) Pictures(class int) (linear, quadratic []float32) {
	linear, quadratic = make([]float32, dataset.Pixels), make([]float32, dataset.Pixels)
	for i, w := range m.weights.Row(class) {
		f := m.features[i]
		if f.B == Alone {
			linear[f.A] = w
			continue
		}
		half := w * float32(f.scale()) / 2
		quadratic[f.A] += half
		quadratic[f.B] += half
	}
	return linear, quadratic
}

// Pair is the product of two different pixels, with what it adds to a score.
type Pair struct {
	Feature
	Part float64
}

// StrongestPairs returns the n pairs, or fewer, that move Σ weights[c]·score[c]
// most on an image, in either direction and the strongest first. The weights
// usually come from [model.Contrast].
func (m *Poly2) StrongestPairs(image []uint8, weights []float32, n int) []Pair {
	var pairs []Pair
	for i, w := range mixRows(m.weights, weights) {
		if f := m.features[i]; f.B > f.A {
			if part := float64(w) * f.Of(image); part != 0 {
				pairs = append(pairs, Pair{f, part})
			}
		}
	}
	sort.Slice(pairs, func(i, j int) bool { return math.Abs(pairs[i].Part) > math.Abs(pairs[j].Part) })
	return pairs[:min(n, len(pairs))]
}
