package collapse

import (
	"math"

	"example.com/polylab/core/network"
	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/linalg"
)

// learner is a network with one layer of neurons z², which learns a lesson by gradient descent.
type learner struct {
	lesson
	width, step int
	net         *network.Dense[float32]
	pass        *network.Pass[float32]
	optimizer   network.Optimizer[float32]
	startLoss   float64
}

func (l lesson) learner(width int) *learner {
	net := network.Perceptron[float32]([]int{l.dim, width, l.tols.Cols}, network.Polynomial{0, 0, 1})
	net.Randomize(1, 0.1, seeded.New(l.seed, width))
	n := &learner{lesson: l, width: width, net: net, pass: net.NewPass()}
	n.startLoss = n.trainLoss()
	return n
}

// learn takes a step of Adam on all the training images. The rate falls to 0 along a cosine.
func (n *learner) learn() {
	_, gradient := n.pass.Gradient(n.train.X.Data, n.train.Y.Data, network.Square)
	rate := n.rate * (1 + math.Cos(math.Pi*float64(n.step)/float64(n.steps))) / 2
	n.optimizer.Step(n.net, gradient, network.Rule{Method: network.AdamW, Rate: rate, FanIn: 16})
	n.step++
}

func (n *learner) testScores() []float32 { return n.pass.Predict(nil, n.test.X.Data) }

func (n *learner) trainLoss() float64 {
	return network.MeanLoss(network.Square, n.pass.Predict(nil, n.train.X.Data), n.train.Y.Data, n.tols.Cols)
}

// diverged reports whether a loss is no number, or is worse than at the start and than twice that of scores of 0.
func (n *learner) diverged(loss float64) bool { return loss > max(n.startLoss, 2) || math.IsNaN(loss) }

// coefficients multiplies the network out, into a matrix laid out as T-OLS's. With x₀ = 1 and the bias as w₀, a
// neuron gives (w·x)² = Σ wₐ·wᵦ·xₐ·xᵦ, and the pairs a ≤ b come in the order of the monomials.
func (n *learner) coefficients() linalg.Matrix {
	hidden, outer := n.net.Layers[0], n.net.Layers[1]
	squares := linalg.New(n.width, len(n.terms))
	for j := range n.width {
		w := convert[float64](append([]float32{hidden.B[j]}, hidden.W[j*n.dim:][:n.dim]...))
		square := squares.Row(j)[:0]
		for a := range w {
			square = append(square, w[a]*w[a])
			for _, other := range w[a+1:] {
				square = append(square, 2*w[a]*other)
			}
		}
	}
	q := linalg.New(len(n.terms), outer.Out)
	copy(q.Row(0), convert[float64](outer.B))
	kernel.Gemm(1, squares.T(), widen(kernel.View(outer.Out, n.width, outer.W)).T(), 1, q)
	return q
}
