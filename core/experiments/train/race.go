package train

import (
	"slices"
	"time"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/experiments/assets"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/model"
	"example.com/polylab/core/modelfile"
	"example.com/polylab/core/pixelreg"
	"example.com/polylab/core/training"
)

// race returns the study that trains one kind of model against the clock.
// Its table has the kind's name.
func race(kind string) lab.Study {
	plan := func(v link.Values) (lab.Plan, error) {
		if !slices.Contains(v.Texts("models"), kind) {
			return lab.Plan{}, nil
		}
		origin := modelfile.Origin{Data: v.Text("data"), Images: v.Int("images"), Seed: v.Int("seed")}
		seconds := float64(origin.Images) * map[string]float64{"poly2": 3e-4, "poly4": 5e-4, "cnn": 2e-3}[kind]
		return lab.Plan{Needs: needs(origin.Data, origin.Images), Tasks: 1, Seconds: seconds, Run: func(t *lab.Task) (table.Result, error) {
			return runRace(t, kind, origin)
		}}, nil
	}
	return lab.Study{Name: kind, Uses: []string{"data", "models", "images", "seed"}, Tables: []table.Shape{raceTable.Named(kind)}, Plan: plan}
}

// runRace tests the model on a sample of the test images as it learns, and on
// all of them at the end. The clock stands still during the tests. The tests
// fall at fixed fractions of the work, so only the seconds vary between runs.
func runRace(t *lab.Task, kind string, origin modelfile.Origin) (table.Result, error) {
	train, test, err := sets(t.Library, origin.Data, origin.Images)
	if err != nil {
		return table.Result{}, err
	}
	var (
		clock    time.Duration
		progress float64
	)
	proceed := func() error { return t.Progress(0.9 * progress) }
	measure := func(m model.Classifier, set dataset.Set) error {
		scores, err := scores(m, set, proceed)
		if err == nil {
			origin.Tested, origin.Correct = set.Len(), model.Correct(scores, set.Labels) // the last test stands
			t.Emit(table.Of(raceTable.Named(kind).New().Add(clock.Seconds(), set.Len(), accuracy(scores, set))))
		}
		return err
	}
	sample, next, started := test.Slice(0, dataset.Test.ShardSize), 0.02, time.Now()
	m, err := racer(kind, train, origin.Seed, func(done float64, current func() model.Classifier) error {
		clock, progress = clock+time.Since(started), done
		defer func() { started = time.Now() }()
		if current == nil || done < next || done >= 1 {
			return proceed()
		}
		next = min(2*done, done+0.25)
		return measure(current(), sample)
	})
	clock += time.Since(started)
	if err == nil {
		err = measure(m, test)
	}
	if err != nil {
		return table.Result{}, err
	}
	return assets.Keep(table.Result{}, "race-"+kind, m, origin)
}

// racer trains a kind of model as usual, except that poly2 gets batches in
// proportion to the images. The paper chose 50 so as to use about as many
// images as there are, and on all of them that is what it gets.
func racer(kind string, set dataset.Set, seed int, watch model.Watcher) (model.Classifier, error) {
	if kind != "poly2" {
		return training.Train(kind, set, seed, watch)
	}
	recipe, all := pixelreg.PaperRecipe(), dataset.Train.Len()
	recipe.Batches, recipe.Seed = (recipe.Batches*set.Len()+all-1)/all, seed
	return recipe.Train(set, watch)
}
