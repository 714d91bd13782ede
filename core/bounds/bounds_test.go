package bounds

import (
	"fmt"
	"math"
	"testing"

	"example.com/polylab/core/network"
	"example.com/polylab/core/ortho"
	"example.com/polylab/core/poly"
	"example.com/polylab/internal/oracle"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func sameLog(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	oracle.Scaled(t, what, []float64{got}, []float64{want}, tolerance)
}

// atMost compares logarithms, and counts a tie as true.
func atMost(a, b float64) bool { return a <= b+1e-9 }

func TestSpectrumMatchesOracle(t *testing.T) {
	file := oracle.Load[struct {
		Laws  map[string]oracle.Law
		Cases []struct {
			Name               string
			D, K, Omega, Count int
			Min                float64 `json:"lambda_min"`
			Max                float64 `json:"lambda_max"`
			Kappa              float64
			V                  float64 `json:"sigma_min_sq_v"`
			Printed            map[string]any
			Corrected          map[string]float64
		}
	}](t, "spectrum")
	for _, c := range file.Cases {
		t.Run(fmt.Sprint(c.Name, " ", c.D, c.K), func(t *testing.T) {
			law := must(ortho.ParseLaw(file.Laws[c.Name].String()))
			sigma := ortho.NewCovariance(law, c.D, c.K)
			if len(sigma.Monomials) != c.Count || ortho.Orthonormal(law, c.K).Omega() != c.Omega {
				t.Errorf("%d monomials, want %d with ω = %d", len(sigma.Monomials), c.Count, c.Omega)
			}
			low, high, v := must(sigma.LambdaMin()), sigma.LambdaMax(), sigma.SigmaMinSquaredV()
			oracle.Relative(t, "λ_min", low, c.Min, 1e-7)
			oracle.Relative(t, "λ_max", high, c.Max, 1e-7)
			oracle.Relative(t, "κ", high/low, c.Kappa, 1e-7)
			oracle.Relative(t, "σ_min²(V)", v, c.V, 1e-7)

			printed := Printed.Spectrum(law, c.D, c.K)
			logC, logF := Printed.Constants(law, c.K)
			for name, got := range map[string]float64{
				"log10_c": logC, "log10_f": logF, "log10_lambda_min_lower": printed.LambdaMin,
				"log10_lambda_max_upper": printed.LambdaMax, "log10_kappa_upper": printed.Condition,
			} {
				sameLog(t, name, got, c.Printed[name].(float64), 1e-7)
			}
			for name, got := range map[string]bool{
				"holds_20": atMost(printed.LambdaMin, math.Log10(low)), "holds_21": atMost(math.Log10(high), printed.LambdaMax),
				"holds_22": atMost(math.Log10(high/low), printed.Condition), "holds_51": atMost(printed.SigmaMinSquaredV, math.Log10(v)),
			} {
				if got != c.Printed[name] {
					t.Errorf("%s = %v", name, got)
				}
			}

			corrected := Corrected.Spectrum(law, c.D, c.K)
			for name, got := range map[string]float64{
				"rho": Rho(law, c.K), "lambda_min_lower_trace": -sigma.LogTraceOfInverse(), "lambda_min_lower_rho": corrected.LambdaMin,
				"lambda_max_upper": corrected.LambdaMax, "kappa_upper": corrected.Condition,
			} {
				oracle.Relative(t, name, math.Pow(10, got), c.Corrected[name], 1e-7)
			}
			if !atMost(corrected.LambdaMin, math.Log10(low)) || !atMost(math.Log10(high), corrected.LambdaMax) ||
				!atMost(corrected.SigmaMinSquaredV, math.Log10(v)) {
				t.Errorf("a corrected bound fails: %+v", corrected)
			}
		})
	}
}

type expectedSize struct {
	Phi, M int
	C      float64 `json:"log10_C"`
	N      float64 `json:"log10_N"`
}

type sampleCase struct {
	expectedSize
	Name, Activation string
	D, K, L          int
	Epsilon, Kappa   float64
	N1               float64 `json:"log10_N1"`
	N3               float64 `json:"log10_N3"`
	N5               float64 `json:"log10_N5"`
	Count            float64 `json:"N_hat"`
	Factor           float64 `json:"norm_factor"`
	N2, N4, N6       expectedSize
}

func TestSampleSizesMatchOracle(t *testing.T) {
	file := oracle.Load[struct {
		Laws                                map[string]oracle.Law
		Polynomial, Admissible, Homogeneous []sampleCase
		Self                                []sampleCase `json:"self_regularization"`
	}](t, "sample_bounds")
	law := func(c sampleCase) ortho.Law { return must(ortho.ParseLaw(file.Laws[c.Name].String())) }
	problem := func(c sampleCase) Problem {
		return Problem{law(c), c.D, max(c.L, 1), must(network.ParseActivation(c.Activation)).At, c.Epsilon}
	}
	check := func(c sampleCase, got Size, want expectedSize) {
		t.Helper()
		if got.Degree != want.M {
			t.Errorf("%s: M = %d, want %d", c.Name, got.Degree, want.M)
		}
		sameLog(t, "C", Printed.C(law(c), got.Degree), want.C, 1e-9)
		sameLog(t, "N", got.Log10, want.N, 1e-9)
	}
	for _, c := range file.Polynomial {
		for _, c.N = range []float64{c.N1, c.N3} {
			check(c, must(Printed.N1(law(c), c.D, c.K, c.L)), c.expectedSize)
		}
		oracle.Absolute(t, "count", poly.Count(c.D, c.M, c.M), c.Count, 0)
		sameLog(t, "count", Interpolation(c.D, c.M), math.Log10(c.Count), 1e-9)
	}
	for _, c := range file.Admissible {
		check(c, must(Printed.N2(problem(c))), c.N2)
		check(c, must(Printed.N4(problem(c))), c.N4)
	}
	for _, c := range file.Homogeneous {
		check(c, must(Printed.N6(problem(c), c.Kappa)), c.N6)
	}
	for _, c := range file.Self {
		sameLog(t, "N5", N5(c.D), c.N5, 1e-9)
		oracle.Absolute(t, "norm factor", NormFactor(c.D, 1), c.Factor, 0)
	}
}

func TestCorrectedSampleSize(t *testing.T) {
	// Q needs degree 6 to be within 0.05 of ReLU, where P needs 4. ρ = 1 for a fair sign.
	got := must(Corrected.N2(Problem{ortho.Rademacher(), 10, 1, network.ReLU{}.At, 0.01}))
	sameLog(t, "N2", got.Log10, 24*math.Log10(2)+12+96*6, 1e-12)
}

func TestHugeDegreesAreRefused(t *testing.T) {
	if _, err := Printed.N1(ortho.Uniform(), 2, 30, 30); err == nil {
		t.Error("degree 30^30 was accepted")
	}
}

func TestProblemsThatNoTheoremCoversAreRefused(t *testing.T) {
	law, relu := ortho.Uniform(), network.ReLU{}.At
	for name, p := range map[string]Problem{
		"nothing": {}, "no dimension": {law, 0, 1, relu, 0.1}, "no depth": {law, 2, 0, relu, 0.1},
		"no error": {law, 2, 1, relu, 0}, "negative values": {law, 2, 1, math.Tanh, 0.1},
	} {
		if size, err := Printed.N2(p); err == nil {
			t.Errorf("%s gives %v", name, size)
		}
	}
	if size, err := Printed.N1(law, 2, 2, 0); err == nil {
		t.Errorf("N1 without a depth is %v", size)
	}
	if size, err := Printed.N6(Problem{law, 2, 2, relu, 0.1}, 1); err == nil {
		t.Errorf("N6 of two layers is %v", size)
	}
	oracle.Panics(t, "dimension", func() { Printed.Spectrum(law, 0, 2) })
}
