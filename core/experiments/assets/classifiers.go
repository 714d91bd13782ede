package assets

import (
	"bytes"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/model"
	"example.com/polylab/core/modelfile"
	"example.com/polylab/core/progress"
	"example.com/polylab/core/training"
)

// pieceSeconds is about the longest that scoring goes without a report.
const pieceSeconds = 0.0175

// Score scores a set a piece at a time, and reports before each.
func Score(m model.Classifier, set dataset.Set, report progress.Func) ([]float32, error) {
	kind, err := training.Find(m.Kind())
	if err != nil {
		return nil, err
	}
	n, piece := set.Len(), max(1, int(pieceSeconds/kind.Cost().Score+0.5))
	scores := make([]float32, 0, n*len(m.Classes()))
	for from := 0; from < n; from += piece {
		if err := report.Tell(float64(from) / float64(n)); err != nil {
			return nil, err
		}
		scores = append(scores, m.Scores(set.Slice(from, min(from+piece, n)).Images)...)
	}
	return scores, nil
}

// Keep adds a model to the visitor's own, under a name.
func Keep(result table.Result, name string, m model.Classifier, origin modelfile.Origin) (table.Result, error) {
	var file bytes.Buffer
	if err := modelfile.Write(&file, modelfile.File{Model: m, Origin: origin}, modelfile.Float32); err != nil {
		return table.Result{}, err
	}
	return result.With(link.LocalModel+"/"+name, file.Bytes()), nil
}
