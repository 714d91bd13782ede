//go:build !js

package noise_test

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/experiments"
	"example.com/polylab/core/experiments/assets"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/model"
	"example.com/polylab/core/zoo"
	"example.com/polylab/internal/labtest"
	"example.com/polylab/public"
)

func bundledModelFile(t *testing.T, name string) []byte {
	t.Helper()
	r, err := public.Open("models/" + name)
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	data, _ := io.ReadAll(r)
	return data
}

func noiseAccuracy(curves *table.Table, name string, level float64) float64 {
	return curves.Where("model", name).Where("level", level).Numbers("accuracy")[0]
}

func TestNoiseStartsCleanAndFalls(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	for _, kind := range []string{"gaussian", "patch", "shift", "rotate", "worst"} {
		models := labtest.Run(t, "noise?images=110&kind="+kind, "curves").Groups("model")
		if len(models) != 3 {
			t.Fatalf("%s has %d models", kind, len(models))
		}
		for _, rows := range models {
			name, accuracy := rows.Texts("model")[0], rows.Numbers("accuracy")
			file, _ := assets.Model(labtest.Library(), zoo.Named(name))
			sample, _ := assets.Images(labtest.Library(), dataset.Test, 110)
			if clean := model.Accuracy(file.Model, sample); accuracy[0] != clean || accuracy[len(accuracy)-1] > clean-0.05 {
				t.Errorf("%s under %s: %v, from a clean %v", name, kind, accuracy, clean)
			}
			for i, a := range accuracy {
				if low, high := rows.Numbers("low")[i], rows.Numbers("high")[i]; a < low || a > high || high-low > 0.2 {
					t.Errorf("%s under %s: %v in [%v, %v]", name, kind, a, low, high)
				}
			}
		}
	}
}

// The first half of MNIST's test images is the harder, so a prefix would miss on every seed.
func TestNoiseIntervalsHoldTheWholeSetsAccuracy(t *testing.T) {
	if testing.Short() {
		t.Skip("runs many seeds")
	}
	const seeds = 20
	whole := noiseAccuracy(labtest.Run(t, "noise?images=10000&models=poly2&kind=shift", "curves"), "mnist-poly2", 0)
	for _, images := range []int{200, 1000} {
		mean, held := 0.0, 0
		for seed := range seeds {
			clean := labtest.Run(t, fmt.Sprintf("noise?models=poly2&kind=shift&images=%d&seed=%d", images, seed), "curves").Where("level", 0)
			mean += clean.Numbers("accuracy")[0] / seeds
			if clean.Numbers("low")[0] <= whole && whole <= clean.Numbers("high")[0] {
				held++
			}
		}
		if held < 17 || math.Abs(mean-whole) > 0.008 {
			t.Errorf("%d images read %v on average, and %d intervals of %d hold %v", images, mean, held, seeds, whole)
		}
	}
}

func TestASampleIsTheImagesThatItNames(t *testing.T) {
	all := labtest.MNIST(t, dataset.Test, dataset.Test.Len())
	for seed, n := range []int{2001, 60, 2000, 5000, 10000} {
		sample := dataset.Test.Sample(n, seed)
		set, err := assets.Sample(labtest.Library(), dataset.Test, n, seed)
		if err != nil || !reflect.DeepEqual(set, all.Pick(sample.Stored())) {
			t.Errorf("%d images of seed %d are not those stored: %v", n, seed, err)
		}
		distinct := len(slices.Compact(slices.Sorted(slices.Values(sample.Stored()))))
		if shards := len(sample.Assets()); distinct != n || shards != (n+1999)/2000 {
			t.Errorf("%d images of seed %d: %d differ, in %d shards", n, seed, distinct, shards)
		}
	}
}

func TestNoiseFindsThePapersCrossing(t *testing.T) {
	crossing := labtest.Run(t, "noise?images=500&models=poly2,cnn", "crossing")
	level := crossing.Numbers("level")[0]
	if crossing.Texts("chaser")[0] != "mnist-poly2" || crossing.Texts("verdict")[0] != "overtakes" || level < crossing.Numbers("low")[0] || level > crossing.Numbers("high")[0] {
		t.Errorf("got %+v", crossing)
	}
}

// A copy of a bundled model can only match it everywhere if both see the same images.
func TestNoiseShowsEveryModelTheSameImages(t *testing.T) {
	own := map[string][]byte{link.LocalModel: bundledModelFile(t, "fashion-poly2")}
	result, err := labtest.TryWith(t, "noise?data=fashion&kind=patch&images=100&models=poly2&mine=yes", "curves", own)
	if err != nil {
		t.Fatal(err)
	}
	want := result.Table("curves").Where("model", "fashion-poly2").Numbers("accuracy")
	if got := result.Table("curves").Where("model", "yours-poly2").Numbers("accuracy"); !slices.Equal(got, want) {
		t.Errorf("the copy gets %v, and the model %v", got, want)
	}
	if got := labtest.Run(t, "noise?images=100", "paper").Where("kind", "patch").Where("model", "fashion-poly2").Numbers("accuracy"); !slices.Equal(got, want) {
		t.Errorf("the paper's figure has %v, and the curves %v", got, want)
	}
}

func TestNoiseDoesNotDependOnTheWorkers(t *testing.T) {
	run := func(workers int) table.Result {
		plan, _ := experiments.All().PlanTable("noise?images=100&kind=shift&models=poly2,cnn", "curves")
		result, _ := lab.Runner{Library: labtest.Library(), Workers: workers}.Run(t.Context(), plan)
		return result
	}
	if one := run(1).Table("curves"); one.Len() == 0 || !reflect.DeepEqual(one, run(3).Table("curves")) {
		t.Error("one worker and three disagree")
	}
}

func TestNoiseAttackHurtsItsTargetMost(t *testing.T) {
	const attack = "noise?images=100&kind=worst&models=poly2,cnn&target="
	each, one := labtest.Run(t, attack+"each", "curves"), labtest.Run(t, attack+"poly2", "curves")
	if noiseAccuracy(each, "mnist-poly2", 32) != noiseAccuracy(one, "mnist-poly2", 32) || noiseAccuracy(each, "mnist-cnn", 32) >= noiseAccuracy(one, "mnist-cnn", 32) {
		t.Errorf("aimed at each: %v; at poly2: %v", each.Numbers("accuracy"), one.Numbers("accuracy"))
	}
}

func TestNoiseGoesOnWithoutAModelThatDoesNotFit(t *testing.T) {
	for cause, own := range map[string]map[string][]byte{"no model of yours": nil, "has no class": {link.LocalModel: bundledModelFile(t, "fashion-poly2")}} {
		for _, name := range []string{"curves", "tiles"} {
			result, err := labtest.TryWith(t, "noise?images=100&models=poly2&mine=yes", name, own)
			if err != nil || len(result.Table(name).Groups("model")) != 1 || !strings.Contains(fmt.Sprint(result.Problems()), cause) {
				t.Errorf("%s: want a note of %q, got %v and %v", name, cause, result.Problems(), err)
			}
		}
	}
}

func TestNoiseOnOwnImages(t *testing.T) {
	csv := func(names ...string) map[string][]byte {
		var file bytes.Buffer
		set := labtest.MNIST(t, dataset.Test, 600)
		for i, label := range set.Labels {
			if label == 3 || label == 7 {
				fmt.Fprintf(&file, "%s,%s\n", names[label/7], strings.ReplaceAll(strings.Trim(fmt.Sprintf("%d", set.Image(i)), "[]"), " ", ","))
			}
		}
		return map[string][]byte{link.LocalFiles: file.Bytes()}
	}
	const text = "noise?data=yours&kind=shift&models=cnn"
	result, err := labtest.TryWith(t, text, "curves", csv("3", "7"))
	if err != nil {
		t.Fatal(err)
	}
	if n := result.Table("sample").Numbers("images")[0]; n > 60 || noiseAccuracy(result.Table("curves"), "mnist-cnn", 0) < 0.9 {
		t.Errorf("%v held-out images gave %+v", n, result.Table("curves"))
	}
	if _, err := labtest.TryWith(t, text, "curves", csv("cat", "dog")); err == nil || !strings.Contains(err.Error(), "train one") {
		t.Errorf("unknown classes gave %v", err)
	}
}

func TestNoiseWallShowsWhatTheModelsSaw(t *testing.T) {
	result, err := labtest.Try(t, "noise?sigma=0.4&area=55&angle=10&shift=1&budget=8&models=poly2,cnn", "tiles")
	if err != nil {
		t.Fatal(err)
	}
	for _, rows := range result.Table("tiles").Groups("model") {
		file, _ := assets.Model(labtest.Library(), zoo.Named(rows.Texts("model")[0]))
		scores := file.Model.Scores(result.Blobs["tiles"])
		for i, prediction := range rows.Texts("prediction") {
			if read := fmt.Sprint(model.Best(scores[10*i:][:10])); read != prediction || (read == rows.Texts("label")[i]) != (rows.Numbers("right")[i] == 1) {
				t.Errorf("tile %d is read as %s, not %s", i+1, read, prediction)
			}
		}
	}
}

func TestNoiseOnADrawing(t *testing.T) {
	seven, _ := dataset.Drawing{{{0, 0}, {10, 0}, {4, 16}}}.Image()
	result, err := labtest.TryWith(t, "noise?kind=worst&models=poly2", "drawing", map[string][]byte{link.LocalDrawing: seven})
	if err != nil {
		t.Fatal(err)
	}
	answers, images := result.Table("drawing").Texts("prediction"), dataset.Set{Images: result.Blobs["drawing"]}
	if answers[0] != "7" || images.Len() != len(answers) || !bytes.Equal(images.Image(0), seven) || bytes.Equal(images.Image(1), seven) {
		t.Errorf("answers %v for %d images", answers, images.Len())
	}
	if result, err := labtest.Try(t, "noise?models=cnn", "drawing"); err != nil || result.Table("drawing").Len() != 0 {
		t.Errorf("an empty pad gave %v, %v", result, err)
	}
}
