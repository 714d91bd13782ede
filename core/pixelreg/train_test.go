package pixelreg

import (
	"errors"
	"math"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/model"
)

type trainer func(dataset.Set, model.Watcher) (model.Classifier, error)

var trainers = map[string]trainer{
	"poly2": func(set dataset.Set, watch model.Watcher) (model.Classifier, error) {
		return Recipe{Batches: 3, Size: 300, Filter: 3, Seed: 1}.Train(set, watch)
	},
	"poly4": func(set dataset.Set, watch model.Watcher) (model.Classifier, error) { return TrainPoly4(set, 1, watch) },
}

func eachTrainer(t *testing.T, test func(t *testing.T, train trainer)) {
	for kind, train := range trainers {
		t.Run(kind, func(t *testing.T) { test(t, train) })
	}
}

func TestAwkwardSetsAreLearnt(t *testing.T) {
	blanks := speckles(6, 2)
	clear(blanks.Images)
	oneBlank := speckles(4, 4)
	clear(oneBlank.Image(2))
	eachTrainer(t, func(t *testing.T, train trainer) {
		for name, c := range map[string]struct {
			set      dataset.Set
			accuracy float64
		}{
			"one image":        {speckles(1, 2), 1},
			"two images":       {speckles(2, 2), 1},
			"an empty class":   {speckles(3, 4), 1},
			"repeats":          {speckles(3, 3).Pick([]int{0, 1, 2, 0, 0, 1}), 1},
			"a blank image":    {oneBlank, 1},
			"only blanks":      {blanks, 0.5},
			"the most classes": {speckles(dataset.MaxClasses, dataset.MaxClasses), 1},
		} {
			m, err := train(c.set, nil)
			if err != nil {
				t.Fatal(name, err)
			}
			if got := model.Accuracy(m, c.set); got != c.accuracy {
				t.Errorf("%s: accuracy %v, want %v", name, got, c.accuracy)
			}
			for _, s := range m.Scores(slices.Repeat([]uint8{255, 255, 0}, dataset.Pixels)) {
				near(t, name+": score", float64(s), 0, math.MaxFloat32)
			}
		}
	})
}

func TestUnusableSetsAreRefused(t *testing.T) {
	unlabelled := speckles(3, 2)
	unlabelled.Labels = nil
	eachTrainer(t, func(t *testing.T, train trainer) {
		for _, set := range []dataset.Set{speckles(0, 2), unlabelled, speckles(3, 1)} {
			if _, err := train(set, nil); err == nil {
				t.Errorf("trained on %d images in %d classes", set.Len(), len(set.Classes))
			}
		}
	})
}

func TestWatchersFollowAndCoresDoNotMatter(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	set := load(t, "mnist", dataset.Train, 600)
	eachTrainer(t, func(t *testing.T, train trainer) {
		var progress []float64
		var latest model.Classifier
		runtime.GOMAXPROCS(1)
		alone, _ := train(set, func(done float64, current func() model.Classifier) error {
			if progress = append(progress, done); current != nil {
				latest = current()
			}
			return nil
		})
		if !slices.IsSorted(progress) || progress[len(progress)-1] != 1 {
			t.Errorf("progress went %v", progress)
		}
		runtime.GOMAXPROCS(3)
		shared, _ := train(set, nil)
		if !reflect.DeepEqual(alone.Tensors(), shared.Tensors()) || !reflect.DeepEqual(alone.Tensors(), latest.Tensors()) {
			t.Error("the models differ")
		}
	})
}

func TestWatchersCanStopTraining(t *testing.T) {
	stop := errors.New("stop")
	eachTrainer(t, func(t *testing.T, train trainer) {
		_, err := train(speckles(60, 2), func(done float64, _ func() model.Classifier) error {
			if done > 0 {
				return stop
			}
			return nil
		})
		if !errors.Is(err, stop) {
			t.Errorf("got %v", err)
		}
	})
}
