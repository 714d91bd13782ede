package kernel

import (
	"math"
	"math/rand/v2"
)

// smallIntegers returns an unaligned slice of integers, on which float
// arithmetic is exact in any order.
func smallIntegers[T Float](rng *rand.Rand, n int) []T {
	skip := rng.IntN(8)
	x := make([]T, skip+n)[skip:]
	for i := range x {
		x[i] = T(rng.IntN(17) - 8)
	}
	return x
}

// oddMatrix returns a matrix with gaps between its rows and after them.
func oddMatrix[T Float](rng *rand.Rand, rows, cols int, transposed bool) Matrix[T] {
	if transposed {
		return oddMatrix[T](rng, cols, rows, false).T()
	}
	stride := cols + rng.IntN(4)
	return Matrix[T]{Rows: rows, Cols: cols, Stride: stride, Data: smallIntegers[T](rng, rows*stride+16)}
}

func coin(rng *rand.Rand) bool { return rng.IntN(2) == 0 }

func normalMatrix[T Float](rng *rand.Rand, rows, cols int) Matrix[T] {
	m := New[T](rows, cols)
	for i := range m.Data {
		m.Data[i] = T(rng.NormFloat64())
	}
	return m
}

func fillNaN[T Float](m Matrix[T]) {
	for i := range m.Rows {
		for j := range m.Cols {
			m.Set(i, j, T(math.NaN()))
		}
	}
}
