package ledger

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"example.com/polylab/core/cnn"
	"example.com/polylab/core/dataset"
	"example.com/polylab/core/experiments/assets"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/model"
	"example.com/polylab/core/pixelreg"
	"example.com/polylab/core/poly"
	"example.com/polylab/core/zoo"
)

// imageRows checks Section 4: the counts of features, Table 1 and Figures 1 to 3.
func imageRows() []claim {
	rows := []claim{{
		ID:      "features-all",
		Claim:   "A full quadratic in 784 pixels has 307,720 terms",
		Measure: "monomials of degree at most 2",
		Scale:   plain, Link: "ledger?rows=features-all&figure=recheck",
		Judge: func(table.Result) (finding, error) {
			const printed = 307720
			count := poly.Count(dataset.Pixels, 2, 2)
			return finding{printed, count, verdict(count == printed, count-dataset.Pixels-1 == printed)}, nil
		},
	}, {
		ID:      "features-filter",
		Claim:   fmt.Sprintf("Keeping only products within a %[1]d by %[1]d window leaves 18,740 features", pixelreg.PaperRecipe().Filter),
		Measure: "distinct features",
		Scale:   plain, Link: "ledger?rows=features-filter&figure=recheck", Judge: judgeFilterCount,
	}}
	for _, data := range dataset.InPaper() {
		rows = append(rows, dataRows(data)...)
	}
	return append(rows, noiseRows()...)
}

// judgeFilterCount counts the features once, and again with each product of two different pixels twice.
func judgeFilterCount(table.Result) (finding, error) {
	const printed = 18740
	features := pixelreg.Features(pixelreg.PaperRecipe().Filter)
	ordered := len(features)
	for _, f := range features {
		if f.B > f.A {
			ordered++
		}
	}
	return finding{printed, float64(len(features)), verdict(len(features) == printed, ordered == printed)}, nil
}

// dataRows checks one data set's panel of Figure 1 and row of Table 1.
func dataRows(source *dataset.Source) []claim {
	data, name, paper, images := source.Name, source.Title, source.Paper, source.Test().Len()
	recipe, measure := pixelreg.PaperRecipe(), fmt.Sprintf("accuracy on the %d test images", images)
	train, noise := "train?data="+data+"&figure=curve", fmt.Sprintf("noise?images=%d&data=%s", images, data)
	final := func(r table.Result) float64 {
		averaged := r.Table("curve").Numbers("averaged")
		return averaged[len(averaged)-1]
	}
	return []claim{{
		ID:      "figure-1-" + data,
		Claim:   fmt.Sprintf("On %s, the average of %d fits to %d images is better than any one of them", name, recipe.Batches, recipe.Size),
		Measure: "accuracy that the average gains over the best single fit",
		Scale:   fraction, Link: train, Table: "curve",
		Judge: func(r table.Result) (finding, error) {
			gain := final(r) - slices.Max(r.Table("curve").Numbers("single"))
			return finding{math.NaN(), gain, verdict(gain > 0, false)}, nil
		},
	}, {
		ID:      "table-1-" + data + "-poly2",
		Claim:   "The averaged quadratic reaches the accuracy in Table 1 on " + name,
		Measure: measure,
		Scale:   fraction, Link: train, Table: "curve",
		Judge: func(r table.Result) (finding, error) { return judgeAccuracy(paper.Polynomial, final(r), images), nil },
	}, {
		ID:      "table-1-" + data + "-cnn",
		Claim:   "A CNN with two convolutions reaches the accuracy in Table 1 on " + name,
		Measure: measure,
		Scale:   fraction, Link: noise + "&models=cnn&figure=curves", Model: modelName(source, cnn.Name),
		Judge: func(r table.Result) (finding, error) { return judgeAccuracy(paper.CNN, accuracy(r), images), nil },
	}, {
		ID:      "degree-4-" + data,
		Claim:   "A higher degree should narrow the gap to the CNN on " + name,
		Measure: "accuracy of the paper's CNN, and of our polynomial of degree 4",
		Scale:   fraction, Link: noise + "&models=poly4&figure=curves", Model: modelName(source, pixelreg.Poly4Name),
		Judge: func(r table.Result) (finding, error) {
			return finding{paper.CNN, accuracy(r), verdict(accuracy(r) > paper.CNN, false)}, nil
		},
	}}
}

// judgeAccuracy accepts the paper's accuracy unless it lies above the 95% interval around ours.
func judgeAccuracy(paper, ours float64, images int) finding {
	return finding{paper, ours, verdict(model.Compare(ours, images, paper) >= 0, false)}
}

func modelName(data *dataset.Source, kind string) string {
	return zoo.ID{Data: data.Name, Kind: kind}.String()
}

// planAccuracy tests a bundled model on all of its data set's test images.
func planAccuracy(name string) lab.Plan {
	id := zoo.Named(name)
	split := id.Source().Test()
	return lab.Plan{Needs: append(split.Assets(split.Len()), id.Asset()), Tasks: 1, Run: func(t *lab.Task) (table.Result, error) {
		file, err := assets.Model(t.Library, id)
		if err != nil {
			return table.Result{}, err
		}
		test, err := assets.Images(t.Library, split, split.Len())
		if err != nil {
			return table.Result{}, err
		}
		return table.Of(table.New("accuracy", "accuracy").Add(model.Accuracy(file.Model, test))), nil
	}}
}

func accuracy(r table.Result) float64 { return r.Table("accuracy").Numbers("accuracy")[0] }

// noiseRows checks the four panels of Figures 2 and 3.
func noiseRows() []claim {
	const link, study = "noise?images=4000&figure=paper", "paper"
	return []claim{{
		ID:      "figure-2a",
		Claim:   "On MNIST, the quadratic overtakes the CNN once Gaussian noise passes 0.3",
		Measure: "standard deviation at which the curves cross",
		Scale:   plain, Link: link, Table: study,
		Judge: func(r table.Result) (finding, error) {
			return judgeCrossing(0.3, crossing(r, dataset.MNIST, "gaussian")), nil
		},
	}, {
		ID:      "figure-2b",
		Claim:   "On Fashion-MNIST, the quadratic's advantage under Gaussian noise is greater still",
		Measure: "standard deviation at which the curves cross, which must come sooner than on MNIST",
		Scale:   plain, Link: link, Table: study,
		Judge: func(r table.Result) (finding, error) {
			level := crossing(r, dataset.Fashion, "gaussian")
			return finding{math.NaN(), level, verdict(level < crossing(r, dataset.MNIST, "gaussian"), false)}, nil
		},
	}, {
		ID:      "figure-3a",
		Claim:   "On MNIST, the quadratic overtakes the CNN once a black patch passes 55 pixels",
		Measure: "area at which the curves cross",
		Scale:   plain, Link: link, Table: study,
		Judge: func(r table.Result) (finding, error) {
			return judgeCrossing(55, crossing(r, dataset.MNIST, "patch")), nil
		},
	}, {
		ID:      "figure-3b",
		Claim:   "On Fashion-MNIST, the CNN stays ahead of the quadratic at every size of patch",
		Measure: "the CNN's smallest lead in accuracy",
		Scale:   fraction, Link: link, Table: study,
		Judge: func(r table.Result) (finding, error) {
			patches := r.Table("paper").Where("kind", "patch")
			leads := patches.Where("model", modelName(dataset.Fashion, cnn.Name)).Numbers("accuracy")
			floats.Sub(leads, patches.Where("model", modelName(dataset.Fashion, pixelreg.Poly2Name)).Numbers("accuracy"))
			return finding{math.NaN(), slices.Min(leads), verdict(slices.Min(leads) > 0, false)}, nil
		},
	}}
}

// crossing returns the level at which poly2 overtakes the CNN beyond doubt, or +Inf.
func crossing(r table.Result, data *dataset.Source, kind string) float64 {
	chaser := modelName(data, pixelreg.Poly2Name)
	crossing := r.Table("paper_crossing").Where("kind", kind).Where("chaser", chaser).Where("verdict", "overtakes")
	if crossing.Len() == 0 {
		return math.Inf(1)
	}
	return crossing.Numbers("level")[0]
}

// judgeCrossing accepts a crossing within a factor of 1.5 of the paper's, which is read off a plot of one trained CNN.
func judgeCrossing(paper, ours float64) finding {
	return finding{paper, ours, verdict(max(ours/paper, paper/ours) <= 1.5, false)}
}
