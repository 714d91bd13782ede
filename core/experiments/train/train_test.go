//go:build !js

package train_test

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/experiments"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/model"
	"example.com/polylab/core/pixelreg"
	"example.com/polylab/internal/labtest"
)

func TestTrainIsTheRecipe(t *testing.T) {
	result, err := labtest.Try(t, "train?batches=4&size=200&filter=2&seed=7", "curve")
	if err != nil {
		t.Fatal(err)
	}
	// Seed 7 starts at shard 6, which holds all four batches.
	shard := labtest.MNIST(t, dataset.Train, 28000).Slice(24000, 28000)
	var average pixelreg.Average
	for i := range 4 {
		average.Add(pixelreg.FitBatch(shard.Pick(dataset.Train.Deal(i, 200, 7).Places()), 2))
	}
	want := average.Model()
	if !reflect.DeepEqual(labtest.Trained(t, result, "train-poly2").Tensors(), want.Tensors()) {
		t.Error("the model that is handed back is not the recipe's")
	}

	test, curve := labtest.MNIST(t, dataset.Test, 10000), result.Table("curve")
	single, averaged := curve.Numbers("single"), curve.Numbers("averaged")
	if accuracy := model.Accuracy(want, test); math.Abs(averaged[3]-accuracy) > 2e-4 {
		t.Errorf("the curve ends at %v, but the model's accuracy is %v", averaged[3], accuracy)
	}
	if single[0] != averaged[0] || averaged[3] <= slices.Max(single) {
		t.Errorf("single %v, averaged %v", single, averaged)
	}

	right := 0.0
	for _, class := range test.Classes {
		right += result.Table("confusion").Where("label", class).Where("prediction", class).Numbers("images")[0]
	}
	if right/10000 != averaged[3] {
		t.Errorf("the confusion matrix has %v right, and the curve %v", right, averaged[3])
	}
	mistakes := result.Table("mistakes")
	for i, row := range slices.Collect(slices.Chunk(want.Scores(result.Blobs["mistakes"]), 10)) {
		if read := test.Classes[model.Best(row)]; read != mistakes.Texts("prediction")[i] || read == mistakes.Texts("label")[i] {
			t.Errorf("mistake %d is read as %s", i, read)
		}
	}
}

func TestTheCurveNeedsItsShardsInTheOrderOfItsBatches(t *testing.T) {
	for link, shards := range map[string][]int{
		"train?batches=4": {0}, "train?batches=8": {0, 1}, "train?batches=2&size=3000&seed=15": {14, 0},
		"train?batches=5&seeds=2": {0, 1, 2}, "train?batches=2&compare=size:100;4000": {0, 1},
	} {
		plan, err := experiments.All().PlanTable(link, "curve")
		want := append([]string{dataset.Train.Shard(shards[0])}, dataset.Test.Assets(10000)...)
		if err != nil || !slices.Equal(plan.Reads(0), want) {
			t.Errorf("%s: the first task reads %v: %v", link, plan.Reads(0), err)
		}
		for _, k := range shards[1:] {
			want = append(want, dataset.Train.Shard(k))
		}
		if last := plan.Reads(plan.Tasks - 1); !slices.Equal(plan.Needs, want) || !slices.Contains(last, dataset.Train.Shard(shards[len(shards)-1])) {
			t.Errorf("%s needs %v, and its last task %v", link, plan.Needs, last)
		}
	}
}

func TestRaceEndsWithTheModelThatItMeasured(t *testing.T) {
	result, err := labtest.Try(t, "train?images=100&models=poly2", "poly2")
	if err != nil {
		t.Fatal(err)
	}
	end := result.Table("poly2").Where("tested", 10000)
	if want := model.Accuracy(labtest.Trained(t, result, "race-poly2"), labtest.MNIST(t, dataset.Test, 10000)); end.Len() != 1 || end.Numbers("accuracy")[0] != want {
		t.Errorf("the race ends with %+v, but the model's accuracy is %v", end, want)
	}
	if result, err := labtest.Try(t, "train?models=poly2", "cnn"); err != nil || result.Tables != nil {
		t.Errorf("a model that was not chosen ran: %v, %v", result, err)
	}
}

func TestStoppedRaceHandsBackNoModel(t *testing.T) {
	e, l, _ := experiments.All().Open("train?images=1000")
	study, _ := e.StudyOf("cnn")
	plan, _ := study.PlanFor(l)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	err := plan.Do(ctx, labtest.Library(), 0, func(r lab.Report) {
		if r.Part != nil {
			stop()
			if r.Part.Blobs != nil {
				t.Error("a model was handed back before the end")
			}
		}
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("the run ended with %v", err)
	}
}
