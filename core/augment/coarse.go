package augment

import (
	"math"
	"math/rand/v2"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/picture"
	"example.com/polylab/core/seeded"
)

// Coarse returns an image as it is read from a bold, blurred scan of 8 to 12 pixels a side. If that is illegible, it returns the image.
func Coarse(image []uint8, rng *rand.Rand) []uint8 {
	side := 8
	if rng.IntN(3) == 0 {
		side += rng.IntN(5)
	}
	read, err := picture.Normalize(Scanned(image, side, rng), side, side)
	if err != nil {
		return image
	}
	return read
}

// Scanned returns a small square raster that a symbol fills from top to bottom, in strokes that are up to
// 1.6 pixels bolder on each side. Its width is drawn towards 5/8 of the square, as form readers make it.
func Scanned(image []uint8, side int, rng *rand.Rand) []uint8 {
	const samples = 4 // each way, in a pixel of the raster
	raster, box := make([]uint8, side*side), dataset.Extent(image, 100)
	if box.Empty() {
		return raster
	}
	reach := seeded.Between(0.2, 1.6, rng)
	width, height := float64(box.Dx())+2*reach, float64(box.Dy())+2*reach
	share := min(width/height, 1)
	share += rng.Float64() * (0.625 - share)
	middleX := float64(box.Min.X+box.Max.X-1)/2 + seeded.Between(-0.05, 0.05, rng)*width/share
	middleY := float64(box.Min.Y+box.Max.Y-1) / 2
	fine := side * samples
	counts := make([]int, len(raster))
	for i := range fine * fine {
		u, v := (float64(i%fine)+0.5)/float64(fine)-0.5, (float64(i/fine)+0.5)/float64(fine)-0.5
		if inkNear(image, middleX+u*width/share, middleY+v*height, reach) {
			counts[i/fine/samples*side+i%fine/samples]++
		}
	}
	for i, count := range counts {
		raster[i] = uint8(255 * count / (samples * samples))
	}
	return raster
}

// inkNear reports whether there is ink at a point, or at some distance from it along an axis or a diagonal.
func inkNear(image []uint8, x, y, distance float64) bool {
	const d = math.Sqrt2 / 2
	for _, way := range [...][2]float64{{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}, {d, d}, {d, -d}, {-d, d}, {-d, -d}} {
		if dataset.Interpolate(image, x+distance*way[0], y+distance*way[1]) > 127 {
			return true
		}
	}
	return false
}
