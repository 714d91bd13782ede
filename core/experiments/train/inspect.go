package train

import (
	"sort"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/input/imageset"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/model"
	"example.com/polylab/core/pixelreg"
)

func confusion(scores []float32, test dataset.Set) *table.Table {
	t := confusionTable.New()
	tally := imageset.NewTally(test.Classes)
	tally.Add(test, scores)
	for _, row := range tally.Rows {
		for prediction, count := range row.Answers {
			t.Add(row.Label, test.Classes[prediction], count)
		}
	}
	return t
}

// mistakes lists the test images on which a wrong class leads the true
// one by most, by their index in the published file, and returns their pixels.
func mistakes(scores []float32, test dataset.Set, split dataset.Split) (*table.Table, []uint8) {
	const most = 20
	type mistake struct {
		image, prediction int
		lead              float32
	}
	var all []mistake
	for i, label := range test.Labels {
		row := scores[i*len(test.Classes):][:len(test.Classes)]
		if best := model.Best(row); best != int(label) {
			all = append(all, mistake{i, best, row[best] - row[label]})
		}
	}
	sort.SliceStable(all, func(i, j int) bool { return all[i].lead > all[j].lead })
	t := mistakesTable.New()
	var pixels []uint8
	for _, m := range all[:min(most, len(all))] {
		t.Add(split.Original(m.image), test.Classes[test.Labels[m.image]], test.Classes[m.prediction], m.lead)
		pixels = append(pixels, test.Image(m.image)...)
	}
	return t, pixels
}

// coefficients gives, for each class and place, the coefficient of the
// pixel, its share of those of the products, and what they add together to the
// score of a typical image of the class.
func coefficients(m *pixelreg.Poly2, test dataset.Set) *table.Table {
	t := coefficientsTable.New()
	for class, name := range m.Classes() {
		linear, quadratic := m.Pictures(class)
		for p, effect := range effect(m, test, class) {
			t.Add(name, p/dataset.Side+1, p%dataset.Side+1, linear[p], quadratic[p], effect)
		}
	}
	return t
}

// effect returns each pixel's part in a class's score, averaged over the first images of that class.
func effect(m model.Classifier, test dataset.Set, class int) []float64 {
	const most = 100
	var images []int
	for i, label := range test.Labels {
		if int(label) == class && len(images) < most {
			images = append(images, i)
		}
	}
	effect := make([]float64, dataset.Pixels)
	for _, i := range images {
		for p, part := range model.Explain(m, test.Image(i), class, model.NoRival).Parts {
			effect[p] += float64(part) / float64(len(images))
		}
	}
	return effect
}
