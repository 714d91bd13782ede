package ortho

import (
	"math"
	"math/rand/v2"
	"strings"

	"gonum.org/v1/gonum/stat/distuv"

	"example.com/polylab/core/poly"
	"example.com/polylab/internal/fault"
)

// beta has a density proportional to (1+x)^(a−1)·(1−x)^(b−1).
type beta struct{ a, b float64 }

func parseBeta(text string) (Law, error) {
	a, b, _ := strings.Cut(text, ",")
	law := beta{number(a), number(b)}
	if !within(law.a, minShape, maxShape) || !within(law.b, minShape, maxShape) {
		return nil, fault.Errorf("a beta law needs two numbers from %g to %g, as in beta:2,5", minShape, maxShape)
	}
	return law, nil
}

func (beta) Support() int { return poly.Infinite }

func (l beta) Draw(rng *rand.Rand) float64 {
	if l.a == 1 && l.b == 1 {
		return 2*rng.Float64() - 1
	}
	// X = (G − H)/(G + H) for gamma variables of shapes a and b. With a small
	// shape they underflow, so draw their logarithms: G(a) = G(a+1)·U^(1/a).
	logGamma := func(shape float64) float64 {
		return math.Log(distuv.Gamma{Alpha: shape + 1, Beta: 1, Src: rng}.Rand()) - rng.ExpFloat64()/shape
	}
	return math.Tanh((logGamma(l.a) - logGamma(l.b)) / 2)
}

func (l beta) Shape() (x, height []float64) {
	f := l.family(1)
	mean, reach := f.a[0], 8*f.b[1]
	return shape(max(-1, mean-reach), min(1, mean+reach), func(x float64) float64 {
		return (l.a-1)*math.Log1p(x) + (l.b-1)*math.Log1p(-x)
	})
}

// family returns the Jacobi polynomials, whose recurrence has a closed form.
func (l beta) family(omega int) Family {
	s := l.a + l.b
	f := Family{a: []float64{(l.a - l.b) / s}, b: []float64{0}}
	for i := range omega {
		n := float64(i) // the terms are those of index n+1
		m := 2*n + s
		square := 4 * (n + 1) * (n + l.a) * (n + l.b) / (m * m * (m + 1))
		if i > 0 {
			square *= (n - 1 + s) / (m - 1)
		}
		f.a = append(f.a, (l.a-l.b)*(s-2)/(m*(m+2)))
		f.b = append(f.b, math.Sqrt(square))
	}
	return f
}
