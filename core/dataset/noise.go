package dataset

import (
	"math"
	"math/rand/v2"
	"sync"

	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/parallel"
)

// Corruption writes a corrupted copy of the image src to dst, which must not
// overlap it. Level 0 is an exact copy. The numbers drawn from rng do not
// depend on the level, so one stream gives the same corruption at any strength.
type Corruption func(dst, src []uint8, level float64, rng *rand.Rand)

// Gaussian is the paper's global noise, §4(a): pixel X becomes
// max{0, min{1, X + N}}, with independent N ~ 𝒩(0, σ²), rounded to 8 bits.
func Gaussian(dst, src []uint8, sigma float64, rng *rand.Rand) {
	var n Normals
	n.Draw(rng)
	n.Add(dst, src, sigma)
}

// Normals holds a standard normal number for each pixel. One draw serves every level of [Gaussian] noise.
type Normals struct {
	dealt [Pixels]int32 // in fixed point, and in the order of [kernel.AddNoise]
}

const fixedOne = 1 << kernel.FixedBits

// Draw replaces the numbers.
func (n *Normals) Draw(rng *rand.Rand) {
	const row = Pixels / 4
	quantiles := normalQuantiles()
	for i := range row {
		bits := rng.Uint64()
		n.dealt[i], n.dealt[row+i] = int32(quantiles[uint16(bits)]), int32(quantiles[uint16(bits>>16)])
		n.dealt[2*row+i], n.dealt[3*row+i] = int32(quantiles[uint16(bits>>32)]), int32(quantiles[bits>>48])
	}
}

// Add is [Gaussian] with these numbers.
func (n *Normals) Add(dst, src []uint8, sigma float64) {
	kernel.AddNoise(dst, src, n.dealt[:], int64(math.Round(255*sigma*fixedOne)))
}

// normalQuantiles tabulates Φ⁻¹((k + ½)/2¹⁶), which turns 16 random bits into
// a standard normal number.
var normalQuantiles = sync.OnceValue(func() *[1 << 16]int16 {
	var table [1 << 16]int16
	for k := range len(table) / 2 {
		table[k] = int16(math.Round(fixedOne * math.Sqrt2 * math.Erfinv(float64(2*k+1)/(1<<16)-1)))
		table[len(table)-1-k] = -table[k]
	}
	return &table
})

// Patch is the paper's local noise, §4(b): a black rectangle of width ⌊D√A⌋
// and height ⌊√A/D⌋, with D uniform on (½, 2), centred on a uniform pixel
// 6 ≤ i, j ≤ 22 (counting from 1) and cut at the image's edge.
func Patch(dst, src []uint8, area float64, rng *rand.Rand) {
	i, j, aspect := 5+rng.IntN(17), 5+rng.IntN(17), 0.5+1.5*rng.Float64()
	width, height := int(aspect*math.Sqrt(area)), int(math.Sqrt(area)/aspect)
	top, left := i-(height-1)/2, j-(width-1)/2
	copy(dst, src)
	for row := max(top, 0); row < min(top+height, Side); row++ {
		clear(dst[row*Side+max(left, 0) : row*Side+min(left+width, Side)])
	}
}

// Shift moves the image by a distance in pixels, in a uniform direction. The
// move is rounded to whole pixels, so that nothing blurs.
func Shift(dst, src []uint8, distance float64, rng *rand.Rand) {
	sin, cos := math.Sincos(2 * math.Pi * rng.Float64())
	right, down := int(math.Round(distance*cos)), int(math.Round(distance*sin))
	clear(dst)
	for row := max(down, 0); row < min(Side+down, Side) && max(right, -right) < Side; row++ {
		copy(dst[row*Side:][max(right, 0):Side], src[(row-down)*Side:][max(-right, 0):Side])
	}
}

// Rotate turns the image about its middle by an angle in degrees, clockwise
// or anticlockwise with equal chance, with bilinear interpolation.
func Rotate(dst, src []uint8, degrees float64, rng *rand.Rand) {
	const centre = (Side - 1) / 2.0
	sin, cos := math.Sincos(float64(2*rng.IntN(2)-1) * degrees * math.Pi / 180)
	for i := range dst {
		u, v := float64(i%Side)-centre, float64(i/Side)-centre
		dst[i] = Interpolate(src, centre+u*cos-v*sin, centre+u*sin+v*cos)
	}
}

// Interpolate returns the image at (x, y), where pixel centres are whole numbers.
func Interpolate(image []uint8, x, y float64) uint8 {
	left, top := math.Floor(x), math.Floor(y)
	col, row, s, t := int(left), int(top), x-left, y-top
	above := (1-s)*float64(pixelAt(image, col, row)) + s*float64(pixelAt(image, col+1, row))
	below := (1-s)*float64(pixelAt(image, col, row+1)) + s*float64(pixelAt(image, col+1, row+1))
	return uint8((1-t)*above + t*below + 0.5)
}

// pixelAt extends an image with black on every side.
func pixelAt(image []uint8, col, row int) uint8 {
	if uint(col) >= Side || uint(row) >= Side {
		return 0
	}
	return image[row*Side+col]
}

// Noisy returns a copy of s for training with noise. Each image stays clean
// with probability ½. Otherwise it gets one of the four corruptions, at a
// level that is uniform up to σ = 0.5, 200 pixels of area, 4 pixels or 40°.
func Noisy(s Set, seed int) Set {
	const stream = -1 // apart from the streams that tasks number from 0
	kinds := []struct {
		corrupt Corruption
		most    float64
	}{{Gaussian, 0.5}, {Patch, 200}, {Shift, 4}, {Rotate, 40}}
	noisy := Set{Images: make([]uint8, len(s.Images)), Labels: s.Labels, Classes: s.Classes}
	parallel.For(s.Len(), func(_, i int) {
		rng := seeded.New(seed, stream, i)
		if k := rng.IntN(2 * len(kinds)); k < len(kinds) {
			kinds[k].corrupt(noisy.Image(i), s.Image(i), kinds[k].most*rng.Float64(), rng)
		} else {
			copy(noisy.Image(i), s.Image(i))
		}
	})
	return noisy
}
