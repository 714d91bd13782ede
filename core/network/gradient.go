package network

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"example.com/polylab/internal/backprop"
	"example.com/polylab/internal/dense"
	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/linalg"
)

// Data is a list of labelled samples.
type Data struct {
	// X has one sample in each row.
	X mat.Matrix
	// Y has one label for each sample.
	Y []float64
}

// Label returns the samples x with the labels that n gives them.
func (n Network) Label(x mat.Matrix) Data { return Data{x, n.Predict(x)} }

// First returns the first count samples. It does not copy those of a dense X.
func (d Data) First(count int) Data {
	if count < 1 || count > len(d.Y) {
		panic("network: the count must be from 1 to the number of samples")
	}
	return Data{dense.Of(d.X).Slice(0, count, 0, d.dim()), d.Y[:count]}
}

// Loss returns the mean squared error (1/N) Σ (f(xᵢ) − yᵢ)².
func (n Network) Loss(data Data) float64 {
	n.checkInputs(data.dim())
	residual := n.Predict(data.X)
	floats.Sub(residual, data.Y)
	return meanSquare(residual)
}

// Gradient returns the gradient of [Network.Loss], laid out like n's weights.
func (n Network) Gradient(data Data) Network {
	var j jacobian
	residual := j.linearize(n, n.trainingData(data))
	floats.Scale(2/float64(len(residual)), residual)
	return n.withWeights(j.transposeTimes(residual))
}

// weights lists W₁, …, W_L and then a as a matrix of one row, without copying them.
func (n Network) weights() []*mat.Dense {
	var all []*mat.Dense
	for _, layer := range n.Layers {
		all = append(all, layer.W)
	}
	return append(all, mat.NewDense(1, len(n.A), n.A))
}

// withWeights returns the network with n's activations and the given weights.
func (n Network) withWeights(all []*mat.Dense) Network {
	layers := make([]Layer, len(n.Layers))
	for p, layer := range n.Layers {
		layers[p] = Layer{all[p], layer.Sigma}
	}
	return Network{layers, all[len(layers)].RawRowView(0)}
}

// jacobian is the matrix J of the derivatives of f(xᵢ) by every weight, with
// one block for each of [Network.weights]. It is never formed, because the
// derivative by the weight from input k to neuron j is just delta[i,j]·input[i,k].
//
// It keeps its memory from one step of training to the next.
type jacobian struct {
	blocks  []block
	trace   backprop.Trace[float64]
	scratch []float64
}

// block has a row for each sample: what a layer receives, and the derivative
// of f by each of its neurons' weighted sums.
type block struct{ input, delta *mat.Dense }

// linearize runs the samples forward and backward through n. It makes j their
// Jacobian and returns the residuals f(xᵢ) − yᵢ, which last until the next call.
func (j *jacobian) linearize(n Network, data Data) []float64 {
	chain := chainOf(append(slices.Clip(n.Layers), Layer{mat.NewDense(1, len(n.A), n.A), Polynomial{0, 1}}))
	if j.trace == nil {
		j.trace, j.blocks = chain.NewTrace(), make([]block, len(chain.Layers))
	}
	residual := chain.Forward(j.trace, view(compact(dense.Of(data.X)))).Data
	chain.Backward(j.trace, linalg.Column(slices.Repeat([]float64{1}, len(residual))))
	floats.Sub(residual, data.Y)

	for p, stage := range j.trace {
		j.blocks[p] = block{dense.From(stage.Input), dense.From(stage.Delta)}
	}
	return residual
}

// transposeTimes returns Jᵀv, as one matrix Δᵀ·diag(v)·H for each block.
func (j *jacobian) transposeTimes(v []float64) []*mat.Dense {
	all := make([]*mat.Dense, len(j.blocks))
	for p, b := range j.blocks {
		_, neurons := b.delta.Dims()
		j.scratch = slices.Grow(j.scratch[:0], len(v)*neurons)
		weighted := mat.NewDense(len(v), neurons, j.scratch[:len(v)*neurons])
		for i := range v {
			copy(weighted.RawRowView(i), b.delta.RawRowView(i))
			kernel.Scale(v[i], weighted.RawRowView(i))
		}
		all[p] = product(weighted.T(), b.input)
	}
	return all
}

// gram returns the block's share of JJᵀ: the entrywise product of ΔΔᵀ and HHᵀ.
func (b block) gram() *mat.Dense {
	g := product(b.delta, b.delta.T())
	floats.Mul(entries(g), entries(product(b.input, b.input.T())))
	return g
}
