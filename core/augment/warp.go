package augment

import (
	"math"
	"math/rand/v2"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/seeded"
)

// Warped returns an image turned by up to 10°, sheared, resized by up to a tenth, and bent by smooth waves of about a pixel.
func Warped(image []uint8, rng *rand.Rand) []uint8 {
	const centre = (dataset.Side - 1) / 2.0
	sin, cos := math.Sincos(seeded.Between(-10, 10, rng) * math.Pi / 180)
	shear, wide, high := seeded.Between(-0.2, 0.2, rng), seeded.Between(0.9, 1.15, rng), seeded.Between(0.95, 1.1, rng)
	across, down := ripple(rng), ripple(rng)
	warped := make([]uint8, dataset.Pixels)
	for i := range warped {
		u, v := float64(i%dataset.Side)-centre, float64(i/dataset.Side)-centre
		x, y := wide*(u*cos-v*sin+shear*v), high*(u*sin+v*cos)
		warped[i] = dataset.Interpolate(image, centre+x+across(u, v), centre+y+down(u, v))
	}
	return warped
}

// ripple returns a sum of three plane waves, each 14 to 30 pixels long.
func ripple(rng *rand.Rand) func(x, y float64) float64 {
	var waves [3]struct{ alongX, alongY, phase, height float64 }
	for i := range waves {
		w := &waves[i]
		sin, cos := math.Sincos(seeded.Between(0, 2*math.Pi, rng))
		frequency := 2 * math.Pi / seeded.Between(14, 30, rng)
		w.alongX, w.alongY, w.phase, w.height = frequency*cos, frequency*sin, seeded.Between(0, 2*math.Pi, rng), seeded.Between(0, 0.8, rng)
	}
	return func(x, y float64) (sum float64) {
		for _, w := range waves {
			sum += w.height * math.Sin(w.alongX*x+w.alongY*y+w.phase)
		}
		return sum
	}
}
