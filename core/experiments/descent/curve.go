package descent

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/fault"
	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/linalg"
	"example.com/polylab/internal/stats"
)

const (
	maxDegree  = 100
	mostPoints = 40
	testPoints = 200
)

// The random streams of the curve, under a link's seed.
const (
	pointStream = iota + 2
	testStream
	resampleStream
)

// truths are the functions that the points may come from.
var truths = map[string]func(x float64) float64{
	"wave": func(x float64) float64 { return 0.5 * math.Sin(4*x) },
	"step": func(x float64) float64 { return 0.5 * math.Tanh(12*x) },
	"line": func(x float64) float64 { return 0.6 * x },
}

// curveProblem is a few noisy points of a true function, and a preference among the curves through them.
type curveProblem struct {
	truth         func(x float64) float64
	scatter, calm float64
	xs, ys        []float64
	seed, degree  int
}

// readCurve takes a link's points or, if it has none, draws one in each of some equal parts of [−1, 1].
func readCurve(v link.Values) (curveProblem, error) {
	p := curveProblem{truth: truths[v.Text("truth")], scatter: v.Float("scatter"), calm: v.Float("calm"), seed: v.Int("seed"), degree: v.Int("degree")}
	numbers := v.Floats("points")
	if len(numbers)%2 == 1 || len(numbers) == 2 {
		return p, fault.Errorf("points has %d numbers; it needs an x and a y for each of at least two points", len(numbers))
	}
	for point := range slices.Chunk(numbers, 2) {
		p.xs, p.ys = append(p.xs, point[0]), append(p.ys, point[1])
	}
	rng, count := seeded.New(p.seed, pointStream), v.Int("count")
	hundredths := func(x float64) float64 { return min(max(math.Round(100*x)/100, -1), 1) } // as a drag leaves it
	for i := 0; len(numbers) == 0 && i < count; i++ {
		x := hundredths(2*(float64(i)+0.2+0.6*rng.Float64())/float64(count) - 1)
		p.xs, p.ys = append(p.xs, x), append(p.ys, hundredths(p.label(x, rng)))
	}
	return p, nil
}

func (p curveProblem) label(x float64, rng *rand.Rand) float64 {
	return p.truth(x) + p.scatter*rng.NormFloat64()
}

// basis returns T_k(x)/(k+1)^calm for each x and each Chebyshev polynomial T_k. The
// greater calm is, the larger the coefficients that fast wiggles need, and so the calmer the exact fit of least norm.
func (p curveProblem) basis(xs []float64) linalg.Matrix {
	basis := linalg.New(len(xs), maxDegree+1)
	for k := range basis.Cols {
		damping := math.Pow(float64(k+1), -p.calm)
		for i, x := range xs {
			basis.Set(i, k, damping*math.Cos(float64(k)*math.Acos(x)))
		}
	}
	return basis
}

// fit returns, for each column of labels, the coefficients of a degree in a column.
func fit(design, labels linalg.Matrix, degree int) linalg.Matrix {
	c, _ := linalg.LeastSquares(design.Slice(0, design.Rows, 0, degree+1), labels, 0)
	return c
}

// evaluate returns a row of the fits' values for each row of a basis.
func evaluate(basis, c linalg.Matrix) linalg.Matrix {
	values := linalg.New(basis.Rows, c.Cols)
	kernel.Gemm(1, basis.Slice(0, basis.Rows, 0, c.Rows), c, 0, values)
	return values
}

// planCurve fits a polynomial of every degree to the points, and tests each on fresh ones.
func planCurve(v link.Values) (lab.Plan, error) {
	p, err := readCurve(v)
	return lab.Plan{Tasks: 1, Run: func(*lab.Task) (table.Result, error) { return p.fitAll(), nil }}, err
}

// fitAll tabulates the errors at every degree, and traces the curve of the one shown.
func (p curveProblem) fitAll() table.Result {
	points, curve, degrees := pointsTable.New(), curveTable.New(), degreesTable.New()
	for i, x := range p.xs {
		points.Add("train", x, p.ys[i])
	}
	testX, testY, rng := make([]float64, testPoints), make([]float64, testPoints), seeded.New(p.seed, testStream)
	for i := range testX {
		testX[i] = 2*(float64(i)+rng.Float64())/testPoints - 1
		testY[i] = p.label(testX[i], rng)
		points.Add("test", testX[i], testY[i])
	}
	// The grid holds the points too, since a steep curve would be drawn past them.
	grid := slices.Compact(slices.Sorted(slices.Values(append(floats.Span(make([]float64, 401), -1, 1), p.xs...))))
	between := floats.Span(make([]float64, 100), slices.Min(p.xs), slices.Max(p.xs))
	design, onTest, onBetween, joined := p.basis(p.xs), p.basis(testX), p.basis(between), p.polyline(between)
	relative := func(got, want []float64) float64 {
		return math.Pow(floats.Distance(got, want, 2), 2) / float64(len(want)) / stats.Variance(testY)
	}
	for degree := 1; degree <= maxDegree; degree++ {
		c := fit(design, linalg.Column(p.ys), degree)
		fitted := evaluate(design, c).Data
		degrees.Add(degree, floats.Distance(fitted, p.ys, math.Inf(1)), floats.Distance(evaluate(onBetween, c).Data, joined, math.Inf(1)),
			relative(fitted, p.ys), relative(evaluate(onTest, c).Data, testY))
		if degree == p.degree {
			for i, y := range evaluate(p.basis(grid), c).Data {
				curve.Add(grid[i], y, p.truth(grid[i]))
			}
		}
	}
	return table.Of(curve, degrees, points)
}

// polyline returns the heights at some places of the straight lines that join the points.
func (p curveProblem) polyline(places []float64) (heights []float64) {
	xs, order := slices.Clone(p.xs), make([]int, len(p.xs))
	floats.ArgsortStable(xs, order)
	for _, x := range places {
		i, _ := slices.BinarySearch(xs, x)
		if i == 0 || i == len(xs) {
			heights = append(heights, p.ys[order[min(i, len(xs)-1)]])
			continue
		}
		left, right := p.ys[order[i-1]], p.ys[order[i]]
		heights = append(heights, left+(right-left)*(x-xs[i-1])/(xs[i]-xs[i-1]))
	}
	return heights
}
