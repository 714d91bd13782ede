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
	"example.com/polylab/core/progress"
	"example.com/polylab/core/training"
)

// race returns the study that trains one kind of model against the clock.
// Its table has the kind's name.
func race(kind model.Kind) lab.Study {
	name := kind.Name()
	plan := func(v link.Values) (lab.Plan, error) {
		if !slices.Contains(v.Texts("models"), name) {
			return lab.Plan{}, nil
		}
		data := dataset.Named(v.Text("data"))
		origin := modelfile.Origin{Data: data.Name, Images: min(v.Int("images"), data.Train().Len()), Seed: v.Int("seed")}
		seconds := float64(origin.Images) * kind.Cost().Train
		return lab.Plan{
			Needs: append(data.Train().Assets(origin.Images), data.Test().Assets(data.Test().Len())...),
			Tasks: 1, Seconds: seconds, Memory: 70e6 + origin.Images*dataset.Pixels,
			Run: func(t *lab.Task) (table.Result, error) { return runRace(t, name, data, origin) },
		}, nil
	}
	return lab.Study{Name: name, Uses: []string{"data", "models", "images", "seed"}, Tables: []table.Shape{raceTable.Named(name)}, Plan: plan}
}

// runRace tests the model on a sample of the test images as it learns, and on
// all of them at the end. The clock stands still during the tests. The tests
// fall at fixed fractions of the work, so only the seconds vary between runs.
func runRace(t *lab.Task, kind string, data *dataset.Source, origin modelfile.Origin) (table.Result, error) {
	train, err := assets.Images(t.Library, data.Train(), origin.Images)
	if err != nil {
		return table.Result{}, err
	}
	test, err := testSet(t.Library, data)
	if err != nil {
		return table.Result{}, err
	}
	var (
		clock   time.Duration
		reached float64
	)
	report := progress.Func(t.Progress).Stage(0, 0.9)
	measure := func(m model.Classifier, set dataset.Set) error {
		scores, err := assets.Score(m, set, report.Stage(reached, reached))
		if err == nil {
			origin.Tested, origin.Correct = set.Len(), model.Correct(scores, set.Labels) // the last test stands
			t.Emit(table.Of(raceTable.Named(kind).New().Add(clock.Seconds(), set.Len(), accuracy(scores, set))))
		}
		return err
	}
	sample, next, started := test.Slice(0, data.Test().ShardLen(0)), 0.02, time.Now()
	m, err := racer(kind, train, origin.Seed, func(done float64, current func() model.Classifier) error {
		clock, reached = clock+time.Since(started), done
		defer func() { started = time.Now() }()
		if current == nil || done < next || done >= 1 {
			return report.Tell(done)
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
// proportion to the images. The paper chose its number so as to use about as
// many images as MNIST has, and on all of them that is what it gets.
func racer(kind string, set dataset.Set, seed int, watch model.Watcher) (model.Classifier, error) {
	if kind != pixelreg.Poly2Name {
		return training.Train(kind, set, seed, watch)
	}
	recipe, all := pixelreg.PaperRecipe(), dataset.MNIST.Train().Len()
	recipe.Batches, recipe.Seed = (recipe.Batches*set.Len()+all-1)/all, seed
	return recipe.Train(set, watch)
}
