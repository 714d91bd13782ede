//go:build !js

package ledger_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/polylab/internal/labtest"
)

// Every row of the stored ledger is what its check gives today.
func TestLedgerIsTrue(t *testing.T) {
	if testing.Short() {
		t.Skip("runs every check")
	}
	const advice = "run `go run ./cmd/polylab run ledger > ledger.csv && mv ledger.csv core/experiments/ledger`"
	stored, fresh := labtest.Run(t, "ledger", "stored"), labtest.Run(t, "ledger", "ledger")
	for _, column := range []string{"id", "claim", "measure", "scale", "paper", "verdict", "link"} {
		if !slices.Equal(stored.Texts(column), fresh.Texts(column)) {
			t.Fatalf("the stored %s is %q, and is now %q: %s", column, stored.Texts(column), fresh.Texts(column), advice)
		}
	}
	for i, now := range fresh.Numbers("ours") {
		// Processors round differently, which can change the answer for a few images.
		tolerance := 1e-12 + 1e-6*math.Abs(now)
		if id := fresh.Texts("id")[i]; fresh.Texts("scale")[i] == "fraction" {
			tolerance = 3e-4
		} else if strings.HasPrefix(id, "figure") {
			tolerance = 0.01 * now
		}
		was := stored.Numbers("ours")[i]
		if bothEmpty := math.IsNaN(was) && (math.IsNaN(now) || math.IsInf(now, 0)); !bothEmpty && !(math.Abs(was-now) <= tolerance) {
			t.Errorf("%s: the stored number is %v, and is now %v: %s", fresh.Texts("id")[i], was, now, advice)
		}
	}
}

func TestLedgerChecksOnlyTheRowsAskedFor(t *testing.T) {
	rows := labtest.Run(t, "ledger?rows=theorem-3.5,theorem-3.3a", "ledger")
	if !slices.Equal(rows.Texts("id"), []string{"theorem-3.3a", "theorem-3.5"}) || rows.Where("verdict", "holds once corrected").Len() != 2 {
		t.Errorf("got %v", rows)
	}
}

func TestLedgerVerdictsOnPolynomials(t *testing.T) {
	for want, rows := range map[string]string{
		"holds":                "theorem-3.1b,equation-11,theorem-3.2,theorem-5.1-max,corollary-5.2,lemma-5.9,lemma-5.10",
		"holds once corrected": "proposition-2.3,theorem-3.1a,theorem-5.1-min,remark-5.3,lemma-5.7,lemma-5.11,theorem-6.6",
	} {
		ledger := labtest.Run(t, "ledger?rows="+rows, "ledger")
		if ledger.Where("verdict", want).Len() != 7 {
			t.Errorf("%v have the verdicts %q, want %q", ledger.Texts("id"), ledger.Texts("verdict"), want)
		}
	}
}
