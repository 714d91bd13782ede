package lab

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/model"
	"example.com/polylab/core/pixelreg"
	"example.com/polylab/core/poly"
	"example.com/polylab/core/table"
)

// ledgerImageRows checks Section 4: the counts of features, Table 1 and Figures 1 to 3.
func ledgerImageRows() []ledgerRow {
	return slices.Concat([]ledgerRow{{
		ID:      "features-all",
		Claim:   "A full quadratic in 784 pixels has 307,720 terms",
		Measure: "monomials of degree at most 2",
		Scale:   ledgerPlain, Link: "ledger?rows=features-all&figure=recheck",
		Judge: func(table.Result) (ledgerFinding, error) {
			const printed = 307720
			count := poly.Count(dataset.Pixels, 2, 2)
			return ledgerFinding{printed, count, ledgerVerdict(count == printed, count-dataset.Pixels-1 == printed)}, nil
		},
	}, {
		ID:      "features-filter",
		Claim:   "Keeping only products within a 3 by 3 window leaves 18,740 features",
		Measure: "distinct features",
		Scale:   ledgerPlain, Link: "ledger?rows=features-filter&figure=recheck", Judge: judgeFilterCount,
	}},
		ledgerDataRows("mnist", "MNIST"),
		ledgerDataRows("fashion", "Fashion-MNIST"),
		ledgerNoiseRows(),
	)
}

// judgeFilterCount counts the features once, and again with each product of two different pixels twice.
func judgeFilterCount(table.Result) (ledgerFinding, error) {
	const printed = 18740
	features := pixelreg.Features(3)
	ordered := len(features)
	for _, f := range features {
		if f.B > f.A {
			ordered++
		}
	}
	return ledgerFinding{printed, float64(len(features)), ledgerVerdict(len(features) == printed, ordered == printed)}, nil
}

// ledgerDataRows checks one data set's panel of Figure 1 and row of Table 1.
func ledgerDataRows(data, name string) []ledgerRow {
	polynomial, cnn := model.PaperAccuracy(data)
	train, noise := "train?data="+data+"&figure=curve", "noise?images=10000&data="+data
	final := func(r table.Result) float64 {
		averaged := r.Table("curve").Numbers("averaged")
		return averaged[len(averaged)-1]
	}
	return []ledgerRow{{
		ID:      "figure-1-" + data,
		Claim:   "On " + name + ", the average of 50 fits to 1000 images is better than any one of them",
		Measure: "accuracy that the average gains over the best single fit",
		Scale:   ledgerFraction, Link: train, Table: "curve",
		Judge: func(r table.Result) (ledgerFinding, error) {
			gain := final(r) - slices.Max(r.Table("curve").Numbers("single"))
			return ledgerFinding{math.NaN(), gain, ledgerVerdict(gain > 0, false)}, nil
		},
	}, {
		ID:      "table-1-" + data + "-poly2",
		Claim:   "The averaged quadratic reaches the accuracy in Table 1 on " + name,
		Measure: "accuracy on the 10000 test images",
		Scale:   ledgerFraction, Link: train, Table: "curve",
		Judge: func(r table.Result) (ledgerFinding, error) { return judgeAccuracy(polynomial, final(r)), nil },
	}, {
		ID:      "table-1-" + data + "-cnn",
		Claim:   "A CNN with two convolutions reaches the accuracy in Table 1 on " + name,
		Measure: "accuracy on the 10000 test images",
		Scale:   ledgerFraction, Link: noise + "&models=cnn&figure=curves", Model: data + "-cnn",
		Judge: func(r table.Result) (ledgerFinding, error) { return judgeAccuracy(cnn, ledgerAccuracy(r)), nil },
	}, {
		ID:      "degree-4-" + data,
		Claim:   "A higher degree should narrow the gap to the CNN on " + name,
		Measure: "accuracy of the paper's CNN, and of our polynomial of degree 4",
		Scale:   ledgerFraction, Link: noise + "&models=poly4&figure=curves", Model: data + "-poly4",
		Judge: func(r table.Result) (ledgerFinding, error) {
			return ledgerFinding{cnn, ledgerAccuracy(r), ledgerVerdict(ledgerAccuracy(r) > cnn, false)}, nil
		},
	}}
}

// judgeAccuracy accepts the paper's accuracy unless it lies above the 95% interval around ours.
func judgeAccuracy(paper, ours float64) ledgerFinding {
	images := dataset.Test.Len()
	_, high := model.Wilson(int(math.Round(ours*float64(images))), images)
	return ledgerFinding{paper, ours, ledgerVerdict(paper <= high, false)}
}

// planLedgerAccuracy tests a bundled model on all of its data set's test images.
func planLedgerAccuracy(name string) Plan {
	data, _, _ := strings.Cut(name, "-")
	asset, images := "models/"+name, dataset.Test.Len()
	return Plan{Needs: append(dataset.Test.Assets(data, images), asset), Tasks: 1, Run: func(t *Task) (table.Result, error) {
		file, err := t.Library.Model(asset)
		if err != nil {
			return table.Result{}, err
		}
		test, err := t.Library.Images(data, dataset.Test, images)
		if err != nil {
			return table.Result{}, err
		}
		return table.Of(table.New("accuracy", "accuracy").Add(model.Accuracy(file.Model, test))), nil
	}}
}

func ledgerAccuracy(r table.Result) float64 { return r.Table("accuracy").Numbers("accuracy")[0] }

// ledgerNoiseRows checks the four panels of Figures 2 and 3.
func ledgerNoiseRows() []ledgerRow {
	const link, study = "noise?images=4000&figure=paper", "paper"
	return []ledgerRow{{
		ID:      "figure-2a",
		Claim:   "On MNIST, the quadratic overtakes the CNN once Gaussian noise passes 0.3",
		Measure: "standard deviation at which the curves cross",
		Scale:   ledgerPlain, Link: link, Table: study,
		Judge: func(r table.Result) (ledgerFinding, error) {
			return judgeCrossing(0.3, ledgerCrossing(r, "mnist", "gaussian")), nil
		},
	}, {
		ID:      "figure-2b",
		Claim:   "On Fashion-MNIST, the quadratic's advantage under Gaussian noise is greater still",
		Measure: "standard deviation at which the curves cross, which must come sooner than on MNIST",
		Scale:   ledgerPlain, Link: link, Table: study,
		Judge: func(r table.Result) (ledgerFinding, error) {
			level := ledgerCrossing(r, "fashion", "gaussian")
			return ledgerFinding{math.NaN(), level, ledgerVerdict(level < ledgerCrossing(r, "mnist", "gaussian"), false)}, nil
		},
	}, {
		ID:      "figure-3a",
		Claim:   "On MNIST, the quadratic overtakes the CNN once a black patch passes 55 pixels",
		Measure: "area at which the curves cross",
		Scale:   ledgerPlain, Link: link, Table: study,
		Judge: func(r table.Result) (ledgerFinding, error) {
			return judgeCrossing(55, ledgerCrossing(r, "mnist", "patch")), nil
		},
	}, {
		ID:      "figure-3b",
		Claim:   "On Fashion-MNIST, the CNN stays ahead of the quadratic at every size of patch",
		Measure: "the CNN's smallest lead in accuracy",
		Scale:   ledgerFraction, Link: link, Table: study,
		Judge: func(r table.Result) (ledgerFinding, error) {
			patches := r.Table("paper").Where("kind", "patch")
			leads := patches.Where("model", "fashion-cnn").Numbers("accuracy")
			floats.Sub(leads, patches.Where("model", "fashion-poly2").Numbers("accuracy"))
			return ledgerFinding{math.NaN(), slices.Min(leads), ledgerVerdict(slices.Min(leads) > 0, false)}, nil
		},
	}}
}

// ledgerCrossing returns the level at which poly2 overtakes the CNN beyond doubt, or +Inf.
func ledgerCrossing(r table.Result, data, kind string) float64 {
	crossing := r.Table("paper_crossing").Where("kind", kind).Where("chaser", data+"-poly2").Where("verdict", "overtakes")
	if crossing.Len() == 0 {
		return math.Inf(1)
	}
	return crossing.Numbers("level")[0]
}

// judgeCrossing accepts a crossing within a factor of 1.5 of the paper's, which is read off a plot of one trained CNN.
func judgeCrossing(paper, ours float64) ledgerFinding {
	return ledgerFinding{paper, ours, ledgerVerdict(max(ours/paper, paper/ours) <= 1.5, false)}
}
