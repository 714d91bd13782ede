package kernel

import (
	"math"
	"math/rand/v2"
	"testing"

	"example.com/polylab/core/seeded"
)

// blotches returns images whose ink fills a random box, which may be empty.
func blotches(rng *rand.Rand, n, side int) []uint8 {
	images := make([]uint8, n*side*side)
	for i := range n {
		top, left := rng.IntN(side), rng.IntN(side)
		bottom, right := top+rng.IntN(side-top+1), left+rng.IntN(side-left+1)
		for y := top; y < bottom; y++ {
			for x := left; x < right; x++ {
				images[(i*side+y)*side+x] = uint8(rng.IntN(256) * min(1, rng.IntN(4)))
			}
		}
	}
	return images
}

func TestWindowGramIsExact(t *testing.T) {
	bothTwins(t, func(t *testing.T) {
		for trial := range 40 {
			rng := seeded.New(1, trial)
			n, side, reach := 1+rng.IntN(39), 1+rng.IntN(9), rng.IntN(7)
			if trial < 4 {
				n, side, reach = 3, 32, 5*trial
			}
			images, pixels := blotches(rng, n, side), side*side
			for i := range pixels {
				images[i] = uint8(255 - trial%3) // the largest sums
			}
			g := WindowGram(images, side, reach)
			for k, got := range g.Data {
				p := func(i int) float64 { return float64(images[k/n*pixels+i]) * float64(images[k%n*pixels+i]) }
				var linear, quadratic float64
				for i := range pixels {
					linear += p(i)
					for j := 0; j < pixels && p(i) != 0; j++ {
						if max(i/side-j/side, j/side-i/side, i%side-j%side, j%side-i%side) <= reach {
							quadratic += p(i) * p(j)
						}
					}
				}
				if want := (linear + quadratic/(255*255)) / (255 * 255); got != want {
					t.Fatalf("trial %d: element %d is %v, want %v", trial, k, got, want)
				}
			}
		}
	})
}

func TestPairsFollowTheirTerms(t *testing.T) {
	bothTwins(t, func(t *testing.T) {
		for trial := range 40 {
			rng := seeded.New(2, trial)
			side, steps := 1+rng.IntN(7), rng.Perm(30)[:rng.IntN(18)]
			image := blotches(rng, 1, side)
			x := append(image, make([]uint8, 30)...)
			var terms []float64
			for i := range image {
				terms = append(terms, float64(x[i])/255)
				for _, d := range steps {
					terms = append(terms, float64(x[i])/255*float64(x[i+d])/255)
				}
			}

			narrow, wide := NewPairs[float32](len(image), steps), NewPairs[float64](len(image), steps)
			narrow.Load(blotches(rng, 1, side))
			narrow.Load(image)
			wide.Load(image)
			weights, table := smallIntegers[float32](rng, len(terms)*PairLanes), smallIntegers[float64](rng, len(terms)*PairLanes)
			before, alpha := append([]float64(nil), table...), [PairLanes]float64(smallIntegers[float64](rng, PairLanes))
			var sum [PairLanes]float32
			PairDot(narrow, weights, &sum)
			PairAxpy(&alpha, wide, table)

			var want [PairLanes]float64
			for k, w := range weights {
				want[k%PairLanes] += terms[k/PairLanes] * float64(w)
				if math.Abs(table[k]-before[k]-terms[k/PairLanes]*alpha[k%PairLanes]) > 1e-12 {
					t.Fatalf("trial %d: PairAxpy is wrong at %d", trial, k)
				}
			}
			for lane, got := range sum {
				if math.Abs(float64(got)-want[lane]) > 1e-3 {
					t.Fatalf("trial %d: PairDot = %v, want %v", trial, sum, want)
				}
			}
		}
	})
}
