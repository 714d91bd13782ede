package tablefit

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/network"
	"example.com/polylab/core/progress"
	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/fault"
)

// ComparisonTable sets a polynomial's cross-validated error beside a network's.
var ComparisonTable = table.Declare("comparison", "model", "parameters", "validated_error", "standard_error")

// The network and its training, whose cost does not grow with the number of rows.
const (
	rivalWidth = 16
	rivalSteps = 1500
	rivalBatch = 32
	// FewestToCompare is the number of rows that a comparison needs.
	FewestToCompare = 2 * Folds
)

// Compare trains a network on the folds that gave a polynomial its score, and returns the table "comparison".
func (p *Problem) Compare(polynomial Score, seed int, report progress.Func) (*table.Table, error) {
	if p.Rows() < FewestToCompare {
		return nil, fault.Errorf("a comparison with a network takes at least %d rows", FewestToCompare)
	}
	folds, errors := p.deal(seed), make([]float64, len(p.lines))
	variance, parameters := (&basis{Problem: p}).variance(), 0
	for out, fold := range folds {
		rows := slices.Concat(slices.Delete(slices.Clone(folds), out, out+1)...)
		r := newRival(p, rows)
		if err := r.train(rows, seeded.New(seed+out), report.Stage(float64(out)/Folds, float64(out+1)/Folds)); err != nil {
			return nil, err
		}
		pass := r.net.NewPass()
		for _, row := range fold {
			x, y := r.batch([]int32{row})
			outputs := pass.Forward(x)
			if p.Classes != nil {
				errors[row] = p.miss(row, floats.MaxIdx(outputs))
			} else {
				residual := (outputs[0] - y[0]) * r.y.deviation
				errors[row] = residual * residual / variance
			}
		}
		parameters = len(r.net.Parameters)
	}
	mean, spread := overFolds(folds, func(row int32) float64 { return errors[row] })
	return ComparisonTable.New().
		Add("polynomial", polynomial.Monomials*len(p.targets), polynomial.Validated, polynomial.Spread).
		Add("network", parameters, mean, spread), nil
}

// standard gives a variable mean 0 and deviation 1 on some rows. It leaves an indicator as it is.
type standard struct {
	*variable
	mean, deviation float64
}

func standardize(v *variable, rows []int32) standard {
	if v.indicates() {
		return standard{v, 0, 1}
	}
	values := make([]float64, len(rows))
	for i, row := range rows {
		values[i] = v.at(row).Hi
	}
	mean, deviation := stat.PopMeanStdDev(values, nil)
	if !(deviation > 1e-14*math.Abs(mean)) {
		deviation = 1
	}
	return standard{v, mean, deviation}
}

func (s standard) of(row int32) float64 { return (s.at(row).Hi - s.mean) / s.deviation }

// rival is a network with two hidden layers.
type rival struct {
	problem *Problem
	net     *network.Dense[float64]
	loss    network.Loss
	x       []standard
	y       standard
}

func newRival(p *Problem, rows []int32) *rival {
	r := &rival{problem: p, y: standardize(&p.y, rows)}
	r.net = network.Perceptron[float64]([]int{len(p.x), rivalWidth, rivalWidth, len(p.targets)}, network.Tanh{})
	if p.Classes != nil {
		r.loss = network.CrossEntropy
	}
	for i := range p.x {
		r.x = append(r.x, standardize(&p.x[i], rows))
	}
	return r
}

func (r *rival) batch(rows []int32) (x, y []float64) {
	x = make([]float64, 0, len(rows)*len(r.x))
	for _, row := range rows {
		for _, input := range r.x {
			x = append(x, input.of(row))
		}
		y = append(y, r.y.of(row))
		for k := 1; k < len(r.problem.targets); k++ {
			y = append(y, r.problem.targets[k].at(row).Hi)
		}
	}
	return x, y
}

// train keeps the weights that do best on a sixth of the rows, which it does not learn from. It shuffles the rows.
func (r *rival) train(rows []int32, random *rand.Rand, report progress.Func) error {
	const checkEvery, mostHeld = 25, 256
	random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	held := min(len(rows)/6, mostHeld)
	heldX, heldY := r.batch(rows[:held])
	r.net.Randomize(1, 0.5, random)
	var optimizer network.Optimizer[float64]
	pass, picked := r.net.NewPass(), make([]int32, rivalBatch)
	best, least := slices.Clone(r.net.Parameters), math.Inf(1)
	for step := 1; step <= rivalSteps; step++ {
		for i := range picked {
			picked[i] = rows[held+random.IntN(len(rows)-held)]
		}
		x, y := r.batch(picked)
		_, gradient := pass.Gradient(x, y, r.loss)
		done := float64(step) / rivalSteps
		optimizer.Step(r.net, gradient, network.Rule{Method: network.AdamW, Rate: 0.02 * (1 - done), Decay: 0.01})
		if step%checkEvery != 0 {
			continue
		}
		loss := network.MeanLoss(r.loss, pass.Forward(heldX), heldY, r.net.Outputs())
		if loss < least {
			least = loss
			copy(best, r.net.Parameters)
		}
		if err := report.Tell(done); err != nil {
			return err
		}
	}
	copy(r.net.Parameters, best)
	return nil
}
