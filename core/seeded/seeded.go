// Package seeded derives independent random streams from one seed.
package seeded

import "math/rand/v2"

// New returns the stream that a path of integers, such as (task) or
// (trial, image), picks under seed. It is the same on every platform.
func New(seed int, path ...int) *rand.Rand {
	state := mix(uint64(seed))
	for _, step := range path {
		state = mix(state + uint64(step))
	}
	return rand.New(rand.NewPCG(state, mix(state)))
}

// mix is the SplitMix64 step, which sends neighbouring integers far apart.
func mix(z uint64) uint64 {
	z += 0x9e3779b97f4a7c15
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Between returns a uniform number from low up to high.
func Between(low, high float64, rng *rand.Rand) float64 { return low + (high-low)*rng.Float64() }
