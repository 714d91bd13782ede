//go:build !js

package descent_test

import (
	"slices"
	"testing"

	"example.com/polylab/internal/labtest"
)

func TestAccuracyIsWorstWhereTheRankReachesTheSamples(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	for _, link := range []string{"descent?samples=300", "descent?samples=300&data=fashion&noise=0.1"} {
		sweep := labtest.Run(t, link, "sweep")
		features, ranks, test := sweep.Numbers("features"), sweep.Numbers("rank"), sweep.Numbers("test_accuracy")
		threshold, last := slices.Index(ranks, 300), sweep.Len()-1
		if !slices.IsSorted(features) || !slices.IsSorted(ranks) || features[last] != 10154 || threshold < 1 {
			t.Fatalf("%s: features %v have ranks %v", link, features, ranks)
		}
		if slices.Min(sweep.Numbers("train_accuracy")[threshold:]) < 1 {
			t.Errorf("%s: not every fit from the threshold on is exact: %v", link, sweep.Numbers("train_accuracy"))
		}
		if before := slices.Max(test[:threshold]); test[threshold] > before-0.25 || test[last] < before {
			t.Errorf("%s: test accuracies %v have no dip at %d", link, test, threshold)
		}
	}
}

func TestSingularValueIsLeastAtOrBeforeTheThreshold(t *testing.T) {
	sweep, matrix := labtest.Run(t, "descent?samples=200&ridge=1", "sweep"), labtest.Run(t, "descent?samples=200", "singular")
	if !slices.Equal(sweep.Numbers("features"), matrix.Numbers("features")) {
		t.Fatalf("the studies stop at %v and at %v", sweep.Numbers("features"), matrix.Numbers("features"))
	}
	singular, threshold := matrix.Numbers("smallest_singular"), slices.Index(sweep.Numbers("rank"), 200)
	if !slices.IsSorted(singular[threshold:]) || labtest.Last(matrix, "smallest_singular") < 100*slices.Min(singular) {
		t.Errorf("got %v, with the threshold at %d", singular, threshold)
	}
}

func TestRidgeRemovesTheDip(t *testing.T) {
	sweep := labtest.Run(t, "descent?samples=300&ridge=10", "sweep")
	test, threshold := sweep.Numbers("test_accuracy"), slices.Index(sweep.Numbers("rank"), 300)
	if test[threshold] < slices.Max(test[:threshold])-0.03 {
		t.Errorf("test accuracies %v dip at %d", test, threshold)
	}
}

func TestNullSpaceSpoilsOnlyTheTestImages(t *testing.T) {
	rows, sweep := labtest.Run(t, "descent?samples=300", "nullspace"), labtest.Run(t, "descent?samples=300", "sweep")
	test := rows.Numbers("test_accuracy")
	if slices.Min(rows.Numbers("train_accuracy")) < 1 || test[0] != sweep.Numbers("test_accuracy")[sweep.Len()-1] || test[len(test)-1] > 0.4 {
		t.Errorf("got %v", rows)
	}
}
