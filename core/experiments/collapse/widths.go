package collapse

import (
	"fmt"
	"math"
	"slices"
	"time"

	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/network"
)

// earlySteps is how long the pictures change quickly, and so are followed by a pause.
const earlySteps = 60

// frames lists the steps at which the networks are measured and painted: each at first, and then fewer.
func frames(steps int) (list []int) {
	for step := 0; step < steps; step += 1 + min(step/6, steps/20) {
		list = append(list, step)
	}
	return append(list, steps)
}

// planWidths trains networks of several widths side by side, so that they can be watched. The blob "tols"
// holds T-OLS's pictures, and one such as "256/40" those of a width at a step.
func planWidths(v link.Values) (lab.Plan, error) {
	s, samples, widths := readSetting(v), v.Int("samples"), slices.Sorted(slices.Values(v.Ints("widths")))
	pause, neurons := time.Duration(v.Int("pause"))*time.Millisecond, 0
	for _, width := range widths {
		neurons += width
	}
	run := func(t *lab.Task) (table.Result, error) {
		projection, err := s.project(t.Library, samples)
		if err != nil {
			return table.Result{}, err
		}
		l := s.lesson(projection, samples)
		art := newPainter(projection, l.tols)
		t.Emit(table.Of(l.summary()).With("tols", art.paint(l.tols)))
		var learners []*learner
		for _, width := range widths {
			learners = append(learners, l.learner(width))
		}
		for _, step := range frames(s.steps) {
			if err := trainTo(t, step, learners...); err != nil {
				return table.Result{}, err
			}
			t.Emit(frame(learners, art))
			if step < earlySteps {
				time.Sleep(pause)
			}
		}
		return outcome(learners), nil
	}
	plan := lab.Plan{Needs: s.needs(samples), Tasks: 1, Seconds: s.seconds(samples, neurons), Run: run}
	return plan, s.checkSize(samples, neurons)
}

// trainTo brings some networks, which are at the same step, to a later one.
func trainTo(t *lab.Task, step int, learners ...*learner) error {
	for first := learners[0]; first.step < step; {
		if err := t.Progress(float64(first.step) / float64(first.steps)); err != nil {
			return err
		}
		for _, n := range learners {
			n.learn()
		}
	}
	return nil
}

func (l lesson) summary() *table.Table {
	loss := network.MeanLoss(network.Square, l.predict(l.train), l.train.Y.Data, l.tols.Cols)
	return tolsTable.New().Add(len(l.terms), len(l.terms)*l.tols.Cols, loss, l.accuracy(l.scores))
}

func frame(learners []*learner, art painter) table.Result {
	steps := stepsTable.New()
	result := table.Of(steps)
	for _, n := range learners {
		loss := n.trainLoss()
		steps.Add(n.width, n.step, loss, n.gap(n.testScores()), n.diverged(loss))
		result = result.With(fmt.Sprintf("%d/%d", n.width, n.step), art.paint(n.coefficients()))
	}
	return result
}

func outcome(learners []*learner) table.Result {
	widths, coefficients := widthsTable.New(), coefficientsTable.New()
	for _, n := range learners {
		scores, q := n.testScores(), n.coefficients()
		accuracy, gap := n.accuracy(scores), n.gap(scores)
		if math.IsNaN(gap) {
			accuracy = gap
		}
		widths.Add(n.width, len(n.net.Parameters), accuracy, gap)
		for class, name := range n.source.Classes {
			for i, term := range n.terms {
				coefficients.Add(n.width, name, term.Name(), q.At(i, class), n.tols.At(i, class))
			}
		}
	}
	return table.Of(widths, coefficients)
}

// planSamples trains one width on more and more images, from under a third of the monomials to ten times as many.
func planSamples(v link.Values) (lab.Plan, error) {
	s, width := readSetting(v), v.Int("width")
	var sizes []int
	for _, share := range []float64{0.3, 0.6, 0.8, 1, 1.2, 1.5, 2, 4, 10} {
		sizes = append(sizes, int(math.Round(share*float64(s.monomials()))))
	}
	sizes = slices.Compact(sizes)
	most := sizes[len(sizes)-1]
	plan := lab.Plan{Needs: s.needs(most), Tasks: len(sizes), Run: func(t *lab.Task) (table.Result, error) {
		projection, err := s.project(t.Library, most)
		if err != nil {
			return table.Result{}, err
		}
		n := s.lesson(projection, sizes[t.Index]).learner(width)
		if err := trainTo(t, s.steps, n); err != nil {
			return table.Result{}, err
		}
		scores := n.testScores()
		return table.Of(samplesTable.New().Add(n.train.Len(), len(n.terms),
			1-n.accuracy(scores), 1-n.accuracy(n.scores), n.gap(scores), n.diverged(n.trainLoss()))), nil
	}}
	for _, samples := range sizes {
		plan.Seconds += s.seconds(samples, width)
	}
	return plan, s.checkSize(most, width)
}
