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
			check("TimesHorner", func(x []float64) { TimesHorner(x, y, []float64{1, 0, -1}) }, func(i int, z float64) float64 { return z * (1 - y[i]*y[i]) })
			check("a constant", func(x []float64) { Horner(x, x, []float64{7}) }, func(int, float64) float64 { return 7 })
		}
	})
}

func TestExponentials(t *testing.T) {
	bothTwins(t, func(t *testing.T) {
		testExponentials[float32](t, 60, 3e-7)
		testExponentials[float64](t, 700, 1e-15)
	})
}

func testExponentials[T Float](t *testing.T, bound, tolerance float64) {
	rng := rand.New(rand.NewPCG(10, 1))
	zs := []T{T(math.NaN()), 0, T(math.Inf(1)), T(math.Inf(-1)), T(bound - 1), T(1 - bound), -1e9, 1e-30}
	for range 2001 {
		zs = append(zs, T(rng.NormFloat64()*math.Pow(10, 6*rng.Float64()-4)))
	}
	check := func(name string, apply func([]T), f func(float64) float64) {
		got := slices.Clone(zs)
		if apply(got); !math.IsNaN(float64(got[0])) {
			t.Errorf("%s of NaN is %v", name, got[0])
		}
		for i := 1; i < len(zs); i++ {
			want := f(clamp(float64(zs[i]), -bound, bound))
			if !(math.Abs(float64(got[i])-want) <= tolerance*math.Abs(want)) {
				t.Errorf("%s at %v: %v, want %v", name, zs[i], got[i], want)
			}
		}
	}
	check("Decay", Decay[T], func(z float64) float64 { return math.Exp(-z) })
	check("Sigmoid", Sigmoid[T], func(z float64) float64 { return 1 / (1 + math.Exp(-z)) })
	check("Tanh", Tanh[T], math.Tanh)
}

func TestWhatDecaysEndsAtZero(t *testing.T) {
	bothTwins(t, func(t *testing.T) {
		ones := slices.Repeat([]float32{1}, 11)
		w, g, m, v := slices.Clone(ones), make([]float32, 11), slices.Clone(ones), slices.Clone(ones)
		for range 2000 {
			Update[float32]{Shrink: 0.9, Rate: 0.1, Beta1: 0.9, Beta2: 0.9, Epsilon: 1e-8}.Adam(w, g, m, v)
		}
		if left := slices.Concat(w, m, v); slices.Max(left) != 0 || slices.Min(left) != 0 {
			t.Errorf("left with %v", left)
		}
	})
}
