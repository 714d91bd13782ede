package kernel

import (
	"math/rand/v2"
	"testing"
)

func TestAddGramSparseIsTheSumOfProducts(t *testing.T) {
	bothTwins(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(1, 2))
		for range 40 {
			k, n, blank := rng.IntN(600), rng.IntN(100), rng.Float64()
			a, c := oddMatrix[float64](rng, k, n, false), oddMatrix[float64](rng, n, n, false)
			for i := range a.Data {
				if rng.Float64() < blank {
					a.Data[i] *= 0
				}
			}
			before := c.Clone()
			AddGramSparse(a, c)
			for i := range n {
				for j := range i + 1 {
					want := before.At(i, j)
					for p := range k {
						want += a.At(p, i) * a.At(p, j)
					}
					if c.At(i, j) != want {
						t.Fatalf("%d×%d: element (%d, %d) is %v, want %v", k, n, i, j, c.At(i, j), want)
					}
				}
			}
		}
	})
}
