package network

import (
	"math/rand/v2"
	"slices"
)

// Noisy returns the same inputs, with independent noise N(0, deviation²) added to each label.
func (d Data) Noisy(deviation float64, rng *rand.Rand) Data {
	y := slices.Clone(d.Y)
	for i := range y {
		y[i] += deviation * rng.NormFloat64()
	}
	return Data{d.X, y}
}
