package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestLitProductsAreThoseOfEveryImage(t *testing.T) {
	bothTwins(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(3, 4))
		for n := range 40 {
			a, b := make([]uint8, n), make([]uint8, n)
			for i := range n {
				a[i], b[i] = uint8(rng.IntN(2)*rng.IntN(256)), uint8(rng.IntN(2)*(255-rng.IntN(9)))
			}
			weights := (*[PairLanes]float64)(smallIntegers[float64](rng, PairLanes))
			sums, first := smallIntegers[float64](rng, n*PairLanes), smallIntegers[float64](rng, n/2)
			want := slices.Clone(sums)
			for k := range want {
				want[k] += float64(a[k/PairLanes]) * float64(b[k/PairLanes]) * weights[k%PairLanes]
			}
			AddLitProducts(sums, weights, NewLit(a), NewLit(b))
			if !slices.Equal(sums, want) {
				t.Fatalf("%d images sum to %v, want %v", n, sums, want)
			}
			LitProducts(first, 3, NewLit(a), NewLit(b))
			for i, got := range first {
				if got != 3*float64(a[i])*float64(b[i]) {
					t.Fatalf("3·%d·%d is %v", a[i], b[i], got)
				}
			}
		}
	})
}
