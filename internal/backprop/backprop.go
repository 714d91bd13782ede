// Package backprop takes samples forward through a chain of dense layers, and
// derivatives back. It serves both kinds of network in core/network, and the
// last layers of core/cnn. A matrix of samples has a row for each.
package backprop

import "example.com/polylab/internal/kernel"

// Layer maps X to σ(X·Weights + Bias).
type Layer[T kernel.Float] struct {
	// Transpose is Weights.T(), or a copy of it.
	Weights, Transpose kernel.Matrix[T]
	// Bias may be nil.
	Bias  []T
	Sigma Activation[T]
}

// Chain is some layers, each of which feeds the next.
type Chain[T kernel.Float] struct {
	Layers []Layer[T]
	// Product sets C = A·B + beta·C, where beta is 0 or 1. It decides how sums are rounded.
	Product func(a, b kernel.Matrix[T], beta T, c kernel.Matrix[T])
	// InputProduct, if not nil, stands in for Product where A is the chain's inputs or their transpose.
	InputProduct func(a, b kernel.Matrix[T], beta T, c kernel.Matrix[T])
}

// productOf returns the product that takes layer k's inputs.
func (c *Chain[T]) productOf(k int) func(a, b kernel.Matrix[T], beta T, c kernel.Matrix[T]) {
	if k == 0 && c.InputProduct != nil {
		return c.InputProduct
	}
	return c.Product
}

// Trace records some samples' way through a chain, with a stage for each layer.
// It keeps its memory from one use to the next.
type Trace[T kernel.Float] []Stage[T]

// Stage is a layer's part of a [Trace].
type Stage[T kernel.Float] struct {
	Input, Output kernel.Matrix[T]
	// Delta holds the derivatives by the neurons' weighted sums.
	Delta kernel.Matrix[T]
	sums  kernel.Matrix[T] // Output itself, unless the activation keeps them
}

// NewTrace returns a trace of no samples yet.
func (c *Chain[T]) NewTrace() Trace[T] { return make(Trace[T], len(c.Layers)) }

// Forward returns the outputs for x, which it does not copy.
func (c *Chain[T]) Forward(t Trace[T], x kernel.Matrix[T]) kernel.Matrix[T] {
	for k := range c.Layers {
		layer, s := &c.Layers[k], &t[k]
		s.Input = x
		reshape(&s.Output, x.Rows, layer.Weights.Cols)
		if layer.Sigma.KeepsSums {
			reshape(&s.sums, x.Rows, layer.Weights.Cols)
		} else {
			s.sums = s.Output
		}
		var beta T
		if layer.Bias != nil {
			beta = 1
			kernel.Copy(s.sums, kernel.Matrix[T]{Rows: x.Rows, Cols: len(layer.Bias), Data: layer.Bias}) // its stride of 0 repeats the row
		}
		c.productOf(k)(x, layer.Weights, beta, s.sums)
		if layer.Sigma.Apply != nil {
			layer.Sigma.Apply(s.Output.Data, s.sums.Data)
		}
		x = s.Output
	}
	return x
}

// Backward sets every stage's Delta after [Chain.Forward], given the derivatives
// by the outputs. Those become the last stage's Delta, in place.
func (c *Chain[T]) Backward(t Trace[T], byOutputs kernel.Matrix[T]) {
	last := len(t) - 1
	t[last].Delta = byOutputs
	for k := last; k >= 0; k-- {
		s := &t[k]
		if k < last {
			reshape(&s.Delta, s.Output.Rows, s.Output.Cols)
			c.InputGradient(t, k+1, s.Delta)
		}
		if back := c.Layers[k].Sigma.Back; back != nil {
			back(s.Delta.Data, s.Output.Data, s.sums.Data)
		}
	}
}

// InputGradient sets dx to the derivatives by layer k's inputs, after [Chain.Backward].
func (c *Chain[T]) InputGradient(t Trace[T], k int, dx kernel.Matrix[T]) {
	c.Product(t[k].Delta, c.Layers[k].Transpose, 0, dx)
}

// Gradient sets dW and db to the derivatives by layer k's weights and bias,
// summed over the samples, after [Chain.Backward].
func (c *Chain[T]) Gradient(t Trace[T], k int, dW kernel.Matrix[T], db []T) {
	c.productOf(k)(t[k].Input.T(), t[k].Delta, 0, dW)
	kernel.SumRows(db, t[k].Delta)
}

// reshape gives m a shape, in its own memory if that is enough.
func reshape[T kernel.Float](m *kernel.Matrix[T], rows, cols int) {
	if cap(m.Data) < rows*cols {
		m.Data = make([]T, rows*cols)
	}
	*m = kernel.View(rows, cols, m.Data)
}
