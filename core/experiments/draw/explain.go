package draw

import (
	"slices"

	"example.com/polylab/core/cnn"
	"example.com/polylab/core/dataset"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/model"
	"example.com/polylab/core/pixelreg"
	"example.com/polylab/core/zoo"
	"example.com/polylab/internal/fault"
)

// pairsShown is the number of poly2's pixel pairs that are listed.
const pairsShown = 24

// explain shares each model's score for the link's class "why", less that for
// its class "not", among the pixels. Without "why" a model explains its own
// answer. It returns the image as a blob, and the tables
//
//	sums  (model, class, rival, score, blank, sum)
//	parts (model, x, y, part)
//	pairs (x1, y1, x2, y2, part)               for the first poly2
//	maps  (stage, channel, x, y, activation)   for the first CNN
//
// A model that does not know the classes is left out.
func explain(readers []reader, image []uint8, v link.Values) (table.Result, error) {
	sums, parts := sumsTable.New(), partsTable.New()
	var pairs, maps *table.Table
	for _, r := range readers {
		class, rival, ok := question(r, image, v.Text("why"), v.Text("not"))
		if !ok || r.id.Own() && r.id.Data != zoo.Yours {
			continue
		}
		name := r.id.String()
		e, sum := model.Explain(r.Classifier, image, class, rival), 0.0
		for i, part := range e.Parts {
			parts.Add(name, i%dataset.Side, i/dataset.Side, part)
			sum += float64(part)
		}
		rivalName := ""
		if rival != model.NoRival {
			rivalName = r.Classes()[rival]
		}
		sums.Add(name, r.Classes()[class], rivalName, e.Score, e.Blank, sum)
		if m, ok := r.Classifier.(*pixelreg.Poly2); ok && pairs == nil {
			pairs = pairTable(m.StrongestPairs(image, model.Contrast(m, class, rival), pairsShown))
		}
		if m, ok := r.Classifier.(*cnn.Model); ok && maps == nil {
			maps = mapTable(m.FeatureMaps(image))
		}
	}
	if sums.Len() == 0 {
		return table.Result{}, fault.Errorf("no model here knows the classes in why=%s and not=%s", v.Text("why"), v.Text("not"))
	}
	tables := slices.DeleteFunc([]*table.Table{sums, parts, pairs, maps}, func(t *table.Table) bool { return t == nil })
	return table.Of(tables...).With("image", slices.Clone(image)), nil
}

// question finds the classes by name. A class is never its own rival.
func question(r reader, image []uint8, why, not string) (class, rival int, ok bool) {
	class, rival = slices.Index(r.Classes(), why), slices.Index(r.Classes(), not)
	if why == "" {
		class = model.Best(r.Scores(image))
	}
	ok = class >= 0 && (rival >= 0 || not == "")
	if rival < 0 || rival == class {
		rival = model.NoRival
	}
	return class, rival, ok
}

func pairTable(pairs []pixelreg.Pair) *table.Table {
	t := pairsTable.New()
	for _, p := range pairs {
		t.Add(p.A%dataset.Side, p.A/dataset.Side, p.B%dataset.Side, p.B/dataset.Side, p.Part)
	}
	return t
}

func mapTable(stages []model.Tensor) *table.Table {
	t := mapsTable.New()
	for stage, maps := range stages {
		side := maps.Shape[2]
		for i, activation := range maps.Data {
			t.Add(stage+1, i/(side*side), i%side, i/side%side, activation)
		}
	}
	return t
}
