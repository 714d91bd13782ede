package capacity

import (
	"math"
	"math/rand/v2"
	"slices"

	"example.com/polylab/core/experiments/internal/components"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/seeded"
)

// planWidths trains a network for each width and trial. Within a trial, every width has the same samples and labels.
func planWidths(v link.Values) (lab.Plan, error) {
	widths, trials, noise := slices.Sorted(slices.Values(v.Ints("widths"))), v.Int("trials"), v.Float("noise")
	c, err := readCourse(v, slices.Max(widths))
	plan := lab.Plan{Needs: c.needs(), Tasks: len(widths) * trials, Merge: lab.Summarize(withMedians)}
	for _, width := range widths {
		plan.Seconds += float64(trials) * c.seconds(width)
	}
	plan.Run = func(t *lab.Task) (table.Result, error) {
		width, trial := widths[t.Index/trials], t.Index%trials+1
		p, err := c.project(t.Library)
		if err != nil {
			return table.Result{}, err
		}
		rng := seeded.New(c.seed, trial)
		train := p.Train.Sample(c.samples, rng)
		wrong := int(math.Round(noise * float64(train.Len())))
		n := newLearner(mislabel(train, wrong, rng), p.Test, width, c.sigma)
		curves := curvesTable.New()
		err = c.teach(t, n, seeded.New(c.seed, trial, width),
			func(loss, _ float64) bool { return loss <= settled },
			func(step int, train, test float64) { curves.Add(width, trial, step, train, test) })
		if err != nil {
			return table.Result{}, err
		}
		result := table.Of(widthsTable.New().Add(width, len(n.net.Parameters), trial, n.errorOn(n.train), n.errorOn(n.test)), curves)
		if t.Index == 0 {
			result.Append(table.Of(lessonTable.New().Add(train.Len(), wrong, p.Test.Len())))
		}
		return result, nil
	}
	return plan, err
}

// mislabel gives each of the first so many points a random class other than its own.
func mislabel(p components.Points, wrong int, rng *rand.Rand) components.Points {
	labels, classes := slices.Clone(p.Labels), p.Y.Cols
	for i, label := range labels[:wrong] {
		labels[i] = uint8((int(label) + 1 + rng.IntN(classes-1)) % classes)
	}
	return p.Labelled(labels)
}

func withMedians(joined table.Result, _ bool) table.Result {
	medians := mediansTable.New()
	for _, trials := range joined.Table("widths").Groups("width") {
		medians.Add(append([]any{trials.Numbers("width")[0], trials.Numbers("weights")[0]}, spread(trials)...)...)
	}
	return table.Result{Tables: append(slices.Clip(joined.Tables), medians)}
}
