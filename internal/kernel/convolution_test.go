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

// agree reports whether two maps differ by less than a millionth of the largest element.
func agree(got, want []float32) bool {
	tolerance := 1e-6 * float64(max(slices.Max(want), -slices.Min(want)))
	return slices.EqualFunc(got, want, func(a, b float32) bool { return math.Abs(float64(a-b)) < tolerance })
}

func TestSpectral(t *testing.T) {
	bothTwins(t, func(t *testing.T) {
		rng, work := rand.New(rand.NewPCG(13, 1)), new(SpectralWork)
		ints := func(n int) []float32 { return smallIntegers[float32](rng, n) }
		for _, shape := range [][2]int{{5, 16}, {3, 14}, {1, 2}, {5, 6}} {
			side, in, pixels := shape[0], shape[1], SpectralSide*SpectralSide
			x, w, bias := ints(pixels*in), ints(side*side*in*SpectralOut), ints(SpectralOut)
			// Each channel has a scale of its own, which its weights undo.
			scale := func(c int) float32 { return float32(math.Ldexp(1, 8*(c%in)-60)) }
			for i := range x {
				x[i] *= scale(i)
			}
			wide, rim := make([]float32, taps*in*SpectralOut), (FilterSide-side)/2
			for i := range w {
				w[i] /= scale(i / SpectralOut)
				tap := i / (in * SpectralOut)
				wide[((tap/side+rim)*FilterSide+tap%side+rim)*in*SpectralOut+i%(in*SpectralOut)] = w[i]
			}
			z := ints(pixels * SpectralOut)
			want, _, _ := convolveSlowly(SpectralSide, in, SpectralOut, x, wide, z)
			for i := range want {
				want[i] += bias[i%SpectralOut]
			}
			fillNaN(View(1, len(z), z))
			if NewSpectral(side, in, w, bias).Apply(z, x, work); !agree(z, want) {
				t.Errorf("%d×%d filters of %d channels are wrong", side, side, in)
			}
		}
	})
}

func TestPooledConvolution(t *testing.T) {
	bothTwins(t, func(t *testing.T) {
		rng, work := rand.New(rand.NewPCG(14, 1)), new(PooledWork)
		ints := func(n int) []float32 { return smallIntegers[float32](rng, n) }
		for range 2 { // the second round meets a used workspace
			image, x := make([]uint8, imageSide*imageSide), make([]float32, imageSide*imageSide)
			for i := range image {
				image[i] = uint8(rng.IntN(256) * rng.IntN(2))
				x[i] = float32(image[i]) / 255
			}
			w, bias, y := ints(taps*channelBlock), ints(channelBlock), ints(len(x)/4*channelBlock)
			z, _, _ := convolveSlowly(imageSide, 1, channelBlock, x, w, ints(4*len(y)))
			want := make([]float32, len(y))
			MaxPool(want, z, imageSide, channelBlock)
			Rectify(want, want, slices.Repeat([]float32{1}, channelBlock), bias)
			if NewPooledConvolution(w, bias).Apply(y, image, work); !agree(y, want) {
				t.Error("the map is wrong")
			}
		}
	})
}
