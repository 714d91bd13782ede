package twofold

import (
	"math"
	"math/big"
	"testing"

	"example.com/polylab/core/seeded"
)

func exact(a Float) *big.Rat {
	hi := new(big.Rat).SetFloat64(a.Hi)
	return hi.Add(hi, new(big.Rat).SetFloat64(a.Lo))
}

func TestAgainstRationals(t *testing.T) {
	random := seeded.New(1)
	draw := func() Float {
		hi := math.Ldexp(random.NormFloat64(), random.IntN(40)-20)
		return sum(hi, hi*1e-17*random.NormFloat64())
	}
	for range 500 {
		a, b := draw(), draw()
		for name, c := range map[string]struct {
			got  Float
			want *big.Rat
		}{
			"+": {a.Add(b), new(big.Rat).Add(exact(a), exact(b))},
			"−": {a.Sub(b), new(big.Rat).Sub(exact(a), exact(b))},
			"×": {a.Mul(b), new(big.Rat).Mul(exact(a), exact(b))},
			"/": {a.Div(b), new(big.Rat).Quo(exact(a), exact(b))},
		} {
			off, _ := c.want.Sub(c.want, exact(c.got)).Float64()
			if math.Abs(off) > 1e-31*math.Abs(c.got.Hi) {
				t.Fatalf("%v %s %v = %v is off by %g", a, name, b, c.got, off)
			}
		}
	}
}
