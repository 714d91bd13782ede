package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestElementwise(t *testing.T) {
	bothTwins(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(9, 1))
		for n := range 50 {
			y := smallIntegers[float64](rng, n)
			check := func(name string, apply func(x []float64), f func(i int, z float64) float64) {
				x := smallIntegers[float64](rng, n+5)
				want := slices.Clone(x)
				for i := range n {
					want[i] = f(i, x[i])
				}
				if apply(x[:n]); !slices.Equal(x, want) {
					t.Errorf("%s on %d elements gives %v, want %v", name, n, x, want)
				}
			}
			check("Multiply", func(x []float64) { Multiply(x, x, y) }, func(i int, z float64) float64 { return z * y[i] })
			check("Clamp", func(x []float64) { Clamp(x, -2, 5) }, func(_ int, z float64) float64 { return min(max(z, -2), 5) })
			check("Horner", func(x []float64) { Horner(x, x, []float64{3, 0, -1, 2}) }, func(_ int, z float64) float64 { return 3 - z*z + 2*z*z*z })
			check("a constant", func(x []float64) { Horner(x, x, []float64{7}) }, func(int, float64) float64 { return 7 })
		}
	})
}

func TestSigmoid(t *testing.T) {
	bothTwins(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(10, 1))
		zs := []float64{math.NaN(), 0, math.Inf(1), math.Inf(-1), 699, -699, -1e9, 1e-300}
		for range 2001 {
			zs = append(zs, rng.NormFloat64()*math.Pow(10, 4*rng.Float64()-2))
		}
		got := slices.Clone(zs)
		if Sigmoid(got); !math.IsNaN(got[0]) {
			t.Errorf("NaN becomes %v", got[0])
		}
		for i := 1; i < len(zs); i++ {
			if want := 1 / (1 + math.Exp(-zs[i])); !(math.Abs(got[i]-want) <= 1e-15*want+1e-303) {
				t.Errorf("at %v: %v, want %v", zs[i], got[i], want)
			}
		}
	})
}
