package kernel

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestAddNoise(t *testing.T) {
	bothTwins(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(15, 1))
		for trial := range 300 {
			n, scale := rng.IntN(200), rng.Int64N(2<<(trial%33))-1<<(trial%33)
			dst, src, noise := make([]uint8, n), make([]uint8, n), make([]int32, roundUp(n, 4))
			for i := range src {
				src[i], noise[i] = uint8(rng.Uint32()), int32(int16(rng.Uint32()))>>rng.IntN(16)
			}
			AddNoise(dst, src, noise, scale)
			for i, got := range dst {
				change := math.Ldexp(float64(noise[i%4*len(noise)/4+i/4])*float64(scale), -2*FixedBits)
				if want := min(max(math.Floor(float64(src[i])+change+0.5), 0), 255); float64(got) != want {
					t.Fatalf("trial %d: byte %d is %d, want %v", trial, i, got, want)
				}
			}
		}
	})
}
