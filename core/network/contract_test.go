package network

import (
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"example.com/polylab/internal/oracle"
)

func TestActivationsKeepTheContract(t *testing.T) {
	tanh := Func{"tanh", math.Tanh, func(z float64) float64 { return 1 - math.Tanh(z)*math.Tanh(z) }}
	// The points miss 0, where there may be a corner, and leave some over from whole vectors.
	near := floats.Span(make([]float64, 39), -4.1, 3.9)
	all := append([]float64{-1000, -30, 0, 30, 1000}, near...)[:43]
	for _, sigma := range append(named(), Polynomial{0.5, -1, 0, 2}, Polynomial{3}, Polynomial{}, tanh) {
		t.Run(sigma.String(), func(t *testing.T) {
			for _, z := range near {
				slope := fd.Derivative(sigma.At, z, &fd.Settings{Formula: fd.Central})
				oracle.Scaled(t, "slope", []float64{sigma.Slope(z)}, []float64{slope}, 1e-7)
			}
			// The slope of a neuron's output by its input is the delta of its sum.
			one := mat.NewDense(1, 1, []float64{1})
			var j jacobian
			outputs := j.linearize(Network{[]Layer{{one, sigma}}, []float64{1}}, Data{column(all), make([]float64, len(all))})
			slopes := entries(j.blocks[0].delta)
			for i, z := range all {
				oracle.Scaled(t, "vector form", []float64{outputs[i], slopes[i]}, []float64{sigma.At(z), sigma.Slope(z)}, 1e-14)
			}
		})
	}
}

func TestEveryNameIsReadAndOffered(t *testing.T) {
	_, refusal := ParseActivation("?")
	for _, sigma := range named() {
		name := sigma.String()
		got, err := ParseActivation(strings.ToUpper(name))
		if err != nil || got.String() != name || got.At(0.3) != sigma.At(0.3) {
			t.Errorf("%s is read as %v, %v", name, got, err)
		}
		if !strings.Contains(refusal.Error(), name) {
			t.Errorf("%q does not offer %s", refusal, name)
		}
	}
}
