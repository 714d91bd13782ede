package lab

import (
	"slices"
	"time"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/link"
	"example.com/polylab/core/model"
	"example.com/polylab/core/modelfile"
	"example.com/polylab/core/pixelreg"
	"example.com/polylab/core/table"
	"example.com/polylab/core/training"
)

// trainRace returns the study that trains one kind of model against the clock.
// Its table has the kind's name.
func trainRace(kind string) Study {
	plan := func(v link.Values) (Plan, error) {
		if !slices.Contains(v.Texts("models"), kind) {
			return Plan{}, nil
		}
		origin := modelfile.Origin{Data: v.Text("data"), Images: v.Int("images"), Seed: v.Int("seed")}
		seconds := float64(origin.Images) * map[string]float64{"poly2": 3e-4, "poly4": 5e-4, "cnn": 2e-3}[kind]
		return Plan{Needs: trainAssets(origin.Data, origin.Images), Tasks: 1, Seconds: seconds, Run: func(t *Task) (table.Result, error) {
			return trainRun(t, kind, origin)
		}}, nil
	}
	return Study{Name: kind, Uses: []string{"data", "models", "images", "seed"}, Tables: []string{kind}, Plan: plan}
}

// trainRun tests the model on a sample of the test images as it learns, and on
// all of them at the end. The clock stands still during the tests. The tests
// fall at fixed fractions of the work, so only the seconds vary between runs.
func trainRun(t *Task, kind string, origin modelfile.Origin) (table.Result, error) {
	train, test, err := trainSets(t.Library, origin.Data, origin.Images)
	if err != nil {
		return table.Result{}, err
	}
	var (
		clock    time.Duration
		progress float64
	)
	proceed := func() error { return t.Progress(0.9 * progress) }
	measure := func(m model.Classifier, set dataset.Set) error {
		scores, err := trainScores(m, set, proceed)
		if err == nil {
			origin.Tested, origin.Correct = set.Len(), model.Correct(scores, set.Labels) // the last test stands
			t.Emit(table.Of(table.New(kind, "seconds", "tested", "accuracy").Add(clock.Seconds(), set.Len(), trainAccuracy(scores, set))))
		}
		return err
	}
	sample, next, started := test.Slice(0, dataset.Test.ShardSize), 0.02, time.Now()
	m, err := trainRacer(kind, train, origin.Seed, func(done float64, current func() model.Classifier) error {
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
	return keepModel(table.Result{}, "race-"+kind, m, origin)
}

// trainRacer trains a kind of model as usual, except that poly2 gets batches in
// proportion to the images. The paper chose 50 so as to use about as many
// images as there are, and on all of them that is what it gets.
func trainRacer(kind string, set dataset.Set, seed int, watch model.Watcher) (model.Classifier, error) {
	if kind != "poly2" {
		return training.Train(kind, set, seed, watch)
	}
	recipe, all := pixelreg.PaperRecipe(), dataset.Train.Len()
	recipe.Batches, recipe.Seed = (recipe.Batches*set.Len()+all-1)/all, seed
	return recipe.Train(set, watch)
}
