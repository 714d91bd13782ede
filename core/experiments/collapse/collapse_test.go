//go:build !js

package collapse_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/polylab/internal/labtest"
)

func TestWideNetworksBecomeTOLS(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	for _, data := range []string{"mnist", "fashion"} {
		for dim := 1; dim <= 10; dim += 3 {
			link := fmt.Sprintf("collapse?data=%s&dim=%d&samples=%d&widths=1,200&pause=0&seed=%d", data, dim, 5*(dim+1)*(dim+2), 20+dim)
			if gaps := labtest.Run(t, link, "widths").Numbers("gap"); gaps[0] < 1e-3 || !(gaps[1] < 1e-6) {
				t.Errorf("%s: the gaps are %v", link, gaps)
			}
		}
	}
}

func TestTooFewSamplesLeaveAGap(t *testing.T) {
	if gap := labtest.Last(labtest.Run(t, "collapse?samples=40&widths=128&pause=0", "widths"), "gap"); !(gap > 0.01) {
		t.Errorf("the gap is %g", gap)
	}
}

func TestTwinAgreesWithTheCNN(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	agreement := labtest.Run(t, "collapse?degree=20&images=1000", "cnn").Numbers("agreement")
	if agreement[1] > 0.6 || agreement[len(agreement)-1] < 0.99 {
		t.Errorf("the agreements are %v", agreement)
	}
}

func TestRowsEndAtTheLinksDegree(t *testing.T) {
	for degree, want := range map[int][]float64{1: {1}, 2: {1, 2}, 5: {1, 2, 4, 5}, 6: {1, 2, 4, 6}} {
		got := labtest.Run(t, fmt.Sprintf("collapse?images=100&degree=%d", degree), "cnn").Numbers("degree")
		if !slices.Equal(got, want) {
			t.Errorf("degree %d has the rows %v", degree, got)
		}
	}
}

func TestOverflowIsAWrongAnswer(t *testing.T) {
	result, err := labtest.Try(t, "collapse?images=100&degree=8&range=0.2", "cnn")
	if err != nil || labtest.Last(result.Table("twins"), "overflowed") != 100 || labtest.Last(result.Table("cnn"), "agreement") != 0 {
		t.Errorf("got %v, %v", result.Table("twins"), err)
	}
}

func TestWhatCannotFitIsRefused(t *testing.T) {
	_, err := labtest.Try(t, "collapse?samples=20000&widths=4096", "widths")
	if err == nil || !strings.Contains(err.Error(), "the limit is 400 MB") {
		t.Errorf("got %v", err)
	}
}
