package network

import (
	"math"
	"slices"

	"example.com/polylab/internal/kernel"
)

// Method is a way to turn gradients into steps.
type Method int

// The methods.
const (
	// SGD steps against v ← Momentum·v + g, where g is the gradient.
	SGD Method = iota
	// AdamW steps against m/(√v + ε), where m and v are unbiased running means of g and g², with betas 0.9 and 0.99.
	AdamW
)

// Rule says how to take one step. It may differ from one step to the next.
type Rule struct {
	Method         Method
	Rate, Momentum float64
	// Decay first shrinks every parameter by the share Rate·Decay.
	Decay float64
	// L1 and L2 add L1·Σ|w| + L2·Σw²/2 to the loss, over the weights and not the biases.
	L1, L2 float64
	// FanIn, if not 0, scales the rate of a later layer that has more inputs by
	// FanIn/In, so that a step moves its sums no further however wide the layer before.
	FanIn int
	// Unbiased leaves the biases as they are.
	Unbiased bool
}

// Optimizer is what a method remembers between steps. The zero Optimizer is ready for the first.
type Optimizer[T Float] struct {
	m, v []T
	// power1 and power2 are the betas to the number of steps.
	power1, power2 float64
}

// Clone returns an optimizer that goes on from the same point.
func (o Optimizer[T]) Clone() Optimizer[T] {
	o.m, o.v = slices.Clone(o.m), slices.Clone(o.v)
	return o
}

// Step changes n's parameters, given the gradient of its loss, which it may overwrite.
// It gives the same bits on every processor.
func (o *Optimizer[T]) Step(n *Dense[T], gradient []T, rule Rule) {
	const beta1, beta2, epsilon = 0.9, 0.99, 1e-8
	if o.m == nil {
		o.m, o.v, o.power1, o.power2 = make([]T, len(gradient)), make([]T, len(gradient)), 1, 1
	}
	// The conversions keep Go from fusing a product with a later sum.
	o.power1, o.power2 = float64(o.power1*beta1), float64(o.power2*beta2)
	root := math.Sqrt(1 - o.power2)
	at := 0
	for p, layer := range n.Layers {
		rate := rule.Rate
		if p > 0 && rule.FanIn > 0 && layer.In > rule.FanIn {
			rate *= float64(rule.FanIn) / float64(layer.In)
		}
		w, g := n.Parameters[at:at+len(layer.W)+len(layer.B)], gradient[at:]
		if rule.Unbiased {
			w = layer.W
		}
		if rule.L1 != 0 || rule.L2 != 0 {
			kernel.Penalize(g[:len(layer.W)], w, T(rule.L1), T(rule.L2))
		}
		shrink := T(1 - float64(rate*rule.Decay))
		if rule.Method == SGD {
			kernel.Update[T]{Shrink: shrink, Rate: T(rate), Beta1: T(rule.Momentum)}.Momentum(w, g, o.m[at:])
		} else {
			rate *= root / (1 - o.power1) // with ε below, this takes the bias out of m and v
			update := kernel.Update[T]{Shrink: shrink, Rate: T(rate), Beta1: beta1, Beta2: beta2, Epsilon: T(epsilon * root)}
			update.Adam(w, g, o.m[at:], o.v[at:])
		}
		at += len(layer.W) + len(layer.B)
	}
}
