package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// eachMap calls test with the shapes of some maps, on both twins. ints draws unaligned slices.
func eachMap(t *testing.T, test func(side, channels int, ints func(n int) []float32) (got, want []float32)) {
	bothTwins(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(12, 1))
		for range 20 {
			side, channels := 2+2*rng.IntN(5), channelBlock*(1+rng.IntN(3))
			got, want := test(side, channels, func(n int) []float32 { return smallIntegers[float32](rng, n) })
			if !slices.Equal(got, want) {
				t.Fatalf("wrong for side %d and %d channels", side, channels)
			}
		}
	})
}

// winners returns, for each element of the pooled map, the index in z of its first maximum.
func winners(z []float32, side, channels int) []int {
	best := slices.Repeat([]int{-1}, len(z)/4)
	for at, v := range z {
		i, j := at/channels/side, at/channels%side
		if b := &best[(i/2*side/2+j/2)*channels+at%channels]; *b < 0 || v > z[*b] {
			*b = at
		}
	}
	return best
}

func TestMaxPool(t *testing.T) {
	eachMap(t, func(side, channels int, ints func(int) []float32) (got, want []float32) {
		z := ints(side * side * channels)
		got = ints(len(z)/4 + 9)
		want = slices.Clone(got)
		for i, at := range winners(z, side, channels) {
			want[i] = z[at]
		}
		MaxPool(got, z, side, channels)
		return got, want
	})
}

func TestUnpool(t *testing.T) {
	eachMap(t, func(side, channels int, ints func(int) []float32) (got, want []float32) {
		z, scale, slope, offset := ints(side*side*channels), ints(channels), ints(channels), ints(channels)
		d := ints(len(z) / 4)
		for at, v := range z {
			want = append(want, slope[at%channels]*v+offset[at%channels])
		}
		for i, at := range winners(z, side, channels) {
			want[at] += scale[at%channels] * d[i]
		}
		Unpool(z, d, side, scale, slope, offset)
		return z, want
	})
}

func TestRectifyAndKeepActive(t *testing.T) {
	eachMap(t, func(side, channels int, ints func(int) []float32) (got, want []float32) {
		n := side * channels
		x, y, d, scale, shift := ints(n), ints(n), ints(n-side), ints(channels), ints(channels)
		want = slices.Concat(y, d)
		for i, v := range x {
			if want[i] = max(0, scale[i%channels]*v+shift[i%channels]); want[i] == 0 && i < len(d) {
				want[n+i] = 0
			}
		}
		Rectify(y, x, scale, shift)
		KeepActive(d, y)
		return slices.Concat(y, d), want
	})
}

func TestChannelSums(t *testing.T) {
	eachMap(t, func(side, channels int, ints func(int) []float32) (got, want []float32) {
		x, y := ints((side+1)*channels), ints((side+1)*channels)
		got, want = ints(2*channels), make([]float32, 2*channels)
		for i, v := range x {
			want[i%channels] += v
			want[channels+i%channels] += v * y[i]
		}
		ChannelSums(got[:channels], got[channels:], x, y)
		return got, want
	})
}

func TestGemmSparse(t *testing.T) {
	eachMap(t, func(side, channels int, ints func(int) []float32) (got, want []float32) {
		x, y := ints(channels+1), ints(side*channels/3-8)
		w := ints(len(x) * len(y))
		want = slices.Clone(y)
		for i, v := range w {
			want[i%len(y)] += x[i/len(y)] * v
		}
		GemmSparse(View(1, len(x), x), View(len(x), len(y), w), 1, View(1, len(y), y))
		return y, want
	})
}

func TestGemmSkipping(t *testing.T) {
	bothTwins(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(12, 1))
		for trial := range 20 {
			m, k, n, beta := rng.IntN(4), 1+rng.IntN(600), 1+rng.IntN(140), float32(trial%2)
			x, y := oddMatrix[float32](rng, m, k, false), oddMatrix[float32](rng, m, n, false)
			w, want := View(k, n, smallIntegers[float32](rng, k*n)), y.Clone()
			Clamp(x.Data, 0, float32(trial%5)) // at times, nothing is left
			Gemm(1, x, w, beta, want)
			if GemmSkipping(x, w, beta, y); !slices.Equal(y.Clone().Data, want.Data) {
				t.Fatalf("trial %d: wrong for %d×%d×%d", trial, m, k, n)
			}
		}
	})
}
