package twin

import (
	"math"
	"slices"

	"example.com/polylab/core/progress"
	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/kernel"
)

// Verdict says how near the twin of one degree comes to the network.
type Verdict struct {
	Degree, Monomials int
	// Error is the mean square of their difference, over the variance of the network's outputs.
	Error float64
	// Agreement is the share of points at which the same output is the largest in both. It is NaN with one output.
	Agreement float64
}

// Probes returns n uniform points of the box, which the fit has not seen.
func (t *Twin) Probes(n int) (x []float64) {
	rng := seeded.New(0, probeStream)
	for range n {
		for _, r := range t.basis.box {
			x = append(x, r.At(2*rng.Float64()-1))
		}
	}
	return x
}

// Judge compares the twin of each degree from 1 with the network, at some points of the box.
func (t *Twin) Judge(x []float64, report progress.Func) ([]Verdict, error) {
	verdicts, pass := make([]Verdict, t.Degree), t.net.NewPass()
	inputs, outputs := len(t.basis.box), t.net.Outputs()
	var points, variance, size float64
	means := make([]float64, outputs)
	for block := range slices.Chunk(x, blockRows*inputs) {
		if err := report.Tell(points * float64(inputs) / float64(len(x))); err != nil {
			return nil, err
		}
		xi, y := t.basis.tensorize(block), pass.Predict(nil, block)
		for m, q := range t.fits {
			verdicts[m].add(y, evaluate(xi, q), outputs)
		}
		for row := range slices.Chunk(y, outputs) { // Welford's running variance
			points++
			for k, value := range row {
				step := value - means[k]
				means[k] += step / points
				variance += step * (value - means[k])
			}
		}
		size += kernel.Dot(y, y)
	}
	for m, v := range verdicts {
		// A network that is constant but for rounding has no variance to measure by.
		verdicts[m] = Verdict{m + 1, t.fits[m].Rows, v.Error / max(variance, 1e-18*size, 1e-300), v.Agreement / points}
		if outputs == 1 {
			verdicts[m].Agreement = math.NaN()
		}
	}
	return verdicts, nil
}

// add sums the squared differences of some rows of outputs, and counts those that agree.
func (v *Verdict) add(network, twin []float64, outputs int) {
	for i, y := range network {
		v.Error += (twin[i] - y) * (twin[i] - y)
	}
	for i := 0; i < len(network); i += outputs {
		if largest(network[i:i+outputs]) == largest(twin[i:i+outputs]) {
			v.Agreement++
		}
	}
}

func largest(row []float64) int { return slices.Index(row, slices.Max(row)) }
