package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// convolveSlowly returns z and, given dz, the gradients, from the definition.
func convolveSlowly(side, in, out int, x, w, dz []float32) (z, dx, dw []float32) {
	z, dx, dw = make([]float32, len(dz)), make([]float32, len(x)), make([]float32, len(w))
	for at := range z {
		for tap := range taps * in {
			i, j := at/out/side+tap/in/FilterSide-margin, at/out%side+tap/in%FilterSide-margin
			if 0 <= i && i < side && 0 <= j && j < side {
				from, weight := (i*side+j)*in+tap%in, tap*out+at%out
				z[at] += x[from] * w[weight]
				dx[from] += dz[at] * w[weight]
				dw[weight] += dz[at] * x[from]
			}
		}
	}
	return z, dx, dw
}

func TestConvolution(t *testing.T) {
	bothTwins(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(11, 1))
		for _, shape := range [][3]int{{2, 1, 16}, {6, 1, 48}, {28, 1, 16}, {2, 16, 16}, {6, 48, 16}, {14, 16, 32}} {
			side, in, out := shape[0], shape[1], shape[2]
			c := NewConvolution(side, in, out)
			for range 2 { // the second round meets a used workspace
				ints := func(n int) []float32 { return smallIntegers[float32](rng, n) }
				x, w, dz := ints(side*side*in), ints(taps*in*out), ints(side*side*out)
				z, dx, dw, tally := ints(len(dz)), ints(len(x)), ints(len(w)), c.NewTally()
				c.SetWeights(w)
				c.Forward(z, x)
				c.Backward(dx, tally, x, dz)
				c.Backward(nil, tally, x, dz)
				c.WeightGradient(dw, tally)
				Scale(0.5, dw)
				wantZ, wantDx, wantDw := convolveSlowly(side, in, out, x, w, dz)
				for name, pair := range map[string][2][]float32{"z": {z, wantZ}, "dx": {dx, wantDx}, "dw": {dw, wantDw}} {
					// The exact values are integers of some hundreds.
					if !slices.EqualFunc(pair[0], pair[1], func(a, b float32) bool { return math.Abs(float64(a-b)) < 0.05 }) {
						t.Errorf("%v: %s is wrong", shape, name)
					}
				}
			}
		}
	})
}
