package network

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/polylab/internal/fault"
	"example.com/polylab/internal/kernel"
)

// Activation is the function σ that a neuron applies to its weighted input.
type Activation interface {
	// At returns σ(z).
	At(z float64) float64
	// Slope returns σ′(z).
	Slope(z float64) float64
	// String returns the text that [ParseActivation] reads.
	String() string
}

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

// activate replaces each z by σ(z).
func activate(sigma Activation, z []float64) {
	switch sigma := sigma.(type) {
	case ReLU:
		kernel.Clamp(z, 0, math.Inf(1))
	case Sigmoid:
		kernel.Sigmoid(z)
	case Polynomial:
		kernel.Horner(z, sigma)
	default:
		for i := range z {
			z[i] = sigma.At(z[i])
		}
	}
}

// differentiate replaces each z by σ′(z), given the outputs σ(z).
func differentiate(sigma Activation, z, outputs []float64) {
	switch sigma := sigma.(type) {
	case Sigmoid:
		copy(z, outputs)
		kernel.Horner(z, []float64{0, 1, -1}) // σ − σ²
	case Polynomial:
		derivative := make([]float64, len(sigma))
		for t, beta := range sigma[1:] {
			derivative[t] = float64(t+1) * beta
		}
		kernel.Horner(z, derivative)
	default:
		for i := range z {
			z[i] = sigma.Slope(z[i])
		}
	}
}

// The limits of a polynomial that [ParseActivation] accepts.
const (
	maxDegree      = 30
	maxCoefficient = 1e6
)

// ParseActivation reads "relu", "sigmoid" or "poly:β₀,β₁,…", in any letter
// case. A polynomial must not be constant; its trailing zeros are dropped.
func ParseActivation(text string) (Activation, error) {
	name, list, _ := strings.Cut(strings.ToLower(strings.TrimSpace(text)), ":")
	switch {
	case name == "relu" && list == "":
		return ReLU{}, nil
	case name == "sigmoid" && list == "":
		return Sigmoid{}, nil
	case name == "poly" && list != "":
		return parsePolynomial(list)
	}
	return nil, fault.Errorf("%q is not an activation: use relu, sigmoid, or poly: and coefficients from the constant up, as in poly:1,1,1", text)
}

func parsePolynomial(list string) (Activation, error) {
	var p Polynomial
	for field := range strings.SplitSeq(list, ",") {
		beta, err := strconv.ParseFloat(strings.TrimSpace(field), 64)
		if err != nil || !(math.Abs(beta) <= maxCoefficient) {
			return nil, fault.Errorf("the coefficient %q is not a number between %g and %g", field, -maxCoefficient, maxCoefficient)
		}
		p = append(p, beta)
	}
	for len(p) > 0 && p[len(p)-1] == 0 {
		p = p[:len(p)-1]
	}
	if len(p) < 2 {
		return nil, fault.Errorf("the activation poly:%s is constant, so the network would ignore its input", list)
	}
	if len(p)-1 > maxDegree {
		return nil, fault.Errorf("the activation has degree %d, and the limit is %d", len(p)-1, maxDegree)
	}
	return slices.Clip(p), nil
}
