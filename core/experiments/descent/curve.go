package descent

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/internal/fault"
	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/linalg"
)

const (
	defaultPoints = "-0.9,-0.35,-0.72,0.05,-0.48,0.12,-0.33,0.45,-0.1,0.2,0.08,0.24,0.3,-0.22,0.47,-0.1,0.66,-0.42,0.92,0.1"
	maxDegree     = 100
)

// planCurve fits a polynomial of every degree to a few points, and
// measures how far each strays from the straight lines that join them.
func planCurve(v link.Values) (lab.Plan, error) {
	numbers := v.Floats("points")
	if len(numbers)%2 == 1 || len(numbers) < 4 {
		return lab.Plan{}, fault.Errorf("points has %d numbers; it needs an x and a y for each of at least two points", len(numbers))
	}
	var xs, ys []float64
	for _, point := range slices.SortedStableFunc(slices.Chunk(numbers, 2), func(a, b []float64) int { return cmp.Compare(a[0], b[0]) }) {
		xs, ys = append(xs, point[0]), append(ys, point[1])
	}
	return lab.Plan{Tasks: 1, Run: func(*lab.Task) (table.Result, error) { return fitCurves(xs, ys, v.Int("degree")), nil }}, nil
}

// fitCurves tabulates the misses at every degree, and traces the curve of the one shown.
func fitCurves(xs, ys []float64, shown int) table.Result {
	// The grid holds the points too, since a steep curve would be drawn past them.
	grid := slices.Compact(slices.Sorted(slices.Values(append(floats.Span(make([]float64, 241), -1, 1), xs...))))
	between := floats.Span(make([]float64, 100), xs[0], xs[len(xs)-1])
	design, onGrid, onBetween := dampedChebyshev(xs), dampedChebyshev(grid), dampedChebyshev(between)
	joined := make([]float64, len(between))
	for i, x := range between {
		joined[i] = polyline(xs, ys, x)
	}
	curve, degrees := curveTable.New(), degreesTable.New()
	for degree := 1; degree <= maxDegree; degree++ {
		c, _ := linalg.LeastSquares(design.Slice(0, len(xs), 0, degree+1), linalg.Column(ys), 0)
		values := func(basis linalg.Matrix) []float64 {
			y := make([]float64, basis.Rows)
			for i := range y {
				y[i] = kernel.Dot(c.Data, basis.Row(i))
			}
			return y
		}
		degrees.Add(degree, floats.Distance(values(design), ys, math.Inf(1)), floats.Distance(values(onBetween), joined, math.Inf(1)))
		if degree == shown {
			for i, y := range values(onGrid) {
				curve.Add(grid[i], y)
			}
		}
	}
	return table.Of(curve, degrees)
}

// dampedChebyshev returns T_k(x)/(k+1)² for each x and each Chebyshev polynomial
// T_k. Fast wiggles then need large coefficients, so that the exact fit of
// least norm is a calm one.
func dampedChebyshev(xs []float64) linalg.Matrix {
	basis := linalg.New(len(xs), maxDegree+1)
	for i, x := range xs {
		previous, chebyshev := x, 1.0 // T₋₁ = T₁
		for k := range basis.Cols {
			basis.Set(i, k, chebyshev/float64((k+1)*(k+1)))
			previous, chebyshev = chebyshev, 2*x*chebyshev-previous
		}
	}
	return basis
}

// polyline returns the height at x of the straight lines through points that are sorted by x.
func polyline(xs, ys []float64, x float64) float64 {
	i, _ := slices.BinarySearch(xs, x)
	if i == 0 || i == len(xs) {
		return ys[min(i, len(xs)-1)]
	}
	return ys[i-1] + (ys[i]-ys[i-1])*(x-xs[i-1])/(xs[i]-xs[i-1])
}
