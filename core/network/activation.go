package network

import (
	"math"
	"reflect"
	"strconv"
	"strings"

	"example.com/polylab/internal/kernel"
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

func (ReLU) atEach(z []float64) { kernel.Clamp(z, 0, math.Inf(1)) }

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

func (Sigmoid) atEach(z []float64) { kernel.Sigmoid(z) }

func (Sigmoid) slopeEach(z, outputs []float64) {
	copy(z, outputs)
	kernel.Horner(z, []float64{0, 1, -1}) // σ − σ²
}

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

func (p Polynomial) atEach(z []float64) {
	if len(p) == 0 {
		clear(z)
		return
	}
	kernel.Horner(z, p)
}

func (p Polynomial) slopeEach(z, _ []float64) {
	derivative := make(Polynomial, len(p))
	for t := 1; t < len(p); t++ {
		derivative[t-1] = float64(t) * p[t]
	}
	derivative.atEach(z)
}

// activate replaces each z by σ(z).
func activate(sigma Activation, z []float64) {
	if quick, ok := own(sigma).(interface{ atEach(z []float64) }); ok {
		quick.atEach(z)
		return
	}
	for i := range z {
		z[i] = sigma.At(z[i])
	}
}

// differentiate replaces each z by σ′(z), given the outputs σ(z).
func differentiate(sigma Activation, z, outputs []float64) {
	if quick, ok := own(sigma).(interface{ slopeEach(z, outputs []float64) }); ok {
		quick.slopeEach(z, outputs)
		return
	}
	for i := range z {
		z[i] = sigma.Slope(z[i])
	}
}

// own returns sigma if this package declares its type, and otherwise nil. Only then are its vector
// forms, atEach and slopeEach, to be trusted: a type that embeds ours inherits them, but may change At.
func own(sigma Activation) Activation {
	if reflect.TypeOf(sigma).PkgPath() != reflect.TypeFor[Func]().PkgPath() {
		return nil
	}
	return sigma
}
