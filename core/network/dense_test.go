package network_test

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/diff/fd"

	"example.com/polylab/core/network"
	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/oracle"
)

// numbers is nested lists, read as one.
type numbers []float64

func (n *numbers) UnmarshalJSON(text []byte) error {
	if text[0] != '[' {
		*n = numbers{0}
		return json.Unmarshal(text, &(*n)[0])
	}
	var parts []numbers
	err := json.Unmarshal(text, &parts)
	*n = slices.Concat(parts...)
	return err
}

type denseCase struct {
	Sizes                                            []int
	Activation, Loss                                 string
	X, Targets, Parameters, Output, Gradient, Losses numbers
}

func as[U, T network.Float](x []T) (converted []U) {
	for _, v := range x {
		converted = append(converted, U(v))
	}
	return converted
}

func oneHot(labels []float64, classes int) []float64 {
	targets := make([]float64, len(labels)*classes)
	for i, label := range labels {
		targets[i*classes+int(label)] = 1
	}
	return targets
}

func normal(seed, n int) []float64 {
	rng, x := seeded.New(seed), make([]float64, n)
	for i := range x {
		x[i] = rng.NormFloat64()
	}
	return x
}

func TestDenseMatchesPyTorch(t *testing.T) {
	for _, c := range oracle.Load[struct{ Cases []denseCase }](t, "dense").Cases {
		t.Run(c.Activation+"/float64", func(t *testing.T) { matchPyTorch[float64](t, c, 1e-10) })
		t.Run(c.Activation+"/float32", func(t *testing.T) { matchPyTorch[float32](t, c, 1e-4) })
	}
}

func matchPyTorch[T network.Float](t *testing.T, c denseCase, tolerance float64) {
	sigma, err := network.ParseActivation(c.Activation)
	if err != nil {
		t.Fatal(err)
	}
	n, x, y, loss := network.Perceptron[T](c.Sizes, sigma), as[T](c.X), as[T](c.Targets), network.Square
	if c.Loss == "cross-entropy" {
		y, loss = as[T](oneHot(c.Targets, n.Outputs())), network.CrossEntropy
	}
	copy(n.Parameters, as[T](c.Parameters))
	pass, optimizer := n.NewPass(), network.Optimizer[T]{}
	oracle.Scaled(t, "output", as[float64](pass.Forward(x)), c.Output, tolerance)
	var losses []float64
	for step := range 10 {
		value, gradient := pass.Gradient(x, y, loss)
		if step == 0 {
			oracle.Scaled(t, "gradient", as[float64](gradient), c.Gradient, tolerance)
		}
		losses = append(losses, value)
		optimizer.Step(n, gradient, network.Rule{Method: network.AdamW, Rate: 0.01, Decay: 0.3})
	}
	oracle.Scaled(t, "losses", losses, c.Losses, tolerance)
}

// A plain step at a rate of 1 is minus the gradient of the loss and its penalties.
func TestAStepFollowsFiniteDifferences(t *testing.T) {
	const samples, l1, l2 = 9, 0.03, 0.2
	sine := network.Func{Name: "sine", Value: math.Sin, Derivative: math.Cos}
	sigmas := []network.Activation{network.ReLU{}, sine, network.Polynomial{0.1, 0.3, -0.02}, network.Sigmoid{}, network.Tanh{}}
	for _, loss := range []network.Loss{network.Square, network.CrossEntropy} {
		for _, outputs := range []int{1, 3} {
			n := network.NewDense[float64]([]int{3, 9, 2, 5, 4, outputs}, sigmas)
			start, x := normal(1, len(n.Parameters)), normal(2, 3*samples)
			y := oneHot([]float64{0, 1, 2, 2, 1, 0, 0, 1, 2}, 3)[:samples*outputs]
			want := fd.Gradient(nil, func(parameters []float64) float64 {
				copy(n.Parameters, parameters)
				sum := network.MeanLoss(loss, n.NewPass().Forward(x), y, outputs)
				for _, layer := range n.Layers {
					for _, w := range layer.W {
						sum += l1*math.Abs(w) + l2*w*w/2
					}
				}
				return -sum
			}, start, &fd.Settings{Formula: fd.Central})

			copy(n.Parameters, start)
			_, gradient := n.NewPass().Gradient(x, y, loss)
			new(network.Optimizer[float64]).Step(n, gradient, network.Rule{Rate: 1, L1: l1, L2: l2})
			for i := range want {
				want[i] += start[i]
			}
			oracle.Scaled(t, fmt.Sprint("loss ", loss, " on ", outputs), n.Parameters, want, 1e-8)
		}
	}
}

func TestOneOutputIsTheLogitOfTwoClasses(t *testing.T) {
	for _, z := range []float64{-800, -30, -1, 0, 0.5, 30, 800} {
		for _, y := range []float64{0, 1} {
			want := max(z, 0) - y*z + math.Log1p(math.Exp(-math.Abs(z)))
			oracle.Absolute(t, "one output", network.MeanLoss(network.CrossEntropy, []float64{z}, []float64{y}, 1), want, 1e-15)
			oracle.Absolute(t, "two", network.MeanLoss(network.CrossEntropy, []float64{z, 0}, []float64{y, 1 - y}, 2), want, 1e-15)
		}
	}
	guesses := make([]float32, 5000)
	oracle.Relative(t, "many guesses", network.MeanLoss(network.CrossEntropy, guesses, guesses, 1), math.Ln2, 1e-13)
}

// Under a constant gradient g, momentum μ moves Σ (1 − μᵗ)/(1 − μ) times the rate times g, and Adam the rate a step.
func TestStepsUnderAConstantGradient(t *testing.T) {
	const steps, rate, mu, g = 5, 0.1, 0.9, 3
	for method, distance := range map[network.Method]float64{
		network.SGD:   rate * g * (steps - mu*(1-math.Pow(mu, steps))/(1-mu)) / (1 - mu),
		network.AdamW: rate * steps,
	} {
		for _, unbiased := range []bool{false, true} {
			n, optimizer := network.Perceptron[float64]([]int{20, 64, 5, 1}, network.ReLU{}), network.Optimizer[float64]{}
			rule := network.Rule{Method: method, Rate: rate, Momentum: mu, FanIn: 16, Unbiased: unbiased}
			for range steps {
				optimizer.Step(n, slices.Repeat([]float64{g}, len(n.Parameters)), rule)
			}
			for k, share := range []float64{1, 16. / 64, 1} {
				layer, moved := n.Layers[k], []float64{-share * distance}
				oracle.Scaled(t, "weights", layer.W, slices.Repeat(moved, len(layer.W)), 1e-8)
				if unbiased {
					moved[0] = 0
				}
				oracle.Scaled(t, "biases", layer.B, slices.Repeat(moved, len(layer.B)), 1e-8)
			}
		}
	}
}

func TestOutputsDoNotDependOnTheOtherSamples(t *testing.T) {
	n := network.Perceptron[float32]([]int{2, 67, 3}, network.Tanh{})
	n.Randomize(1, 1, seeded.New(1))
	pass, x := n.NewPass(), as[float32](normal(1, 2*201))
	var singly []float32
	for sample := range slices.Chunk(x, 2) {
		singly = append(singly, pass.Forward(sample)...)
	}
	if !slices.Equal(pass.Predict(nil, x), singly) || !slices.Equal(pass.Forward(x), singly) || len(pass.Forward(nil)) > 0 {
		t.Error("the outputs depend on how the samples are grouped")
	}
}

func TestDivergenceReachesTheLoss(t *testing.T) {
	for _, sigma := range []network.Activation{network.ReLU{}, network.Sigmoid{}, network.Tanh{}} {
		for _, outputs := range []int{1, 2} {
			n := network.Perceptron[float32]([]int{1, 8, outputs}, sigma)
			n.Parameters[3] = float32(math.NaN())
			for _, loss := range []network.Loss{network.Square, network.CrossEntropy} {
				if value, _ := n.NewPass().Gradient(make([]float32, 8), make([]float32, 8*outputs), loss); !math.IsNaN(value) {
					t.Errorf("%v: a weight of NaN gives a loss of %v", sigma, value)
				}
			}
		}
	}
}

func stepper[T network.Float](sizes []int, sigma network.Activation, loss network.Loss, samples int) func() {
	n := network.Perceptron[T](sizes, sigma)
	n.Randomize(1, 0.1, seeded.New(1))
	x, y := as[T](normal(1, samples*sizes[0])), as[T](oneHot(make([]float64, samples), n.Outputs()))
	pass, optimizer := n.NewPass(), network.Optimizer[T]{}
	return func() {
		_, gradient := pass.Gradient(x, y, loss)
		optimizer.Step(n, gradient, network.Rule{Method: network.AdamW, Rate: 1e-4, L2: 1e-3})
	}
}

func TestAStepAllocatesNothing(t *testing.T) {
	for _, sigma := range []network.Activation{network.ReLU{}, network.Tanh{}, network.Polynomial{0, 0, 1}} {
		if count := testing.AllocsPerRun(100, stepper[float32]([]int{2, 40, 8, 3}, sigma, network.CrossEntropy, 10)); count > 0 {
			t.Errorf("%v: %v allocations", sigma, count)
		}
	}
}

func BenchmarkDense(b *testing.B) {
	square, wide := network.Polynomial{0, 0, 1}, network.Perceptron[float32]([]int{2, 1024, 1}, network.Tanh{})
	wide.Randomize(1, 1, seeded.New(1))
	pass, x := wide.NewPass(), as[float32](normal(1, 2*50))
	for _, work := range []struct {
		name string
		run  func()
	}{
		{"forward-2-1024-1-on-50", func() { pass.Forward(x) }},
		{"2-8-8-1-on-10", stepper[float32]([]int{2, 8, 8, 1}, network.Tanh{}, network.Square, 10)},
		{"2-8-8-1-on-100", stepper[float32]([]int{2, 8, 8, 1}, network.Tanh{}, network.Square, 100)},
		{"2-48-48-1-on-100", stepper[float32]([]int{2, 48, 48, 1}, network.ReLU{}, network.Square, 100)},
		{"2-1024-1-on-100", stepper[float32]([]int{2, 1024, 1}, network.Tanh{}, network.Square, 100)},
		{"10-1024-10-on-1000-float64", stepper[float64]([]int{10, 1024, 10}, square, network.Square, 1000)},
		{"30-24-10-on-300", stepper[float32]([]int{30, 24, 10}, network.ReLU{}, network.Square, 300)},
		{"30-1024-10-on-300", stepper[float32]([]int{30, 1024, 10}, network.ReLU{}, network.Square, 300)},
		{"40-96-10-on-500", stepper[float32]([]int{40, 96, 10}, network.ReLU{}, network.CrossEntropy, 500)},
		{"62-128-31-on-480", stepper[float32]([]int{62, 128, 31}, square, network.Square, 480)},
	} {
		b.Run(work.name, func(b *testing.B) {
			for b.Loop() {
				work.run()
			}
		})
	}
}
