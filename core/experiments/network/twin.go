package network

import (
	"math"
	"strings"

	"gonum.org/v1/gonum/mat"

	"example.com/polylab/core/experiments/network/sandbox"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/network"
	"example.com/polylab/core/poly"
	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/stats"
)

func monomials(degree int) int { return (degree + 1) * (degree + 2) / 2 }

// twinOf returns, for each output, the polynomial of some degree that is nearest to it over the square.
// Outputs holds the network's at the grid's points. A network that is itself a
// polynomial is evaluated again in full precision, so that its twin is its expansion to twelve digits.
func twinOf(r recipe, n *network.Dense[float32], g grid, outputs []float32, degree int) (twins []series) {
	values, own := widened(outputs), r.ownDegree(n)
	if own <= sandbox.MostDegree {
		g, degree = newGrid(int(own)+1), min(degree, int(own))
		values = network.Convert[float64](n).NewPass().Predict(nil, inputs[float64](r.features, g.points()))
	}
	for k := range n.Outputs() {
		twins = append(twins, g.fit(column(values, k, n.Outputs()), degree))
	}
	return twins
}

// widened returns outputs as float64, with 0 for any that has overflowed.
func widened(outputs []float32) []float64 {
	wide := make([]float64, len(outputs))
	for i, y := range outputs {
		if y-y == 0 {
			wide[i] = float64(y)
		}
	}
	return wide
}

func column[T any](rows []T, k, width int) []T {
	picked := make([]T, len(rows)/width)
	for i := range picked {
		picked[i] = rows[i*width+k]
	}
	return picked
}

// judge compares the twins, cut off at each degree from 1, with the network's outputs at some probes.
// The error is the mean square of their difference, over the outputs' variance.
func judge(d data, p probes, twins []series, outputs []float64, degree int) *table.Table {
	t, width := twinTable.New(), len(twins)
	sums, variance := make([]float64, len(outputs)), 0.0
	for k := range width {
		variance += stats.Variance(column(outputs, k, width))
	}
	p.addDegree(sums, twins, 0)
	for m := 1; m <= degree; m++ {
		p.addDegree(sums, twins, m)
		points, square, same := float64(len(outputs)/width), 0.0, 0.0
		for i, y := range outputs {
			square += (sums[i] - y) * (sums[i] - y)
		}
		for i := 0; i < len(outputs); i += width {
			if classOf(sums[i:i+width]) == classOf(outputs[i:i+width]) {
				same++
			}
		}
		if d.classes == 0 {
			same = math.NaN()
		}
		t.Add(m, monomials(m), square/points/max(variance, 1e-12), same/points)
	}
	return t
}

// formula lists the first terms of each twin, leaving out those that are 0 but for rounding.
func formula(shape table.Shape, twins []series, most int) *table.Table {
	t, names := shape.New(), strings.Fields("x1 x2")
	for k, s := range twins {
		q, listed := s.monomials(), 0
		floor := 1e-12 * math.Sqrt(kernel.Dot(q.Data, q.Data))
		for m := range s.degree() + 1 {
			for j := 0; j <= m && listed < most; j++ {
				if c := q.At(j, m-j); math.Abs(c) > floor || s.degree() > 8 {
					t.Add(k+1, poly.Monomial{m - j, j}.Name(names...), c)
					listed++
				}
			}
		}
	}
	return t
}

// direct is T-OLS on the training points themselves, with no network.
type direct struct {
	outputs []series
	// error and accuracy are on the test points, or on the training points if there are none.
	error, accuracy float64
}

func fitDirectly(d data, degree int) (fit direct) {
	x := mat.NewDense(len(d.train), 2, inputs[float64](sandbox.Features[:2], d.train))
	y := widened(d.targets(d.train, -1))
	for k := range d.outputs() {
		h := poly.TOLS(x, column(y, k, d.outputs()), degree, poly.Infinite, poly.Options{Basis: legendre().Values})
		fit.outputs = append(fit.outputs, seriesOf(h, degree))
	}
	points := d.test
	if points == nil {
		points = d.train
	}
	p, sums := newProbes(points), make([]float64, len(points)*d.outputs())
	for m := range degree + 1 {
		p.addDegree(sums, fit.outputs, m)
	}
	fit.error = network.MeanLoss(network.Square, sums, widened(d.targets(points, -1)), d.outputs()) / d.unit()
	fit.accuracy = accuracy(d, points, sums)
	return fit
}
