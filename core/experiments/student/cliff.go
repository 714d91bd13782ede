package student

import (
	"math"
	"slices"

	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/network"
	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/fault"
	"example.com/polylab/internal/stats"
)

// maxWork limits the multiplications in one training step of every student of a sweep.
const maxWork = 2e10

// cliff trains students of several widths on more and more samples.
type cliff struct {
	setting
	trainer       trainer
	widths, sizes []int
	trials        int
}

func planCliff(v link.Values) (lab.Plan, error) {
	s, err := newSetting(v, v.Int("dim"))
	if err != nil {
		return lab.Plan{}, err
	}
	c := cliff{s, newTrainer(v), slices.Sorted(slices.Values(v.Ints("widths"))), s.sizes(v), v.Int("trials")}
	if err := s.checkMemory(slices.Max(c.widths), slices.Max(c.sizes)); err != nil {
		return lab.Plan{}, err
	}
	work := 0.0
	for _, width := range c.widths {
		for _, n := range c.sizes {
			work += float64(c.trials*n) * float64(s.shape(width).Parameters()+n*width*s.depth+n*n/6)
		}
	}
	if work > maxWork {
		return lab.Plan{}, fault.Errorf("one training step for all of these students takes %s multiplications, and the limit is %s: lower the widths, the depth or the dimension",
			fault.Count(work), fault.Count(maxWork))
	}
	return lab.Plan{Tasks: len(c.widths) * c.trials, Seconds: c.seconds(), Run: c.run, Merge: lab.Summarize(c.summarize)}, nil
}

// run trains, for one width and one teacher, a new student on each sample size.
func (c cliff) run(t *lab.Task) (table.Result, error) {
	width, number := c.widths[t.Index/c.trials], 1+t.Index%c.trials
	trial, err := c.trial(number, slices.Max(c.sizes))
	if err != nil {
		return table.Result{}, err
	}
	for i, n := range c.sizes {
		rng, done := seeded.New(c.seed, number, width, n), float64(i)/float64(len(c.sizes))
		fit, restarts := c.train(trial, n, func() network.Training {
			return stoppable(t, done, c.trainer.start(c.shape(width), trial.train.First(n), rng))
		})
		if err := t.Stopped(); err != nil {
			return table.Result{}, err
		}
		trainError := trial.relative(fit.Error)
		t.Emit(table.Of(studentsTable.New().
			Add(width, n, number, trainError, trial.relative(fit.Loss(trial.test)), outcome(trainError, fit.Diverged), fit.Steps, restarts, fit.Norm())))
	}
	return table.Result{}, nil
}

// train trains a student on n samples, and starts again when it is stuck. No start can fit more noisy
// labels than there are monomials, so then it gives up once little but the noise is left.
func (c cliff) train(trial trial, n int, start func() network.Training) (best network.Fit, restarts int) {
	enough := 0.0
	if float64(n) > c.monomials {
		enough = 2 * c.noise * c.noise * trial.variance
	}
	starts, least := 0, math.Inf(1)
	best, _ = network.Train(func() network.Training {
		if least < enough {
			return nil
		}
		training := start()
		if training == nil {
			return nil
		}
		starts++
		return func(yield func(network.Fit) bool) {
			for fit := range training {
				least = min(least, fit.Error)
				if !yield(fit) {
					return
				}
			}
		}
	}, goal*trial.variance, c.trainer.steps)
	return best, starts - 1
}

// stoppable ends a training early if its task is stopped, and is nil if it has been.
func stoppable(t *lab.Task, done float64, training network.Training) network.Training {
	if t.Stopped() != nil {
		return nil
	}
	return func(yield func(network.Fit) bool) {
		for fit := range training {
			if !yield(fit) || t.Progress(done) != nil {
				return
			}
		}
	}
}

// misfits returns the median training and test errors of the students that do not fit.
func misfits(students *table.Table) (train, test float64) {
	var rows []int
	for i, outcome := range students.Texts("outcome") {
		if outcome != "fits" {
			rows = append(rows, i)
		}
	}
	failed := students.Pick(rows)
	return stats.Median(failed.Numbers("train_error")), stats.Median(failed.Numbers("test_error"))
}

// summarize takes medians over the students that fit, and apart from them over those that do not.
func (c cliff) summarize(joined table.Result, _ bool) table.Result {
	var r table.Result
	medians := mediansTable.New()
	widths := widthsTable.New()
	for _, width := range c.widths {
		students := joined.Table("students").Where("width", width)
		needed, tooFew := math.NaN(), 0
		for _, n := range c.sizes {
			group := students.Where("samples", n)
			fits := group.Where("outcome", "fits")
			median, low, high := stats.MedianAndRange(fits.Numbers("test_error"))
			unfitTrain, unfitTest := misfits(group)
			medians.Add(width, n, group.Len(), fits.Len(), median, low, high, unfitTrain, unfitTest)
			// The samples needed are the fewest in the sweep from which on most students become their
			// teacher. Any number above the last that was too few may be enough as well.
			if !(2*fits.Len() > group.Len() && median < learnt) {
				needed, tooFew = math.NaN(), n
			} else if math.IsNaN(needed) {
				needed = float64(n)
			}
			if group.Len() > 0 {
				r.Append(table.Of(&table.Table{Name: errorsTable.Name, Columns: group.Columns[:len(errorsTable.Columns)]}, group))
			}
		}
		last := stats.Median(students.Where("samples", slices.Max(c.sizes)).Numbers("test_error"))
		widths.Add(width, c.shape(width).Parameters(), c.threshold(), needed, tooFew, last, c.support())
	}
	r.Tables = append(r.Tables, medians, widths)
	if diverged := r.Table("students").Where("outcome", "diverged").Len(); diverged > 0 {
		return r.WithProblems("cliff", fault.Errorf("%d of %d students diverged, so their errors are huge: lower the rate or the scale", diverged, r.Table("students").Len()))
	}
	return r
}
