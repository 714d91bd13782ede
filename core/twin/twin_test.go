package twin

import (
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/polylab/core/network"
	"example.com/polylab/core/poly"
	"example.com/polylab/core/seeded"
)

func random(sigma network.Activation, sizes ...int) *network.Dense[float64] {
	n, rng := network.Perceptron[float64](sizes, sigma), seeded.New(len(sizes))
	for i := range n.Parameters {
		n.Parameters[i] = 0.5 * rng.NormFloat64()
	}
	return n
}

func cube(inputs int) []Range { return slices.Repeat([]Range{{-1, 1}}, inputs) }

func fit(t *testing.T, n *network.Dense[float64], box []Range, degree int) *Twin {
	t.Helper()
	twin, err := Fit(n, box, degree, nil)
	if err != nil {
		t.Fatal(err)
	}
	return twin
}

// On [−1, 1], ReLU is nearest to 3/32 + x/2 + 15x²/32. That leaves 1/80 of its variance, and a line 1/5.
func TestReLUHasItsKnownTwin(t *testing.T) {
	for inputs, tolerance := range map[int]float64{1: 3e-4, 2: 3e-4, 3: 3e-3, 7: 6e-3} {
		n := network.Perceptron[float64]([]int{inputs, 1, 1}, network.ReLU{})
		n.Layers[0].W[0], n.Layers[1].W[0] = 1, 1
		twin := fit(t, n, cube(inputs), 2)
		for i, alpha := range twin.Outputs[0].Monomials {
			want := map[string]float64{"1": 3.0 / 32, "x1": 0.5, "x1^2": 15.0 / 32}[alpha.Name()]
			if got := twin.Outputs[0].Coefficients[i]; math.Abs(got-want) > tolerance {
				t.Errorf("%d inputs: %s has %g, not %g", inputs, alpha.Name(), got, want)
			}
		}
		verdicts, _ := twin.Judge(twin.Probes(probePoints), nil)
		for m, want := range []float64{1.0 / 5, 1.0 / 80} {
			if math.Abs(verdicts[m].Error/want-1) > 0.07 {
				t.Errorf("%d inputs: degree %d has an error of %g, not %g", inputs, m+1, verdicts[m].Error, want)
			}
		}
	}
}

func TestAPolynomialNetworkIsMultipliedOut(t *testing.T) {
	n := random(network.Polynomial{0.5, -1, 0.3, 0.2}, 3, 4, 3, 2)
	twin := fit(t, n, []Range{{1990, 2020}, {4, 4}, {-1, 1}}, 30)
	if !twin.Exact || twin.Degree != 9 {
		t.Fatalf("got degree %d", twin.Degree)
	}
	x := []float64{0.7, -1.3, 2} // far from the box
	for k, want := range n.NewPass().Forward(x) {
		if got := twin.Outputs[k].At(x); math.Abs(got-want) > 1e-12*math.Abs(want) {
			t.Errorf("output %d is %g, not %g", k, got, want)
		}
	}
	if lower := fit(t, n, cube(3), 3); lower.Exact {
		t.Error("a lower degree is called exact")
	}
}

func TestCoefficientsAreInTheInputsUnits(t *testing.T) {
	box := []Range{{2, 3}, {-5, -4.5}, {7, 7}, {0, 1}}
	n := random(network.Tanh{}, 4, 6, 3)
	twin := fit(t, n, box, 5)
	x := twin.Probes(20)
	outputs, series := n.NewPass().Predict(nil, x), twin.Predict(x)
	for i, want := range series {
		got := twin.Outputs[i%3].At(x[i/3*4:][:4])
		if math.Abs(got-want) > 1e-9 || math.Abs(got-outputs[i]) > 1e-3 {
			t.Fatalf("the polynomial gives %g, the series %g and the network %g", got, want, outputs[i])
		}
	}
	if twin.Fragile || twin.Outputs[0].Coefficient(poly.Monomial{0, 0, 1, 0}) != 0 {
		t.Error("it is fragile, or depends on the constant input")
	}
	bend := random(network.Tanh{}, 1, 1, 1)
	bend.Layers[0].W[0], bend.Layers[0].B[0] = 1, -2005
	if !fit(t, bend, []Range{{2000, 2010}}, 9).Fragile {
		t.Error("powers of a year are not called fragile")
	}
}

func TestErrorsFallAtHighDegrees(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	twin := fit(t, random(network.Tanh{}, 3, 8, 2), cube(3), 14)
	verdicts, _ := twin.Judge(twin.Probes(1000), nil)
	for m := 2; m < len(verdicts); m++ {
		if verdicts[m].Error > verdicts[m-2].Error {
			t.Errorf("the error rises at degree %d", m+1)
		}
	}
	if last := verdicts[13]; last.Error > 1e-7 || last.Agreement < 0.999 || last.Monomials != 680 {
		t.Errorf("got %+v", last)
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		n      *network.Dense[float64]
		box    []Range
		degree int
		want   string
	}{
		{random(network.ReLU{}, 784, 2, 1), cube(784), 3, "highest degree that fits is 1"},
		{random(network.ReLU{}, 3, 2, 1), cube(3), 21, "highest degree that fits is 20"},
		{random(network.ReLU{}, 2, 2, 1), cube(2), math.MaxInt, "highest that fits is 30"},
		{random(network.ReLU{}, 2000, 2, 1), cube(2000), 1, "at most 1999"},
		{random(network.ReLU{}, 2, 2, 1), cube(2), 0, "at least 1"},
		{random(network.Polynomial{0, 0, 0, 0, 1}, 1, 2, 1), []Range{{0, 1e99}}, 2, "outputs overflow"},
		{random(network.Tanh{}, 1, 2, 1), []Range{{0, 1e-99}}, 8, "coefficients overflow"},
	} {
		if _, err := Fit(c.n, c.box, c.degree, nil); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v; want %q", err, c.want)
		}
	}
}
