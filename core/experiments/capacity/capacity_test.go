//go:build !js

package capacity_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/experiments"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/internal/labtest"
)

func TestTestErrorPeaksInWidth(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	medians := labtest.Run(t, "capacity?widths=8,64,1024&seed=101", "medians")
	train, test := medians.Numbers("train_error"), medians.Numbers("test_error")
	if test[1] < test[0]+0.05 || test[2] > test[1]-0.15 || train[0] == 0 || train[1] > 0 {
		t.Errorf("the errors are %v in training and %v in the test", train, test)
	}
}

func TestRandomLabelsAreFittedAndTeachNothing(t *testing.T) {
	memorize := labtest.Run(t, "capacity?seed=101", "memorize")
	test := memorize.Numbers("test_error")
	if !slices.Equal(memorize.Texts("labels"), []string{"true", "random"}) || slices.Max(memorize.Numbers("train_error")) > 0 ||
		test[0] > 0.25 || test[1] < 0.8 {
		t.Errorf("got %v", memorize)
	}
}

func TestTheImagesShownHaveTheLabelsListed(t *testing.T) {
	result, err := labtest.Try(t, "capacity?steps=1", "told")
	if err != nil {
		t.Fatal(err)
	}
	pool, shown := labtest.MNIST(t, dataset.Named("mnist").Train(), 4000), dataset.Set{Images: result.Blobs["images"]}
	for i, label := range result.Table("told").Where("labels", "random").Texts("label") {
		found := false
		for j := range pool.Len() {
			found = found || slices.Equal(pool.Image(j), shown.Image(i)) && pool.Classes[pool.Labels[j]] == label
		}
		if !found {
			t.Errorf("image %d is no %s", i, label)
		}
	}
}

func TestTheStartMattersUntilTheSamplesLeaveNoChoice(t *testing.T) {
	relu := labtest.Run(t, "capacity?scales=0.2,10&seed=101", "scales")
	if test := relu.Numbers("test_error"); slices.Max(relu.Numbers("unfitted")) > 0 || test[0] > 0.1 || test[1] < 100 {
		t.Errorf("with ReLU: %v", relu)
	}
	for points, learnt := range map[int]bool{5: false, 6: true} {
		test := labtest.Run(t, fmt.Sprint("capacity?activation=poly:1,1,1&points=", points), "starts").Numbers("test_error")
		if slices.Max(test) < 1e-12 != learnt {
			t.Errorf("a quadratic on %d points has the errors %v", points, test)
		}
	}
}

func TestWeightDecaySwitchesGrokkingOn(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	for decay, groks := range map[float64]bool{0: false, 0.3: true} {
		result, err := labtest.Try(t, fmt.Sprint("capacity?seed=101&grok_decay=", decay), "grokking")
		if err != nil {
			t.Fatal(err)
		}
		curve := result.Table("grokking")
		atFit := curve.Numbers("test_accuracy")[slices.Index(curve.Numbers("train_accuracy"), 1)]
		last, purity := labtest.Last(curve, "test_accuracy"), labtest.Last(result.Table("waves"), "purity")
		if atFit > 0.2 || last > 0.98 != groks || purity > 0.8 != groks {
			t.Errorf("decay %g: the test accuracy goes from %g to %g, and the purity ends at %g", decay, atFit, last, purity)
		}
	}
}

func TestWorkersChangeNothing(t *testing.T) {
	plan, err := experiments.All().PlanTable("capacity?widths=4,32&steps=50", "widths")
	if err != nil {
		t.Fatal(err)
	}
	var results [2][]byte
	for i, workers := range []int{1, 5} {
		result, err := lab.Runner{Library: labtest.Library(), Workers: workers}.Run(t.Context(), plan)
		if err != nil {
			t.Fatal(err)
		}
		results[i] = result.Encode()
	}
	if !slices.Equal(results[0], results[1]) {
		t.Error("the results differ")
	}
}

// own returns the visitor's file of 100 digits, with labels taken modulo some number of classes.
func own(t *testing.T, classes uint8) map[string][]byte {
	set := labtest.MNIST(t, dataset.Named("mnist").Train(), 100)
	var file []byte
	for i, label := range set.Labels {
		file = fmt.Append(file, label%classes)
		for _, grey := range set.Image(i) {
			file = fmt.Append(file, ",", grey)
		}
		file = append(file, '\n')
	}
	return map[string][]byte{link.LocalFiles: file}
}

func TestOwnImagesMayBeFewerThanTheSamples(t *testing.T) {
	result, err := labtest.TryWith(t, "capacity?data=yours&widths=64&trials=1", "widths", own(t, 3))
	if err != nil {
		t.Fatal(err)
	}
	lesson, widths := result.Table("lesson"), result.Table("widths")
	if labtest.Last(lesson, "samples")+labtest.Last(lesson, "test_images") != 100 ||
		labtest.Last(widths, "weights") != 31*64+65*3 || labtest.Last(widths, "train_error") > 0 {
		t.Errorf("got %v and %v", lesson, widths)
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		query, table, want string
		own                map[string][]byte
	}{
		{"samples=20000&widths=8192", "widths", "the limit is 400 MB", nil},
		{"samples=20000&neurons=8192", "memorize", "the limit is 400 MB", nil},
		{"data=yours", "widths", "no files of yours", nil},
		{"data=yours", "widths", "the same label", own(t, 1)},
		{"activation=poly:" + strings.Repeat("0,", 30) + "1e6", "memorize", "overflowed", nil},
		{"activation=poly:1,1e-20", "starts", "all alike", nil},
	} {
		if _, err := labtest.TryWith(t, "capacity?"+c.query, c.table, c.own); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v", c.query, err)
		}
	}
}

func TestOnlyLongWorkWaitsToBeAsked(t *testing.T) {
	for table, long := range map[string]string{
		"widths": "samples=4000", "memorize": "samples=20000&neurons=1024", "starts": "points=200&trials=25", "grokking": "modulus=97&grok_steps=20000",
	} {
		usual, _ := experiments.All().PlanTable("capacity", table)
		slow, err := experiments.All().PlanTable("capacity?"+long, table)
		if err != nil || usual.Seconds > 30 || slow.Seconds < 60 {
			t.Errorf("%s takes %g s, and %g s with %s (%v)", table, usual.Seconds, slow.Seconds, long, err)
		}
	}
}
