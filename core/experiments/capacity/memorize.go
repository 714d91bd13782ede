package capacity

import (
	"slices"

	"example.com/polylab/core/experiments/internal/components"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/model"
	"example.com/polylab/core/seeded"
)

// shownImages is the number of training images whose labels and answers are listed.
const shownImages = 6

// planMemorize trains one network, from one start, on true labels and on the same labels shuffled, until it
// repeats them all. The blob "images" holds the images that the table "told" lists.
func planMemorize(v link.Values) (lab.Plan, error) {
	width, kinds := v.Int("neurons"), []string{"true", "random"}
	c, err := readCourse(v, width)
	run := func(t *lab.Task) (table.Result, error) {
		p, err := c.project(t.Library)
		if err != nil {
			return table.Result{}, err
		}
		kind, rng := kinds[t.Index], seeded.New(c.seed)
		train := p.Train.Sample(c.samples, rng)
		labels := slices.Clone(train.Labels)
		if kind == "random" {
			rng.Shuffle(len(labels), func(i, j int) { labels[i], labels[j] = labels[j], labels[i] })
		}
		n := newLearner(train.Labelled(labels), p.Test, width, c.sigma)
		if t.Index == 0 {
			pool, _, err := c.images(t.Library)
			if err != nil {
				return table.Result{}, err
			}
			pupil := pupilTable.New().Add(len(n.net.Parameters), train.Len(), chanceError(train, p.Test))
			t.Emit(table.Of(pupil).With("images", pool.Pick(train.From[:min(shownImages, train.Len())]).Images))
		}
		steps := 0
		err = c.teach(t, n, seeded.New(c.seed, 0, width),
			func(_, trainError float64) bool { return trainError == 0 },
			func(step int, train, test float64) {
				steps = step
				t.Emit(table.Of(learningTable.New().Add(kind, step, train, test)))
			})
		told := toldTable.New()
		for i := range min(shownImages, train.Len()) {
			answer := model.Best(n.pass.Forward(train.X.Row(i)))
			told.Add(kind, i+1, p.Classes[train.Labels[i]], p.Classes[labels[i]], p.Classes[answer])
		}
		return table.Of(memorizeTable.New().Add(kind, steps, n.errorOn(n.train), n.errorOn(n.test)), told), err
	}
	return lab.Plan{Needs: c.needs(), Tasks: len(kinds), Seconds: 2 * c.seconds(width), Run: run}, err
}

// chanceError is the test error of answering with the label of a random training point.
func chanceError(train, test components.Points) float64 {
	counts := make([]float64, train.Y.Cols)
	for _, label := range train.Labels {
		counts[label]++
	}
	matches := 0.0
	for _, label := range test.Labels {
		matches += counts[label]
	}
	return 1 - matches/float64(train.Len())/float64(test.Len())
}
