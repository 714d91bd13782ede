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

// A network with biases learns XOR, which no line can separate.
func ExampleDense() {
	x := []float32{0, 0, 0, 1, 1, 0, 1, 1} // four samples of two inputs
	y := []float32{0, 1, 1, 0}
	n := network.Perceptron[float32]([]int{2, 8, 1}, network.Tanh{})
	n.Randomize(1, 1, seeded.New(1))

	pass, optimizer := n.NewPass(), network.Optimizer[float32]{}
	for range 300 {
		_, gradient := pass.Gradient(x, y, network.CrossEntropy)
		optimizer.Step(n, gradient, network.Rule{Method: network.AdamW, Rate: 0.05})
	}
	for i, logit := range pass.Forward(x) {
		fmt.Println(x[2*i:2*i+2], logit > 0)
	}
	// Output:
	// [0 0] false
	// [0 1] true
	// [1 0] true
	// [1 1] false
}
