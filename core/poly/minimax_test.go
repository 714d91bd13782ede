package poly

import (
	"fmt"
	"math"
	"testing"

	"example.com/polylab/internal/oracle"
)

var functions = map[string]func(float64) float64{
	"relu":    func(x float64) float64 { return max(x, 0) },
	"sigmoid": func(x float64) float64 { return 1 / (1 + math.Exp(-x)) },
	"cubic":   func(x float64) float64 { return 1e6*x*x*x - x + 2 },
	"x^30":    func(x float64) float64 { return math.Pow(x, 30) },
}

func TestMinimaxMatchesOracle(t *testing.T) {
	file := oracle.Load[struct {
		Cases []struct {
			Activation          string
			Degree              int
			Error               float64
			Monomial, Chebyshev []float64
			Q                   []float64 `json:"q_monomial"`
			QError              float64   `json:"q_error"`
		}
		Needed []struct {
			Activation string
			Epsilon    float64
			Degree     int
			UnitRange  int `json:"degree_unit_range"`
		} `json:"degree_needed"`
	}](t, "minimax")
	for _, c := range file.Cases {
		t.Run(fmt.Sprint(c.Activation, c.Degree), func(t *testing.T) {
			p, q := Minimax(functions[c.Activation], c.Degree), UnitRange(functions[c.Activation], c.Degree)
			oracle.Absolute(t, "error", p.Error, c.Error, 1e-14+1e-7*c.Error)
			oracle.Scaled(t, "Chebyshev", p.P, c.Chebyshev, 1e-8)
			oracle.Scaled(t, "powers", p.P.Powers(), c.Monomial, 1e-6)
			if c.Q == nil {
				c.Q, c.QError = c.Monomial, c.Error
			}
			oracle.Absolute(t, "error of Q", q.Error, c.QError, 1e-14+1e-7*c.QError)
			oracle.Scaled(t, "Q", q.P.Powers(), c.Q, 1e-6)
		})
	}
	for _, c := range file.Needed {
		p, _ := Order(Minimax, functions[c.Activation], c.Epsilon)
		q, _ := Order(UnitRange, functions[c.Activation], c.Epsilon)
		if p != c.Degree || q != c.UnitRange {
			t.Errorf("%+v: got degrees %d and %d", c, p, q)
		}
	}
}

// Chebyshev's theorem certifies each answer without an oracle.
func TestErrorEquioscillatesOrIsRounding(t *testing.T) {
	for name, f := range functions {
		for degree := 1; degree <= 30; degree++ {
			a, rounding := Minimax(f, degree), 2e-12*math.Abs(f(1))
			for x := -1.0; x <= 1; x += 1.0 / 256 {
				if !(math.Abs(a.P.At(x)-f(x)) <= a.Error+rounding/100) {
					t.Fatalf("%s, degree %d: the error at %v exceeds %v", name, degree, x, a.Error)
				}
			}
			if a.Error > rounding && len(a.Extremes) < degree+2 {
				t.Errorf("%s, degree %d: error %v at only %d points", name, degree, a.Error, len(a.Extremes))
			}
		}
	}
}

func TestBestApproximationOfAPower(t *testing.T) {
	oracle.Relative(t, "error", Minimax(functions["x^30"], 29).Error, math.Pow(2, -29), 1e-5)
}

func TestOrderCountsATie(t *testing.T) {
	if got, _ := Order(Minimax, functions["relu"], 0.0625); got != 2 {
		t.Errorf("φ(1/16) = %d, want 2", got)
	}
}
