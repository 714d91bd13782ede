package poly_test

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"

	"example.com/polylab/core/network"
	"example.com/polylab/core/ortho"
	"example.com/polylab/core/poly"
	"example.com/polylab/core/seeded"
)

// A quadratic network in two dimensions has six coefficients, so six samples
// reveal it, though it has 3,000 weights (Theorem 3.1).
func ExampleTOLS() {
	rng := seeded.New(1)
	teacher := network.Teacher(network.Rectangle(2, 1000, 1, network.Polynomial{1, 1, 1}), rng)
	x := ortho.Sample(ortho.Uniform(), rng, 6, 2)

	h := poly.TOLS(x, teacher.Predict(x), 2, poly.Infinite, poly.Options{})

	fresh := ortho.Sample(ortho.Uniform(), rng, 1, 2)
	fmt.Println("rank", h.Rank, "of", len(h.Monomials))
	fmt.Println("exact:", math.Abs(h.Predict(fresh)[0]-teacher.Predict(fresh)[0]) < 1e-12)
	// Output:
	// rank 6 of 6
	// exact: true
}

// Any matrix of inputs will do, with a sample in each row. Here y = 1 + 2·dose + 3·dose².
func ExampleFit_Polynomial() {
	x := mat.NewDense(4, 1, []float64{0, 1, 2, 3})
	y := []float64{1, 6, 17, 34}

	p := poly.TOLS(x, y, 2, poly.Infinite, poly.Options{}).Polynomial()

	for i, alpha := range p.Monomials {
		fmt.Printf("%.3f × %s\n", p.Coefficients[i], alpha.Name("dose"))
	}
	// Output:
	// 1.000 × 1
	// 2.000 × dose
	// 3.000 × dose^2
}

func ExampleMinimax() {
	best := poly.Minimax(network.ReLU{}.At, 2)
	fmt.Printf("P = %.4f, off by %.4f at %d points\n", best.P.Powers(), best.Error, len(best.Extremes))
	// Output: P = [0.0625 0.5000 0.5000], off by 0.0625 at 5 points
}
