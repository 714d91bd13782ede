package descent

import (
	"slices"

	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/linalg"
)

// fold is the reflections that took some rows D into a lower triangle L, leaving
// zeros under a new L with the old LᵀL + DᵀD. Reflection k mixes row k of L with D.
type fold struct {
	features []int // behind the rows of D
	v        linalg.Matrix
	tau      []float64
}

// newFold overwrites L and D, which are as wide as each other.
func newFold(l, d linalg.Matrix, features []int) fold {
	f := fold{features, linalg.New(l.Rows, d.Rows), make([]float64, l.Rows)}
	mixed := make([]float64, l.Rows)
	for k := range slices.Backward(f.tau) {
		row, v := l.Row(k), f.v.Row(k)
		for j := range v {
			v[j] = d.Data[j*d.Stride+k]
		}
		row[k], f.tau[k] = reflector(row[k], v)
		if f.tau[k] == 0 {
			continue
		}
		copy(mixed, row[:k])
		kernel.Gemv(1, d.Slice(0, d.Rows, 0, k).T(), v, mixed[:k])
		kernel.Axpy(-f.tau[k], mixed[:k], row)
		for j, share := range v {
			kernel.Axpy(-f.tau[k]*share, mixed[:k], d.Row(j))
		}
	}
	return f
}

// undo turns weights for the rows of the new L into weights for those of the old. It writes D's share into w.
func (f fold) undo(u, w linalg.Matrix) {
	shares := make([]float64, len(f.features))
	for output := range u.Cols {
		clear(shares)
		for k, tau := range f.tau {
			v, own := f.v.Data[k*len(shares):][:len(shares)], &u.Data[k*u.Stride+output]
			along := *own
			for j, x := range v {
				along += x * shares[j]
			}
			along *= tau
			*own -= along
			for j, x := range v {
				shares[j] -= along * x
			}
		}
		for j, feature := range f.features {
			w.Set(feature, output, shares[j])
		}
	}
}
