package ortho_test

import (
	"fmt"
	"math"

	"example.com/polylab/core/ortho"
	"example.com/polylab/core/poly"
	"example.com/polylab/core/seeded"
)

// The uniform law has Legendre's polynomials, scaled to a mean square of 1.
func ExampleOrthonormal() {
	for n, t := range ortho.Orthonormal(ortho.Uniform(), 3).Coefficients() {
		fmt.Printf("T_%d = %.3f\n", n, t)
	}
	// Output:
	// T_0 = [1.000]
	// T_1 = [0.000 1.732]
	// T_2 = [-1.118 0.000 3.354]
	// T_3 = [0.000 -3.969 0.000 6.614]
}

// At degree 45 a float64 cannot tell the powers of x apart, and Ξ loses rank.
// The orthonormal polynomials span the same functions and keep it.
func ExampleFamily_Values() {
	law := ortho.Uniform()
	x := ortho.Sample(law, seeded.New(1), 2000, 1)
	y := make([]float64, 2000)
	for i := range y {
		y[i] = math.Abs(x.At(i, 0))
	}
	plain := poly.TOLS(x, y, 45, law.Support(), poly.Options{})
	better := poly.TOLS(x, y, 45, law.Support(), poly.Options{Basis: ortho.Orthonormal(law, 45).Values})
	fmt.Println(plain.Rank < 46, better.Rank)
	// Output: true 46
}

func ExampleCovariance() {
	sigma := ortho.NewCovariance(ortho.Uniform(), 1, 30)
	smallest, _ := sigma.LambdaMin()
	fmt.Printf("κ = %.4g\n", sigma.LambdaMax()/smallest)
	// Output: κ = 1.179e+22
}
