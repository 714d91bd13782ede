package network

import (
	"math"
	"strconv"
	"strings"

	"example.com/polylab/internal/backprop"
)

// Activation is the function σ that a neuron applies to its weighted input.
type Activation interface {
	// At returns σ(z).
	At(z float64) float64
	// Slope returns σ′(z).
	Slope(z float64) float64
	// String names it. [ParseActivation] reads the names of this package's own.
	String() string
}

// named lists the activations that have a name. Parsing, the chapters' menus
// and help, and the tests of their contract all follow from it. A new one is a
// [Func] here, and its label in public/lang/*/page.choice.activation.toml.
func named() []Activation {
	return []Activation{
		ReLU{},
		Sigmoid{},
		Tanh{},
	}
}

// Func is an activation given by its formulas.
type Func struct {
	// Name is a word in lower case.
	Name string
	// Value is σ, and Derivative is σ′.
	Value, Derivative func(z float64) float64
}

// At returns σ(z).
func (f Func) At(z float64) float64 { return f.Value(z) }

// Slope returns σ′(z).
func (f Func) Slope(z float64) float64 { return f.Derivative(z) }

func (f Func) String() string { return f.Name }

// ReLU is σ(z) = max(z, 0). Its slope at 0 is taken to be 0.
type ReLU struct{}

// At returns σ(z).
func (ReLU) At(z float64) float64 { return max(z, 0) }

// Slope returns σ′(z).
func (ReLU) Slope(z float64) float64 {
	if z > 0 {
		return 1
	}
	return 0
}

func (ReLU) String() string { return "relu" }

// Sigmoid is σ(z) = 1/(1 + exp(−z)).
type Sigmoid struct{}

// At returns σ(z).
func (Sigmoid) At(z float64) float64 { return 1 / (1 + math.Exp(-z)) }

// Slope returns σ′(z) = σ(z)(1 − σ(z)).
func (s Sigmoid) Slope(z float64) float64 {
	y := s.At(z)
	return y * (1 - y)
}

func (Sigmoid) String() string { return "sigmoid" }

// Tanh is σ(z) = tanh z.
type Tanh struct{}

// At returns σ(z).
func (Tanh) At(z float64) float64 { return math.Tanh(z) }

// Slope returns σ′(z) = 1 − σ(z)².
func (t Tanh) Slope(z float64) float64 {
	y := t.At(z)
	return 1 - y*y
}

func (Tanh) String() string { return "tanh" }

// Polynomial is σ(z) = β₀ + β₁z + … + βₖzᵏ, given by its coefficients.
type Polynomial []float64

// At returns σ(z).
func (p Polynomial) At(z float64) float64 {
	sum := 0.0
	for t := len(p) - 1; t >= 0; t-- {
		sum = sum*z + p[t]
	}
	return sum
}

// Slope returns σ′(z).
func (p Polynomial) Slope(z float64) float64 {
	sum := 0.0
	for t := len(p) - 1; t >= 1; t-- {
		sum = sum*z + float64(t)*p[t]
	}
	return sum
}

func (p Polynomial) String() string {
	texts := make([]string, len(p))
	for t, beta := range p {
		texts[t] = strconv.FormatFloat(beta, 'g', -1, 64)
	}
	return "poly:" + strings.Join(texts, ",")
}

// vectorForm returns sigma as the kernels compute it. A type that embeds one of ours may change At, so it goes by its formulas.
func vectorForm[T Float](sigma Activation) backprop.Activation[T] {
	switch sigma := sigma.(type) {
	case ReLU:
		return backprop.ReLU[T]()
	case Sigmoid:
		return backprop.Sigmoid[T]()
	case Tanh:
		return backprop.Tanh[T]()
	case Polynomial:
		return backprop.Polynomial[T](sigma)
	}
	return backprop.Formulas[T](sigma.At, sigma.Slope)
}
