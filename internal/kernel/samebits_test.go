package kernel_test

import (
	"encoding/binary"
	"hash/crc32"
	"math/rand/v2"
	"testing"

	"example.com/polylab/core/network"
	"example.com/polylab/internal/kernel"
)

// course is a short training. The shapes fill vectors of either width, leave some over, and pass a panel's depth.
type course struct {
	sizes   []int
	samples int
	sigma   network.Activation
	loss    network.Loss
	rule    network.Rule
}

// The checksums say nothing of whether the numbers are right, which package network tests.
// They hold AVX2, WebAssembly and the twins to one another, and links to what they have shown.
func TestTrainingGivesTheSameBitsEverywhere(t *testing.T) {
	adam := network.Rule{Method: network.AdamW, Rate: 0.02, Decay: 0.1, L1: 1e-3, L2: 1e-2, FanIn: 16}
	momentum := network.Rule{Rate: 0.01, Momentum: 0.9, L1: 1e-3, FanIn: 16}
	cases := []struct {
		course
		want [2]uint32
	}{
		{course{[]int{2, 8, 8, 1}, 10, network.Tanh{}, network.Square, adam}, [2]uint32{0xf0b8b6fa, 0xdc26b4e9}},
		{course{[]int{2, 48, 45, 1}, 37, network.ReLU{}, network.CrossEntropy, adam}, [2]uint32{0x4c0d2b84, 0x66c01800}},
		{course{[]int{3, 301, 3}, 13, network.Tanh{}, network.CrossEntropy, momentum}, [2]uint32{0xb635a067, 0xaf207faa}},
		{course{[]int{7, 5, 6, 10}, 263, network.Sigmoid{}, network.CrossEntropy, adam}, [2]uint32{0xb86bc21f, 0xe146605d}},
		{course{[]int{5, 21, 2}, 31, network.Polynomial{0.1, 1, 0.3, -0.2}, network.Square, momentum}, [2]uint32{0xea047f38, 0x5edcdf4c}},
	}
	kernel.BothTwins(t, func(t *testing.T) {
		for _, c := range cases {
			got := [2]uint32{checksum[float32](t, c.course), checksum[float64](t, c.course)}
			if got != c.want {
				t.Errorf("%v, %v: the checksums are %#v, want %#v", c.sizes, c.sigma, got, c.want)
			}
		}
	})
}

// checksum trains, and sums up every gradient, the last weights and their outputs.
func checksum[T network.Float](t *testing.T, c course) uint32 {
	rng, n := rand.New(rand.NewPCG(1, 2)), network.Perceptron[T](c.sizes, c.sigma)
	x, y := make([]T, c.samples*c.sizes[0]), make([]T, c.samples*n.Outputs())
	for _, values := range [][]T{x, n.Parameters} {
		for i := range values {
			values[i] = T(rng.IntN(2001)-1000) / 1999
		}
	}
	for i := range c.samples {
		if class := rng.IntN(max(2, n.Outputs())); class < n.Outputs() {
			y[i*n.Outputs()+class] = 1
		}
	}
	hash := crc32.NewIEEE()
	add := func(values []T) {
		if err := binary.Write(hash, binary.LittleEndian, values); err != nil || !kernel.Finite(kernel.View(1, len(values), values)) {
			t.Fatalf("%v: the values are not finite, or cannot be written: %v", c.sizes, err)
		}
	}
	pass, optimizer := n.NewPass(), network.Optimizer[T]{}
	for range 20 {
		_, gradient := pass.Gradient(x, y, c.loss)
		add(gradient)
		optimizer.Step(n, gradient, c.rule)
	}
	add(n.Parameters)
	add(pass.Forward(x))
	return hash.Sum32()
}
