package descent

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"example.com/polylab/core/descent"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/stats"
)

const (
	ridgelessStream = resampleStream + 1
	drawsInTask     = 20
)

// ridgeless is least squares on n samples of p standard Gaussian features. The
// labels are ⟨β, x⟩ plus noise of deviation sigma, where β has some length. Risk is ‖β̂ − β‖².
type ridgeless struct {
	n, draws, seed int
	signal, sigma  float64
}

// features lists the values of p.
func (r ridgeless) features() (counts []int) {
	for _, share := range []float64{0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 1, 1.1, 1.25, 1.5, 2, 3, 5, 10} {
		counts = append(counts, max(int(math.Round(share*float64(r.n))), 1))
	}
	return slices.Compact(counts)
}

// exact returns the two parts of the expected risk. The variance is infinite for p within 1 of n.
func (r ridgeless) exact(features int) (bias, variance float64) {
	n, p, noise := float64(r.n), float64(features), r.sigma*r.sigma
	bias = r.signal * r.signal * max(1-n/p, 0)
	if noise == 0 {
		return bias, 0
	}
	return bias, noise * min(n, p) / max(math.Abs(n-p)-1, 0)
}

func planRidgeless(v link.Values) (lab.Plan, error) {
	r := ridgeless{v.Int("rows"), v.Int("draws"), v.Int("seed"), v.Float("signal"), v.Float("sigma")}
	return lab.Plan{
		Tasks: (r.draws + drawsInTask - 1) / drawsInTask, Seconds: 5e-9 * float64(r.draws) * math.Pow(float64(r.n), 3),
		Run: func(t *lab.Task) (table.Result, error) {
			rows := table.New("draws", "features", "bias", "variance", "risk")
			for draw := t.Index * drawsInTask; draw < min((t.Index+1)*drawsInTask, r.draws); draw++ {
				r.measure(draw, rows)
				if err := t.Progress(float64(draw%drawsInTask+1) / drawsInTask); err != nil {
					return table.Result{}, err
				}
			}
			return table.Of(rows), nil
		},
		Merge: lab.Summarize(r.summarize),
	}, nil
}

// measure fits one draw at every p. No direction is special, so β lies along the first feature.
// The fit is linear in the labels: that to their true part gives the bias, and that to their noise the variance.
func (r ridgeless) measure(draw int, rows *table.Table) {
	counts, rng := r.features(), seeded.New(r.seed, ridgelessStream, draw)
	x := make([]float64, counts[len(counts)-1]*r.n)
	for i := range x {
		x[i] = rng.NormFloat64()
	}
	labels := mat.NewDense(r.n, 2, nil)
	for i := range r.n {
		labels.SetRow(i, []float64{r.signal * x[i], r.sigma * rng.NormFloat64()})
	}
	path := descent.New(func(feature int, row []float64) { copy(row, x[feature*r.n:]) }, r.n)
	for _, p := range counts {
		path.Add(p - path.Count())
		w := path.Solve(labels, 0).RawMatrix().Data
		w[0] -= r.signal
		var bias, variance, risk float64
		for both := range slices.Chunk(w, 2) {
			bias, variance, risk = bias+both[0]*both[0], variance+both[1]*both[1], risk+(both[0]+both[1])*(both[0]+both[1])
		}
		rows.Add(p, bias, variance, risk)
	}
}

func (r ridgeless) summarize(joined table.Result, _ bool) table.Result {
	rows := ridgelessTable.New()
	for _, draws := range joined.Table("draws").Groups("features") {
		p, risks := int(draws.Numbers("features")[0]), draws.Numbers("risk")
		bias, variance := r.exact(p)
		rows.Add(p, stats.Mean(risks), bias+variance, bias, variance, stats.Mean(draws.Numbers("bias")), stats.Mean(draws.Numbers("variance")),
			math.Sqrt(stats.Variance(risks)/float64(len(risks)-1)))
	}
	return table.Of(rows)
}
