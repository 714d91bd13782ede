//go:build js && wasm

package main

import (
	"fmt"

	"example.com/polylab/core/model"
	"example.com/polylab/core/network"
	"example.com/polylab/core/seeded"
)

// denseStep takes full-batch steps of Adam on the square loss. Peers match the
// losses of the first three steps, and the outputs after them.
func denseStep(sizes []int, sigma network.Activation, samples int) work {
	rule := network.Rule{Method: network.AdamW, Rate: 0.001}
	start := network.Perceptron[float32](sizes, sigma)
	start.Randomize(1, 1, seeded.New(1))
	x, y := random[float32](2, samples, sizes[0]), random[float32](3, samples, start.Outputs())
	begin := func() (pass *network.Pass[float32], step func() float64) {
		n, optimizer := network.Convert[float32](start), network.Optimizer[float32]{}
		pass = n.NewPass()
		return pass, func() float64 {
			loss, gradient := pass.Gradient(x.Data, y.Data, network.Square)
			optimizer.Step(n, gradient, rule)
			return loss
		}
	}
	_, step := begin()
	return work{run: func() { step() }, tensors: func() []model.Tensor {
		pass, step := begin()
		losses := []float64{step(), step(), step()}
		tensors := []model.Tensor{
			tensor("x", x.Data, x.Rows, x.Cols), tensor("targets", y.Data, y.Rows, y.Cols), tensor("rate", []float64{rule.Rate}),
			tensor("losses", losses, len(losses)), tensor("outputs", pass.Forward(x.Data), y.Rows, y.Cols),
		}
		for k, layer := range start.Layers {
			tensors = append(tensors, tensor(fmt.Sprint(k, ".weight"), layer.W, layer.Out, layer.In), tensor(fmt.Sprint(k, ".bias"), layer.B, layer.Out))
		}
		return tensors
	}}
}
