package linalg

import "math"

// Det returns the determinant of the square A. Unlike gonum's Det it estimates
// no condition number, the code for which would add to the page's download.
func Det(a Matrix) float64 {
	if a.Rows != a.Cols {
		panic("linalg: matrix is not square")
	}
	lu, swaps := a.Clone(), make([]int, a.Rows)
	lapack.Dgetf2(lu.Rows, lu.Cols, lu.Data, max(1, lu.Stride), swaps)
	sign, log := 1.0, 0.0 // a running product could overflow on its way
	for i, swap := range swaps {
		pivot := lu.At(i, i)
		if (pivot < 0) != (swap != i) {
			sign = -sign
		}
		log += math.Log(math.Abs(pivot))
	}
	return sign * math.Exp(log)
}
