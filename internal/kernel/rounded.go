package kernel

import "math"

const (
	// runLength is the number of products that one int32 sums.
	runLength = 2 * blockDepth
	// runNorm is the greatest norm of such a run of a rounded row. Each element
	// then fits an int16, and by Cauchy–Schwarz each sum fits an int32.
	runNorm = 32700
)

// GramRounded sets C = A·Aᵀ in about half the time of [Gram], by multiplying
// 16-bit integers. C is the Gram matrix of an A whose elements have moved by at
// most 1/65,400 of the norm of their row's largest run of 512 elements. A must
// be finite and not transposed.
func GramRounded(a, c Matrix[float32]) {
	if !vectorized || a.Cols == 0 { // without vectors, integers are no quicker
		Gram(1, a, 0, c)
		return
	}
	units := make([]float32, a.Rows)
	for i := range units {
		units[i] = roundingUnit(a.Row(i))
	}
	buffer := make([]float32, a.Rows*blockDepth)
	for from := 0; from < a.Cols; from += runLength {
		to := min(from+runLength, a.Cols)
		run := View(a.Rows, roundUp(to-from, 2*lanesOf[float32]())/2, buffer)
		for i, unit := range units {
			roundRun(run.Row(i), a.Row(i)[from:to], 1/unit)
		}
		product[float32]{alpha: 1, beta: float32(min(from, 1)), a: run, b: run.T(), c: c, lower: true, arithmetic: shorts}.run()
	}
	for i, unit := range units {
		row := c.Row(i)[:i+1]
		for j := range row {
			row[j] = row[j] * unit * units[j]
		}
	}
	mirror(c)
}

// roundingUnit returns the number that the integer 1 stands for in a row.
func roundingUnit(row []float32) float32 {
	var largest float32 = 1e-30 // more than the squares that underflow
	for from := 0; from < len(row); from += runLength {
		run := row[from:min(from+runLength, len(row))]
		largest = max(largest, Dot(run, run))
	}
	return float32(math.Sqrt(float64(largest)) / runNorm)
}

// roundRun packs scale·x, rounded and padded with zeros, two to an element of dst.
func roundRun(dst, x []float32, scale float32) {
	var last [2 * vectorBytes / 4]float32
	n := len(x) - len(x)%len(last)
	roundToShorts(n, x, dst[:n/2], scale)
	if copy(last[:], x[n:]) > 0 {
		roundToShorts(len(last), last[:], dst[n/2:][:len(last)/2], scale)
	}
}
