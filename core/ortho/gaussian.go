package ortho

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"example.com/polylab/core/poly"
	"example.com/polylab/internal/fault"
)

// gaussian is N(0, σ²), given that it falls in [−1, 1].
type gaussian struct{ sigma float64 }

func parseGaussian(text string) (Law, error) {
	sigma := number(text)
	if !within(sigma, minShape, maxShape) {
		return nil, fault.Errorf("a Gaussian law needs a standard deviation from %g to %g, as in gaussian:0.5", minShape, maxShape)
	}
	return gaussian{sigma}, nil
}

func (gaussian) Support() int { return poly.Infinite }

func (l gaussian) logDensity(x float64) float64 { return -x * x / (2 * l.sigma * l.sigma) }

// Draw rejects from whichever of the normal and the uniform law is the nearer.
func (l gaussian) Draw(rng *rand.Rand) float64 {
	for {
		if l.sigma < 1 {
			if x := l.sigma * rng.NormFloat64(); math.Abs(x) <= 1 {
				return x
			}
		} else if x := 2*rng.Float64() - 1; rng.ExpFloat64() > -l.logDensity(x) {
			return x
		}
	}
}

func (l gaussian) Shape() (x, height []float64) {
	reach := min(1, 8*l.sigma)
	return shape(-reach, reach, l.logDensity)
}

// family has no closed form. It replaces the law by a quadrature rule that
// integrates T_n² to rounding error, on the interval where that has its mass:
// the zeros of a Hermite polynomial lie within 2σ√n. The rule's outer weights
// underflow for a narrow law beyond degree 500.
func (l gaussian) family(omega int) Family {
	reach := min(1, l.sigma*(2*math.Sqrt(float64(omega))+12))
	x, root := fejer(8*omega + 200)
	floats.Scale(reach, x)
	for i := range x {
		root[i] = math.Sqrt(root[i]) * math.Exp(l.logDensity(x[i])/2)
	}
	f, _ := stieltjes(x, root, omega)
	clear(f.a) // the law is symmetric
	return f
}

// fejer returns the nodes and weights of Fejér's first rule on [−1, 1], which
// is exact for polynomials of degree below n.
func fejer(n int) (x, weight []float64) {
	x, weight = make([]float64, n), make([]float64, n)
	for i := range x {
		angle := math.Pi * (float64(i) + 0.5) / float64(n)
		sum := 1.0
		for j := 2.0; j < float64(n); j += 2 {
			sum -= 2 * math.Cos(j*angle) / (j*j - 1)
		}
		x[i], weight[i] = math.Cos(angle), 2*sum/float64(n)
	}
	return x, weight
}
