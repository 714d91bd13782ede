package network_test

import (
	"fmt"

	"example.com/polylab/core/network"
	"example.com/polylab/core/ortho"
	"example.com/polylab/core/seeded"
)

// A student with 1,280 weights fits 14 samples exactly and is wrong elsewhere.
// Given one more, it becomes its teacher.
func Example() {
	rng := seeded.New(1)
	sigma := network.Polynomial{1, 1, 1} // 1 + z + z²
	teacher := network.Teacher(network.Rectangle(4, 10, 1, sigma), rng)
	samples := teacher.Label(ortho.Sample(ortho.Uniform(), rng, 15, 4))
	test := teacher.Label(ortho.Sample(ortho.Uniform(), rng, 1000, 4))

	shape := network.Rectangle(4, 256, 1, sigma)
	monomials, _ := shape.Monomials()
	fmt.Println(shape.Parameters(), "weights,", monomials, "monomials")

	for _, n := range []int{14, 15} {
		student, _ := network.Train(func() network.Training {
			return network.LevenbergMarquardt(network.Student(shape, 1, rng), samples.First(n), network.Free)
		}, 1e-26, 300)
		fmt.Printf("%d samples: fits them %t, generalizes %t\n", n, student.Error < 1e-20, student.Loss(test) < 1e-12)
	}
	// Output:
	// 1280 weights, 15 monomials
	// 14 samples: fits them true, generalizes false
	// 15 samples: fits them true, generalizes true
}
