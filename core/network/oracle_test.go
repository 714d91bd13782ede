package network_test

import (
	"fmt"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"example.com/polylab/core/network"
	"example.com/polylab/core/poly"
	"example.com/polylab/internal/oracle"
)

type storedNetwork struct {
	Activation struct {
		Kind         string
		Coefficients []float64
	}
	W [][][]float64
	A []float64
}

type networkFile struct {
	Cases []struct {
		storedNetwork
		X         [][]float64
		Y, Output []float64
		Loss      float64
		GradW     [][][]float64 `json:"grad_W"`
		GradA     []float64     `json:"grad_a"`
		Expansion *struct {
			Degree       int
			Coefficients []float64
		}
	}
	NNLS struct {
		Teacher  storedNetwork
		X        [][]float64
		Y        []float64
		Bound    float64
		Students []struct {
			Name    string
			W       [][]float64
			A       []float64
			L1, MSE float64
		}
	}
	Cancellation []struct {
		Z         int
		Nu        float64
		TeacherL1 float64 `json:"teacher_l1"`
		StudentL1 float64 `json:"student_l1"`
	}
}

func dense(rows [][]float64) *mat.Dense {
	return mat.NewDense(len(rows), len(rows[0]), slices.Concat(rows...))
}

func (s storedNetwork) build() network.Network {
	sigma := map[string]network.Activation{
		"relu": network.ReLU{}, "sigmoid": network.Sigmoid{}, "polynomial": network.Polynomial(s.Activation.Coefficients),
	}[s.Activation.Kind]
	n := network.Network{A: s.A}
	for _, w := range s.W {
		n.Layers = append(n.Layers, network.Layer{W: dense(w), Sigma: sigma})
	}
	return n
}

func TestOutputsGradientsAndExpansionsMatchTheOracle(t *testing.T) {
	for i, c := range oracle.Load[networkFile](t, "network").Cases {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			n, data := c.build(), network.Data{X: dense(c.X), Y: c.Y}
			oracle.Scaled(t, "output", n.Predict(data.X), c.Output, 1e-12)
			oracle.Scaled(t, "loss", []float64{n.Loss(data)}, []float64{c.Loss}, 1e-12)
			gradient := n.Gradient(data)
			oracle.Scaled(t, "gradient of a", gradient.A, c.GradA, 1e-12)
			for p, want := range c.GradW {
				oracle.Scaled(t, "gradient of W", gradient.Layers[p].W.RawMatrix().Data, slices.Concat(want...), 1e-12)
			}
			if c.Expansion == nil {
				return
			}
			var got []float64
			expansion := n.Expand()
			for _, alpha := range poly.Monomials(len(c.X[0]), c.Expansion.Degree, c.Expansion.Degree) {
				got = append(got, expansion.Coefficient(alpha))
			}
			oracle.Scaled(t, "expansion", got, c.Expansion.Coefficients, 1e-12)
		})
	}
}

func TestNonNegativeFitsMatchTheOracle(t *testing.T) {
	c := oracle.Load[networkFile](t, "network").NNLS
	data := c.Teacher.build().Label(dense(c.X))
	oracle.Scaled(t, "labels", data.Y, c.Y, 1e-12)
	for _, s := range c.Students {
		frozen := network.Network{Layers: []network.Layer{{W: dense(s.W), Sigma: network.ReLU{}}}, A: make([]float64, len(s.W))}
		fit := frozen.FitNonNegative(data)
		for j, want := range s.A {
			oracle.Absolute(t, s.Name+" a", fit.A[j], want, 1e-8)
		}
		oracle.Absolute(t, s.Name+" ℓ1 norm", floats.Norm(fit.A, 1), s.L1, 1e-8)
		oracle.Absolute(t, s.Name+" error", fit.Loss(data), s.MSE, 1e-8)
	}
	oracle.Absolute(t, "bound", c.Teacher.build().NormBound(), c.Bound, 1e-8)
}

func TestCancellationMatchesTheOracle(t *testing.T) {
	file := oracle.Load[networkFile](t, "network")
	teacher, x := file.NNLS.Teacher.build(), dense(file.NNLS.X)
	for _, c := range file.Cancellation {
		floats.Scale(c.TeacherL1/floats.Norm(teacher.A, 1), teacher.A)
		student := teacher.Cancelling(c.Z, c.Nu, []float64{0.5, -0.5})
		oracle.Relative(t, "ℓ1 norm", floats.Norm(student.A, 1), c.StudentL1, 1e-12)
		oracle.Scaled(t, "output", student.Predict(x), teacher.Predict(x), 1e-10)
	}
}
