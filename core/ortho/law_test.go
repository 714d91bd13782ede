package ortho

import (
	"math"
	"strings"
	"testing"

	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/oracle"
)

func parse(t *testing.T, text string) Law {
	t.Helper()
	law, err := ParseLaw(text)
	if err != nil {
		t.Fatal(err)
	}
	return law
}

// hardLaws reach the ends of what ParseLaw accepts.
var hardLaws = strings.Fields(`uniform arcsine rademacher beta:2,5 beta:0.3,0.7 beta:1e-6,1e-6 beta:1e6,1e6
	beta:0.01,500 beta:1e6,1e-6 gaussian:1e-6 gaussian:0.01 gaussian:0.08 gaussian:0.5 gaussian:3 gaussian:1e6
	discrete:-1:0.1,1:0.9 discrete:-1:1e-12,0:0.5,0.000002:0.25,1:0.25`)

func TestLawsMatchOracle(t *testing.T) {
	file := oracle.Load[struct {
		Cases []struct {
			Name            string
			Law             oracle.Law
			Support         *int `json:"support_size"`
			Moments, Hankel []float64
			Ratios          []float64 `json:"hankel_ratio"`
			Orthonormal     [][]float64
		}
	}](t, "laws")
	for _, c := range file.Cases {
		t.Run(c.Name, func(t *testing.T) {
			law := parse(t, c.Law.String())
			if c.Support != nil && law.Support() != *c.Support {
				t.Errorf("support %d, want %d", law.Support(), *c.Support)
			}
			oracle.Scaled(t, "moments", Moments(law, len(c.Moments)-1), c.Moments, 1e-12)
			for n, log := range LogHankel(law, len(c.Hankel)-1) {
				oracle.Relative(t, "determinant", math.Pow(10, log), c.Hankel[n], 1e-8)
			}
			family := Orthonormal(law, 6)
			for n, want := range c.Orthonormal {
				oracle.Relative(t, "ratio", math.Pow(10, family.LogRatios()[n]), c.Ratios[n], 1e-8)
				oracle.Scaled(t, "polynomial", family.Coefficients()[n], want, 1e-8)
			}
		})
	}
}

func TestSamplesHaveTheLawsMoments(t *testing.T) {
	const n = 20000
	for _, text := range hardLaws {
		law := parse(t, text)
		x, c := Sample(law, seeded.New(1), n, 1).RawMatrix().Data, Moments(law, 6)
		for k := 1; k <= 3; k++ {
			mean := 0.0
			for _, v := range x {
				if !within(v, -1, 1) {
					t.Fatalf("%s drew %v", text, v)
				}
				mean += math.Pow(v, float64(k)) / n
			}
			oracle.Absolute(t, text, mean, c[k], 5*math.Sqrt(max(0, c[2*k]-c[k]*c[k])/n)+1e-9*math.Abs(c[k]))
		}
	}
}

func TestSpellingsOfOneLaw(t *testing.T) {
	for _, pair := range [][2]string{
		{" Uniform ", "beta:1,1"},
		{"arcsine", "BETA: 1/2, .5"},
		{"rademacher", "discrete:1:1/2, 0:0, −1:5e-1,"},
	} {
		oracle.Scaled(t, pair[1], Moments(parse(t, pair[1]), 8), Moments(parse(t, pair[0]), 8), 0)
	}
}

func TestImpossibleLawsGetASentence(t *testing.T) {
	for text, want := range map[string]string{
		"": "not a law", "cauchy": "not a law", "uniform:0,1": "not a law",
		"beta:0,1": "two numbers", "beta:2": "two numbers", "beta:1,2,3": "two numbers", "beta:nan,1": "two numbers",
		"gaussian": "standard deviation", "gaussian:-1": "standard deviation", "gaussian:1/0": "standard deviation",
		"discrete:": "at least two", "discrete:1:1": "at least two", "discrete:1:1,0:0": "at least two",
		"discrete:2:0.5,0:0.5": "from -1 to 1", "discrete:0:-1,1:2": "from -1 to 1", "discrete:0,1": "a colon",
		"discrete:0:0.5,0:0.5": "twice", "discrete:0:0.5,1:0.6": "add up to 1.1", "discrete:0:1e-20,1:1": "too small",
		"discrete:" + strings.Repeat("0:0,", 300): "has 300",
	} {
		if _, err := ParseLaw(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q gives %v, want %q", text, err, want)
		}
	}
}
