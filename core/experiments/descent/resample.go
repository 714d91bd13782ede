package descent

import (
	"strconv"

	"gonum.org/v1/gonum/floats"

	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/linalg"
	"example.com/polylab/internal/stats"
)

// So many sets of labels are drawn, and of their fits so many are traced.
const (
	resamples = 200
	traced    = 20
)

// planResamples draws the noise again and again at the points' places, and splits the fits' error into bias and variance.
func planResamples(v link.Values) (lab.Plan, error) {
	p, err := readCurve(v)
	return lab.Plan{Tasks: 1, Run: func(*lab.Task) (table.Result, error) { return p.resample(), nil }}, err
}

func (p curveProblem) resample() table.Result {
	n, rng := len(p.xs), seeded.New(p.seed, resampleStream)
	labels, identity := linalg.New(n, resamples), linalg.New(n, n)
	for i, x := range p.xs {
		identity.Set(i, i, 1)
		// Half of the sets mirror the others' noise, or a large variance would leak into the bias.
		for k := range resamples / 2 {
			labels.Set(i, k, p.label(x, rng))
			labels.Set(i, resamples-1-k, 2*p.truth(x)-labels.At(i, k))
		}
	}
	grid := floats.Span(make([]float64, 161), -1, 1)
	truth := make([]float64, len(grid))
	for i, x := range grid {
		truth[i] = p.truth(x)
	}
	unit := stats.Variance(truth) + p.scatter*p.scatter // the variance of a fresh label
	design, onGrid := p.basis(p.xs), p.basis(grid)
	numbers := make([]string, traced)
	for k := range numbers {
		numbers[k] = strconv.Itoa(k + 1)
	}
	parts, fits := partsTable.New(), fitsTable.New(numbers...)
	for degree := 1; degree <= maxDegree; degree++ {
		// A fit is linear in the labels, so one for each point's own label serves for every draw.
		values := evaluate(evaluate(onGrid, fit(design, identity, degree)), labels)
		var bias, variance float64
		for i, x := range grid {
			row := values.Row(i)
			mean := floats.Sum(row) / resamples
			bias, variance = bias+(mean-truth[i])*(mean-truth[i]), variance+max(kernel.Dot(row, row)/resamples-mean*mean, 0)
			if degree == p.degree {
				cells := []any{x, truth[i], mean}
				for _, y := range row[:traced] {
					cells = append(cells, y)
				}
				fits.Add(cells...)
			}
		}
		if p.scatter == 0 {
			variance = 0 // and not its rounding error
		}
		scale := 1 / unit / float64(len(grid))
		parts.Add(degree, bias*scale, variance*scale, p.scatter*p.scatter/unit)
	}
	return table.Of(parts, fits)
}
