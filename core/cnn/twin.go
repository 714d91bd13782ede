package cnn

import (
	"math"
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/poly"
	"example.com/polylab/internal/kernel"
)

// Bends is the number of ReLUs on the way from a pixel to a score, once each max(a, b) is written as
// b + ReLU(a − b). A 2×2 max-pool takes two, so each convolutional stage has three, and the dense layer has one.
const Bends = 7

// Ranges holds, for each bend and each of its channels, an R such that its inputs are expected within ±R.
type Ranges [Bends][]float64

// Ranges returns the largest inputs that some images give.
func (m *Model) Ranges(pixels []uint8) Ranges {
	const least = 1e-6
	var ranges Ranges
	for k, channels := range []int{channels1, channels1, channels1, channels2, channels2, channels2, hiddenUnits} {
		ranges[k] = slices.Repeat([]float64{least}, channels)
	}
	w := m.net.newWalk(func(k int, z []float64) {
		for pixel := range slices.Chunk(z, len(ranges[k])) {
			for c, r := range ranges[k] {
				size := math.Abs(pixel[c])
				if size > r {
					ranges[k][c] = size
				}
				pixel[c] = (pixel[c] + size) / 2
			}
		}
	})
	for image := range slices.Chunk(pixels, dataset.Pixels) {
		w.scores(image)
	}
	return ranges
}

// Times returns the ranges widened by a factor.
func (r Ranges) Times(factor float64) Ranges {
	for k := range r {
		r[k] = slices.Clone(r[k])
		kernel.Scale(factor, r[k])
	}
	return r
}

// ReLUSeries returns the terms up to a degree, at least 1, of ReLU's Chebyshev series on [−1, 1]:
//
//	1/π + T₁/2 − (2/π)·Σ (−1)ʲ·T₂ⱼ/(4j² − 1).
//
// It has no odd term past the first, so an odd degree from 3 up gives the even one before it.
func ReLUSeries(degree int) poly.Chebyshev {
	series := make(poly.Chebyshev, max(degree-degree%2, 1)+1)
	series[0], series[1] = 1/math.Pi, 0.5
	for j, sign := 1, 1.0; 2*j <= degree; j, sign = j+1, -sign {
		series[2*j] = sign * 2 / math.Pi / float64(4*j*j-1)
	}
	return series
}

// Twin is a polynomial of the pixels: a [Model] with every ReLU(z), those in its max-pools included,
// replaced by R·P(z/R), where P is a [ReLUSeries]. It is for one goroutine at a time.
type Twin struct {
	walk   *walk
	ranges Ranges
	degree int
	// P(t) = t/2 + Σ even[j]·t²ʲ.
	even, squares []float64
	strayed       bool
}

// Twin returns the twin whose polynomial P has a degree from 1 to 30.
func (m *Model) Twin(ranges Ranges, degree int) *Twin {
	powers := ReLUSeries(degree).Powers()
	t := &Twin{ranges: ranges, degree: len(powers) - 1}
	for pair := range slices.Chunk(powers, 2) {
		t.even = append(t.even, pair[0])
	}
	t.walk = m.net.newWalk(t.bend)
	return t
}

// Degree returns that of P, and that of the scores in the pixels, which each bend multiplies by P's.
func (t *Twin) Degree() (bend int, whole float64) {
	return t.degree, math.Pow(float64(t.degree), Bends)
}

// Scores returns one image's scores, or nil if they overflow. Strayed says
// that some input of P left [−1, 1], beyond which P is nothing like a ReLU.
func (t *Twin) Scores(image []uint8) (scores []float32, strayed bool) {
	t.strayed = false
	row := t.walk.scores(image)
	if !kernel.Finite(row) {
		return nil, true
	}
	return slices.Clone(row.Data), t.strayed
}

// bend replaces each z by R·P(z/R).
func (t *Twin) bend(k int, z []float64) {
	ranges := t.ranges[k]
	t.squares = slices.Grow(t.squares[:0], len(z))[:len(z)]
	squares := t.squares
	for i := 0; i < len(z); i += len(ranges) {
		for c, r := range ranges {
			x := z[i+c] / r
			squares[i+c] = x * x
			if x*x > 1 {
				t.strayed = true
			}
		}
	}
	kernel.Horner(squares, squares, t.even)
	for i := 0; i < len(z); i += len(ranges) {
		for c, r := range ranges {
			z[i+c] = z[i+c]*0.5 + r*squares[i+c]
		}
	}
}
