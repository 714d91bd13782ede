package ortho

import (
	"math"
	"testing"
)

func TestQuadratureGivesTheMoments(t *testing.T) {
	const n = 6
	for _, name := range []string{"uniform", "beta:2,5"} {
		law, _ := ParseLaw(name)
		nodes, weights := Quadrature(law, n)
		for power, want := range Moments(law, 2*n-1) {
			got := 0.0
			for i, x := range nodes {
				got += weights[i] * math.Pow(x, float64(power))
			}
			if math.Abs(got-want) > 1e-13 {
				t.Errorf("%s: moment %d is %g, not %g", name, power, got, want)
			}
		}
	}
}
