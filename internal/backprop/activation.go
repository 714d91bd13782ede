package backprop

import (
	"math"

	"example.com/polylab/internal/kernel"
)

// Activation is a function σ of many weighted sums z at once. The zero Activation is σ(z) = z.
type Activation[T kernel.Float] struct {
	// Apply sets h = σ(z).
	Apply func(h, z []T)
	// Back multiplies delta by σ′(z).
	Back func(delta, h, z []T)
	// KeepsSums says that Back reads z. Otherwise h and z are the same slice.
	KeepsSums bool
}

// ReLU returns σ(z) = max(z, 0), whose slope at 0 is taken to be 0.
func ReLU[T kernel.Float]() Activation[T] {
	return Activation[T]{
		Apply: func(h, _ []T) { kernel.Clamp(h, 0, T(math.Inf(1))) },
		Back:  func(delta, h, _ []T) { kernel.KeepActive(delta, h) },
	}
}

// Sigmoid returns σ(z) = 1/(1 + exp(−z)), whose slope is σ − σ².
func Sigmoid[T kernel.Float]() Activation[T] { return saturating(kernel.Sigmoid[T], []T{0, 1, -1}) }

// Tanh returns σ(z) = tanh z, whose slope is 1 − σ².
func Tanh[T kernel.Float]() Activation[T] { return saturating(kernel.Tanh[T], []T{1, 0, -1}) }

// saturating returns an activation whose slope is a polynomial of its own value.
func saturating[T kernel.Float](apply func([]T), slope []T) Activation[T] {
	return Activation[T]{
		Apply: func(h, _ []T) { apply(h) },
		Back:  func(delta, h, _ []T) { kernel.TimesHorner(delta, h, slope) },
	}
}

// Polynomial returns σ(z) = Σ beta[t]·zᵗ.
func Polynomial[T kernel.Float](beta []float64) Activation[T] {
	if len(beta) == 2 && beta[0] == 0 && beta[1] == 1 {
		return Activation[T]{}
	}
	value, slope := make([]T, max(1, len(beta))), make([]T, max(1, len(beta)-1))
	for t, b := range beta {
		value[t] = T(b)
		if t > 0 {
			slope[t-1] = T(float64(t) * b)
		}
	}
	return Activation[T]{
		Apply:     func(h, z []T) { kernel.Horner(h, z, value) },
		Back:      func(delta, _, z []T) { kernel.TimesHorner(delta, z, slope) },
		KeepsSums: true,
	}
}

// Formulas returns any activation, given σ and σ′. It is far slower than the others.
func Formulas[T kernel.Float](value, slope func(z float64) float64) Activation[T] {
	return Activation[T]{
		Apply: func(h, z []T) {
			for i := range h {
				h[i] = T(value(float64(z[i])))
			}
		},
		Back: func(delta, _, z []T) {
			for i := range delta {
				delta[i] *= T(slope(float64(z[i])))
			}
		},
		KeepsSums: true,
	}
}
