package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestGemmIndicatorsHasTheBitsOfGemmUnfused(t *testing.T) {
	bothTwins(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(5, 6))
		either := func(rows, cols int) Matrix[float32] {
			if coin(rng) {
				return normalMatrix[float32](rng, cols, rows).T()
			}
			return normalMatrix[float32](rng, rows, cols)
		}
		for range 100 {
			m, k, n, beta := rng.IntN(20), rng.IntN(700), rng.IntN(40), float32(rng.IntN(2))
			a, b, got := either(m, k), either(k, n), either(m, n)
			for i := range a.Data {
				a.Data[i] = float32(rng.IntN(20) / 19)
			}
			want := got.Clone()
			GemmUnfused(a, b, beta, want)
			GemmIndicators(a, b, beta, got)
			if !slices.Equal(got.Clone().Data, want.Data) {
				t.Fatalf("%d×%d×%d with a beta of %v differs", m, k, n, beta)
			}
		}
	})
}
