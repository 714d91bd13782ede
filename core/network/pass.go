package network

import (
	"math"
	"slices"

	"example.com/polylab/internal/kernel"
)

// Loss is a measure of how far outputs are from their targets, as a mean over the samples.
type Loss int

// The losses.
const (
	// Square is the sum over the outputs of (output − target)².
	Square Loss = iota
	// CrossEntropy is −Σ target·log softmax(outputs). A single output is the
	// logit of one class of two, whose target is 1, against 0 for the other.
	CrossEntropy
)

// MeanLoss returns the loss of some outputs, of which a sample has width.
func MeanLoss[T Float](loss Loss, outputs, targets []T, width int) float64 {
	return lossAndSlope(loss, make([]T, len(outputs)), outputs, targets, width)
}

// lossAndSlope returns the mean loss, and sets slope to its gradient by the outputs.
func lossAndSlope[T Float](loss Loss, slope, outputs, targets []T, width int) (sum float64) {
	samples := float64(len(outputs) / width)
	for i := 0; i < len(outputs); i += width {
		row := outputs[i : i+width]
		if loss == Square {
			for k, output := range row {
				miss := float64(output - targets[i+k])
				sum, slope[i+k] = sum+miss*miss, T(2*miss/samples)
			}
			continue
		}
		top, total := float64(slices.Max(row)), 0.0
		if width == 1 {
			top = max(top, 0)
			total = math.Exp(-top)
		}
		for _, output := range row {
			total += math.Exp(float64(output) - top)
		}
		sum += top + math.Log(total)
		for k, output := range row {
			sum -= float64(targets[i+k] * output)
			slope[i+k] = T((math.Exp(float64(output)-top)/total - float64(targets[i+k])) / samples)
		}
	}
	return sum / samples
}

// Pass takes samples forward and backward through a network, in memory that it
// keeps. Samples, outputs and targets are rows that lie one after another in a
// slice. What a method returns lasts until the next call.
type Pass[T Float] struct {
	net      *Dense[T]
	gradient *Dense[T]
	z, h     [][]T
}

// NewPass returns a pass that follows n's weights as they change.
func (n *Dense[T]) NewPass() *Pass[T] {
	return &Pass[T]{net: n, z: make([][]T, len(n.Layers)), h: make([][]T, len(n.Layers))}
}

// Forward returns the outputs for some samples, and keeps every layer's for [Pass.Layer].
func (p *Pass[T]) Forward(x []T) []T {
	rows := len(x) / p.net.Layers[0].In
	for k, layer := range p.net.Layers {
		p.z[k] = p.z[k][:0]
		for range rows {
			p.z[k] = append(p.z[k], layer.B...)
		}
		kernel.Gemm(1, kernel.View(rows, layer.In, x), kernel.View(layer.Out, layer.In, layer.W).T(), 1, kernel.View(rows, layer.Out, p.z[k]))
		p.h[k] = append(p.h[k][:0], p.z[k]...)
		for i, z := range p.h[k] {
			p.h[k][i] = T(layer.Sigma.At(float64(z)))
		}
		x = p.h[k]
	}
	return x
}

// Layer returns a layer's outputs in the last [Pass.Forward].
func (p *Pass[T]) Layer(k int) []T { return p.h[k] }

// Predict appends the outputs for any number of samples to y, in memory that does not grow with their number.
func (p *Pass[T]) Predict(y, x []T) []T {
	for block := range slices.Chunk(x, 64*p.net.Layers[0].In) {
		y = append(y, p.Forward(block)...)
	}
	return y
}

// Gradient returns the loss on some samples, and its gradient, laid out as the network's Parameters.
func (p *Pass[T]) Gradient(x, targets []T, loss Loss) (float64, []T) {
	if p.gradient == nil {
		p.gradient = Convert[T](p.net)
	}
	outputs := p.Forward(x)
	delta, rows := make([]T, len(outputs)), len(outputs)/p.net.Outputs()
	value := lossAndSlope(loss, delta, outputs, targets, p.net.Outputs())
	for k, layer := range slices.Backward(p.net.Layers) {
		for i, z := range p.z[k] {
			delta[i] *= T(layer.Sigma.Slope(float64(z)))
		}
		input, g, d := x, p.gradient.Layers[k], kernel.View(rows, layer.Out, delta)
		if k > 0 {
			input = p.h[k-1]
		}
		kernel.Gemm(1, d.T(), kernel.View(rows, layer.In, input), 0, kernel.View(layer.Out, layer.In, g.W))
		clear(g.B)
		for i := range rows {
			kernel.Axpy(1, d.Row(i), g.B)
		}
		if k > 0 {
			delta = make([]T, rows*layer.In)
			kernel.Gemm(1, d, kernel.View(layer.Out, layer.In, layer.W), 0, kernel.View(rows, layer.In, delta))
		}
	}
	return value, p.gradient.Parameters
}
