package network

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"example.com/polylab/internal/linalg"
)

// FitOuter freezes the hidden layers and returns the network whose outer
// weights fit the data best; among ties, those of least Euclidean norm.
func (n Network) FitOuter(data Data) Network {
	data = n.trainingData(data)
	a, _ := linalg.LeastSquares(view(n.features(data.X)), linalg.Column(data.Y), 0)
	return Network{n.Layers, a.Data}
}

// FitNonNegative is [Network.FitOuter] under the constraint a ≥ 0 of Theorem
// 3.5. It is the active-set method of Lawson and Hanson: free the neuron that
// would lower the error fastest, refit the free ones, and repeat.
func (n Network) FitNonNegative(data Data) Network {
	data = n.trainingData(data)
	h := n.features(data.X)
	a := make([]float64, len(n.A))
	var free []int
	residual := slices.Clone(data.Y)
	for {
		gain := entries(product(h.T(), column(residual)))
		for _, j := range free {
			gain[j] = 0
		}
		best := floats.MaxIdx(gain)
		if gain[best] <= 0 {
			break
		}
		next := slices.Clone(a)
		free = refitPositive(h, data.Y, next, append(free, best))
		before := meanSquare(residual)
		floats.SubTo(residual, data.Y, entries(product(h, column(next))))
		if meanSquare(residual) >= before {
			break // only rounding error was left to gain
		}
		a = next
	}
	return Network{n.Layers, a}
}

// refitPositive moves a ≥ 0 towards the least-squares fit of y on the free
// columns of h. A weight that reaches zero on the way is no longer free. It
// returns the columns that still are.
func refitPositive(h *mat.Dense, y, a []float64, free []int) []int {
	for len(free) > 0 {
		columns := linalg.New(len(y), len(free))
		for i := range y {
			for k, j := range free {
				columns.Set(i, k, h.At(i, j))
			}
		}
		target, _ := linalg.LeastSquares(columns, linalg.Column(y), 0)
		share, blocked := 1.0, -1
		for k, j := range free {
			if t := target.Data[k]; t < 0 && a[j]/(a[j]-t) < share {
				share, blocked = a[j]/(a[j]-t), k
			}
		}
		for k, j := range free {
			a[j] = max(0, a[j]+share*(target.Data[k]-a[j]))
		}
		if blocked < 0 {
			break
		}
		a[free[blocked]] = 0
		free = slices.Delete(free, blocked, blocked+1)
	}
	return free
}

// Join returns the sum of two networks with one hidden layer, as one wider
// network. They must have the same activation.
func (n Network) Join(other Network) Network {
	if len(n.Layers) != 1 || len(other.Layers) != 1 {
		panic("network: only networks with one hidden layer can be joined")
	}
	if n.Layers[0].Sigma.String() != other.Layers[0].Sigma.String() {
		panic("network: only networks with the same activation can be joined")
	}
	var w mat.Dense
	w.Stack(n.Layers[0].W, other.Layers[0].W)
	return Network{[]Layer{{&w, n.Layers[0].Sigma}}, slices.Concat(n.A, other.A)}
}

// Cancelling is the example before Theorem 3.5. To a network with one hidden
// layer it adds z ≥ 1 pairs of neurons, all with the weights v, and with the
// outer weights ν and −ν. The function stays the same, and ‖a‖₁ grows by 2zν.
func (n Network) Cancelling(z int, nu float64, v []float64) Network {
	w := mat.NewDense(2*z, len(v), slices.Repeat(v, 2*z))
	return n.Join(Network{[]Layer{{w, n.Layers[0].Sigma}}, slices.Repeat([]float64{nu, -nu}, z)})
}

// NormBound returns 4d²‖a*‖₁ for a ReLU teacher with one hidden layer and
// a* ≥ 0. By Theorem 3.5 it bounds ‖â‖₁ for any student with â ≥ 0, and rows of
// Euclidean norm 1/√d, that fits enough of the teacher's labels exactly.
func (n Network) NormBound() float64 {
	if len(n.Layers) != 1 || n.Layers[0].Sigma != (ReLU{}) || floats.Min(n.A) < 0 {
		panic("network: the bound is for one layer of ReLUs with outer weights of at least 0")
	}
	_, d := n.Layers[0].W.Dims()
	return float64(4*d*d) * floats.Norm(n.A, 1)
}
