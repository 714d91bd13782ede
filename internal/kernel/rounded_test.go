package kernel

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestGramRoundedIsWithinItsRounding(t *testing.T) {
	bothTwins(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(7, 1))
		for _, shape := range append(oddShapes(rng), [3]int{67, 2*runLength + 37}, [3]int{5, runLength}) {
			n, k := shape[0], shape[1]
			a, c := oddMatrix[float32](rng, n, k, false), oddMatrix[float32](rng, n, n, false)
			for i := range n {
				switch row := a.Row(i); i % 5 {
				case 1: // equal elements make the largest sums
					for j := range row {
						row[j] = -3
					}
				case 2: // a lone element makes the largest int16
					clear(row[min(k, 1):])
				case 3:
					clear(row)
				}
				Scale(float32(math.Pow(10, 6*rng.Float64()-3)), a.Row(i))
			}
			want := gemmByDefinition(1, a, a.T(), 0, c)
			fillNaN(c)
			GramRounded(a, c)
			for i := range n {
				for j := range n {
					// Each of a run's elements moves by up to half a unit, in both rows.
					bound := 1.01 * math.Sqrt(float64(k)*float64(want.At(i, i))*float64(want.At(j, j))) / runNorm
					if miss := math.Abs(float64(c.At(i, j) - want.At(i, j))); !(miss <= bound) {
						t.Fatalf("%d×%d: element (%d, %d) is %v, want %v", n, k, i, j, c.At(i, j), want.At(i, j))
					}
				}
			}
		}
	})
}
