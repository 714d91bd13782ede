package student

import (
	"slices"

	"gonum.org/v1/gonum/mat"

	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/network"
	"example.com/polylab/core/ortho"
	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/stats"
)

// adversary looks for a student that fits the samples and is wrong
// elsewhere. It freezes random neurons, and fits their outer weights to the
// samples and to one more point, whose label is a lie.
type adversary struct {
	setting
	width int
	sizes []int
	lie   float64
}

func planAdversary(v link.Values) (lab.Plan, error) {
	s, err := newSetting(v, v.Int("dim"))
	if err != nil {
		return lab.Plan{}, err
	}
	a := adversary{s, 64, s.sizes(v), v.Float("lie")}
	// It never lacks neurons, so that only the monomials can stop it.
	if s.monomials > 0 {
		a.width = max(a.width, 2*int(s.monomials))
	} else {
		a.width = max(a.width, 2*slices.Max(a.sizes))
	}
	trials := v.Int("trials")
	plan := lab.Plan{Tasks: trials, Seconds: float64(trials) * a.seconds(), Run: a.run, Merge: lab.Summarize(a.summarize)}
	return plan, s.checkMemory(a.width, slices.Max(a.sizes))
}

func (a adversary) run(t *lab.Task) (table.Result, error) {
	number := t.Index + 1
	trial, err := a.trial(number, slices.Max(a.sizes))
	if err != nil {
		return table.Result{}, err
	}
	rng := seeded.New(a.seed, number, a.width)
	frozen := network.Student(a.shape(a.width), 1, rng)
	pin := trial.teacher.Label(ortho.Sample(a.law, rng, 1, a.dim))
	rows := adversariesTable.New()
	for i, n := range a.sizes {
		honest := trial.train.First(n)
		var x mat.Dense
		x.Stack(honest.X, pin.X)
		student := frozen.FitOuter(network.Data{X: &x, Y: append(slices.Clone(honest.Y), pin.Y[0]+a.lie)})
		trainError := trial.relative(student.Loss(honest))
		// Rounding error grows with the largest label, which is the lie.
		outcome := outcome(trainError/(1+a.lie*a.lie/trial.variance), false)
		rows.Add(n, number, trainError, trial.relative(student.Loss(trial.test)), outcome)
		if err := t.Progress(float64(i+1) / float64(len(a.sizes))); err != nil {
			return table.Result{}, err
		}
	}
	return table.Of(rows), nil
}

func (a adversary) summarize(joined table.Result, _ bool) table.Result {
	medians := adversaryTable.New()
	for _, n := range a.sizes {
		group := joined.Table("adversaries").Where("samples", n)
		medians.Add(n, a.threshold(), group.Len(), group.Where("outcome", "fits").Len(),
			stats.Median(group.Numbers("train_error")), stats.Median(group.Numbers("test_error")), a.support())
	}
	joined.Tables = append(joined.Tables, medians)
	return joined
}
