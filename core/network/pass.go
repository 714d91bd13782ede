package network

import (
	"slices"

	"example.com/polylab/internal/backprop"
	"example.com/polylab/internal/kernel"
)

// Pass takes samples forward and backward through a network, in memory that it
// keeps. Samples, outputs and targets are rows that lie one after another in a
// slice. What a method returns lasts until the next call.
//
// With this package's own activations, outputs and gradients have the same bits
// on every processor, and a sample's outputs do not depend on the other samples.
type Pass[T Float] struct {
	net, gradient *Dense[T]
	chain         backprop.Chain[T]
	trace         backprop.Trace[T]
	slope         []T // of the loss, by the outputs
}

// NewPass returns a pass that follows n's weights as they change, but not its activations.
func (n *Dense[T]) NewPass() *Pass[T] {
	p := &Pass[T]{net: n, chain: backprop.Chain[T]{Product: kernel.GemmUnfused[T]}}
	for _, layer := range n.Layers {
		w := kernel.View(layer.Out, layer.In, layer.W)
		p.chain.Layers = append(p.chain.Layers, backprop.Layer[T]{Weights: w.T(), Transpose: w, Bias: layer.B, Sigma: vectorForm[T](layer.Sigma)})
	}
	p.trace = p.chain.NewTrace()
	return p
}

// ExpectOneHot promises that every input is 0 or 1, and few are 1. The first layer then
// only adds weights, which is quicker and gives the same bits. Any other input panics.
func (p *Pass[T]) ExpectOneHot() { p.chain.InputProduct = kernel.GemmIndicators[T] }

// Forward returns the outputs for some samples, and keeps every layer's for [Pass.Layer].
func (p *Pass[T]) Forward(x []T) []T {
	in := p.net.Layers[0].In
	if len(x)%in != 0 {
		panic("network: the inputs must be whole samples")
	}
	return p.chain.Forward(p.trace, kernel.View(len(x)/in, in, x)).Data
}

// Layer returns a layer's outputs in the last [Pass.Forward].
func (p *Pass[T]) Layer(k int) []T { return p.trace[k].Output.Data }

// Predict appends the outputs for any number of samples to y, in memory that does not grow with their number.
func (p *Pass[T]) Predict(y, x []T) []T {
	for block := range slices.Chunk(x, 96*p.net.Layers[0].In) {
		y = append(y, p.Forward(block)...)
	}
	return y
}

// Gradient returns the loss on some samples, and its gradient, laid out as the network's Parameters.
func (p *Pass[T]) Gradient(x, targets []T, loss Loss) (float64, []T) {
	if p.gradient == nil {
		p.gradient = Convert[T](p.net)
	}
	outputs, width := p.Forward(x), p.net.Outputs()
	p.slope = slices.Grow(p.slope[:0], len(outputs))[:len(outputs)]
	value := lossAndSlope(loss, p.slope, outputs, targets, width)
	p.chain.Backward(p.trace, kernel.View(len(outputs)/width, width, p.slope))
	for k, g := range p.gradient.Layers {
		p.chain.Gradient(p.trace, k, kernel.View(g.Out, g.In, g.W).T(), g.B)
	}
	return value, p.gradient.Parameters
}
